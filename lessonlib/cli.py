"""The `lessonlib` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import Any

from . import __version__
from .commands import grade, report, start, status
from .commands.terminal import tell
from .common.errors import InputError

COMMANDS = {"start": start, "status": status, "grade": grade, "report": report}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # an ASCII terminal can't show every name
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        return COMMANDS[options.command].run(options) or 0
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError) as error:
        tell(f"lessonlib {options.command}: {error}", *getattr(error, "__notes__", []))
        return 1
    except MemoryError:
        tell(f"lessonlib {options.command}: Out of memory. Use a Parquet file, or fewer rows.")
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lessonlib", description="A hands-on course on judging a classifier."
    )
    parser.add_argument("--version", action="version", version=f"lessonlib {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in COMMANDS.items():
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        command.register("action", None, _Once)
        module.add_arguments(command)
    return parser


class _Once(argparse.Action):
    """Store a flag's value. Given two, argparse itself would keep the last in silence."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        given = vars(options).setdefault("_given", {})
        if self.dest in given and given[self.dest] != value:
            parser.error(f"{flag} is given twice, but it takes one value. Leave one out.")
        given[self.dest] = value
        setattr(options, self.dest, value)
