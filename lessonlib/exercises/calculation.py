"""Exercises whose answer is a few named numbers or words."""

import math
import textwrap
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from .answers import by_name, flat, is_blank, plain, same, written
from .exercise import Exercise, Mistakes
from .feedback import Feedback


class Calculation(Exercise):
    @cached_property
    def _expected(self) -> dict[str, Any]:
        return by_name(self._solve())

    def check(self, answer: Any = ...) -> Feedback:
        if is_blank(answer):
            return self._not_tried("Replace each `...` with your answer, and run the cell again.")
        names = list(self._expected)
        given = _parts(answer, names)
        if given is None:
            form = ", ".join(f'"{name}": ...' for name in names)
            return Feedback("wrong", f"Give the answer in this form: `{{{form}}}`.")
        tried = [name for name in names if not is_blank(given.get(name))]
        wrong = [name for name in tried if not self._accepts(name, given[name])]
        if tried == names and not wrong:
            return Feedback("right", self._why)
        verdicts = dict.fromkeys(names, "not tried yet.") | dict.fromkeys(tried, "right.")
        for name in wrong:
            diagnosis = self._diagnosis(name, given[name])
            verdicts[name] = "the same goes here." if diagnosis in verdicts.values() else diagnosis
        lines = "".join(f"\n`{name}`: {verdict}" for name, verdict in verdicts.items())
        return Feedback("wrong" if wrong else "not tried", lines)

    def _accepts(self, name: str, value: Any) -> bool:
        """Right, or as near as a sum by hand gets when it is rounded along the way."""
        expected = self._expected[name]
        if _matches(expected, value):
            return True
        gap = _gap(expected, value)
        near = gap < 0.01 or (gap < 0.03 and _matches(round(expected, 2), value))
        return near and not self._mistake(name, value)

    def _mistake(self, name: str, value: Any) -> str | None:
        for message, make in self._mistakes.items():
            made = by_name(make())
            if name in made and _matches(made[name], value):
                return message
        return None

    def _diagnosis(self, name: str, value: Any) -> str:
        if message := self._mistake(name, value):
            return message
        expected, given = plain(self._expected[name]), flat(plain(value))
        if len(given) != 1 or type(given[0]) is not type(expected):
            kind = "one number" if isinstance(expected, float) else "one of the names, in quotes"
            return f"this should be {kind}, but it is {written(value)}."
        if isinstance(expected, float) and given[0] in (round(expected, 1), round(expected, 2)):
            return "close, but rounded too far. Give another digit or two."
        if _gap(expected, value) < 0.03:
            return "close. Check the arithmetic, and keep more digits along the way."
        if isinstance(expected, float) and same(expected, given[0] / 100):
            return f'is that a percentage? Then divide it by 100, or write it as "{given[0]:g}%".'
        return f"{written(value)} isn't it. Try `{self._name()}.hint()`."

    def _code(self) -> str:
        """The body alone, which ends by naming the answer."""
        body = textwrap.dedent(super()._code().partition("\n")[2])
        return "\n".join(
            f"answer = {line.removeprefix('return ')}" if line.startswith("return ") else line
            for line in body.splitlines()
        )


def calculation(
    *, hint: str, why: str, mistakes: Mistakes
) -> Callable[[Callable[[], Mapping[str, Any]]], Calculation]:
    """Make an exercise of a function that works out the answer, as a dict.

    Each mistake is a function that gives the parts of the dict that it gets wrong.
    """
    return lambda solve: Calculation(solve, hint, why, mistakes)


def _parts(answer: Any, names: list[str]) -> dict[str, Any] | None:
    """The learner's value for each name, given by name or in order."""
    if isinstance(answer, Mapping | pd.Series) or hasattr(answer, "_asdict"):
        if set(named := by_name(answer)) <= set(names):
            return named
        if not isinstance(answer, pd.Series):
            return None
    values = list(answer) if isinstance(answer, list | tuple) else flat(plain(answer))
    return dict(zip(names, values)) if len(values) == len(names) else None


def _matches(expected: Any, value: Any) -> bool:
    return same(plain(expected), plain(value))


def _gap(expected: Any, value: Any) -> float:
    """How far off a number is, as a share of the right one. Words and counts are never near."""
    wanted, given = plain(expected), flat(plain(value))
    if not isinstance(wanted, float) or wanted.is_integer() or list(map(type, given)) != [float]:
        return math.inf
    return abs(given[0] / wanted - 1)
