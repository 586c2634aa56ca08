"""Exercises whose answer is a few named numbers or words.

The site checks them too, in docs/_ext/course_site/static/verdicts.js. Change the two together.
"""

import math
import textwrap
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import pandas as pd

from ...common.language import tr
from .answers import by_name, flat, is_blank, is_rounding, plain, same, written
from .exercise import Exercise, Mistakes
from .feedback import Feedback
from .words import meant


class Calculation(Exercise):
    @cached_property
    def _expected(self) -> dict[str, Any]:
        return by_name(self._solve())

    @cached_property
    def _slips(self) -> list[tuple[str, str, Any]]:
        """Each part that a known mistake gets wrong: its name, the message and the value."""
        made = {message: by_name(make()) for message, make in self._mistakes.items()}
        return [(name, m, plain(value)) for m in made for name, value in made[m].items()]

    def _slips_in(self, name: str) -> dict[Any, str]:
        """What to say of each wrong value that is known for one part."""
        return {made: tr(message) for part, message, made in self._slips[::-1] if part == name}

    def _judge(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return self._not_tried(
                tr("Replace each `...` with your answer, and run the cell again.")
            )
        names = list(self._expected)
        given = _parts(answer, names)
        if given is None:
            form = ", ".join(f'"{name}": ...' for name in names)
            return Feedback(
                "wrong", tr("Give the answer in this form: `{form}`.", form=f"{{{form}}}")
            )
        tried = [name for name in names if not is_blank(given.get(name))]
        faults = {name: fault for name in tried if (fault := self._fault(name, given[name]))}
        if tried == names and not faults:
            return Feedback("right", tr(self._why))
        verdicts = dict.fromkeys(names, tr("not tried yet.")) | dict.fromkeys(tried, tr("right."))
        for name, fault in faults.items():
            verdicts[name] = tr("the same goes here.") if fault in verdicts.values() else fault
        lines = "".join(f"\n`{name}`: {verdict}" for name, verdict in verdicts.items())
        status = "wrong" if faults else "not tried"
        return Feedback(status, lines, _mistakes=self._known(*faults.values()))

    def _fault(self, name: str, value: Any) -> str | None:
        """What is wrong with one part of the answer, if anything is."""
        expected, given = plain(self._expected[name]), flat(plain(value))
        if len(given) != 1 or type(given[0]) is not type(expected):
            kind = (
                tr("one number")
                if isinstance(expected, float)
                else tr("one of the names, in quotes")
            )
            return tr("this should be {kind}, but it is {given}.", kind=kind, given=written(value))
        slips = self._slips_in(name)
        unknown = tr(
            "{given} isn't it. Try `{name}.hint()`.", given=written(value), name=self._name()
        )
        if isinstance(expected, float):
            return _fault_in_number(expected, given[0], slips, unknown)
        word = meant(given[0], [expected, *slips])
        return None if word == expected else slips.get(word, unknown)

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


def _fault_in_number(
    expected: float, given: float, slips: dict[float, str], unknown: str
) -> str | None:
    if math.isclose(expected, given, rel_tol=1e-6, abs_tol=1e-9):
        return None
    # Counts are never near. Any other number may have been rounded along the way.
    gap = math.inf if expected.is_integer() else abs(given / expected - 1)
    slip = next((message for made, message in slips.items() if same(made, given)), None)
    rounds_right = same(expected, given)
    is_near = gap < 0.01 or (gap < 0.03 and is_rounding(round(expected, 3), given, 2))
    if rounds_right or (is_near and not slip):
        if any(is_rounding(made, given) for made in slips):
            return tr(
                "that could be right, but a common mistake rounds to it too. Give another digit."
            )
        return None
    if gap < 1 and is_rounding(expected, given):
        other = (
            tr("a slip: {slip}", slip=slip)
            if slip
            else tr("another quantity that happens to lie close by.")
        )
        return tr(
            "that may be rounded too far, so give another digit or two. Or it may be {other}",
            other=other,
        )
    if slip:
        return slip
    if gap < 0.03:
        return tr("close. Keep more digits along the way, and check what goes into each step.")
    if same(expected, given / 100):
        return tr(
            'is that a percentage? Then divide it by 100, or write it as "{given:g}%".', given=given
        )
    return unknown
