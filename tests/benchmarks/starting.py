"""The commands that do no arithmetic, against importing pandas, and the memory of the save hook."""

import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .timing import Row, duration, factor, take_turns

HOOK = """
import resource, sys, jupyter_server.serverapp
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
import lessonlib.course.saving
assert not {"numpy", "pandas"} & set(sys.modules)
print((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000)
"""


def run() -> Iterator[Row]:
    command = Path(sysconfig.get_path("scripts"), "lessonlib")
    call = partial(subprocess.run, check=True, capture_output=True, text=True)
    pandas = partial(call, [sys.executable, "-c", "import pandas"])
    with tempfile.TemporaryDirectory() as folder:
        for words in ["--help"], ["start", "--no-launch"], ["status"]:
            (ours, theirs), _ = take_turns(
                partial(call, [command, *words], cwd=folder), pandas, rounds=7
            )
            title = f"`lessonlib {' '.join(words)}`"
            yield title, duration(ours), "`import pandas`", duration(theirs), factor(theirs / ours)
    added = float(call([sys.executable, "-c", HOOK]).stdout)
    yield "The save hook's memory in Jupyter's server", f"{added:.1f} MB", "", "", ""
