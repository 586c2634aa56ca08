"""`lessonlib start`."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from lessonlib.cli import main
from lessonlib.commands import start

LESSONS = {"00_start_here.ipynb": "zero", "01_next.ipynb": "one"}


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    course = tmp_path / "course"
    (course / "source").mkdir(parents=True)
    for name, text in LESSONS.items():
        (course / name).write_text(text)
    monkeypatch.setattr(start, "NOTEBOOKS", course)
    monkeypatch.chdir(tmp_path)
    return course


def contents(folder):
    return {path.name: path.read_text() for path in Path(folder).iterdir()}


def test_copies_the_notebooks_and_nothing_else(capsys):
    assert main(["start", "--no-launch"]) == 0
    assert contents("my-lessons") == LESSONS
    assert "Copied 2 notebooks" in capsys.readouterr().out


def test_keeps_the_learners_work_and_restores_what_is_gone(capsys):
    folder = Path("a", "课 程")
    folder.mkdir(parents=True)
    (folder / "01_next.ipynb").write_text("mine")
    assert main(["start", str(folder), "--no-launch"]) == 0
    assert contents(folder) == LESSONS | {"01_next.ipynb": "mine"}
    copied, kept = capsys.readouterr().out.split("Kept 1 file")
    assert "00_start_here" in copied and "01_next" in kept


def test_does_not_write_through_a_broken_link(tmp_path):
    Path("my-lessons").mkdir()
    try:
        Path("my-lessons/01_next.ipynb").symlink_to(tmp_path / "elsewhere")
    except OSError:
        pytest.skip("Windows lets only some users make a symbolic link.")
    assert main(["start", "--no-launch"]) == 0
    assert not (tmp_path / "elsewhere").exists()


def test_a_full_disk_leaves_no_part_of_a_lesson(monkeypatch, capsys):
    def write_half(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert main(["start", "--no-launch"]) == 1
    assert contents("my-lessons") == {}
    assert "No space left" in capsys.readouterr().err


@pytest.mark.parametrize("folder", ["taken", "taken/below", "x" * 300])
def test_an_unusable_folder_is_an_error_with_the_fix(folder, capsys):
    Path("taken").write_text("a file")
    assert main(["start", folder]) == 1
    assert "lessonlib start FOLDER" in capsys.readouterr().err


def test_an_installation_without_lessons_is_an_error(course, monkeypatch, capsys):
    monkeypatch.setattr(start, "NOTEBOOKS", course / "source")
    assert main(["start"]) == 1
    assert "no lessons" in capsys.readouterr().err


def test_opens_jupyterlab_on_the_first_lesson(tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(LabApp, "launch_instance", launched.extend)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    assert main(["start"]) == 0
    assert f"--ServerApp.root_dir={tmp_path / 'my-lessons'}" in launched
    assert "--LabApp.default_url=/lab/tree/00_start_here.ipynb" in launched


@pytest.mark.skipif(sys.platform == "win32", reason="There, os.kill sends no signal.")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_in_mid_copy_leaves_a_whole_lesson_or_none(stop):
    program = f"""
import os, pathlib, signal, lessonlib.cli
signal.signal(signal.SIGINT, signal.default_int_handler)
def write_and_stop(path, content):
    path.touch()
    os.kill(os.getpid(), {int(stop)})
pathlib.Path.write_bytes = write_and_stop
raise SystemExit(lessonlib.cli.main(["start", "--no-launch"]))
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode in (130, -stop)
    assert not list(Path("my-lessons").glob("*.ipynb"))


def test_an_empty_notebook_is_copied_again():
    Path("my-lessons").mkdir()
    Path("my-lessons/01_next.ipynb").touch()
    assert main(["start", "--no-launch"]) == 0
    assert contents("my-lessons") == LESSONS
