"""The bootstrap: draw the test set again from itself, and see how far a measure moves."""

import math
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from ...common.errors import InputError
from ...common.tables import Table
from .. import inputs
from ..ranking import corners
from ..sweep import Sweep, require_sweep, step_sum, trapezoids
from .interval import Interval, lone_case, no_interval, require_cases, warned
from .resampling import Seed, generator, of_counts, without_gaps

Metric: TypeAlias = str | Callable[[Sweep], float]

METHOD = "bootstrap"
MAX_RESAMPLES = 1_000_000


def bootstrap_interval(
    sweep: Sweep,
    metric: Metric,
    *,
    n_resamples: int = 2000,
    level: float = 0.95,
    random_state: Seed = None,
    stratified: bool | None = None,
) -> Interval:
    """The middle `level` of a measure's values over resamples of the cases. Lesson 09.

    The cases must be independent. A resample that lacks a class, or in which `metric` divides by
    zero, is undefined: it is left out, with a warning. With few cases in a class this interval is
    somewhat too narrow, which `metric_interval` allows for.

    Parameters
    ----------
    sweep : Sweep
    metric : "auc", "average_precision" or callable
        A function takes a Sweep, as in ``lambda s: s.at(0.5).f1``.
    n_resamples : int
    level : float
    random_state : int or numpy.random.Generator, optional
    stratified : bool, optional
        Resample each class apart, so that its size never changes. That is right where the study
        fixed the numbers of positives and negatives. By default it is done only for "auc", which
        doesn't depend on them.

    Examples
    --------
    >>> from lessonlib import Sweep, bootstrap_interval
    >>> ratings = Sweep.from_counts([1, 2, 3, 4, 5], [3, 2, 2, 11, 33], [33, 6, 6, 11, 2])
    >>> interval = bootstrap_interval(ratings, "auc", random_state=0)
    >>> round(interval.low, 2), round(interval.high, 2)
    (0.83, 0.95)
    """
    tails = _checked_tails(sweep, n_resamples, level)
    require_cases(sweep.confusion)
    if stratified not in (None, True, False):
        raise InputError(f"stratified must be True, False or None, not {stratified!r}.")
    estimate = estimate_of(sweep, metric)
    if reason := lone_case(sweep.confusion.tp[-1], sweep.confusion.fp[-1]):
        return warned(no_interval(estimate, reason, METHOD))
    apart = metric == "auc" if stratified is None else stratified
    values = resampled(sweep, metric, n_resamples, generator(random_state), apart)
    return warned(percentiles(estimate, values, tails))


def estimate_of(sweep: Sweep, metric: Metric) -> float:
    if not callable(metric):
        return getattr(sweep, inputs.choice(metric, "metric", ("auc", "average_precision")))
    try:
        with np.errstate(divide="ignore", invalid="ignore"):
            estimate = metric(sweep)
    except ZeroDivisionError:
        return math.nan
    if not isinstance(estimate, Real):
        raise InputError(
            f"metric must give one number for a Sweep, not a {type(estimate).__name__}. "
            "For example: lambda s: s.at(0.5).f1."
        )
    return float(estimate)


def values_of(metric: Callable[[Sweep], float], resamples: Iterable[Any]) -> np.ndarray:
    """`metric` for each (thresholds, tp, fp), and NaN wherever it is undefined."""
    values = []
    with np.errstate(divide="ignore", invalid="ignore"):
        for ranking in resamples:
            try:
                values.append(metric(Sweep(*ranking)))
            except (ZeroDivisionError, InputError):  # a class is absent, or a limit can't be met
                values.append(math.nan)
    return np.array(values, dtype=float)


def resampled(
    sweep: Sweep, metric: Metric, n_resamples: int, rng: np.random.Generator, apart: bool
) -> np.ndarray:
    """The measure's value in each resample."""
    tp, fp = sweep.confusion.tp, sweep.confusion.fp
    if callable(metric):
        draws = (row for batch in of_counts(tp, fp, n_resamples, rng, apart) for row in zip(*batch))
        return values_of(metric, (without_gaps(sweep.thresholds, *row) for row in draws))
    if metric == "auc":
        rows = corners(tp, fp)
    else:  # AP looks only where a positive is found
        rows = np.union1d(np.flatnonzero(np.diff(tp, prepend=-1)), len(tp) - 1)
    batches = []
    for hits, alarms in of_counts(tp[rows], fp[rows], n_resamples, rng, apart):
        positives, negatives = hits[:, -1], alarms[:, -1]
        with np.errstate(invalid="ignore"):
            is_auc = metric == "auc"
            area = (
                trapezoids(alarms, hits) / positives / negatives
                if is_auc
                else step_sum(hits, alarms)
            )
        batches.append(np.where(negatives > 0, area, np.nan))
    return np.concatenate(batches)


def percentiles(
    estimate: float, values: np.ndarray, tails: list[float], *, unremarked: float = 0
) -> Interval:
    """The values at the two tails. A share up to `unremarked` may be undefined without a doubt."""
    # An infinite log loss is a real value. Beside a finite estimate, infinity is a division by 0.
    defined = values[np.isfinite(values) if math.isfinite(estimate) else ~np.isnan(values)]
    if len(defined) == 0 or math.isnan(estimate):
        where = "these cases" if len(defined) else "every resample"
        return no_interval(estimate, f"the metric is undefined in {where}", METHOD)
    method: Any = "linear" if np.isfinite(defined).all() else "nearest"
    low, high = np.quantile(defined, tails, method=method).tolist()
    if math.isclose(low, high, rel_tol=1e-14):  # equal, but for rounding
        nearly = "" if np.allclose(defined, low, rtol=1e-14, atol=0) else "nearly "
        return no_interval(estimate, f"{nearly}every resample gives the same value", METHOD)
    lost = len(values) - len(defined)
    doubt = (
        f"The metric is undefined in {lost:,} of {len(values):,} resamples, which are left out. "
        "The interval may be too narrow."
    )
    return Interval(estimate, low, high, METHOD, doubt if lost > unremarked * len(values) else "")


def roc_band(
    sweep: Sweep, *, n_resamples: int = 2000, level: float = 0.95, random_state: Seed = None
) -> Table:
    """A bootstrap interval for the recall at each FPR from 0 to 1, in steps of 0.01. Lesson 09.

    Returns a DataFrame with the columns fpr, recall, low and high, for ``plots.roc_curve``. Each
    interval holds at its own FPR; the chance that the whole true curve is inside is lower.
    """
    tails = _checked_tails(sweep, n_resamples, level)
    require_cases(sweep.confusion)
    rows = corners(sweep.confusion.tp, sweep.confusion.fp)
    tp, fp = sweep.confusion.tp[rows], sweep.confusion.fp[rows]
    fpr = np.arange(101) / 100

    def recall(tp: np.ndarray, fp: np.ndarray) -> np.ndarray:
        return np.interp(np.arange(101.0) * fp[-1] / 100, fp, tp) / tp[-1]

    draws = of_counts(tp, fp, n_resamples, generator(random_state), apart=True)
    curves = [recall(*row) for batch in draws for row in zip(*batch)]
    band = Interval(recall(tp, fp), *np.quantile(curves, tails, axis=0))
    flat = "every resample gives the same curve" if (band.low == band.high).all() else None
    if reason := lone_case(tp[-1], fp[-1]) or flat:
        band = warned(no_interval(band.estimate, reason, METHOD))
    return Table({"fpr": fpr, "recall": band.estimate, "low": band.low, "high": band.high})


def _checked_tails(sweep: Sweep, n_resamples: int, level: float) -> list[float]:
    require_sweep(sweep)
    inputs.whole_number(n_resamples, "n_resamples", 2, MAX_RESAMPLES)
    tail = (1 - inputs.share(level, "level")) / 2
    return [tail, 1 - tail]
