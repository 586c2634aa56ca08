"""`lessonlib status`, and what `lessonlib start` makes of it."""

import copy
import itertools
import json
import os
import random
import re
import subprocess
import sys

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.v4 import new_output

from lessonlib import exercises
from lessonlib.cli import main
from lessonlib.common.files import NOTEBOOKS
from lessonlib.common.outputs import RECORD
from lessonlib.course.progress import default_folder, progress
from lessonlib.course.saving import replace_widgets_with_pictures
from lessonlib.exercises import lesson00, lesson13
from tests.course.folders import (
    KAPPA,
    LESSON,
    RIGHT,
    files,
    printed,
    save,
    work_on,
)
from tests.slow import slow_except

LESSONS = sorted(path.name for path in NOTEBOOKS.glob("[0-9]*.ipynb"))
QUIZ = r"lesson\d\d\.(prediction|quiz)\(\)"


@pytest.fixture
def folder(tmp_path):
    assert main(["start", str(tmp_path / "mine"), "--no-launch"]) == 0
    return tmp_path / "mine"


@pytest.fixture
def status(folder, capsys):
    def status():
        capsys.readouterr()
        before = files(folder)
        assert main(["status", str(folder), "--json"]) == 0
        assert files(folder) == before
        return json.loads(capsys.readouterr().out)

    return status


def test_a_new_folder(status):
    found = status()
    assert list(found["lessons"]) == [name.removeprefix("lesson") for name in exercises.__all__]
    assert {s for n in found["lessons"].values() for s in n["exercises"].values()} == {"not tried"}
    assert found["older"] == found["damaged"] == []


def test_right_wrong_and_not_tried(folder, status):
    work_on(folder, LESSON, "kappa", lesson13.kappa.check([0.5, 0.76]))
    work_on(folder, LESSON, "by_hand", lesson13.by_hand.check([0.03, 18 / 256]))
    assert status()["older"] == []  # a learner's edits don't make a copy old
    assert status()["lessons"]["13"]["exercises"] == {
        "by_hand": "right",
        "score_the_replies": "not tried",
        "kappa": "wrong",
        "correct_the_judge": "not tried",
    }


def test_an_error_is_wrong_unless_nothing_was_filled_in(folder, status):
    error = new_output("error", ename="NameError", evalue="", traceback=[])
    save(
        folder / LESSON, (RIGHT, error), ("x = ...\n" + KAPPA, error), "# lesson13.by_hand.check(1)"
    )
    assert status()["lessons"]["13"]["exercises"] == {
        "correct_the_judge": "wrong",
        "kappa": "not tried",
    }


def test_a_cell_that_was_interrupted_is_not_wrong(folder, status):
    stop = new_output("error", ename="KeyboardInterrupt", evalue="", traceback=[])
    save(folder / LESSON, (RIGHT, stop))
    assert status()["lessons"]["13"]["exercises"] == {"correct_the_judge": "not tried"}


@pytest.mark.parametrize(
    "content", [b'{"cells": [', b"[]", b'{"cells": [1]}', b"\xff\x00", b"[" * 10**5], ids=len
)
def test_a_damaged_notebook_is_named_and_left_alone(folder, status, content, capsys):
    work_on(folder, "00_start_here.ipynb", "first_try", lesson00.first_try.check(-1))
    (folder / LESSON).write_bytes(content)
    assert main(["start", str(folder), "--no-launch", "--update"]) == 0
    assert f"{LESSON} is damaged" in capsys.readouterr().out
    assert status()["damaged"] == [LESSON] and (folder / LESSON).read_bytes() == content
    assert status()["lessons"]["00"]["exercises"] == {"first_try": "wrong"}


def test_start_goes_on_from_a_finished_lesson(folder, monkeypatch, capsys):
    launched, answer = [], {"real_emails_flagged": 2}
    monkeypatch.setattr(LabApp, "launch_instance", launched.extend)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    work_on(folder, "00_start_here.ipynb", "first_try", lesson00.first_try.check(answer))
    assert main(["start", str(folder)]) == 0
    assert "--LabApp.default_url=/lab/tree/01_decision_boundaries.ipynb" in launched
    assert "right. Next: 01_decision_boundaries.ipynb, exercise 1" in capsys.readouterr().out


@pytest.mark.parametrize("seed", slow_except([0], range(4)))
def test_start_opens_the_lesson_that_was_last_worked_in(folder, seed):
    lessons = random.Random(seed).sample(list(progress(NOTEBOOKS, folder).lessons.values()), 4)
    for day, lesson in enumerate(lessons, 1):
        check = f"lesson{lesson.file[:2]}.{lesson.asked[0]}.check(-1)"
        save(folder / lesson.file, (check, printed("✗ Not yet.")))
        os.utime(folder / lesson.file, (day * 86400,) * 2)  # the untouched copies are newer
    assert progress(NOTEBOOKS, folder).next_lesson.file == lessons[-1].file
    assert main(["start", str(folder), "--no-launch", "--update"]) == 0
    assert progress(NOTEBOOKS, folder).next_lesson.file == lessons[-1].file


def test_an_edit_is_work_though_nothing_was_checked(folder):
    assert progress(NOTEBOOKS, folder).next_lesson.file == "00_start_here.ipynb"
    path = folder / LESSON
    path.write_bytes(path.read_bytes().replace(b"import numpy as np", b"import numpy"))
    assert progress(NOTEBOOKS, folder).next_lesson.file == LESSON


@pytest.mark.parametrize("lesson", slow_except([LESSON], LESSONS))
def test_a_quiz_answer_is_work_though_nothing_was_checked(folder, lesson):
    """Each quiz is answered in turn, with and without the server extension that tidies a save."""
    earlier = folder / "lesson 01 again.ipynb"
    save(earlier, ("lesson01.by_hand.check(1)", printed("✗ Not yet.")))
    os.utime(earlier, (86400, 86400))
    original = nbformat.read(NOTEBOOKS / lesson, 4)
    quizzes = [i for i, c in enumerate(original.cells) if re.search(QUIZ, c.source)]
    assert quizzes
    for index, is_tidied in itertools.product(quizzes, [False, True]):
        notebook = copy.deepcopy(original)
        record = {RECORD: {"chosen": {"A question?": "An answer"}, "still": {}}}
        notebook.cells[index].outputs.append(new_output("display_data", metadata=record))
        if is_tidied:
            replace_widgets_with_pictures(notebook)
        nbformat.write(notebook, folder / lesson)
        assert progress(NOTEBOOKS, folder).next_lesson.file == lesson


def test_an_answer_that_is_right_so_far_is_unfinished(folder, status):
    work_on(folder, LESSON, "kappa", lesson13.kappa.check([0.836, ...]))
    assert status()["lessons"]["13"]["exercises"]["kappa"] == "unfinished"
    save(folder / LESSON, (KAPPA, printed(repr(lesson13.kappa.check([..., 0.268])))))
    assert status()["lessons"]["13"]["exercises"] == {"kappa": "unfinished"}


@pytest.mark.parametrize(
    ("name", "below"),
    [("mine", ""), ("my-lessons", ""), ("my-lessons-zh", "data/raw"), ("课", "earlier/then")],
)
def test_inside_a_folder_of_lessons_it_is_the_one_used(folder, monkeypatch, capsys, name, below):
    work_on(folder, LESSON, "kappa", lesson13.kappa.check([0.836, 0.268]))
    folder = folder.rename(folder.with_name(name))
    (folder / below).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(folder / below)
    before = files(folder)
    for command in ["status"], ["start", "--no-launch"]:
        assert main(command) == 0
        assert "\n1 of " in capsys.readouterr().out and files(folder) == before
    if not below:  # with a second, blank course inside it
        assert main(["start", "my-lessons", "--no-launch"]) == 0
        assert default_folder(NOTEBOOKS) == folder


def test_other_folders_that_hold_lessons_are_not_taken_for_the_learners(tmp_path, monkeypatch):
    save(tmp_path / "Downloads" / LESSON, RIGHT)
    for place in tmp_path / "Downloads", NOTEBOOKS, NOTEBOOKS / "zh":
        monkeypatch.chdir(place)
        assert str(default_folder(NOTEBOOKS)) == "my-lessons"


def test_a_blank_copy_of_a_cell_undoes_nothing(folder, status):
    right, blank = map(printed, ["✓ Right.", "○ Not tried yet."])
    save(folder / LESSON, (KAPPA, blank), (KAPPA.replace("(", " ("), right), (KAPPA, blank))
    assert status()["lessons"]["13"]["exercises"] == {"kappa": "right"}


@pytest.mark.slow
@pytest.mark.parametrize("swaps", range(4))
def test_an_update_that_is_killed_loses_nothing(folder, swaps):
    for name in "00_start_here.ipynb", LESSON:
        save(folder / name, f"mine = {name!r}")
    before = set(files(folder).values())
    program = f"""
import itertools, os, pathlib, sys, lessonlib.cli
swap, count = pathlib.Path.replace, itertools.count()
pathlib.Path.replace = lambda *paths: os._exit(9) if next(count) == {swaps} else swap(*paths)
lessonlib.cli.main(["start", sys.argv[1], "--no-launch", "--update"])
"""
    assert subprocess.run([sys.executable, "-c", program, folder]).returncode == 9
    for _ in range(2):
        assert before <= {v for path, v in files(folder).items() if path.suffix == ".ipynb"}
        assert main(["start", str(folder), "--no-launch", "--update"]) == 0
    assert (folder / LESSON).read_bytes() == (NOTEBOOKS / LESSON).read_bytes()


def test_a_missing_folder(tmp_path, capsys):
    assert main(["status", str(tmp_path / "nowhere")]) == 1
    assert "There is no folder" in capsys.readouterr().err
