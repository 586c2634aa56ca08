"""Questions to click, in which every option explains itself."""

import zlib
from dataclasses import asdict, dataclass
from html import escape
from typing import Any

import traitlets
from IPython.display import DisplayHandle, display

from ..common.display import NO_MATH, plural
from ..common.language import tr
from ..common.outputs import RECORD
from . import choices
from .base import BrowserWidget


@dataclass(frozen=True)
class Option:
    answer: str
    why: str
    right: bool
    id: int  # the same in every language, so that the site can remember a choice


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[Option, ...]
    id: int


def question(text: str, *, right: tuple[str, str], wrong: dict[str, str]) -> Question:
    """Each answer comes with its explanation. The order is scrambled, the same way every time."""
    options = [
        Option(tr(answer), tr(why), answer == right[0], zlib.crc32(answer.encode()))
        for answer, why in [right, *wrong.items()]
    ]
    options.sort(key=lambda option: option.id)
    return Question(tr(text), tuple(options), zlib.crc32(text.encode()))


class Quiz(BrowserWidget):
    _chosen = traitlets.Dict().tag(sync=True)  # the learner's answer to each question, by its text

    def __init__(self, *questions: Question) -> None:
        self._questions = questions
        self._records: list[DisplayHandle] = []
        saved = choices.saved()
        chosen = {q.text: saved[q.text] for q in questions if q.text in saved}
        data = {"questions": [asdict(q) for q in questions]}
        super().__init__(_view="quiz", _data=data, _chosen=chosen)

    def _ipython_display_(self) -> None:
        """Show the quiz, and after it an empty output that keeps a record of the choices."""
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        self._records.append(DisplayHandle())
        self._records[-1].display({}, metadata=self._record(), raw=True)

    @traitlets.observe("_chosen")
    def _keep(self, _: Any) -> None:
        for record in self._records:
            record.update({}, metadata=self._record(), raw=True)

    def _record(self) -> dict[str, Any]:
        return {RECORD: {"chosen": self._chosen, "still": self._still()}}

    def _still(self) -> dict[str, str]:
        """With no kernel, each option folds out to its explanation."""
        parts = []
        for asked in self._questions:
            parts.append(f"<p><b>{escape(asked.text)}</b></p>")
            for option in asked.options:
                is_chosen = self._chosen.get(asked.text) == option.answer
                fold, mark = (
                    ("<details open>", tr(" (your answer)")) if is_chosen else ("<details>", "")
                )
                verdict = tr("✓ Right.") if option.right else tr("✗ Not quite.")
                parts.append(
                    f"{fold}<summary>{escape(option.answer)}{mark}</summary>"
                    f"<p>{verdict} {escape(option.why)}</p>"
                    "</details>"
                )
        return {"text/html": "\n".join([f'<div class="{NO_MATH}">', *parts, "</div>"])}

    def __repr__(self) -> str:
        return f"<Quiz: {plural(len(self._questions), 'question')}>"
