"""The verdict on one number: is it right, rounded on the way, a known mistake, or none of these?

The browser's copy of these rules is in widgets/static/numbers.js.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, product
from typing import Any

import numpy as np

from ...common.language import tr
from .answers import by_name, is_rounding, same
from .writing import written

# A way to work out some parts of an answer. It is given a function that rounds, and calls that on
# each step that a learner might round.
Route = Callable[[Callable[[Any], Any]], Mapping[str, Any]]

MAX_ROUNDING_ERROR = (
    0.015  # rounding that moves an answer by a greater share than this was too coarse
)


def _to_figures(figures: int, value: Any) -> Any:
    return np.vectorize(lambda v: float(f"{v:.{figures}g}"))(value)


def _truncate(decimals: int, value: Any) -> Any:
    return np.trunc(np.round(np.multiply(value, 10**decimals), 6)) / 10**decimals


ROUNDINGS: list[Callable[[Any], Any]] = [
    lambda value: value,
    *(partial(np.round, decimals=decimals) for decimals in (1, 2, 3, 4)),
    *(partial(_truncate, decimals) for decimals in (2, 3)),
    *(partial(_to_figures, figures) for figures in (2, 3)),
]


def results_of(route: Route) -> Iterator[dict[str, Any]]:
    """Yield every result of a route, with up to three of its steps each rounded in its own way."""
    steps: list[Any] = []

    def count(value: Any) -> Any:
        steps.append(value)
        return value

    def follow(roundings: Iterator[Callable[[Any], Any]]) -> dict[str, Any]:
        try:
            with np.errstate(all="ignore"):
                return by_name(route(lambda value: next(roundings)(value)))
        except (ZeroDivisionError, ValueError):  # a small step was rounded to 0
            return {}

    route(count)
    return (follow(cycle(ways)) for ways in product(ROUNDINGS, repeat=min(len(steps), 3)))


@dataclass(frozen=True)
class Number:
    """One number in an answer, with the rules for judging it.

    `wrong_values` maps each known wrong value to its message. `reached` holds the values that
    rounding along the way can give. `within` is the relative error that is allowed for any other
    reason.
    """

    expected: float
    wrong_values: Mapping[float, str]
    reached: Sequence[float]
    within: float

    def fault(self, given: float, unknown: str) -> str | None:
        """Say what is wrong with `given`, or return None if it is accepted.

        `unknown` is the message for a wrong value that has no known cause.
        """
        expected = self.expected
        if math.isclose(expected, given, rel_tol=1e-6, abs_tol=1e-9):
            return None
        alike = [made for made in self.wrong_values if same(made, given)]
        slip = self.wrong_values[min(alike, key=lambda made: abs(made - given))] if alike else None
        if same(expected, given) or (not slip and self._is_explained(given)):
            if any(
                is_rounding(made, given, self._decimals_in(given)) for made in self.wrong_values
            ):
                return tr(
                    "that could be right, but a common mistake rounds to it too. "
                    "Give another digit."
                )
            return None
        is_too_round = self._relative_error(given) < 1 and is_rounding(expected, given)
        if slip and is_too_round:
            return tr("{slip} Or, if you only rounded, give another digit or two.", slip=slip)
        if slip:
            return slip
        if is_too_round:
            return tr(
                "that may be rounded too far, so give another digit or two. "
                "Or it may be another quantity that happens to lie close by."
            )
        if self._relative_error(given) < 0.03:
            return tr("close. Keep more digits along the way, and check what goes into each step.")
        if abs(expected) <= 1 and same(expected, given / 100):
            return tr(
                'is that a percentage? Then divide it by 100, or write it as "{given:g}%".',
                given=given,
            )
        return unknown

    def exactly(self) -> str:
        """Give the exact value, for an accepted answer that is not simply a rounding of it."""
        return tr(
            "right, or near enough. More exactly, it is {exact}.", exact=written(self.expected, 6)
        )

    def for_the_browser(self) -> dict[str, Any]:
        """All that numbers.js needs to judge an answer as `fault` does."""
        rules = {"reached": self.reached, "within": self.within, "mostDrift": MAX_ROUNDING_ERROR}
        return {"expected": self.expected, "slips": list(self.wrong_values.items()), **rules}

    def _relative_error(self, given: float) -> float:
        """The error as a share of the right answer. It is infinite for a whole number."""
        return math.inf if self.expected.is_integer() else abs(given / self.expected - 1)

    def _is_explained(self, given: float) -> bool:
        """Whether the tolerance, or rounding along the way, accounts for the error."""
        gap = self._relative_error(given)
        return (
            gap < self.within
            or (gap < MAX_ROUNDING_ERROR and any(same(value, given) for value in self.reached))
            or (gap < 0.03 and is_rounding(round(self.expected, 3), given, 2))  # rounded twice
        )

    def _decimals_in(self, given: float) -> int:
        """Count the decimals in which `given` agrees with the right answer.

        Python can't tell 0.070 from 0.07, so trailing zeros count if the right answer has them too.
        """
        agree = (d for d in range(8) if abs(self.expected - given) < 0.5 / 10**d - 1e-12)
        return max(agree, default=0) if same(self.expected, given) else 0


def near_enough(expected: float, results: Sequence[float]) -> list[float]:
    """Keep those `results`, and those roundings of the answer, that are close to `expected`."""
    values = [*results, *(rounding(expected) for rounding in ROUNDINGS)]
    near = (float(v) for v in values if abs(v - expected) < MAX_ROUNDING_ERROR * abs(expected))
    return sorted({float(f"{value:.12g}") for value in near})
