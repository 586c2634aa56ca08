"""Exercises whose answer is a few named numbers or words.

The site checks them too, in docs/_ext/course_site/static/verdicts.js. Change the two together.
"""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import pandas as pd

from ...common.language import tr
from .answers import by_name, flat, is_blank, plain, same
from .exercise import Exercise, Mistakes
from .feedback import Feedback
from .nearness import Number, Route, reachable, reached_by
from .words import meant
from .writing import written_apart


class Calculation(Exercise):
    def __init__(
        self,
        solve: Callable[..., Any],
        hint: str,
        why: str,
        mistakes: Mistakes,
        rounded: Sequence[Route] | None = None,
        within: float | None = None,
    ) -> None:
        super().__init__(solve, hint, why, mistakes)
        self._routes = rounded or ()
        # The course lists every route that involves rounding. A teacher's exercise may not.
        is_listed = rounded is not None or solve.__module__.startswith("lessonlib.")
        self._within = within if within is not None else 0 if is_listed else 0.01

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

    @cached_property
    def _reached(self) -> list[dict[str, Any]]:
        return [result for route in self._routes for result in reached_by(route)]

    def _number(self, name: str) -> Number:
        expected = flat(plain(self._expected[name]))[0]
        reached = reachable(expected, [result[name] for result in self._reached if name in result])
        return Number(expected, self._slips_in(name), reached, self._within)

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
        near = {
            name: self._number(name).exactly()
            for name in tried
            if name not in faults and self._is_only_near(name, given[name])
        }
        if tried == names and not faults:
            return Feedback("right", tr(self._why) + _lines(near))
        verdicts = dict.fromkeys(names, tr("not tried yet.")) | dict.fromkeys(tried, tr("right."))
        verdicts |= near
        for name, fault in faults.items():
            verdicts[name] = tr("the same goes here.") if fault in verdicts.values() else fault
        status = "wrong" if faults else "not tried"
        return Feedback(status, _lines(verdicts), _mistakes=self._known(*faults.values()))

    def _is_only_near(self, name: str, value: Any) -> bool:
        expected = plain(self._expected[name])
        return isinstance(expected, float) and not same(expected, plain(value))

    def _fault(self, name: str, value: Any) -> str | None:
        """What is wrong with one part of the answer, if anything is."""
        expected, given = plain(self._expected[name]), flat(plain(value))
        shown = written_apart(expected, value)[1]
        if len(given) != 1 or type(given[0]) is not type(expected):
            if isinstance(expected, float):
                return tr(
                    "this should be one number, but it is {given}. Write it with no commas or "
                    "units, as in 1234.5, 2/7 or 41%.",
                    given=shown,
                )
            kind = tr("one of the names, in quotes")
            return tr("this should be {kind}, but it is {given}.", kind=kind, given=shown)
        unknown = tr("{given} isn't it. Try `{name}.hint()`.", given=shown, name=self._name())
        if isinstance(expected, float):
            return self._number(name).fault(given[0], unknown)
        slips = self._slips_in(name)
        word = meant(given[0], [expected, *slips])
        if word == expected:
            return None
        return slips.get(word) or tr(
            "{unknown} If you meant a name from the question, write it in full, as it is spelt "
            "there.",
            unknown=unknown,
        )

    def _code(self) -> str:
        """The body alone, which ends by naming the answer."""
        body = textwrap.dedent(super()._code().partition("\n")[2])
        return "\n".join(
            f"answer = {line.removeprefix('return ')}" if line.startswith("return ") else line
            for line in body.splitlines()
        )


def calculation(
    *,
    hint: str,
    why: str,
    mistakes: Mistakes,
    rounded: Sequence[Route] | None = None,
    within: float | None = None,
) -> Callable[[Callable[[], Mapping[str, Any]]], Calculation]:
    """Make an exercise of a function that works out the answer, as a dict.

    Each mistake is a function that gives the parts of the dict that it gets wrong.

    The right answer passes at any rounding that leaves two significant digits. `rounded` lists the
    ways to reach it that involve rounding earlier, with `r` around each step that may be rounded:
    `[lambda r: {"probability": 1 / (1 + r(np.exp(-1)))}]`. `within` is the share by which an answer
    may miss for any other reason, such as another version of scikit-learn. In an exercise of your
    own it is 0.01, or 0 if you give `rounded`.
    """
    return lambda solve: Calculation(solve, hint, why, mistakes, rounded, within)


def _lines(remarks: Mapping[str, str]) -> str:
    return "".join(f"\n`{name}`: {remark}" for name, remark in remarks.items())


def _parts(answer: Any, names: list[str]) -> dict[str, Any] | None:
    """The learner's value for each name, given by name or in order."""
    if isinstance(answer, Mapping | pd.Series) or hasattr(answer, "_asdict"):
        if set(named := by_name(answer)) <= set(names):
            return named
        if not isinstance(answer, pd.Series):
            return None
    values = list(answer) if isinstance(answer, list | tuple) else flat(plain(answer))
    return dict(zip(names, values)) if len(values) == len(names) else None
