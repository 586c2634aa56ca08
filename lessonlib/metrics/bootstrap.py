"""The bootstrap: draw the test set again from itself, and see how far a measure moves.

Resampling never changes the order of the scores, only how many cases hold each one. So nothing is
sorted again: a resample is a new pair of running counts over the same thresholds.
"""

import math
import warnings
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from . import inputs
from .display import Table
from .errors import InputError, InputWarning
from .intervals import Interval, lone_case, no_interval, require_whole_counts
from .sweep import Sweep, require_sweep, step_sum, trapezoids

Seed: TypeAlias = int | np.random.Generator | None

MAX_RESAMPLES = 1_000_000
BATCH = 2**16  # counts held at once: few enough to stay in the processor's cache


def bootstrap_interval(
    sweep: Sweep,
    metric: str | Callable[[Sweep], float],
    *,
    n_resamples: int = 2000,
    level: float = 0.95,
    random_state: Seed = None,
) -> Interval:
    """The middle `level` of a measure's values over resamples of the cases. Lesson 09.

    Each class is resampled apart, so the numbers of positives and negatives stay as they are.

    Parameters
    ----------
    sweep : Sweep
    metric : "auc", "average_precision" or callable
        A function takes a Sweep, as in ``lambda s: s.at(0.5).f1``.
    n_resamples : int
    level : float
    random_state : int or numpy.random.Generator, optional

    Examples
    --------
    >>> ratings = Sweep.from_counts([1, 2, 3, 4, 5], [3, 2, 2, 11, 33], [33, 6, 6, 11, 2])
    >>> interval = bootstrap_interval(ratings, "auc", random_state=0)
    >>> round(interval.low, 2), round(interval.high, 2)
    (0.83, 0.95)
    """
    tails = _checked_tails(sweep, n_resamples, level)
    tp, fp = sweep.confusion.tp, sweep.confusion.fp
    if callable(metric):
        estimate = metric(sweep)
        if not isinstance(estimate, Real):
            raise InputError(
                f"metric must give one number for a Sweep, not a {type(estimate).__name__}. "
                "For example: lambda s: s.at(0.5).f1."
            )
        estimate = float(estimate)
    else:
        estimate = getattr(sweep, inputs.choice(metric, "metric", ("auc", "average_precision")))
    if reason := lone_case(tp[-1], fp[-1]):
        return no_interval(estimate, reason)

    if callable(metric):
        draws = _resamples(tp, fp, n_resamples, random_state)
        batches = [[metric(_as_sweep(sweep, *row)) for row in zip(*batch)] for batch in draws]
    elif metric == "auc":
        rows = corners(tp, fp)
        draws = _resamples(tp[rows], fp[rows], n_resamples, random_state)
        batches = [trapezoids(new_fp, new_tp) / tp[-1] / fp[-1] for new_tp, new_fp in draws]
    else:
        rows = np.flatnonzero(np.diff(tp, prepend=-1))  # AP looks only where a positive is found
        rows = np.union1d(rows, len(tp) - 1)
        batches = [step_sum(*d) for d in _resamples(tp[rows], fp[rows], n_resamples, random_state)]

    values = np.concatenate(batches)
    defined = values[~np.isnan(values)]
    if len(defined) == 0:
        return no_interval(estimate, "the metric is undefined in every resample")
    # Nothing lies part of the way to infinity, which a log loss can be.
    method: Any = "linear" if np.isfinite(defined).all() else "nearest"
    low, high = np.quantile(defined, tails, method=method).tolist()
    if math.isclose(low, high, rel_tol=1e-14):  # equal, but for rounding
        nearly = "" if np.allclose(defined, low, rtol=1e-14, atol=0) else "nearly "
        return no_interval(estimate, f"{nearly}every resample gives the same value")
    if len(defined) < n_resamples:
        warnings.warn(
            f"The metric is undefined in {n_resamples - len(defined):,} of {n_resamples:,} "
            "resamples, which are left out. The interval may be too narrow.",
            InputWarning,
            stacklevel=2,
        )
    return Interval(estimate, low, high)


def roc_band(
    sweep: Sweep, *, n_resamples: int = 2000, level: float = 0.95, random_state: Seed = None
) -> Table:
    """A bootstrap interval for the recall at each FPR from 0 to 1, in steps of 0.01. Lesson 09.

    Returns a DataFrame with the columns fpr, recall, low and high, for ``plots.roc_curve``. Each
    interval holds at its own FPR; the chance that the whole true curve is inside is lower.
    """
    tails = _checked_tails(sweep, n_resamples, level)
    rows = corners(sweep.confusion.tp, sweep.confusion.fp)
    tp, fp = sweep.confusion.tp[rows], sweep.confusion.fp[rows]
    fpr = np.arange(101) / 100

    def recall(tp: np.ndarray, fp: np.ndarray) -> np.ndarray:
        return np.interp(np.arange(101.0) * fp[-1] / 100, fp, tp) / tp[-1]

    draws = _resamples(tp, fp, n_resamples, random_state)
    curves = [recall(*row) for batch in draws for row in zip(*batch)]
    band = Interval(recall(tp, fp), *np.quantile(curves, tails, axis=0))
    flat = "every resample gives the same curve" if (band.low == band.high).all() else None
    if reason := lone_case(tp[-1], fp[-1]) or flat:
        band = no_interval(band.estimate, reason)
    return Table({"fpr": fpr, "recall": band.estimate, "low": band.low, "high": band.high})


def corners(tp: np.ndarray, fp: np.ndarray) -> np.ndarray:
    """The rows left when each run of only positives, or only negatives, becomes one step."""
    inside_a_run = (tp[:-2] == tp[2:]) | (fp[:-2] == fp[2:])
    return np.flatnonzero(np.concatenate([[True], ~inside_a_run, [True]]))


def _checked_tails(sweep: Sweep, n_resamples: int, level: float) -> list[float]:
    require_sweep(sweep)
    require_whole_counts(sweep.confusion)
    inputs.whole_number(n_resamples, "n_resamples", 2, MAX_RESAMPLES)
    tail = (1 - inputs.share(level, "level")) / 2
    return [tail, 1 - tail]


def _resamples(
    tp: np.ndarray, fp: np.ndarray, n_resamples: int, random_state: Seed
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Batches of resampled running counts: a row for each resample, a column for each threshold."""
    try:
        rng = np.random.default_rng(random_state)
    except (TypeError, ValueError):
        raise InputError(
            f"random_state can't be {random_state!r}. Pass a whole number of 0 or more, or a "
            "numpy.random.Generator."
        ) from None
    positives, negatives = _dealer(tp, rng), _dealer(fp, rng)
    size = max(BATCH // len(tp), 1)
    for done in range(0, n_resamples, size):
        n = min(size, n_resamples - done)
        yield positives(n), negatives(n)


def _dealer(running: np.ndarray, rng: np.random.Generator) -> Callable[[int], np.ndarray]:
    """A function that draws one class's cases with replacement, and counts them by threshold."""
    cases, counts = int(running[-1]), np.diff(running, prepend=0)
    held = np.flatnonzero(counts)

    def by_threshold(n: int) -> np.ndarray:
        dealt = np.zeros((n, len(counts)), dtype=np.int64)
        dealt[:, held] = rng.multinomial(cases, counts[held] / cases, size=n)
        return dealt.cumsum(axis=1)

    def case_by_case(n: int) -> np.ndarray:
        # Number the cases from 1, best score first. The resampled count at a threshold is then
        # how many of the numbers drawn are at most the original count there.
        drawn = rng.integers(1, cases + 1, size=(n, cases), dtype=np.min_scalar_type(cases))
        dealt = np.empty((n, len(running)), dtype=np.int64)
        for numbers, row in zip(drawn, dealt):
            copies = np.bincount(numbers, minlength=cases + 1)
            copies.cumsum().take(running, out=row, mode="clip")  # "clip" only spares a check
        return dealt

    # Both give the same distribution; the first is quicker where many cases share a threshold.
    return by_threshold if cases > 8 * len(held) else case_by_case


def _as_sweep(original: Sweep, tp: np.ndarray, fp: np.ndarray) -> Sweep:
    drawn = np.diff(tp + fp, prepend=-1) > 0
    return Sweep(original.thresholds[drawn], tp[drawn], fp[drawn])
