"""Run a student's notebook afresh, so that a crash or an endless loop costs only its own cell."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from ..common.errors import InputError
from .marks import Events, Mark, marks_from
from .unpacking import File, copy_into

START_UP_TIMEOUT = 120  # seconds for Python to start, which don't count towards a cell's limit
WORKER_ENVIRONMENT = {
    "MPLBACKEND": "Agg",
    "OMP_NUM_THREADS": "1",
    "PYTHONUTF8": "1",
    "JPY_SESSION_NAME": "",
}


@dataclass(frozen=True)
class Job:
    """One notebook to run."""

    code: list[str]  # the source of each cell
    own: list[str]  # the names of the exercises that a teacher wrote
    files: list[File]  # all of the student's files
    place: tuple[str, ...]  # the folder among them that the notebook runs in
    limit: float  # the seconds that one cell may take


def run(job: Job, stop: Event) -> dict[str, Mark]:
    """Run a notebook, and return the mark for each exercise that it checks.

    If a cell ends the process or runs out of time, the notebook is run again without that cell.
    """
    lost: dict[int, str] = {}
    logged: dict[int, Events] = {}  # by cell
    while True:
        cells = [(number, source) for number, source in enumerate(job.code) if number not in lost]
        events, cause, left_out = _attempt(cells, job, stop)
        if stop.is_set():
            return {}
        if not events:
            raise InputError("Python did not start, so nothing is marked. Install lessonlib again.")
        for event in events:
            if "began" in event:
                number = event["began"]
                logged[number] = []
            else:
                logged[number].append(event)
        if number is None:
            return marks_from(job.code, job.own, logged, lost, left_out)
        lost[number] = cause


def _attempt(cells: list[tuple[int, str]], job: Job, stop: Event) -> tuple[Events, str, list[File]]:
    """Run the cells once, in a new process and on a copy of the student's files.

    Return the log, the cause to report if a cell didn't finish, and the files that could not be
    copied.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        copy, task, log = (Path(temporary, name) for name in ("copy", "cells.json", "log"))
        copy.mkdir()
        left_out = copy_into(copy, job.files)
        place = copy.joinpath(*job.place)
        task.write_text(json.dumps(cells))
        log.touch()
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "lessonlib.marking.worker", task, log],
            cwd=place if os.path.isdir(place) else copy,
            env=os.environ | WORKER_ENVIRONMENT | {"IPYTHONDIR": temporary, "TMPDIR": temporary},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as process:
            try:
                cause = _watch(process, log, job.limit, stop)
            finally:
                _kill(process)
        *whole_lines, _ = log.read_text(encoding="utf-8").split("\n")
        return [json.loads(line) for line in whole_lines], cause, left_out


def _watch(process: subprocess.Popen[bytes], log: Path, limit: float, stop: Event) -> str:
    """Wait until the process ends or a cell runs out of time, and say which happened."""
    deadline = time.monotonic() + START_UP_TIMEOUT
    with log.open(encoding="utf-8") as lines:
        while process.poll() is None and not stop.wait(0.05):
            if '{"began"' in lines.read():
                deadline = time.monotonic() + limit
            elif time.monotonic() > deadline:
                return f"ran for more than {limit:g} seconds"
    return "crashed Python"


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError, PermissionError):  # it has already ended
            os.killpg(process.pid, signal.SIGKILL)  # with whatever it started
    process.kill()
    process.wait()
