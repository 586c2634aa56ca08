"""The bootstrap for any measure and any design: draw whole units, and allow for their being few."""

import math
from collections.abc import Callable
from dataclasses import replace
from statistics import NormalDist

import numpy as np

from ..sweep import Sweep
from .bootstrap import METHOD, estimate_of, percentiles, resampled, values_of
from .design import Ranked
from .influence import Noise, as_share, lone_unit
from .interval import Comparison, Interval, no_interval, no_test, paired_test, t_value
from .resampling import of_units

Function = Callable[[Sweep], float]

UNREMARKED = 0.01  # so few undefined resamples hardly move the ends


def redrawn(rows: Ranked, metric: Function, level: float, n: int, seed: int) -> Interval:
    estimate = estimate_of(rows.sweep, metric)
    if reason := lone_unit(rows):
        return no_interval(estimate, reason, METHOD)
    if rows.design.is_simple:
        values = resampled(rows.sweep, metric, n, np.random.default_rng(seed), apart=False)
    else:
        values = values_of(metric, of_units(rows, n, seed))
    tail = NormalDist().cdf(-t_value(level, _df(rows)))  # as far out as t is, not z
    found = percentiles(estimate, values, [tail, 1 - tail], unremarked=UNREMARKED)
    values = values[np.isfinite(values)]
    if found.low < found.high and 0 < estimate < 1 and 0 <= values.min() <= values.max() <= 1:
        # Near 0 or 1, resamples show too little of the side that the sample has few cases of.
        share = as_share(estimate, Noise(float(values.var()), _df(rows)), 0, level)
        ends = min(found.low, share.low), max(found.high, share.high)
        found = Interval(estimate, *ends, METHOD, found.doubt)
    return Interval(*found._numbers(), METHOD, found.doubt or rows.design.doubt(rows.units))


def compare_by_redrawing(
    a: Ranked, b: Ranked, metric: Function, level: float, n: int, seed: int
) -> Comparison:
    """The same seed draws the same units for both scores, so their shared luck cancels."""
    name = getattr(metric, "__name__", "<lambda>").replace("<lambda>", "metric")
    difference = estimate_of(a.sweep, metric) - estimate_of(b.sweep, metric)
    if reason := lone_unit(a) or (
        None if math.isfinite(difference) else "the metric is undefined or infinite"
    ):
        return no_test(difference, reason, name, METHOD)
    on_a, on_b = (values_of(metric, of_units(rows, n, seed)) for rows in (a, b))
    with np.errstate(invalid="ignore"):
        gaps = on_a - on_b
    spread = percentiles(difference, gaps, [0, 1], unremarked=UNREMARKED)
    if math.isnan(spread.low):
        return Comparison(spread, math.nan, math.nan, name, METHOD)
    error = float(gaps[np.isfinite(gaps)].std(ddof=1))
    test = paired_test(difference, error, _df(a), level, name, METHOD)
    doubt = spread.doubt or a.design.doubt(a.units)
    return replace(test, difference=Interval(*test.difference._numbers(), METHOD, doubt))


def _df(rows: Ranked) -> float:
    """We can't see inside a function, so suppose that the rarer class sets its noise."""
    return max(min(rows.units) - 1, 2)
