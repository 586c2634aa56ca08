"""From influences to an interval: the one method beneath every measure and every design.

A row's *influence* is how fast a measure moves as that row gains weight. To a good approximation,
the measure's error is the sum of the rows' influences. So add them up within each independent unit,
and the variance is the sum of the squares. For the AUC this is DeLong's method, and with clusters
it is Obuchowski's (1997). Survey statisticians call it linearisation.

But a sample often lacks the rare case that matters most. It then looks both better and steadier
than the truth, and no sum over its rows can show that. So each end of the interval also allows for
one unit that the sample may have missed, as the mid-p gamma interval of Fay and Kim (2017) does for
a weighted count. docs/intervals.md has the derivation.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..measures import Measure
from .interval import Comparison, Interval, no_test

METHOD = "linearised"
BLOCK = 2**15  # units at a time: few enough to stay in the processor's cache
ROUNDING = 1e-24  # a variance this small is an error of floating point
# The missed unit's share of the truth is 0 or exponential, with even chances. These are that
# mixture's mean, variance and third central moment, in units of the change that it would make.
MEAN, VARIANCE, THIRD = 1 / 2, 3 / 4, 7 / 4


class Noise(NamedTuple):
    variance: float
    cubes: float  # the sum of the cubes, which says on which side the outliers lie
    df: float  # Satterthwaite's: small where a few units make up most of the variance


def noise_of(
    totals: np.ndarray, less: np.ndarray | None = None, copies: np.ndarray | None = None
) -> Noise:
    """From each unit's total influence, `less` its influence on a second measure if there is one.

    Where many units are alike, give one of each kind, and the number of its `copies`.
    """
    variance = cubes = fourth_powers = 0.0
    units = len(totals) if copies is None else float(copies.sum())
    for block in (slice(start, start + BLOCK) for start in range(0, len(totals), BLOCK)):
        values = totals[block] if less is None else totals[block] - less[block]
        squares = values**2
        each = squares if copies is None else squares * copies[block]
        variance += float(each.sum())
        cubes += float(np.einsum("i,i", each, values))
        fourth_powers += float(np.einsum("i,i", each, squares))
    if variance < ROUNDING:
        return Noise(0, 0, math.inf)
    unsteadiness = fourth_powers / variance**2 - 1 / units
    return Noise(variance, cubes, max(min(2 / max(unsteadiness, 1e-300), units - 1), 1))


def enlargement(units: float) -> float:
    """What to multiply influences by, as the n - 1 of a sample variance does."""
    return math.sqrt(units / (units - 1)) if units > 1 else 1


def reach(noise: Noise, unseen: Iterable[float], side: int, tail: float) -> float:
    """How far the truth may lie above (`side` 1) or below (-1) the estimate.

    `unseen` lists the changes that one more unit could make. The distance is taken to follow a
    gamma distribution with the right mean, variance and skewness.
    """
    from scipy.special import gammainccinv, gammaincinv, ndtri, stdtrit  # slow to load

    missed = max([0, *(side * change for change in unseen if not math.isnan(change))])
    z = -float(ndtri(tail))
    as_t = 1 if math.isinf(noise.df) else (float(stdtrit(noise.df, tail)) / z) ** 2
    spread = math.sqrt(noise.variance * as_t + VARIANCE * missed**2)
    if not 0 < spread < math.inf:
        return spread
    skew = (2 * side * noise.cubes + THIRD * missed**3) / spread**3
    if abs(skew) > 1e-3:
        shape = 4 / skew**2
        z = (float((gammainccinv if skew > 0 else gammaincinv)(shape, tail)) - shape) * skew / 2
    return max(MEAN * missed + z * spread, 0)


def linearised(
    estimate: float,
    noise: Noise,
    unseen: Iterable[float],
    limits: tuple[float, float],
    level: float,
    doubt: str = "",
    method: str = METHOD,
) -> Interval:
    """The interval around `estimate`, kept within the `limits` of its measure."""
    changes = list(unseen)
    down, up = (reach(noise, changes, side, (1 - level) / 2) for side in (-1, 1))
    low, high = max(estimate - down, limits[0]), min(estimate + up, limits[1])
    return Interval(estimate, min(float(low), estimate), max(float(high), estimate), method, doubt)


def paired(
    gap: float,
    noise: Noise,
    unseen: Iterable[float],
    row: Measure,
    level: float,
    doubt: str = "",
    method: str = METHOD,
) -> Comparison:
    """The interval for a difference, and the p-value at which that interval would just reach 0."""
    changes = list(unseen)
    if not math.isfinite(gap):
        return no_test(gap, "the measure is undefined or infinite", row.label, method)
    if not (noise.variance or any(changes)):
        how = "differ by just as much on every case" if gap else "rank the cases identically"
        return no_test(gap, f"the two scores {how}", row.label, method)
    # Equal models would have their outliers on both sides alike, so no skewness is taken from them.
    noise, span = noise._replace(cubes=0), row.range[1] - row.range[0]
    found = linearised(gap, noise, changes, (-span, span), level, doubt, method)
    z = gap / math.sqrt(noise.variance) if noise.variance else math.nan
    return Comparison(found, z, _p_value(gap, noise, changes), row.label, method)


def _p_value(gap: float, noise: Noise, changes: list[float]) -> float:
    from scipy.special import stdtr

    if not any(changes):
        z = abs(gap) / math.sqrt(noise.variance)
        return (
            math.erfc(z / math.sqrt(2)) if math.isinf(noise.df) else 2 * float(stdtr(noise.df, -z))
        )
    from scipy.optimize import brentq

    def beyond_0(log_p: float) -> float:
        far = reach(noise, changes, -1 if gap > 0 else 1, math.exp(log_p) / 2)
        return min(far / abs(gap), 1e6) - 1

    least, most = math.log(1e-100), -1e-6
    if gap == 0 or beyond_0(most) >= 0:
        return 1.0
    return math.exp(least if beyond_0(least) <= 0 else brentq(beyond_0, least, most, xtol=1e-9))
