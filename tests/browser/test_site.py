"""The built site in Chromium, with no Python behind it."""

import json

import pytest
from playwright.sync_api import expect

from lessonlib import Confusion
from lessonlib.widgets import BoundaryExplorer, WeightExplorer
from tests.browser.explorers import expect_counts, slider
from tests.site.build import ROOT

pytestmark = pytest.mark.slow

PAGES = sorted(
    [f"{zh}notebooks/{path.stem}" for path in ROOT.glob("notebooks/*.ipynb") for zh in ("", "zh/")]
    + [f"api/{path.stem}" for path in ROOT.glob("docs/api/*.md")]
    + [path.stem for path in ROOT.glob("docs/*.md")]
    + ["data/README", "zh/index"]
)
LESSON = "notebooks/03_confusion_matrix"
PHONE = {"width": 390, "height": 700}
FITTED = "() => !document.querySelector('.formula:not([style])')"
CUT_OFF = """() => [...document.querySelectorAll(".formula mjx-math")].filter((piece) => {
    const [inner, outer] = [piece, piece.closest(".formula")].map((e) => e.getBoundingClientRect());
    return inner.left < outer.left - 1 || inner.right > outer.right + 1;
}).map((piece) => piece.parentElement.textContent)"""
# For each explorer: the distance from its first control to the foot of its last chart.
REACH = """() => [...document.querySelectorAll(".ll:has(.ll-chart)")].map((view) => {
    const parts = [...view.querySelectorAll(".ll-chart, .ll-strip, input, select, button")];
    const boxes = parts.map((part) => part.getBoundingClientRect()).filter((box) => box.height);
    return Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
})"""
# Only a table of many columns of figures may scroll sideways.
HIDING_A_COLUMN = """() => [...document.querySelectorAll("article table.table")].filter((table) =>
    table.rows[0].cells.length <= 6 && table.scrollWidth > table.parentElement.clientWidth + 1
).map((table) => table.rows[0].textContent)"""
HEADER = 50  # pixels of a phone's screen
# At under 45% of its size, a figure's 10-point labels are below 6 pixels high.
SHRUNK = """() => [...document.querySelectorAll(".cell_output img")]
    .filter((image) => image.width < 0.45 * image.naturalWidth).map((image) => image.alt)"""


@pytest.mark.parametrize("name", PAGES)
def test_each_page_is_typeset_alive_and_fits_a_phone(page, site, name):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}/{name}.html")
    page.evaluate("async () => { await window.MathJax?.startup?.promise; }")
    assert page.locator(".math:not(:has(mjx-container))").all_inner_texts() == []
    # MathJax shows bad syntax as an error, and an unknown command in red.
    assert page.locator("merror, mtext[mathcolor=red]").all_text_contents() == []
    assert page.locator("[data-lessonlib]:not(:has(> .ll > *))").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.wait_for_function(FITTED)
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(SHRUNK) == []
    assert page.evaluate(HIDING_A_COLUMN) == []
    assert max(page.evaluate(REACH), default=0) <= PHONE["height"] - HEADER
    expect(page.locator(".search-button__button:visible")).to_be_in_viewport(ratio=1)
    expect(page.locator(".language-switch")).to_be_in_viewport(ratio=1)


def test_the_menu_leads_to_a_lesson_on_a_phone(page, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}/index.html")
    page.locator(".primary-toggle:visible").click()
    page.locator(f".bd-links a[href='{LESSON}.html']").click()
    page.wait_for_url(f"{site}/{LESSON}.html")


@pytest.mark.parametrize("width", [390, 900, 1000, 1400])
@pytest.mark.parametrize(
    "root, name",
    [("server", LESSON), ("disk", "zh/notebooks/glossary"), ("disk", "report")],
    indirect=["root"],
)
def test_a_pages_contents_lead_to_its_sections_at_any_width(page, root, name, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{root}/{name}.html")
    page.wait_for_function(FITTED)
    for heading in page.locator("article h2").last, page.locator("article h2").first:
        for button in page.locator(".secondary-toggle:visible").all():
            expect(button).to_be_in_viewport(ratio=1)
            button.click()
        anchor = heading.locator("a.headerlink").get_attribute("href")
        page.locator(f"nav.page-toc a[href='{anchor}']").click(timeout=15_000)
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(heading).to_be_in_viewport()


@pytest.mark.parametrize("edition", ["", "zh/"], ids=["en", "zh"])
def test_a_stacked_table_names_each_column_and_is_a_table_again_when_it_fits(page, root, edition):
    page.set_viewport_size(PHONE)
    page.goto(f"{root}/{edition}notebooks/without_lessonlib.html")
    table = page.locator("article table").first
    plain = table.locator("tbody td").nth(2)
    plain.evaluate("cell => cell.closest('tr').scrollIntoView({ block: 'center' })")
    expect(plain).to_be_in_viewport(ratio=1)
    name = plain.evaluate("cell => getComputedStyle(cell, '::before').content")
    assert name == json.dumps(table.locator("th").nth(2).text_content(), ensure_ascii=False)
    page.set_viewport_size({"width": 1400, "height": 700})
    expect(table.locator("th").nth(2)).to_be_visible()


def test_dragging_an_explorer_moves_the_counts(page, site):
    page.goto(f"{site}/notebooks/00_start_here.html")
    explorer = page.locator("[data-view=threshold]").first
    strip = explorer.locator(".ll-strip")
    strip.evaluate("strip => strip.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = strip.bounding_box()

    def counts_at(share):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=5)
        cells = (explorer.locator(f"[data-count={cell}]") for cell in ("tp", "fp", "fn", "tn"))
        return [int(cell.inner_text().replace(",", "")) for cell in cells]

    counts_at(0.5)
    page.mouse.down()
    low, high = counts_at(0.1), counts_at(0.9)
    page.mouse.up()
    assert low[0] > high[0] and low[1] > high[1]
    assert sum(low) == sum(high)


def test_a_quiz_answers_every_option(page, site):
    page.goto(f"{site}/{LESSON}.html")
    question = page.locator(".ll-question").first
    verdicts = []
    for option in question.get_by_role("button").all():
        option.click()
        verdicts.append(question.get_by_role("status").locator("b").inner_text().strip())
    assert verdicts.count("✓ Right.") == 1
    assert verdicts.count("✗ Not quite.") == len(verdicts) - 1 > 0


def test_a_hint_opens_without_giving_away_the_solution(page, site):
    page.goto(f"{site}/{LESSON}.html")
    exercise = page.locator(".exercise").first
    hint, solution = exercise.locator("details > div").all()
    expect(hint).to_be_hidden()
    exercise.get_by_text("Hint", exact=True).click()
    expect(hint).to_be_visible()
    expect(solution).to_be_hidden()
    exercise.get_by_text("Solution", exact=True).click()
    expect(solution).to_be_visible()


@pytest.mark.parametrize(("edition", "width"), [("", 1400), ("zh/", 390)])
def test_the_language_switch_keeps_the_section(page, site, edition, width):
    page.set_viewport_size({"width": width, "height": 700})
    for number in 3, -3:
        page.goto(f"{site}/{edition}{LESSON}.html")
        page.wait_for_function(FITTED)
        heading = page.locator("article h2").nth(number)
        heading.evaluate(
            "h => scrollBy({ top: h.getBoundingClientRect().top + 60, behavior: 'instant' })"
        )
        page.locator(".language-switch").click()
        page.wait_for_url(f"{site}/{'' if edition else 'zh/'}{LESSON}.html#*")
        page.wait_for_function(FITTED)
        expect(heading).to_be_in_viewport(ratio=1)
        assert 40 < heading.bounding_box()["y"] < 150  # just below the header


def test_a_verdict_goes_when_its_answer_is_edited(page, site):
    page.goto(f"{site}/notebooks/00_start_here.html")
    exercise = page.locator(".exercise").first
    exercise.get_by_role("textbox").fill("2")
    page.keyboard.press("Enter")
    expect(exercise.get_by_role("status")).to_contain_text("✓ Right.")
    page.keyboard.type("7")
    expect(exercise.locator("[role=status]")).to_be_empty()
    page.keyboard.press("Enter")
    expect(exercise.get_by_role("status")).to_contain_text("✗ Not yet.")


def test_the_front_pages_explorer_shows_the_answer_to_its_question(page, site):
    page.goto(f"{site}/index.html")
    expect_counts(page.locator("[data-view=threshold]"), Confusion(tp=80, fn=20, fp=990, tn=8910))
    page.get_by_role("button", name="About 7%").click()
    expect(page.get_by_role("status")).to_contain_text("✓ Right.")


@pytest.mark.parametrize(
    ("lesson", "kind", "menus", "slid"),
    [
        (
            "01_decision_boundaries",
            BoundaryExplorer,
            {"data": "rings", "model": "SVM"},
            {"complexity": 7},
        ),
        (
            "02_coefficients_are_not_importance",
            WeightExplorer,
            {"units": "inches"},
            {"start": 9, "correlation": 1.0},
        ),
    ],
)
def test_an_explorer_that_refits_says_on_the_site_what_it_does_in_python(
    page, site, lesson, kind, menus, slid
):
    page.goto(f"{site}/notebooks/{lesson}.html")
    explorer, view = kind(), page.locator("[data-view=boundary], [data-view=weights]")
    for name, value in (menus | slid).items():
        control, picture = getattr(explorer, name), view.locator(".ll-charts").inner_html()
        control.value = value
        if name in menus:
            view.get_by_role("combobox", name=control.description).select_option(value)
        else:
            slider(view, control.description).press("End")
        expect(view.locator("p")).to_have_text(explorer._caption.value)
        assert view.locator(".ll-charts").inner_html() != picture


def test_the_map_of_one_nearest_neighbour_puts_each_point_in_its_own_colour(page, site):
    page.goto(f"{site}/notebooks/01_decision_boundaries.html")
    view = page.locator("[data-view=boundary]")
    slider(view, "Complexity").press("End")
    at_home = view.locator("[data-chart=map]").evaluate(
        """(map) => [...map.querySelectorAll("path[transform]")].map((point) => {
            const region = map.querySelector(`.ll-regions .${point.classList[0]}`);
            const inverse = region.getScreenCTM().inverse();
            const place = new DOMPoint().matrixTransform(inverse.multiply(point.getScreenCTM()));
            return region.isPointInFill(place);
        })"""
    )
    assert len(at_home) == 200 and sum(at_home) >= 197  # two may share a pixel


def test_an_examples_button_copies_code_that_runs(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site}/api/plots.html")
    example = page.locator("dl", has=page.locator("[id='lessonlib.plots.pair_grid']")).locator(
        ".doctest"
    )
    example.hover()
    example.locator(".copybtn").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "pair_grid(" in copied
    exec(copied, {})
