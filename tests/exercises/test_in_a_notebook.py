"""What a cell shows, with a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from lessonlib.course import notebooks

pytestmark = pytest.mark.slow

CHECK, HINT = "lesson03.by_hand.check([0.75, 0.6, 0.125])", "lesson03.by_hand.hint()"
SOLUTION = "lesson03.by_hand.solution()"
SHOWS = {
    f"{CHECK}\n{HINT}": ["✓ Right.", "Hint."],
    HINT: ["Hint."],
    SOLUTION: ["Solution."],
    f"{HINT}\n{CHECK}": ["Hint.", "✓ Right."],
    f"{CHECK}\n{HINT}\n{SOLUTION}": ["✓ Right.", "Hint.", "Solution."],
    f"display({CHECK})\n{HINT}": ["✓ Right.", "Hint."],
    f"assert {CHECK}": [],
    f"kept = {HINT}": ["Hint."],
    "kept": ["Hint."],
}
FULL_WIDTH = ["30/（30+10）", "２", "1２", "0。75", 'x = {"查全率"：1}', "x = “a”", "x =\u30001"]
FULL_WIDTH += ["# 注释，\nf(1，2)", "[1、2]", "def f():\n    return 【1】"]
FULL_WIDTH += ["by——hand = 1", "np.log——loss(1)", "2……3", 'x = "a”', "x = 'a’", 'x = “a"']
FULL_WIDTH += ['x = {"a”: 1, "b": 2}', 'x = ["a”, "b”]', 'y = 1\nf(pos_label="垃圾”)']
OTHER_ERRORS = ['x = "a', 'print("他说“好”" 1)', 'print("你好，" 1)', "1 +  # 注释，", "1 / 0"]
BAD_INPUT = """from lessonlib import Sweep
def judge(y):
    return Sweep.from_scores(y, [1, 2])
judge(["a", "b"])"""
IN_CHINESE = 'use_language("zh"); use_language("zh")'


@pytest.fixture(scope="module")
def ran():
    setup = "from lessonlib import use_language\nfrom lessonlib.exercises import lesson03"
    sources = [
        setup,
        *SHOWS,
        BAD_INPUT,
        IN_CHINESE,
        *FULL_WIDTH,
        *OTHER_ERRORS,
        'use_language("en")',
        "３",
    ]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    NotebookClient(
        notebook, kernel_name="python3", allow_errors=True, coalesce_streams=True
    ).execute()
    return {cell.source: cell for cell in notebook.cells}


@pytest.mark.parametrize("source", SHOWS)
def test_verdicts_and_help_each_show_once_and_in_order(ran, source):
    shown = [output.data["text/plain"] for output in ran[source].outputs]
    assert len(shown) == len(SHOWS[source]) and all(map(str.startswith, shown, SHOWS[source]))


def test_a_verdict_above_a_hint_is_saved_for_status(ran, tmp_path):
    path = tmp_path / "03_confusion_matrix.ipynb"
    nbformat.write(new_notebook(cells=[ran[f"{CHECK}\n{HINT}"]]), path)
    assert notebooks.read(path).verdicts == {"lesson03.by_hand": "right"}


def test_an_input_error_shows_only_the_users_lines_and_the_message(ran):
    (error,) = ran[BAD_INPUT].outputs
    cell, function, message = error.traceback
    assert cell == 'Line 4: judge(["a", "b"])'
    assert function == "Line 3, in judge: return Sweep.from_scores(y, [1, 2])"
    assert message == f"InputError: {error.evalue}" and "pos_label" in message


@pytest.mark.parametrize("source", FULL_WIDTH)
def test_a_full_width_character_is_pointed_out_in_chinese(ran, source):
    error, advice = ran[source].outputs
    assert error.ename == "SyntaxError" and advice.text.count("输入法") == 1


@pytest.mark.parametrize("source", [*OTHER_ERRORS, "３"])
def test_other_errors_and_the_english_edition_are_left_alone(ran, source):
    assert [output.output_type for output in ran[source].outputs] == ["error"]
