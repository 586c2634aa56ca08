"""The Chinese says what the English does, so far as a program can tell."""

import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt
from matplotlib.ft2font import FT2Font

from lessonlib.common.language import LOCALE
from tools.translation import catalogues, messages, passages
from tools.translation.messages import CATALOGUES

HAN = re.compile("[\u4e00-\u9fff]")
FORMULA = re.compile(r"\$\$.+?\$\$|\$.+?\$")
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)


def pairs(path, context=...):
    found = catalogues.read(path)
    return [(m.id, m.string) for m in found if m.id and context in (..., m.context)]


def facts(text):
    """What a translation must keep: numbers, formulas, code, links and places for values."""
    formulas = [re.sub(r"\\text\{.*?\}", "", formula) for formula in FORMULA.findall(text)]
    text = FORMULA.sub("", text)
    places = [re.sub("'.*?'", "", place) for place in re.findall(r"\{.*?\}", text)]
    numbers = re.findall(r"−?\d+(?:[.,]\d+)*%?", text)
    return Counter([*formulas, *places, *numbers, *re.findall(r"`.+?`|\]\(.+?\)", text)])


@each_catalogue
def test_every_passage_has_a_translation_of_its_present_wording(path):
    assert catalogues.lacking(path) == [], catalogues.FIX


@each_catalogue
def test_nothing_is_kept_that_the_english_has_dropped(path):
    wanted = {text for text, _, _ in CATALOGUES[path]()}
    assert [english for english, _ in pairs(path) if english not in wanted] == [], catalogues.FIX


@each_catalogue
def test_numbers_formulas_code_and_links_are_the_same(path):
    changed = {
        chinese: (facts(english) - facts(chinese), facts(chinese) - facts(english))
        for english, chinese in pairs(path)
        if facts(english) != facts(chinese)
    }
    assert changed == {}


@each_catalogue
def test_no_sentence_was_left_in_english(path):
    sentence = re.compile(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}")
    assert [zh for en, zh in pairs(path) if sentence.search(en) and not HAN.search(zh)] == []


@each_catalogue
def test_emphasis_survives_markdown(path):
    """**阈值（x）**是 is not bold: a closing mark can't lie between punctuation and a letter."""
    shown = [MarkdownIt().renderInline(chinese) for _, chinese in pairs(path, None)]
    assert [html for html in shown if "*" in re.sub("<code>.*?</code>", "", html)] == []


@each_catalogue
def test_each_idea_keeps_its_one_term(path):
    """The other names may stand beside ours, where it is introduced."""
    others = {
        "查全率": "召回率",
        "查准率": "精确率|精确度|(?<!酒)精度",
        "假正例率": "假阳性率",
        "反例": "负样本|负例",
        "正例": "正样本",
    }
    strays = [
        zh
        for _, zh in pairs(path)
        for ours in others
        if re.search(others[ours], zh) and ours not in zh
    ]
    assert strays == []


@each_catalogue
def test_precision_recall_and_accuracy_are_not_mixed_up(path):
    terms = {"查准率": "precision", "查全率": "recall", "准确率": "accuracy"}
    lost = [
        (english, chinese)
        for english, chinese in pairs(path, None)
        for term, words in terms.items()
        if re.search(rf"(?<![`\"_.\w{{]){words}(?! the grid| that the spec)", english.lower())
        and term not in chinese
    ]
    assert lost == []


def test_the_font_can_draw_every_character():
    drawn = FT2Font(str(LOCALE / "zh" / "regular.otf")).get_charmap()
    used = {
        c for path in CATALOGUES for _, chinese in pairs(path) for c in chinese if c >= "\u3000"
    }
    assert {c for c in used if ord(c) not in drawn} == set(), "Run tools/subset_font.py"


def test_a_changed_sentence_is_noticed_and_keeps_its_old_translation(tmp_path, monkeypatch):
    path, english = tmp_path / "lesson.po", ["Recall never falls as the threshold does."]
    monkeypatch.setitem(messages.CATALOGUES, path, lambda: [(english[0], None, "lesson.py")])
    catalogues.update(path)
    assert catalogues.lacking(path) == english
    translated = catalogues.read(path)
    translated[english[0]].string = "阈值降低时，查全率从不下降。"
    catalogues.write(path, translated)
    assert catalogues.lacking(path) == []

    english[0] = "Recall never rises as the threshold does."
    assert catalogues.lacking(path) == english
    catalogues.update(path)
    assert catalogues.lacking(path) == english
    text = path.read_text(encoding="utf-8")
    assert "#, fuzzy" in text and '#| msgid "Recall never falls' in text and "从不下降" in text

    reviewed = text.replace("#, fuzzy\n", "").replace("#: ", "# Check the tense.\n#: ")
    path.write_text(reviewed, encoding="utf-8")
    catalogues.update(path)
    text = path.read_text(encoding="utf-8")
    assert catalogues.lacking(path) == []
    assert "never falls" not in text and "# Check the tense." in text


def test_prose_is_cut_into_passages_whatever_its_wrapping():
    kept = "\n\n$$z = 1$$\n\n```sh\nls\n\ncd\n```"
    text = "## Title\n\nOne\ntwo.\n\n Three.\n\n- a\n  b\n- c\n\n| x |\n|:--|\n| y |"
    shouted = "## TITLE\n\nONE TWO.\n\n THREE.\n\n- A B\n- C\n\n| X |\n|:--|\n| Y |"
    assert passages.prose(text + kept, str.upper) == shouted + kept


def test_in_code_only_what_a_learner_may_read_is_offered():
    kept = 'answer = {"cut": ...}\nplot(t["shell_weight"], color="grey", '
    shown = passages.code(kept + 'label="old # snails")  # a "note"', str.upper)
    assert shown == kept + 'label="OLD # SNAILS")  # A "NOTE"'
