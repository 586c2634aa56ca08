"""`lessonlib grade --class`, from a download to the totals and the feedback pages."""

import os
import select
import signal
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from ipykernel.zmqshell import KernelMagics

from lessonlib.cli import main
from lessonlib.common.files import NOTEBOOKS
from lessonlib.course import notebooks
from lessonlib.exercises import lesson13
from lessonlib.marking import running
from tests.course.folders import (
    IMPORT,
    KAPPA,
    LESSON,
    RIGHT,
    SLIP,
    files,
    notebook_of,
    rows_of,
    written,
    zipped,
)
from tests.marking.classes import grade

posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX's signals and limits.")
GRADE = [sys.executable, "-c", "import sys, lessonlib.cli; sys.exit(lessonlib.cli.main())", "grade"]
MARKUP = "=<img src=x onerror=alert(1)>{name}"
OWN = """from lessonlib.exercises.checking import calculation
@calculation(hint="Add.", why="It is {0}.", mistakes={{}})
def q1():
    return {{"total": {0}}}"""
PRINTS = """import tracemalloc
tracemalloc.start()
for n in range(200):
    print(str(n % 10) * 10**6)
assert tracemalloc.get_traced_memory()[1] < 2 * 10**7
tracemalloc.stop()
"""
MAGICS = "".join(f"%{name}\n" for name in [*KernelMagics.magics["line"], "store"])
CAREFUL = notebook_of(
    IMPORT,
    MAGICS + "lesson13.correct_the_judge.check (float(open('rate.txt').read()))",
    "lesson13.correct_the_judge.check(...)",
    "answer = ...; 1 / 0\n" + RIGHT,
    f'print("working...")\nraise ValueError({MARKUP!r})\n' + KAPPA,
    "lesson13.kappa.check(...)",
    PRINTS + "mine = lesson13.by_hand\nmine . check([0.03, 18 / 256])",
)
DOWNLOAD = {
    "王伟_LATE_7_90_13-1.ipynb": CAREFUL,
    "王伟_LATE_7_91_rate-1.txt": b"0.45",
    "王伟_8_92_work.zip": zipped(
        {
            f"my-lessons/{LESSON}": notebook_of(
                IMPORT, SLIP, "import a_package_of_mine as p", "p.f()\n" + KAPPA
            ),
        }
    ),
    f"{MARKUP}_9_assignsubmission_file/{LESSON}": b"{",
    "nobodys.ipynb": notebook_of(IMPORT, KAPPA),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = written(tmp_path_factory.mktemp("out"), {"submissions.zip": zipped(DOWNLOAD)})
    said = grade(out / "submissions.zip", out, "--lessons=13")
    return written(out, {"said": said.encode()})


def test_the_marks(out):
    rows = rows_of(out / "marks.csv")
    tried = {(r["student"], r["exercise"]): (r["status"], r["note"]) for r in rows}
    assert {row["lesson"] for row in rows} == {"13"}
    assert {key: mark for key, mark in tried.items() if mark[0] != "not tried"} == {
        ("王伟 (7)", "correct_the_judge"): ("right", ""),
        ("王伟 (7)", "kappa"): ("wrong", "Its cell stopped with ValueError."),
        ("王伟 (7)", "by_hand"): ("right", ""),
        ("王伟 (8)", "correct_the_judge"): ("wrong", ""),
        ("王伟 (8)", "kappa"): (
            "wrong",
            "Its cell needs a name that was never set. Earlier, code cell 3 stopped with "
            "ModuleNotFoundError.",
        ),
    }


def test_the_totals(out):
    rows = rows_of(out / "totals.csv")
    assert [(r["student"], r["id"], r["right"], r["late"]) for r in rows] == [
        (f"'{MARKUP}", "9", "0", ""),
        ("王伟 (7)", "7", "2", "late"),
        ("王伟 (8)", "8", "0", ""),
    ]
    assert {int(r["out_of"]) for r in rows} == {len(notebooks.read(NOTEBOOKS / LESSON).asked)}
    assert "is damaged" in rows[0]["note"] and "1 mark may be due to this run" in rows[2]["note"]


def test_it_says_whom_it_found_and_which_marks_are_in_doubt(out):
    before, _, after = (out / "said").read_text(encoding="utf-8").partition("Wrote")
    assert "王伟 (7): id 7, 1 notebook, late" in before and "nobodys.ipynb" in before
    assert "王伟 (8), 13 kappa: Its cell needs" in after


def test_each_page_has_that_students_feedback_as_text(out):
    pages = [BeautifulSoup(page, "html.parser") for _, page in sorted(files(out / "pages").items())]
    damaged, careful, slipped = (" ".join(page.main.text.split()) for page in pages)
    slip = " ".join(lesson13.correct_the_judge.check(0.27).message.replace("`", "").split())
    assert slip in slipped and slip not in careful
    assert MARKUP in damaged and "is damaged" in damaged and f"ValueError: {MARKUP}" in careful
    assert not any(page.find(["img", "script"]) for page in pages)
    assert min(files(out / "pages")).name.endswith("_9_assignsubmission_file_feedback.html")


def test_any_names_get_a_page_each_and_a_second_marking_replaces_them(tmp_path, marked_as_typed):
    names = ["ann", "Ann", "a?", "a*", "~", "é" * 120, "é" * 121, "line\nbreak", "@home"]
    download = zipped({f"{name}/a.ipynb": notebook_of(KAPPA) for name in names})
    written(tmp_path, {"class.zip": download})  # Windows and macOS can't make these folders
    said = [grade(tmp_path / "class.zip", tmp_path) for _ in range(2)]
    assert said[0] == said[1]
    assert len({page.name.casefold() for page in files(tmp_path / "pages")}) == len(names)
    assert {row["student"].lstrip("'") for row in rows_of(tmp_path / "totals.csv")} == set(names)


def test_whom_it_found_is_printed_before_anything_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(running, "run", lambda *_: said.append(capsys.readouterr().out) or {})
    said = []
    written(tmp_path, {"class/ann/a.ipynb": notebook_of(KAPPA)})
    assert main(["grade", f"--class={tmp_path}/class", f"--csv={tmp_path}/marks.csv"]) == 0
    assert "ann: 1 notebook" in said[0]


def test_lessons_picks_what_is_run_and_a_limit_to_suit(tmp_path, marked_as_typed):
    cells = {
        f"class/ann/{n}.ipynb": notebook_of(f"lesson{n}.x.check(1)") for n in ("01", "03", "14")
    }
    written(tmp_path, cells)
    for flags, limits in (
        [[], [60, 60, 300]],
        [["--timeout=5"], [5] * 3],
        [["--lessons=1, 02"], [60]],
    ):
        marked_as_typed.clear()
        grade(tmp_path / "class", tmp_path, *flags)
        assert sorted(job.limit for job in marked_as_typed) == limits
    assert {row["lesson"] for row in rows_of(tmp_path / "marks.csv")} == {"01", "02"}


def test_a_teachers_exercise_is_one_row_whatever_its_file_is_called(tmp_path, marked_as_typed):
    first, second = (notebook_of(OWN.format(n), "q1.check(right)") for n in (1, 2))
    imported = notebook_of("from ours.week3 import q1", "q1.check(right)")
    download = {"a_1_1_hw-1.ipynb": first, "b_2_2_hw-1-1.ipynb": first, "b_2_3_hw-2.ipynb": second}
    written(tmp_path / "class", download | {"a_1_4_hw-3.ipynb": imported})
    grade(tmp_path / "class", tmp_path, "--lessons=hw-1,hw-2.ipynb,hw-3")
    right = [
        (r["student"], r["lesson"])
        for r in rows_of(tmp_path / "marks.csv")
        if r["status"] == "right"
    ]
    assert right == [("a", "hw-1"), ("b", "hw-1"), ("b", "hw-2")]
    assert [job.own for job in marked_as_typed].count(["week3.q1"]) == 1


@posix
def test_a_file_that_cannot_be_copied_whole_is_an_error(tmp_path):
    import resource

    written(tmp_path, {"ann/a.ipynb": notebook_of(IMPORT, RIGHT), "ann/data.csv": bytes(10**6)})
    done = subprocess.run(
        [*GRADE, "ann", "--csv=marks.csv"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**5, 10**5)),
    )
    assert done.returncode == 1 and "Can't copy data.csv" in done.stderr
    assert not (tmp_path / "marks.csv").exists()


@pytest.mark.slow
@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_stopping_it_stops_the_students_code_and_what_that_started(tmp_path, name):
    """The student's child process holds a pipe open, so the pipe ends only when that does."""
    stop, pipe, scratch = signal.Signals[name], tmp_path / "pipe", tmp_path / "scratch"
    inherited = signal.SIGHUP, signal.SIGINT  # whatever started the tests may ignore these
    os.mkfifo(pipe)
    scratch.mkdir()
    child = f"import os; os.system('(echo; sleep 100) > {pipe}')"
    written(tmp_path, {"class.zip": zipped({"ann/a.ipynb": notebook_of(child, KAPPA)})})
    with (
        subprocess.Popen(
            [*GRADE, "--class=class.zip", "--csv=marks.csv"],
            cwd=tmp_path,
            env=os.environ | {"TMPDIR": str(scratch)},
            preexec_fn=lambda: [signal.signal(n, signal.SIG_DFL) for n in inherited],
        ) as process,
        open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as output,
    ):
        assert select.select([output], [], [], 120)[0] and output.read(1) == b"\n"
        process.send_signal(stop)
        assert select.select([output], [], [], 30)[0] and output.read(1) == b""
    assert not (tmp_path / "marks.csv").exists()
    if name != "SIGKILL":
        assert process.returncode == 128 + stop and not list(scratch.iterdir())
