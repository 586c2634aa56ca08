"""Marking a class of 40 on one lesson, against the last release, which comes from git."""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tests.course.folders import rows_of, written, zipped

from .timing import Row, duration, factor, take_turns

ROOT = Path(__file__).parents[2]
RELEASE, COMMIT = "0.3.0", "52a53c2"
STUDENTS, LESSON = 40, "03_confusion_matrix.ipynb"
MAIN = "import sys, lessonlib.cli; sys.exit(lessonlib.cli.main())"


def answered(lesson: bytes, rng: random.Random) -> tuple[bytes, int]:
    """The lesson with each exercise right, wrong or blank, and how many are right."""
    answers = json.loads((ROOT / "tests" / "released" / f"{RELEASE}.json").read_bytes())["answers"]
    notebook, right = json.loads(lesson), 0
    for cell in notebook["cells"]:
        for name in (name for name in answers if f"{name}.check(" in "".join(cell["source"])):
            answer, short = answers[name], name.partition(".")[2]
            code = answer if isinstance(answer, str) else f"{short} = {answer}"
            forms = [f"{code}\n{name}.check({short})", f"{name}.check(-1)", cell["source"]]
            cell["source"] = rng.choices(forms, [6, 3, 1])[0]
            right += cell["source"] is forms[0]
    notebook["cells"][1]["source"] = [
        "".join(notebook["cells"][1]["source"]),
        f"\n# {rng.random()}",
    ]
    return json.dumps(notebook).encode(), right


def grade(library: Path, folder: Path, *arguments: str) -> float:
    """The processor's seconds, with those of the students' code."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-P", "-c", MAIN, "grade", *arguments]
    environment = os.environ | {"PYTHONPATH": str(library)}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary:
        folder, old = Path(temporary), Path(temporary, "old")
        subprocess.run(["git", "archive", f"-o{old}.zip", COMMIT], cwd=ROOT, check=True)
        with zipfile.ZipFile(f"{old}.zip") as archive:
            archive.extractall(old)
        for library in old, ROOT:
            subprocess.run([sys.executable, "-m", "compileall", "-q", library / "lessonlib"])

        lesson, rng = (old / "notebooks" / LESSON).read_bytes(), random.Random(0)
        work = {f"student{n:02}": answered(lesson, rng) for n in range(STUDENTS)}
        download = {f"{s}_{n}_{n}_{LESSON}": work[s][0] for n, s in enumerate(work, 100)}
        written(folder, {f"{student}/{LESSON}": work[student][0] for student in work})
        written(folder, {"class.zip": zipped(download)})
        flags = "--class=class.zip --lessons=03 --csv=new.csv --totals=totals.csv --feedback=pages"
        clock, processor = take_turns(
            partial(grade, ROOT, folder, *flags.split()),
            partial(grade, old, folder, *work, "--csv=old.csv"),
            rounds=1,
        )

        tried = [
            {(r["student"], r["exercise"], r["status"]) for r in rows if r["status"] != "not tried"}
            for rows in (rows_of(folder / name) for name in ("new.csv", "old.csv"))
        ]
        assert tried[0] == tried[1]
        totals = {row["student"]: int(row["right"]) for row in rows_of(folder / "totals.csv")}
        assert totals == {student: right for student, (_, right) in work.items()}
    titles = f"{STUDENTS} students on lesson 03", "The same, in processor time"
    for title, (ours, theirs) in zip(titles, (clock, processor)):
        yield title, duration(ours), f"lessonlib {RELEASE}", duration(theirs), factor(theirs / ours)
