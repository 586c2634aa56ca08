"""What an exercise says back, as a box in a notebook or as plain text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from IPython import get_ipython
from IPython.display import display

from ...common.display import NO_MATH
from ...common.language import N_, tr

HEADINGS = {
    "right": (N_("✓ Right."), "#009e73"),
    "wrong": (N_("✗ Not yet."), "#d55e00"),
    "unfinished": (N_("○ Not finished."), "#888888"),
    "not tried": (N_("○ Not tried yet."), "#888888"),
    "hint": (N_("Hint."), "#0072b2"),
    "solution": (N_("Solution."), "#0072b2"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """A `status`, with a message and perhaps some code.

    A verdict's status is "right", "wrong", "not tried" or "unfinished". An unfinished answer has
    been begun, and nothing in it is wrong so far.
    """

    status: str
    message: str
    code: str = ""
    _metadata: dict[str, Any] = field(default_factory=dict)
    _mistakes: tuple[str, ...] = ()  # the known mistakes that were recognised

    def __bool__(self) -> bool:
        """Only a right verdict is true, so that `assert exercise.check(answer)` can fail."""
        return self.status not in ("wrong", "unfinished", "not tried")

    def __repr__(self) -> str:
        return f"{tr(HEADINGS[self.status][0])} {self.message}\n{self.code}".rstrip()

    def _body(self, lead: str = "") -> str:
        message = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(self.message, quote=False))
        code = f'<pre style="margin:0.5em 0;white-space:pre-wrap">{escape(self.code)}</pre>'
        lines = message.replace("\n", "<br>")
        return f'<p style="margin:0.3em 0">{lead}{lines}</p>{code if self.code else ""}'

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        _was_shown(self)
        heading, colour = HEADINGS[self.status]
        look = f"border-left:4px solid {colour};padding:0.3em 0.8em;max-width:48em"
        box = f'<div class="{NO_MATH}" style="{look}">{self._body(f"<b>{tr(heading)}</b> ")}</div>'
        return {"text/plain": repr(self), "text/html": box}, self._metadata


def listed(remarks: Mapping[str, str]) -> str:
    """Give a line for each part of an answer, with the remark on it."""
    return "".join(f"\n`{name}`: {remark}" for name, remark in remarks.items())


# Each exercise's latest verdict that no notebook has shown, and the cell that it was made in.
_unshown: dict[str, tuple[int, Feedback]] = {}


def _this_cell() -> int | None:
    return getattr(get_ipython(), "execution_count", None)


def remember_unshown(exercise: str, verdict: Feedback) -> None:
    """Keep a verdict until it is shown, in case a hint in the same cell would hide it."""
    if (cell := _this_cell()) is not None:
        _unshown[exercise] = cell, verdict


def _was_shown(verdict: Feedback) -> None:
    for exercise in [name for name, (_, waiting) in _unshown.items() if waiting is verdict]:
        del _unshown[exercise]


@dataclass(frozen=True, repr=False)
class ShownAtOnce(Feedback):
    """Feedback, such as a hint, that is displayed as soon as it is made.

    A notebook displays only a cell's last value. So this first displays any verdict from the same
    cell, which it would otherwise hide.
    """

    _made_in: int | None = field(default_factory=_this_cell, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        if self._made_in is not None:
            hidden = [verdict for cell, verdict in _unshown.values() if cell == self._made_in]
            _unshown.clear()
            display(*hidden, Feedback(self.status, self.message, self.code))

    def _ipython_display_(self) -> None:
        if self._made_in != _this_cell():
            display(Feedback(self.status, self.message, self.code))
