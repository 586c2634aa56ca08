"""Run a notebook's cells in this process, and log what happens. `running.py` starts it.

python -m lessonlib.marking.worker CELLS LOG
"""

import importlib
import json
import os
import re
import signal
import sys
import threading
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from .. import exercises
from ..exercises.checking.exercise import LISTENERS, Exercise
from ..exercises.checking.feedback import Feedback

# A notebook's kernel adds these to IPython's own. They act only on the screen.
KERNEL_MAGICS = "autosave clear cls connect_info ed edit less man more qtconsole subshell"
MAX_MESSAGE_LENGTH = 5000  # characters of a message


class Shell(InteractiveShell):
    def enable_gui(self, gui: Any = None) -> None:
        """There is no window, but `%matplotlib inline` must not stop a cell."""


class Unformatted(DisplayFormatter):
    """Nobody sees a cell's output, so no time is spent on drawing it."""

    def format(self, *_: Any, **__: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {}


class DiscardedOutputs(dict[int, list[Any]]):
    """Replaces IPython's record of what each cell printed, which could fill the memory."""

    def __missing__(self, cell: int) -> list[Any]:
        return []


def main(cells: Path, log: Path) -> None:
    def note(**event: Any) -> None:
        with log.open("a", encoding="utf-8") as file:
            file.write(json.dumps(event) + "\n")

    def note_verdict(name: str, verdict: Feedback) -> None:
        own = shell.user_ns.get(name.rpartition(".")[2])  # a teacher's exercise has its hint here
        words = {
            "hint": own.hint().message if isinstance(own, Exercise) else "",
            "message": verdict.message[:MAX_MESSAGE_LENGTH],
            "code": verdict.code[:MAX_MESSAGE_LENGTH],
        }
        note(exercise=name, status=verdict.status, mistakes=verdict._mistakes, **words)

    _exit_when_grade_exits()
    LISTENERS.append(note_verdict)
    shell, numbered = _shell(), json.loads(cells.read_bytes())
    _ignore_removed_exercises("\n".join(source for _, source in numbered))
    sys.path.insert(0, "")  # added last, so that a student's file can't hide a library
    for number, source in numbered:
        note(began=number)
        result = shell.run_cell(source, store_history=True)
        if not result.success:
            error = result.error_before_exec or result.error_in_exec
            note(error=type(error).__name__, message=str(error)[:MAX_MESSAGE_LENGTH])
    note(began=None)
    os._exit(0)  # without waiting for any thread that the notebook left running


def _shell() -> Any:
    shell: Any = Shell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.display_formatter = Unformatted(parent=shell)
    shell.history_manager.outputs = DiscardedOutputs()
    shell.extension_manager.load_extension("storemagic")
    for name in KERNEL_MAGICS.split():
        shell.register_magic_function(lambda line: None, magic_name=name)
    return shell


def _ignore_removed_exercises(code: str) -> None:
    """Make a call to an exercise that the course doesn't have do nothing.

    It would otherwise stop its cell, and answers that need the rest of that cell would be wrong.
    """

    def missing(name: str) -> MagicMock:
        if name.startswith("_"):
            raise AttributeError(name)
        return MagicMock()

    for lesson in set(re.findall(r"lesson\d\d", code)) & set(exercises.__all__):
        vars(importlib.import_module(f"{exercises.__name__}.{lesson}"))["__getattr__"] = missing


def _exit_when_grade_exits() -> None:
    """End this process, and any that it started, when `grade` ends.

    Standard input is a pipe from `grade`. It closes even if `grade` is killed. Windows has no
    process groups, so this does nothing there.
    """
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # so that `input()` fails at once

    def wait() -> None:
        os.read(pipe, 1)
        os.killpg(os.getpid(), signal.SIGKILL)

    if sys.platform != "win32":
        threading.Thread(target=wait, daemon=True).start()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
