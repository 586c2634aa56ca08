"""What an exercise says back, as a box in a notebook or as plain text."""

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any

from IPython import get_ipython
from IPython.display import display

from ...common.display import NO_MATH
from ...common.language import later, tr

HEADINGS = {
    "right": (later("✓ Right."), "#009e73"),
    "wrong": (later("✗ Not yet."), "#d55e00"),
    "not tried": (later("○ Not tried yet."), "#888888"),
    "hint": (later("Hint."), "#0072b2"),
    "solution": (later("Solution."), "#0072b2"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """A `status`, such as "right", "wrong" or "not tried", with a message and perhaps some code."""

    status: str
    message: str
    code: str = ""
    _metadata: dict[str, Any] = field(default_factory=dict)
    _mistakes: tuple[str, ...] = ()  # the known mistakes that were recognised

    def __bool__(self) -> bool:
        """So that `assert exercise.check(answer)` can fail."""
        return self.status not in ("wrong", "not tried")

    def __repr__(self) -> str:
        return f"{tr(HEADINGS[self.status][0])} {self.message}\n{self.code}".rstrip()

    def _body(self, lead: str = "") -> str:
        message = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(self.message, quote=False))
        code = f'<pre style="margin:0.5em 0;white-space:pre-wrap">{escape(self.code)}</pre>'
        lines = message.replace("\n", "<br>")
        return f'<p style="margin:0.3em 0">{lead}{lines}</p>{code if self.code else ""}'

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        heading, colour = HEADINGS[self.status]
        look = f"border-left:4px solid {colour};padding:0.3em 0.8em;max-width:48em"
        box = f'<div class="{NO_MATH}" style="{look}">{self._body(f"<b>{tr(heading)}</b> ")}</div>'
        return {"text/plain": repr(self), "text/html": box}, self._metadata


class ShownAtOnce(Feedback):
    """A notebook shows only a cell's last value. This shows wherever in the cell it is made."""

    def __init__(self, status: str, message: str, code: str = "") -> None:
        super().__init__(status, message, code)
        shell = get_ipython()
        if shell is not None:
            self._ipython_display_()
            vars(self)["_shown_in"] = shell.execution_count

    def _ipython_display_(self) -> None:
        if vars(self).get("_shown_in") != getattr(get_ipython(), "execution_count", 0):
            display(Feedback(self.status, self.message, self.code))
