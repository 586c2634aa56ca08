"""One question, drawn from its kind and put into words, and the verdict on an answer to it."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import permutations
from random import Random
from typing import Any

from ...common.language import current, tr
from ...widgets.base import as_picture, png
from ..checking.answers import flat, is_blank, plain
from ..checking.feedback import Feedback
from ..checking.nearness import Number
from . import sections
from .charts import Chart
from .kinds import LETTERS, SETTINGS, Kind, Problem

WITHIN = 0.01  # the share by which an answer may miss, as it does after rounding along the way


@dataclass(frozen=True, repr=False)
class Question:
    """A question with its `text`, its `answer`, and the `lesson` that teaches it, such as "03".

    The answer is a number, or one of the `options` if there are any. `working` shows how to reach
    it. Printing a question shows neither those nor the lesson.
    """

    text: str
    options: tuple[str, ...]
    answer: float | str
    working: str
    slips: Mapping[Any, str]  # each likely wrong answer, and what is said about it
    chart: Chart | None
    section: sections.Section
    kind: Kind
    id: int  # the same in every language

    def check(self, answer: Any = ...) -> Feedback:
        """Judge a number, or an option. Give an option as its letter, or as its whole text."""
        if is_blank(answer) or (isinstance(answer, str) and not answer.strip()):
            return Feedback("not tried", tr("Give your answer between the brackets."))
        given = flat(plain(self._tidied(answer) if isinstance(answer, str) else answer))
        fault = self._fault(given[0] if len(given) == 1 else None)
        if fault is None:
            return Feedback("right", f"{self.working}\n{self.source}")
        if fault not in ("", *self.slips.values()):  # it only needs writing in another way
            return Feedback("wrong", f"{answer}: {fault}")
        lines = [f"{fault} {self.solution}".strip(), self.working, self.source]
        return Feedback("wrong", "\n".join(lines))

    def _tidied(self, typed: str) -> str:
        """Read "(C)" as a letter, and "1,350" as thousands if the answer is so large."""
        if isinstance(self.answer, str):
            return typed if typed in self.options else typed.strip("(). ")
        return typed.replace(",", "") if self.answer >= 1000 else typed

    def _fault(self, given: Any) -> str | None:
        """Say what is wrong, or return "" if the cause is unknown, or None if nothing is wrong."""
        if self.number:
            if isinstance(given, float):
                return self.number.fault(given, "")
            return tr("write one number, with no commas or units, as in 1234.5, 0.41 or 2/7.")
        for letter, option in zip(LETTERS, self.options):
            if given in (plain(letter), plain(option)):
                return self.slips.get(option)
        return tr("give the letter of one of the options.")

    @property
    def lesson(self) -> str:
        return self.kind.lesson

    @property
    def number(self) -> Number | None:
        """The checker's rules for the answer, if that is a number."""
        if isinstance(self.answer, str):
            return None
        return Number(float(self.answer), self.slips, (), WITHIN)

    @property
    def short_answer(self) -> str:
        if isinstance(self.answer, str):
            return LETTERS[self.options.index(self.answer)]
        return as_text(self.answer)

    @property
    def solution(self) -> str:
        return tr("The answer is {answer}.", answer=self.short_answer)

    @property
    def source(self) -> str:
        place = {"lesson": self.section.lesson_title, "section": self.section.title}
        return tr("Lesson {lesson}: {section}", **place)

    @cached_property
    def picture(self) -> str | None:
        """Its figure as a PNG file in base 64, if it has one."""
        return as_picture(png(self.chart.draw(), dpi=130))["image/png"] if self.chart else None

    def __repr__(self) -> str:
        figure = [self.chart.description()] if self.chart else []
        options = (f"{letter}. {option}" for letter, option in zip(LETTERS, self.options))
        return "\n".join([self.text, *figure, *options])


def drawn(kind: Kind, rng: Random) -> Question:
    """Draw numbers until no slip could be taken for the answer, and put them into words."""
    problem = None
    while problem is None or not _is_clear(problem):
        problem = kind.make(rng)
    values = {name: as_text(value) for name, value in problem.values.items()}
    values |= rng.choice(SETTINGS)
    say = partial(_say, {name: tr(value) for name, value in values.items()})
    points = [(series.x, series.y) for series in problem.chart.series] if problem.chart else []
    return Question(
        text=_joined(say, problem.text),
        options=tuple(map(say, problem.options)),
        answer=_shown(say, problem.answer),
        working="\n".join(_joined(say, sentences) for sentences in problem.working),
        slips={_shown(say, answer): say(message) for answer, message in problem.slips},
        chart=problem.chart.worded(say) if problem.chart else None,
        section=sections.find(kind.lesson, problem.section or kind.section, current()),
        kind=kind,
        id=zlib.crc32(repr([problem.text, problem.options, values, points]).encode()),
    )


def as_text(value: Any) -> str:
    """Write a number to three significant figures, or whole if it is larger than that."""
    if isinstance(value, str):
        return value
    return (f"{value:,.0f}" if abs(value) >= 999.5 else f"{value + 0:.3g}").replace("-", "−")


def _is_clear(problem: Problem) -> bool:
    """Whether the checker tells the answer and the slips apart, even to two significant figures."""
    answers = [problem.answer, *(answer for answer, _ in problem.slips)]
    numbers = [float(f"{answer:.12g}") for answer in answers if not isinstance(answer, str)]
    if not numbers:
        return True
    if any(abs(a - b) <= 4 * WITHIN * abs(a) for a, b in permutations(numbers, 2)):
        return False
    right, *wrong = numbers
    checker = Number(right, dict.fromkeys(wrong, "slip"), (), WITHIN)
    rounded = right if right.is_integer() else float(f"{right:.{2 if right < 10 else 4}g}")
    return checker.fault(rounded, "") is None and all(
        checker.fault(slip, "") == "slip" and checker.fault(float(f"{slip:.2g}"), "") is not None
        for slip in wrong
    )


def _say(values: Mapping[str, str], english: str) -> str:
    return tr(english, **values)


def _joined(say: Callable[[str], str], sentences: list[str]) -> str:
    return " ".join(map(say, sentences))


def _shown(say: Callable[[str], str], answer: float | str) -> float | str:
    """Remove the error of binary arithmetic, so that a whole number is checked as one."""
    return say(answer) if isinstance(answer, str) else float(f"{answer:.12g}")
