"""A set of questions, live. widgets/static/review.js draws it, and judges each answer."""

from collections.abc import Callable, Sequence
from typing import Any

from ...common.display import plural
from ...widgets.recorded import RecordedWidget
from ..checking.answers import IN_NUMBERS
from . import paper
from .question import Question


class Review(RecordedWidget):
    """Its choices are kept as a quiz's are.

    The choice under its `name` is the number of times that new questions were asked for. Each
    answer is under that name, that number and the question's id.
    """

    def __init__(self, name: str, later: Callable[[int], Sequence[Question]]) -> None:
        self._name, self._later, self._presses = f"review.{name}", later, -1
        super().__init__(_view="review")

    def _asks(self, key: str) -> bool:
        return key.startswith(self._name)

    def _show(self, chosen: dict[str, str]) -> None:
        if (presses := int(chosen.get(self._name, 0))) != self._presses:
            self._presses, self._questions = presses, self._later(presses)
            self._data = {
                "name": self._name,
                "inNumbers": list(IN_NUMBERS.items()),
                "sets": {presses: [for_the_browser(question) for question in self._questions]},
            }
        super()._show(chosen)

    def _still(self) -> dict[str, str]:
        keys = {q.id: f"{self._name} {self._presses} {q.id}" for q in self._questions}
        given = {id_: self._chosen[key] for id_, key in keys.items() if key in self._chosen}
        return {"text/html": paper.as_folded(self._questions, given)}

    def __repr__(self) -> str:
        return f"<Review: {plural(len(self._questions), 'question')}>"


def for_the_browser(question: Question) -> dict[str, Any]:
    section, chart = question.section, question.chart
    return {
        "id": question.id,
        "text": question.text,
        "picture": chart and f"data:image/png;base64,{question.picture}",
        "description": chart and chart.description(),
        "options": [[option, question.slips.get(option)] for option in question.options],
        "number": question.number and question.number.for_the_browser(),
        "solution": question.solution,
        "working": question.working.splitlines(),
        "lesson": section.lesson_title,
        "source": question.source,
        "section": section.title,
        "link": f"{section.notebook}.ipynb#{section.title.replace(' ', '-')}",
    }
