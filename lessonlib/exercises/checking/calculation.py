"""Exercises whose answer is a few named numbers or words.

The site checks them too, in docs/_ext/course_site/static/verdicts.js. Change the two together.
"""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import permutations
from typing import Any

import pandas as pd

from ...common.language import tr
from .answers import by_name, flat, is_blank, plain, same
from .exercise import Exercise, Mistakes
from .feedback import Feedback, listed
from .nearness import Number, Route, near_enough, results_of
from .words import meant
from .writing import written_distinctly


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
        # The course's exercises list every way of rounding along the way, so they need no
        # tolerance. A teacher's exercise may list none, and then it allows an error of 1%.
        is_listed = rounded is not None or solve.__module__.startswith("lessonlib.")
        self._within = within if within is not None else 0 if is_listed else 0.01

    @cached_property
    def _expected(self) -> dict[str, Any]:
        return by_name(self._solve())

    @cached_property
    def _wrong_values(self) -> list[tuple[str, str, Any]]:
        """List each wrong value that a known mistake gives, as (part's name, message, value)."""
        made = {message: by_name(make()) for message, make in self._mistakes.items()}
        return [(name, m, plain(value)) for m in made for name, value in made[m].items()]

    def _wrong_values_in(self, name: str) -> dict[Any, str]:
        """Map each known wrong value for one part of the answer to its message."""
        return {
            made: tr(message) for part, message, made in self._wrong_values[::-1] if part == name
        }

    @cached_property
    def _route_results(self) -> list[dict[str, Any]]:
        return [result for route in self._routes for result in results_of(route)]

    def _number(self, name: str) -> Number:
        expected = flat(plain(self._expected[name]))[0]
        reached = near_enough(
            expected, [result[name] for result in self._route_results if name in result]
        )
        return Number(expected, self._wrong_values_in(name), reached, self._within)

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
        faults |= self._swapped(given, faults)
        near = {
            name: self._number(name).exactly()
            for name in tried
            if name not in faults and self._is_only_near(name, given[name])
        }
        if tried == names and not faults:
            return Feedback("right", tr(self._why) + listed(near))
        verdicts = dict.fromkeys(names, tr("not tried yet.")) | dict.fromkeys(tried, tr("right."))
        verdicts |= near
        for name, fault in faults.items():
            verdicts[name] = (
                tr("this has the same mistake.") if fault in verdicts.values() else fault
            )
        status = "wrong" if faults else "unfinished" if tried else "not tried"
        return Feedback(
            status, listed(verdicts), _mistakes=self._mistakes_named_in(*faults.values())
        )

    def _swapped(self, given: Mapping[str, Any], faults: Mapping[str, str]) -> dict[str, str]:
        """Name the parts that hold each other's answers, unless a known mistake explains them."""
        unexplained = [name for name, fault in faults.items() if not self._mistakes_named_in(fault)]
        return {
            a: tr("this is the answer for `{other}`. The two have changed places.", other=b)
            for a, b in permutations(unexplained, 2)
            if not self._fault(b, given[a]) and not self._fault(a, given[b])
        }

    def _is_only_near(self, name: str, value: Any) -> bool:
        """Whether an accepted number is close to the right one, but not a rounding of it."""
        expected = plain(self._expected[name])
        return isinstance(expected, float) and not same(expected, plain(value))

    def _fault(self, name: str, value: Any) -> str | None:
        """Say what is wrong with one part of the answer, or return None if it is right."""
        expected, given = plain(self._expected[name]), flat(plain(value))
        shown = written_distinctly(expected, value)[1]
        if len(given) != 1 or type(given[0]) is not type(expected):
            if isinstance(expected, float):
                return tr(
                    "this should be one number, but it is {given}. Write it with no commas or "
                    "units, as in 1234.5, 0.41 or 2/7.",
                    given=shown,
                )
            kind = tr("one of the names, in quotes")
            return tr("this should be {kind}, but it is {given}.", kind=kind, given=shown)
        unknown = tr("{given} is not right. Try `{name}.hint()`.", given=shown, name=self._name())
        if isinstance(expected, float):
            return self._number(name).fault(given[0], unknown)
        wrong_values = self._wrong_values_in(name)
        word = meant(given[0], [expected, *wrong_values])
        if word == expected:
            return None
        return wrong_values.get(word) or tr(
            "{unknown} If you meant a name from the question, write it in full, as it is spelt "
            "there.",
            unknown=unknown,
        )

    def _code(self) -> str:
        """Return the solution's body, with `answer =` in place of `return`."""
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


def _parts(answer: Any, names: list[str]) -> dict[str, Any] | None:
    """Match the learner's values to `names`, by name or by position. None means they don't fit."""
    if isinstance(answer, Mapping | pd.Series) or hasattr(answer, "_asdict"):
        if set(named := by_name(answer)) <= set(names):
            return named
        if not isinstance(answer, pd.Series):
            return None
    values = list(answer) if isinstance(answer, list | tuple) else flat(plain(answer))
    return dict(zip(names, values)) if len(values) == len(names) else None
