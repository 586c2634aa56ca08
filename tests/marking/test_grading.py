"""`lessonlib grade`, on a small class that does everything wrong."""

import contextlib
import csv
import io
import re
from pathlib import Path

import nbformat
import pytest

from lessonlib.cli import main
from lessonlib.common.files import NOTEBOOKS
from lessonlib.exercises import lesson13
from lessonlib.marking import running
from tests.course.folders import IMPORT, KAPPA, LESSON, RIGHT, SLIP, files, save, shown, written

TEACHING = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
OWN = re.findall(r"```python\n(.*?)```", TEACHING, re.DOTALL)
CLASS = {
    "forged": [IMPORT, (SLIP, shown(lesson13.correct_the_judge.check(0.45))), "print('✓ Right.')"],
    "=1+1": [
        "%matplotlib inline\n" + IMPORT,
        "open('data.txt', 'w').write('gone')",
        SLIP + "\npass",
    ],
    "crash": [IMPORT, "import os; os._exit(1)\n" + KAPPA, "input()", "1 / 0", RIGHT],
    "loop": [
        IMPORT,
        "while True:\n  try: print(1)\n  except BaseException: pass\n" + KAPPA + "\ngain = 0.03",
        RIGHT,
        "lesson13.by_hand.check([gain, 18 / 256])",
    ],
    "学生": OWN,
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    root, out = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("out") / "marks.csv"
    for student, cells in CLASS.items():
        save(root / student / LESSON, *cells)
        (root / student / "data.txt").write_text("mine")
    (root / "forged" / "broken.ipynb").write_text("{")
    lesson = nbformat.read(NOTEBOOKS / LESSON, 4)
    for cell in lesson.cells:
        cell.source = cell.source.replace('"true_rate": ...', '"true_rate": 0.45')
    (root / "updated" / "earlier" / "then").mkdir(parents=True)
    nbformat.write(lesson, root / "updated" / "earlier" / "then" / LESSON)

    before = files(root)
    with contextlib.redirect_stdout(io.StringIO()) as said:
        assert main(["grade", *map(str, root.iterdir()), f"--csv={out}", "--timeout=15"]) == 0
    assert files(root) == before
    rows = list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))
    return {
        (r["student"], r["exercise"]): r for r in rows if r["lesson"][:2] == "13"
    }, said.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("student", "exercise", "status", "note"),
    [
        ("forged", "correct_the_judge", "wrong", ""),
        ("'=1+1", "correct_the_judge", "wrong", ""),
        ("crash", "correct_the_judge", "right", ""),
        ("crash", "kappa", "wrong", "Its cell crashed Python."),
        ("loop", "correct_the_judge", "right", ""),
        ("loop", "kappa", "wrong", "Its cell ran for more than 15 seconds."),
        (
            "loop",
            "by_hand",
            "wrong",
            "Its cell needs a name that was never set. Earlier, code cell 2 ran for more than 15 "
            "seconds.",
        ),
        ("loop", "score_the_replies", "not tried", ""),
        ("updated", "correct_the_judge", "right", ""),
        ("updated", "kappa", "not tried", ""),
        ("学生", "sieve", "wrong", ""),
        ("学生", "false_alarms", "right", ""),
        ("loop", "sieve", "not tried", ""),
    ],
)
def test_each_mark(marked, student, exercise, status, note):
    row = marked[0][student, exercise]
    assert (row["status"], row["note"]) == (status, note)


@pytest.mark.slow
def test_the_commonest_mistake_comes_first_and_damage_is_named(marked):
    assert "mistakes:\n  2 students, 13 correct_the_judge: you took off the FPR." in marked[1]
    assert "1 student, 13_judging_labels_and_judges sieve: that is the precision" in marked[1]
    assert "broken.ipynb is damaged" in marked[1]


def test_students_whose_folders_share_a_name_stay_apart(tmp_path):
    folders = [tmp_path / name / "my-lessons" for name in "ab"]
    for folder in folders:
        folder.mkdir(parents=True)
    for _ in range(2):  # a gradebook may be written again
        assert main(["grade", *map(str, folders), "--csv", str(tmp_path / "marks.csv")]) == 0
    rows = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["student"] for row in rows} == {"a/my-lessons", "b/my-lessons"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([".", "--csv", LESSON], "is not a gradebook"),
        ([".", "--csv", "no/marks.csv"], "Can't write"),
        (["nobody", "--csv", "marks.csv"], "There is no folder"),
        ([".", "--csv", "marks.csv", "--timeout", "nan"], "Give seconds"),
        (["--csv", "marks.csv"], "Give either --class"),
        ([".", "--class", ".", "--csv", "marks.csv"], "Give either --class"),
        (["--class", "none.zip", "--csv", "marks.csv"], "There is no zip or folder"),
        (["--class", LESSON, "--csv", "marks.csv"], "is not a zip"),
        (["--class", ".", "--csv", "marks.csv"], "Found no students"),
        ([".", "--csv", "marks.csv", "--lessons", "03,99"], "'99', which is no lesson"),
        ([".", "--csv", "marks.csv", "--lessons", ","], "is no lesson"),
        ([".", "--csv", "marks.csv", "--totals", "./marks.csv"], "a name of their own"),
        ([".", "--csv", "marks.csv", "--totals", LESSON], "is not a table of totals"),
        ([".", "--csv", "marks.csv", "--totals", "."], "Can't write"),
        ([".", "--csv", "marks.csv", "--totals", "x" * 300], "Can't write"),
        ([".", "--csv", "marks.csv", "--totals", ""], "An empty name"),
        ([".", "--csv", "marks.csv", "--feedback", LESSON], "Can't make the folder"),
        (["pages", "--csv", "marks.csv", "--feedback", "pages"], "is not a feedback page"),
    ],
)
def test_refusals(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / LESSON, IMPORT, RIGHT)
    written(tmp_path, {"pages/pages_feedback.html": b"The teacher's own words."})
    monkeypatch.setattr(running, "run", None)  # each is found out before anything is run
    before = files(tmp_path)
    assert main(["grade", *arguments]) == 1
    assert words in capsys.readouterr().err and files(tmp_path) == before
