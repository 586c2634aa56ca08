"""Run a student's notebook afresh, so that a crash or an endless loop costs only its own cell."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

from ..common.errors import InputError
from .notebooks import after_an_error, checked_in

START_UP = 120  # seconds for Python itself to start, which no student is charged for
QUIET = {"MPLBACKEND": "Agg", "OMP_NUM_THREADS": "1", "PYTHONUTF8": "1", "JPY_SESSION_NAME": ""}


@dataclass(frozen=True)
class Mark:
    status: str = "not tried"
    mistakes: tuple[str, ...] = ()
    note: str = ""


def run(code: list[str], folder: Path, limit: float, stop: Event) -> dict[str, Mark]:
    """The last verdict on each exercise. `limit` is the seconds that one cell may take.

    If a cell ends the process or runs out of time, the notebook is run again without that cell.
    """
    lost: dict[int, str] = {}
    while True:
        cells = [(number, source) for number, source in enumerate(code) if number not in lost]
        events, fate = _attempt(cells, folder, limit, stop)
        reached = [event["began"] for event in events if "began" in event]
        if not reached:
            raise InputError(
                f"Python did not start on a copy of {folder}. Install lessonlib again."
            )
        if reached[-1] is None or stop.is_set():
            return _marks(code, events, lost)
        lost[reached[-1]] = fate


def _marks(code: list[str], events: list[dict[str, Any]], lost: dict[int, str]) -> dict[str, Mark]:
    marks, failures, number = {}, dict(lost), 0
    for event in events:
        number = event.get("began", number)
        if "exercise" in event:
            marks[event["exercise"]] = Mark(event["status"], tuple(event["mistakes"]))
        elif "error" in event:
            failures[number] = f"stopped with {event['error']}"
    for number, fate in failures.items():
        for name in checked_in(code[number]):
            marks.setdefault(name, Mark(after_an_error(code[number]), note=f"Its cell {fate}."))
    return marks


def _attempt(
    cells: list[tuple[int, str]], folder: Path, limit: float, stop: Event
) -> tuple[list[dict[str, Any]], str]:
    """What the worker logged, and what to say of the last cell if that didn't finish."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        copy, job, log = (Path(temporary, name) for name in ("copy", "cells.json", "log"))
        # Links are followed, so that the code can't write through one to an original.
        with contextlib.suppress(shutil.Error):  # a file that can't be read fails only its reader
            shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(".*", "venv"))
        job.write_text(json.dumps(cells))
        log.touch()
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "lessonlib.course.worker", job, log],
            cwd=copy,
            env=os.environ | QUIET | {"IPYTHONDIR": temporary},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            fate = _watch(process, log, limit, stop)
        finally:
            _kill(process)
        *whole_lines, _ = log.read_text(encoding="utf-8").split("\n")
        return [json.loads(line) for line in whole_lines], fate


def _watch(process: subprocess.Popen[bytes], log: Path, limit: float, stop: Event) -> str:
    deadline = time.monotonic() + START_UP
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
