"""An estimate with its margin of error, and what all the methods share."""

import math
import warnings
from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np

from ...common.display import shown, shown_interval
from ...common.errors import InputError, InputWarning
from ...common.language import tr
from .. import inputs
from ..confusion import CELLS, Confusion, Rate


@dataclass(frozen=True, eq=False, repr=False)
class Interval:
    """An estimate and its confidence interval, with NaN ends if the data give none. Lesson 09.

    Attributes
    ----------
    method : str
        The method's name, where the function that made the interval had a choice of them.
    """

    estimate: Rate
    low: Rate
    high: Rate

    method = ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Interval) and self._numbers() == other._numbers()

    def __hash__(self) -> int:
        return hash(self._numbers())

    def _numbers(self) -> tuple[Rate, Rate, Rate]:
        return self.estimate, self.low, self.high

    def __repr__(self) -> str:
        if np.ndim(self.estimate):
            return f"Interval(estimate={self.estimate}, low={self.low}, high={self.high})"
        method = f" [{self.method}]" if self.method else ""
        return shown_interval(*self._numbers(), "interval undefined", tr("to")) + method


@dataclass(frozen=True, eq=False, repr=False)
class Judged(Interval):
    """An interval with its method, and any reason not to trust it."""

    method: str = ""
    doubt: str = ""


@dataclass(frozen=True, repr=False)
class Comparison:
    """A measure for a, minus the same for b on the same cases, with a two-sided test. Lesson 09.

    `z` is the difference in standard errors, or NaN for a test that has no such number.
    """

    difference: Interval
    z: float
    p_value: float
    measure: str = "AUC"
    method: str = field(default="DeLong", compare=False)

    def __repr__(self) -> str:
        gap = Interval(*self.difference._numbers())
        z = "" if math.isnan(self.z) else f"z {shown(self.z, 2)}, "
        p = "p undefined" if math.isnan(self.p_value) else f"p = {self.p_value:.2g}"
        name = tr("accuracy") if self.measure == "accuracy" else self.measure
        return f"{tr('{name} difference', name=name)} {gap}, {z}{p} [{self.method}]"


def z_value(level: float) -> float:
    """How many standard errors reach far enough: 1.96 for a level of 0.95."""
    return -NormalDist().inv_cdf((1 - inputs.share(level, "level")) / 2)


def t_value(level: float, df: float) -> float:
    """The same where the standard error is itself rough, with only `df` degrees of freedom."""
    if df == math.inf:
        return z_value(level)
    from scipy.special import stdtrit  # slow to load, and most intervals don't need it

    return -float(stdtrit(df, (1 - inputs.share(level, "level")) / 2))


def paired_test(
    difference: float, error: float, df: float, level: float, measure: str, method: str
) -> Comparison:
    """The interval and the p-value for a difference with this standard error."""
    z, margin = difference / error, t_value(level, df) * error
    if df == math.inf:
        p_value = math.erfc(abs(z) / math.sqrt(2))
    else:
        from scipy.special import stdtr

        p_value = 2 * float(stdtr(df, -abs(z)))
    gap = Judged(difference, difference - margin, difference + margin, method)
    return Comparison(gap, z, p_value, measure, method)


def no_interval(estimate: Rate, reason: str, method: str) -> Judged:
    """Say why there is no interval, rather than give one of width zero."""
    doubt = (
        f"No interval can be estimated, because {reason}. "
        "That is not certainty: it takes more cases to measure the noise."
    )
    return Judged(estimate, math.nan, math.nan, method, doubt)


def no_test(difference: float, reason: str, measure: str, method: str) -> Comparison:
    return Comparison(no_interval(difference, reason, method), math.nan, math.nan, measure, method)


def doubt_of(interval: Interval) -> str:
    return interval.doubt if isinstance(interval, Judged) else ""


def warned(interval: Interval, advice: str = "") -> Interval:
    """The bare interval, once the caller of a public function has been warned of any doubt."""
    if doubt := doubt_of(interval):
        warnings.warn(f"{doubt} {advice}".rstrip(), InputWarning, stacklevel=3)
    return Interval(*interval._numbers())


def lone_case(positives: float, negatives: float) -> str | None:
    """The reason that a class's spread can't be measured, if there is one."""
    if min(positives, negatives) > 1:
        return None
    return f"there is a single {'positive' if positives == 1 else 'negative'}"


def require_cases(counts: Confusion) -> None:
    """An interval rests on how many cases were seen. Weights may or may not tell that."""
    advice = (
        "If a weight is how many cases in the population a sampled row stands for, pass the rows "
        "to metric_interval, with the weights as population_weight."
    )
    stored = (vars(counts).get(cell, 0) for cell in CELLS)
    if counts._weights == "fractions" or any(np.asarray(n).dtype.kind == "f" for n in stored):
        raise InputError(
            "An interval needs to know how many cases were seen, but these counts come from "
            f"weights that are not whole numbers, or that add up to 2**61 or more. {advice}"
        )
    if counts._weights == "copies":
        warnings.warn(
            "This interval takes a sample_weight of 20 to mean that 20 separate cases were seen, "
            f"and is too narrow if they weren't. {advice} If they really are counts of cases, "
            "give them to Sweep.from_counts or Confusion, which don't warn.",
            InputWarning,
            stacklevel=3,
        )
