"""Mark students' folders. This runs their code, with your permissions."""

import argparse
import os
import sys
from pathlib import Path

from ..common.display import plural
from ..common.errors import InputError
from ..common.files import NOTEBOOKS
from .terminal import say, tell

BAR, MISTAKES = 30, 10  # the bar's width, and the most mistakes to list


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", nargs="+", metavar="FOLDER", help="one for each student")
    parser.add_argument("--csv", required=True, metavar="OUT", help="where the gradebook goes")
    parser.add_argument(
        "--timeout",
        type=float,
        default=60,
        metavar="SECONDS",
        help="how long one cell may run (default: 60)",
    )


def run(options: argparse.Namespace) -> None:
    from ..course.grading import check_target, grade  # here, so that other commands start fast

    if not options.timeout > 0:
        raise InputError(f"--timeout can't be {options.timeout:g}. Give seconds, such as 60.")
    target, *folders = (Path(os.path.expanduser(n)) for n in [options.csv, *options.folders])
    check_target(target)
    tell("This runs the students' code on this computer, with your permissions.")
    book = grade(NOTEBOOKS, folders, options.timeout, _draw_bar)
    book.save(target)
    say(*book.problems, f"Wrote the marks of {plural(len(book.marks), 'student')} to {target}.")
    mistakes = book.commonest_mistakes(MISTAKES)
    say("The commonest mistakes:" if mistakes else "Nobody made a mistake that has a name.")
    for (lesson, exercise, mistake), students in mistakes:
        say(f"  {plural(students, 'student')}, {lesson} {exercise}: {mistake}")


def _draw_bar(done: int, total: int) -> None:
    bar = "#" * (BAR * done // total if total else BAR)
    end = "\r" if sys.stderr.isatty() and done < total else "\n"
    print(f"[{bar:<{BAR}}] {done}/{total} notebooks", end=end, file=sys.stderr, flush=True)
