"""Show which exercises are right, wrong, unfinished or not tried in your saved notebooks."""

import argparse
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.files import NOTEBOOKS
from .terminal import say

if TYPE_CHECKING:
    from ..course.progress import Progress


def add_folder(parser: argparse.ArgumentParser, purpose: str) -> None:
    words = f"{purpose} (default: my-lessons, or the folder of lessons that you are in)"
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help=words)


def chosen_folder(options: argparse.Namespace) -> Path:
    from ..course.progress import default_folder

    is_named = options.folder is not None
    return Path(os.path.expanduser(options.folder)) if is_named else default_folder(NOTEBOOKS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder(parser, "where your copies are")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> None:
    from ..course.progress import progress  # imported late, for a fast start

    folder = chosen_folder(options)
    found = progress(NOTEBOOKS, folder)
    if options.json:
        say(json.dumps(found.to_dict(), indent=2))
        return
    for lesson in found.lessons.values():
        say(lesson.file, *(f"  {status:<10} {name}" for name, status in lesson.exercises.items()))
    say("", *remarks(found, folder), found.summary())


def remarks(found: "Progress", folder: Path) -> list[str]:
    """Tell the learner about copies that are damaged or older than the installed lessons."""
    lines = [
        f"{name} is damaged, so its work isn't counted. Look for a copy in .ipynb_checkpoints, or "
        "move it out of the folder and run `lessonlib start` for a fresh one."
        for name in found.damaged
    ]
    if found.older:
        lines += ["These are older than the installed lessons:", *(f"  {n}" for n in found.older)]
        lines += [f'To get the new ones, and keep yours: lessonlib start "{folder}" --update']
    return lines
