"""A lesson's prose is true where it is read: on the site, which runs nothing, and on a phone."""

import json
import re

import pytest

from docs._ext.course_site.wording import for_the_site
from lessonlib.common.outputs import NEEDS_PYTHON, STATE
from tests.site.build import NOTEBOOKS, cells_of, each_notebook

NEEDS_JUPYTER = re.compile(
    r"(Shift|Ctrl) \+ \w|\b(run|edit|change) (the|this|that|each|a|one)( next)? cells?\b"
    r"|in a new cell|\*\*[^*]+ → [^*]+\*\*|(运行|修改|编辑)[^，。；]{0,7}单元格|单元格里运行",
    re.IGNORECASE,
)
SAYS_WHERE = re.compile("notebook|JupyterLab|笔记本")
NAMES_A_SIDE = re.compile(
    r"\bon the (left|right)\b(?! (of|side|edge))|\b(left|right)-hand (?!end|side|edge)"
    r"|\b(left|right) (panel|picture|chart|map|plot|figure)|\b(Left|Right):"
    r"|[左右](边|侧|面)?(的|那张|那幅)?图|[左右]：",
    re.IGNORECASE,
)


def untrue_on_the_site(markdown):
    paragraphs = (" ".join(text.split()) for text in for_the_site(markdown).split("\n\n"))
    found = ((text, NEEDS_JUPYTER.search(text)) for text in paragraphs)
    return [text for text, it in found if it and not SAYS_WHERE.search(text[: it.start()])]


def may_be_stacked(cell):
    outputs = [output.get("metadata", {}) for output in cell.get("outputs", [])]
    views = [json.loads(output[STATE])["_view"] for output in outputs if STATE in output]
    is_explorer = any(NEEDS_PYTHON in output for output in outputs) or set(views) - {"quiz"}
    return bool(is_explorer or cell["metadata"].get("panels"))


@each_notebook
def test_the_site_asks_nobody_to_run_a_cell_that_is_not_there(notebook):
    prose = ["".join(c["source"]) for c in cells_of(notebook) if c["cell_type"] == "markdown"]
    assert [text for markdown in prose for text in untrue_on_the_site(markdown)] == []


@each_notebook
def test_no_panel_is_named_by_its_side(notebook):
    cells, near = cells_of(notebook), []
    for i in (i for i, cell in enumerate(cells) if may_be_stacked(cell)):
        around = [cell for cell in cells[i - 1 : i + 2] if cell["cell_type"] == "markdown"]
        near += [cells[i]["metadata"].get("alt", ""), *("".join(c["source"]) for c in around)]
    texts = (" ".join(text.split()) for text in near)
    assert [t[it.start() :][:50] for t in texts for it in NAMES_A_SIDE.finditer(t)] == []


def test_there_are_panels_to_check():
    assert sum(may_be_stacked(cell) for path in NOTEBOOKS for cell in cells_of(path)) > 40


@pytest.mark.parametrize(
    ("markdown", "is_untrue"),
    [
        ("Move it, and run this\ncell again.", True),
        ("Press **Shift + Enter** in the notebook.", True),
        ("再运行一次这个单元格。", True),
        ("In a notebook, run this cell again.", False),
        ("Run this cell. <!-- site: Look. -->", False),
        ("Look. <!-- site: Run this cell. -->", True),
    ],
)
def test_an_untrue_instruction_would_be_found(markdown, is_untrue):
    assert bool(untrue_on_the_site(markdown)) == is_untrue


def test_a_comment_replaces_its_own_paragraph_and_no_other():
    markdown = "One.\n\nTwo\nlines. <!-- site: **2** -->\n\n1. Three. <!-- site: 3 -->\n2. Four."
    assert for_the_site(markdown) == "One.\n\n**2**\n\n1. 3\n2. Four."
    assert for_the_site("One.\n\nTwo. <!-- site: -->").strip() == "One."
