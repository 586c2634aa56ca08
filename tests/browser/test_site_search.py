"""Search leads to the lesson that teaches a term, however the term is typed."""

import re

import pytest
from playwright.sync_api import expect

from lessonlib.common.files import NOTEBOOKS
from lessonlib.widgets import assets
from tests.site.build import ROOT, cells_of

pytestmark = pytest.mark.slow

RANKING = assets._joined(ROOT / "docs/_ext/course_site/static/ranking.js", "en")
FIRST_RESULTS = f"""([languages, queries]) => {{
    {RANKING}
    const editions = languages.map((language) => LESSONLIB_PASSAGES[language]);
    return queries.map((query) => ranked(editions, query)[0][0]?.page ?? "nothing");
}}"""
FIRST_ANCHORS = FIRST_RESULTS.replace('[0]?.page ?? "nothing"', ".slice(0, 3).map((p) => p.anchor)")
LINK = re.compile(r"\]\((\d\d)_\w+\.ipynb")
EDITIONS = pytest.mark.parametrize("edition", ["", "zh/"], ids=["en", "zh"])


def glossary(edition):
    """Each name in a heading, or in a table's first or Chinese column, with the lessons linked."""
    text = "\n\n".join(
        "".join(c["source"]) for c in cells_of(NOTEBOOKS / edition / "glossary.ipynb")
    )
    lessons = {}
    for section in re.split(r"^#+ ", text, flags=re.MULTILINE)[2:]:
        heading, *lines = section.splitlines()
        linked = LINK.findall("\n".join(line for line in lines if not line.startswith("|")))
        entries = [(heading, linked)]
        for row in [line for line in lines if line.startswith("|")][2:]:
            first, *others = row.strip("| ").split(" | ")
            chinese = [cell for cell in others if re.fullmatch(r"[一-鿿, ]+", cell) and not edition]
            entries.append((", ".join([first, *chinese]), LINK.findall(row) or linked))
        for names, numbers in entries:
            for name in re.split(r"[·,，、()（）]", re.sub(r"[*`]", "", names)) if numbers else []:
                lessons.setdefault(name.strip(), set()).update(numbers)
    lessons.pop("", None)
    return lessons


def as_typed(name):
    words = re.findall(r"[一-鿿]+|[^\s\-–一-鿿]+", name)
    return {name, name.lower(), *(gap.join(words) for gap in ("", " ", "-", "–"))}


def first_results(page, site, edition, queries):
    """What the results page would put first, without loading it again for each query."""
    page.goto(f"{site}/{edition}search.html")
    languages = ["zh", "en"] if edition else ["en", "zh"]
    return dict(zip(queries, page.evaluate(FIRST_RESULTS, [languages, list(queries)])))


@EDITIONS
def test_every_term_of_both_glossaries_leads_first_to_its_lesson(page, site, edition):
    lessons = {}
    for name, numbers in [*glossary("").items(), *glossary("zh").items()]:
        for query in as_typed(name):
            lessons.setdefault(query, set()).update(numbers)
    assert len(lessons) > 300
    astray = {
        query: address
        for query, address in first_results(page, site, edition, lessons).items()
        if not any(address.startswith(f"notebooks/{n}_") for n in lessons[query])
    }
    assert astray == {}


@EDITIONS
def test_so_does_a_name_that_heads_no_entry(page, site, edition):
    lessons = {
        "ROC曲线": "05",
        "F1分数": "04",
        "ＲＯＣ　曲线": "05",
        "ROC-AUC": "05",
        "AUROC": "05",
    }
    lessons |= {"precision-recall curve": "06", "AP": "06", "cheapest_threshold()": "07"}
    lessons |= {"confusion matrix": "03", "Sensitivity": "03", "brier_score_loss": "08"}
    lessons |= {"generalization": "01", "ROC curves": "05", "Youden’s J": "07", "F1 score": "04"}
    found = first_results(page, site, edition, lessons)
    assert {q: a.removeprefix("notebooks/")[:2] for q, a in found.items()} == lessons


@EDITIONS
def test_a_question_finds_what_its_topic_finds(page, site, edition):
    ways = {
        "": ["What is {}?", "what's the {}", "define {}", "what does {} mean"],
        "zh": ["什么是{}", "{}是什么？", "{}是什么意思", "请问什么叫{}呢", "{}的定义"],
    }
    topics = {way.format(t): t for own in ways for t in glossary(own) for way in ways[own]}
    found = first_results(page, site, edition, [*topics, *topics.values()])
    assert {q: found[q] for q, topic in topics.items() if found[q] != found[topic]} == {}
    sentences = ["怎么选择阈值", "查全率和查准率的区别", "为什么需要校准"]
    assert "nothing" not in first_results(page, site, "zh/", sentences).values()


@EDITIONS
@pytest.mark.parametrize("words", ["install", "How do I install lessonlib?", "如何安装"])
def test_a_search_for_installing_leads_to_the_command(page, root, edition, words):
    page.goto(f"{root}/{edition}search.html?q={words}")
    page.locator("#search-results a").first.click()
    page.wait_for_url(f"{root}/{edition}index.html#*")
    expect(page.locator(":target")).to_contain_text("lessonlib start")


@EDITIONS
def test_each_entry_of_the_reference_is_among_the_first_results_for_its_name(page, root, edition):
    page.goto(f"{root}/api/lessonlib.html")
    entries = page.locator("dt.sig[id]").evaluate_all("all => all.map((entry) => entry.id)")
    members = [entry for entry in entries if entry.count(".") == 2]
    assert len(members) > 30
    typed = {way: e for e in members for way in (e, e[10:], f"{e[10:]}(y, score)", f"ll.{e[10:]}")}
    page.goto(f"{root}/{edition}search.html?q=Sweep.from_scores")
    found = page.evaluate(FIRST_ANCHORS, [["zh", "en"] if edition else ["en", "zh"], list(typed)])
    assert [query for query, anchors in zip(typed, found) if typed[query] not in anchors] == []
    page.locator("#search-results a").first.click()
    page.wait_for_url(f"{root}/api/lessonlib.html#lessonlib.Sweep.from_scores")


def test_a_short_word_is_not_found_inside_a_longer_one(page, site):
    page.goto(f"{site}/search.html?q=AP")
    passages = page.locator("#search-results li p").all_inner_texts()
    assert len(passages) > 20
    assert [
        p for p in passages if not re.search(r"(?i)(?<![a-z])aps?(?![a-z])|average prec", p)
    ] == []


def test_a_function_is_found_in_its_lesson_and_then_in_the_reference(page, site):
    page.goto(f"{site}/search.html?q=cheapest_threshold()")
    first, second = page.locator("#search-results a").all()[:2]
    expect(first).to_have_attribute("href", re.compile("^notebooks/07_"))
    expect(second).to_have_attribute("href", "api/lessonlib.html#lessonlib.cheapest_threshold")


@pytest.mark.parametrize(
    ("start", "width", "words", "name"),
    [
        ("index", 1280, "harmonic mean", "html/notebooks/04_f_scores"),
        ("index", 960, "DeLong", "html/notebooks/09_uncertainty_and_comparing_models"),
        ("index", 390, "召回", "html/notebooks/glossary"),
        ("api", 390, "cheapest_threshold", "html/notebooks/07_choosing_a_threshold"),
        ("zh/index", 390, "调和平均", "zh/notebooks/04_f_scores"),
        ("zh/index", 1280, "凸包", "zh/notebooks/07_choosing_a_threshold"),
    ],
)
def test_search_leads_to_the_passage(page, site, start, width, words, name):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{site}/{start}.html")
    page.locator(".search-button__button:visible").first.click()
    page.locator("input[type=search]:visible").fill(words)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("search.html"))
    page.locator("#search-results a").first.click()
    page.wait_for_url(re.compile(f"{name}.html#"))
    expect(page.locator(":target")).to_contain_text(words, ignore_case=True)
    page.evaluate("async () => { await window.MathJax?.startup?.promise; }")
    expect(page.locator(":target")).to_be_in_viewport()


def test_what_is_searched_for_stays_text(page, site):
    page.goto(f"{site}/search.html?q=<img src=x> (")
    expect(page.get_by_role("status")).to_contain_text("No passage")
    page.goto(f"{site}/search.html?q=.at(")
    expect(page.locator("#search-results mark").first).to_have_text(".at(")
    first_results(page, site, "", [*"\\^$.*+?()[]{}|/-_'", "()", "a" * 500, "s " * 100, "😀"])
