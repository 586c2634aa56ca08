"""Writing to a terminal, which would obey any control characters in a file's text."""

import re
import sys

CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # all but the line break


def say(*lines: str) -> None:
    print(_harmless(lines), flush=True)


def tell(*lines: str) -> None:
    print(_harmless(lines), file=sys.stderr, flush=True)


def _harmless(lines: tuple[str, ...]) -> str:
    return CONTROL.sub(lambda found: repr(found[0])[1:-1], "\n".join(lines))
