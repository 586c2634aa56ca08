"""The bootstrap for any measure and any design: draw whole units, and allow for their being few."""

import math
from collections.abc import Callable

import numpy as np

from ..measures import ANY, NEITHER, Measure
from ..sweep import Sweep
from .areas import SEVERAL, weights_to_allow_for, with_more_cases
from .bootstrap import METHOD, estimate_of, percentiles, resampled, values_of
from .design import Ranked
from .influence import Noise, linearised, paired
from .interval import Comparison, Interval, no_interval, no_test
from .resampling import of_units

Function = Callable[[Sweep], float]

UNREMARKED = 0.01  # so few undefined resamples hardly move the ends


def redrawn(rows: Ranked, metric: Function, level: float, n: int, seed: int) -> Interval:
    """The wider, on each side, of the percentile interval and the one for a missed unit."""
    estimate = estimate_of(rows.sweep, metric)
    if reason := rows.design.lone_unit(rows.units):
        return no_interval(estimate, reason, METHOD)
    if rows.design.is_simple:
        values = resampled(rows.sweep, metric, n, np.random.default_rng(seed), apart=False)
    else:
        values = values_of(metric, of_units(rows, n, seed))
    found = percentiles(estimate, values, [(1 - level) / 2, (1 + level) / 2], unremarked=UNREMARKED)
    low, high, doubt = found.low, found.high, found.doubt or rows.design.doubt(rows.units)
    if math.isfinite(estimate) and low < high:
        values = values[np.isfinite(values)]
        # We can't see inside a function. If it has kept from 0 to 1, suppose that it must.
        is_share = 0 <= values.min() <= values.max() <= 1
        limits = (0, 1) if is_share else (0 if values.min() >= 0 else -math.inf, math.inf)
        unseen = _unseen(rows, metric, *rows.unseen)
        wider = linearised(estimate, _noise(values, rows), unseen, limits, level)
        low, high = min(low, wider.low), max(high, wider.high)
    return Interval(estimate, low, high, METHOD, doubt)


def compare_by_redrawing(
    a: Ranked, b: Ranked, metric: Function, level: float, n: int, seed: int
) -> Comparison:
    """The same seed draws the same units for both scores, so their shared luck cancels."""
    name = getattr(metric, "__name__", "<lambda>").replace("<lambda>", "metric")
    gap = estimate_of(a.sweep, metric) - estimate_of(b.sweep, metric)
    undefined = None if math.isfinite(gap) else "the metric is undefined or infinite"
    if reason := a.design.lone_unit(a.units) or undefined:
        return no_test(gap, reason, name, METHOD)
    on_a, on_b = (values_of(metric, of_units(rows, n, seed)) for rows in (a, b))
    with np.errstate(invalid="ignore"):
        gaps = on_a - on_b
    spread = percentiles(gap, gaps, [0, 1], unremarked=UNREMARKED)
    if math.isnan(spread.low):
        return Comparison(spread, math.nan, math.nan, name, METHOD)
    weights = weights_to_allow_for(a, b)
    unseen = [*_unseen(a, metric, *weights), *-_unseen(b, metric, *weights)]
    noise, row = _noise(gaps[np.isfinite(gaps)], a), Measure(name, name, NEITHER, ANY)
    return paired(gap, noise, unseen, row, level, spread.doubt or a.design.doubt(a.units), METHOD)


def _noise(values: np.ndarray, rows: Ranked) -> Noise:
    """We can't see inside a function, so suppose that the rarer class sets its noise."""
    cubes = float(np.mean((values - values.mean()) ** 3))
    return Noise(float(values.var(ddof=1)), cubes, max(min(rows.units) - 1, 2))


def _unseen(rows: Ranked, metric: Function, row: np.ndarray, unit: np.ndarray) -> np.ndarray:
    sweep = rows.sweep
    fuller = with_more_cases(sweep.confusion.tp, sweep.confusion.fp, row, unit)
    values = values_of(metric, ((sweep.thresholds, *np.array(c, dtype=float)) for c in fuller))
    changes = (values - estimate_of(sweep, metric)) / SEVERAL
    return changes[np.isfinite(changes)]
