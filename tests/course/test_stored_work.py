"""Work that users stored with an earlier release still opens.

Earlier releases wrote the files in tests/stored. docs/writing-a-lesson.md names the commit for
each. In both notebooks, `by_hand` is right and `four_counts` is wrong. `recall` is right too, and
the course no longer has it. tests/browser/test_site_checker.py opens the site's saved answers.
"""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from lessonlib.cli import main
from lessonlib.common.files import NOTEBOOKS
from tests.course.folders import files, notebook_of, rows_of, written

STORED = Path(__file__).parents[1] / "stored"
LESSON = "03_confusion_matrix.ipynb"
VERSIONS = ["notebooks-1", "notebooks-2"]
TRIED = {"by_hand": "right", "four_counts": "wrong", "recall": "right"}


def tried_in(statuses):
    return {name: status for name, status in statuses.items() if status != "not tried"}


@pytest.mark.parametrize("version", VERSIONS)
def test_status_shows_the_same_work_before_and_after_an_update(version, tmp_path, capsys):
    folder = shutil.copytree(STORED / version, tmp_path / "mine")

    def status():
        capsys.readouterr()
        assert main(["status", str(folder), "--json"]) == 0
        found = json.loads(capsys.readouterr().out)
        return found["older"], tried_in(found["lessons"]["03"]["exercises"])

    assert status() == ([LESSON], TRIED)
    assert main(["start", str(folder), "--no-launch", "--update"]) == 0
    assert status() == ([], TRIED)
    (kept,) = folder.glob(f"earlier/*/{LESSON}")
    assert kept.read_bytes() == (STORED / version / LESSON).read_bytes()
    assert (folder / LESSON).read_bytes() == (NOTEBOOKS / LESSON).read_bytes()


def test_a_removed_exercise_is_never_left_to_do(tmp_path, capsys):
    """The first version also asks `choose_a_rule`, which was not tried and has been removed."""
    folder = shutil.copytree(STORED / "notebooks-1", tmp_path / "mine")
    assert main(["status", str(folder)]) == 0
    assert "choose_a_rule" not in capsys.readouterr().out


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """Mark the old notebooks, and write over the gradebook and the totals of earlier releases."""
    out = tmp_path_factory.mktemp("marked")
    for version in VERSIONS:
        shutil.copytree(STORED / version, out / "class" / version)
    both_in_one_cell = "lesson03.recall.check(len)\nlesson03.by_hand.check([0.75, 0.6, 0.125])"
    one_cell = notebook_of("from lessonlib.exercises import lesson03", both_in_one_cell)
    mistyped = nbformat.read(NOTEBOOKS / LESSON, 4)
    mistyped.cells = [nbformat.v4.new_code_cell("lesson03.by_hnad.check(1)")]
    written(out / "class", {f"one cell/{LESSON}": one_cell})
    written(out / "class", {f"mistyped/{LESSON}": nbformat.writes(mistyped).encode()})
    marks = shutil.copy(STORED / "gradebook-1.csv", out / "marks.csv")
    totals = shutil.copy(STORED / "totals-1.csv", out / "totals.csv")
    outputs = f"--csv={marks}", f"--totals={totals}", f"--feedback={out}/pages"
    assert main(["grade", f"--class={out}/class", "--lessons=03", *outputs]) == 0
    return out


def marks_of(student, gradebook):
    return {row["exercise"]: row for row in rows_of(gradebook) if row["student"] == student}


@pytest.mark.slow
@pytest.mark.parametrize("version", VERSIONS)
def test_grade_marks_the_rest_of_an_older_copy(marked, version):
    marks = marks_of(version, marked / "marks.csv")
    statuses = {name: row["status"] for name, row in marks.items()}
    assert tried_in(statuses) == {"by_hand": "right", "four_counts": "wrong"}
    assert "recall" not in marks and "an older copy" in marks["three_rates"]["note"]

    (total,) = (row for row in rows_of(marked / "totals.csv") if row["student"] == version)
    assert (total["right"], total["out_of"]) == ("1", "4")
    assert "is an older copy. It checks lesson03.recall" in total["note"]
    assert b"is an older copy" in files(marked)[marked / "pages" / f"{version}_feedback.html"]


@pytest.mark.slow
def test_a_removed_exercise_does_not_make_another_in_its_cell_wrong(marked):
    mark = marks_of("one cell", marked / "marks.csv")["by_hand"]
    assert (mark["status"], mark["note"]) == ("right", "")


@pytest.mark.slow
def test_a_typing_mistake_does_not_make_a_copy_older(marked):
    notes = {row["student"]: row["note"] for row in rows_of(marked / "totals.csv")}
    assert notes["mistyped"] == ""


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new"), [("gradebook-1", "marks"), ("totals-1", "totals")])
def test_an_earlier_table_is_recognised_and_keeps_its_columns(marked, old, new):
    before, after = rows_of(STORED / f"{old}.csv"), rows_of(marked / f"{new}.csv")
    assert list(after[0]) == list(before[0]) and after != before
