"""Questions to click, in which every option explains itself."""

import zlib
from dataclasses import asdict, dataclass
from html import escape
from typing import Any
from weakref import WeakSet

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


_on_show: "WeakSet[Quiz]" = WeakSet()


class Quiz(BrowserWidget):
    _chosen = traitlets.Dict().tag(sync=True)  # the learner's answer to each question, by its text
    _notebook = traitlets.Unicode().tag(sync=True)

    def __init__(self, *questions: Question) -> None:
        self._questions = questions
        self._records: list[DisplayHandle] = []
        data = {"questions": [asdict(q) for q in questions]}
        super().__init__(_view="quiz", _data=data, _notebook=choices.notebook())
        self._show(choices.so_far())

    def _ipython_display_(self) -> None:
        """Show the quiz, and after it an empty output that keeps a record of the choices."""
        self._show(choices.so_far())
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        self._records.append(DisplayHandle())
        self._records[-1].display({}, metadata=self._record(choices.so_far()), raw=True)
        _on_show.add(self)

    def _show(self, chosen: dict[str, str]) -> None:
        self._chosen = {q.text: chosen[q.text] for q in self._questions if q.text in chosen}

    @traitlets.observe("_chosen")
    def _keep(self, change: Any) -> None:
        """Pass a new choice on to each quiz on show, and to its records."""
        known = choices.so_far()
        new = dict(change.new.items() - dict(change.old or {}).items() - known.items())
        if new:
            choices.remember(new)
            for quiz in list(_on_show):
                quiz._show(known | new)
                for record in quiz._records:
                    record.update({}, metadata=quiz._record(known | new), raw=True)

    def _record(self, chosen: dict[str, str]) -> dict[str, Any]:
        """Each record holds all of the notebook's choices.

        Run All clears every output, and an error can stop it before it reaches the last quiz.
        """
        return {RECORD: {"chosen": chosen, "still": self._still()}}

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
