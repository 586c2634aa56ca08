"""What the client says, the data dictionary, and what to hand in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from ...common.display import NO_MATH
from ...common.language import N_, tr

SIMULATED = N_(
    "The client and the data are simulated. The check calls your function in several new worlds. "
    "In each, all that is written here is true, but the rows and the patterns in them differ, and "
    "the task is much harder in some than in others. We compare your promise with the average "
    "result over a very large number of new cases. So its interval needs to allow only for the "
    "sampling error of `history`."
)


@dataclass(frozen=True, repr=False)
class Brief:
    """Every text is in English, and is translated when it is shown."""

    client: str
    letter: tuple[str, ...]
    tables: str
    columns: Mapping[str, str]
    decision: str
    promise: str
    enough: str
    how_it_is_checked: str = SIMULATED

    def returns(self) -> list[str]:
        return [
            tr("End `solve(history, incoming)` with `return decision, (low, high)`."),
            tr(self.decision),
            tr(self.promise),
        ]

    def _sections(self) -> dict[str, list[str]]:
        entries = [f"`{name}`: {tr(meaning)}" for name, meaning in self.columns.items()]
        return {
            tr(self.client): [tr(paragraph) for paragraph in self.letter],
            tr("The data"): [tr(self.tables), *entries],
            tr("What to return"): self.returns(),
            tr("What counts as a good job"): [tr(self.enough), tr(self.how_it_is_checked)],
        }

    def __repr__(self) -> str:
        return "\n\n".join("\n".join([title, *lines]) for title, lines in self._sections().items())

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """Paragraphs, since a table of long sentences is too wide for a phone."""
        body = ""
        for title, lines in self._sections().items():
            body += f'<p style="margin:0.9em 0 0.3em"><b>{escape(title)}</b></p>'
            body += "".join(map(_paragraph, lines))
        look = "border-left:4px solid #888888;padding:0 0.8em 0.3em;max-width:48em;line-height:1.5"
        box = f'<div class="{NO_MATH}" style="{look};white-space:normal">{body}</div>'
        return {"text/plain": repr(self), "text/html": box}


def _paragraph(text: str) -> str:
    is_entry = re.match(r"`[^`]+`: ", text)
    look = "margin:0.25em 0;padding-left:1.2em;text-indent:-1.2em" if is_entry else "margin:0.5em 0"
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text, quote=False))
    return f'<p style="{look};text-align:start">{marked}</p>'
