"""Do the scores mean what they say? Here, unlike elsewhere, they must be probabilities."""

import math

import numpy as np

from ..common.errors import InputError
from ..common.tables import Table
from . import inputs
from .confusion import ratio
from .sweep import Sweep, require_sweep
from .uncertainty.interval import require_cases
from .uncertainty.wilson import wilson


def brier_score(sweep: Sweep) -> float:
    """The mean squared gap between probability and outcome. Lower is better. Lesson 08.

    Examples
    --------
    >>> from lessonlib import Sweep, brier_score
    >>> round(brier_score(Sweep.from_scores([1, 0], [0.8, 0.4])), 3)
    0.1
    """
    p, positives, negatives = probability_counts(sweep)
    return float((positives @ (1 - p) ** 2 + negatives @ p**2) / (positives + negatives).sum())


def log_loss(sweep: Sweep) -> float:
    """The mean of -ln(the probability given to what happened). Lower is better. Lesson 08.

    Nothing is clipped: a probability of exactly 0 for what happened makes it infinite.

    Examples
    --------
    >>> from lessonlib import Sweep, log_loss
    >>> round(log_loss(Sweep.from_scores([1, 0], [0.5, 0.5])), 3)
    0.693
    """
    p, positives, negatives = probability_counts(sweep)
    with np.errstate(divide="ignore"):
        loss = positives[positives > 0] @ -np.log(p[positives > 0])
        loss += negatives[negatives > 0] @ -np.log1p(-p[negatives > 0])
    return float(loss / (positives + negatives).sum())


def reliability_table(
    sweep: Sweep, *, bins: int = 10, strategy: str = "uniform", level: float = 0.95
) -> Table:
    """Bin the cases by probability, and set what was predicted beside what happened. Lesson 08.

    Parameters
    ----------
    sweep : Sweep
    bins : int
        A bin holds its lower edge; the last holds both. Empty bins are left out.
    strategy : {"uniform", "quantile"}
        Bins of equal width, or with about equally many cases. Equal scores share a bin.
    level : float
        Of the Wilson interval around each observed rate.

    Returns
    -------
    DataFrame
        start, end, cases, positives, predicted (the mean probability), observed, low, high.

    Examples
    --------
    >>> from lessonlib import Sweep, reliability_table
    >>> sweep = Sweep.from_counts([0.2, 0.8], positives=[2, 6], negatives=[8, 4])
    >>> reliability_table(sweep, bins=2)[["cases", "predicted", "observed"]]
       cases  predicted  observed
    0     10        0.2       0.2
    1     10        0.8       0.6
    """
    p, positives, negatives = (values[::-1] for values in probability_counts(sweep))
    require_cases(sweep.confusion)
    cases = positives + negatives
    edges = np.arange(inputs.whole_number(bins, "bins", 1, 1000) + 1) / bins
    if inputs.choice(strategy, "strategy", ("uniform", "quantile")) == "quantile":
        total = int(cases.sum())  # a Python integer, which can't overflow
        below = [i * total // int(bins) for i in range(bins)]
        edges = np.append(p[np.searchsorted(cases.cumsum(), below, side="right")], p[-1])
    # Compared in the scores' own precision, so that a float32 0.7 falls in the bin from 0.7.
    inner = edges[1:-1].astype(sweep.thresholds.dtype)
    held, first = np.unique(np.searchsorted(inner, p, side="right"), return_index=True)
    n, k, expected = (np.add.reduceat(values, first) for values in (cases, positives, cases * p))
    observed = wilson(k, n, level)
    return Table(
        {"start": edges[held], "end": edges[held + 1], "cases": n, "positives": k}
        | {"predicted": expected / n, "observed": observed.estimate}
        | {"low": observed.low, "high": observed.high}
    )


def observed_expected(sweep: Sweep) -> float:
    """The positives that there were, over the number that the probabilities add up to."""
    p, positives, negatives = probability_counts(sweep)
    return ratio(positives.sum(), p @ (positives + negatives))


def recalibration(sweep: Sweep, *, with_slope: bool) -> tuple[np.ndarray, np.ndarray]:
    """A logistic regression of the outcome on the scores' log-odds, by Newton's method.

    Returns its intercept and slope, and the curvature of its loss there. Without a slope, the
    log-odds are taken as they are, and the intercept is the calibration-in-the-large. Scores of
    exactly 0 or 1 have no log-odds, and are left out. Where there is no best fit, it is NaN.
    """
    p, positives, negatives = probability_counts(sweep)
    finite, size = (p > 0) & (p < 1), 1 + with_slope
    z, positives, negatives = log_odds(p[finite]), positives[finite], negatives[finite]
    ones, zeros = z[positives > 0], z[negatives > 0]
    undefined = np.full(size, math.nan), np.eye(size)
    if not (len(ones) and len(zeros)):
        return undefined
    if with_slope and not (ones.min() < zeros.max() and zeros.min() < ones.max()):
        return undefined  # where the classes don't overlap, the best slope is infinite
    X, cases = np.column_stack([np.ones(len(z)), z][:size]), positives + negatives
    offset = 0 if with_slope else z

    def loss(fit: np.ndarray) -> float:
        return cases @ np.logaddexp(0, X @ fit + offset) - positives @ (X @ fit)

    start = math.log(positives.sum() / negatives.sum()) - np.average(offset + 0 * z, weights=cases)
    fit = np.array([start, 0][:size])
    for _ in range(100):
        fitted = probability(X @ fit + offset)
        curvature = X.T @ (X * (cases * fitted * (1 - fitted))[:, np.newaxis])
        step = np.linalg.lstsq(curvature, X.T @ (positives - cases * fitted))[0]
        while np.abs(step).max() > 1e-9 and loss(fit + step) > loss(fit):
            step /= 2
        fit += step
        if np.abs(step).max() <= 1e-9:
            return fit, curvature
    return undefined


def log_odds(p: np.ndarray) -> np.ndarray:
    return np.log(p / (1 - p))


def probability(log_odds: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -log_odds))


def are_probabilities(sweep: Sweep) -> bool:
    return bool(sweep.thresholds[-1] >= 0 and sweep.thresholds[1] <= 1)


def probability_counts(sweep: Sweep) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct score, with the numbers of positives and negatives that hold it."""
    require_sweep(sweep)
    p = sweep.thresholds[1:].astype(float, copy=False)
    if not are_probabilities(sweep):
        raise InputError(
            f"This needs probabilities from 0 to 1, but the scores run from {p[-1]} to {p[0]}. "
            "Divide percentages by 100. For a model, use predict_proba, or fit scikit-learn's "
            "CalibratedClassifierCV."
        )
    return p, np.diff(sweep.confusion.tp), np.diff(sweep.confusion.fp)


def pooled(sweep: Sweep, most: int, width: float = 0.002) -> Sweep:
    """With over `most` distinct scores, join those within `width` in log-odds, at their mean."""
    if len(sweep.thresholds) <= most:
        return sweep
    p, tp, fp = sweep.thresholds[1:], sweep.confusion.tp, sweep.confusion.fp
    edges = 1 / (1 + np.exp(np.arange(-37, 104, width)))  # from 1 down to 1e-45
    above = len(p) - np.searchsorted(p[::-1], np.append(edges, 5e-324))  # 0 stays apart
    rows = np.union1d(above, [0, len(p)])
    cases = np.diff(np.add(tp, fp, dtype=float))
    total = np.add.reduceat(np.multiply(cases, p, out=cases), rows[:-1])
    positives, negatives = np.diff(tp[rows]), np.diff(fp[rows])
    return Sweep.from_counts(np.minimum(total / (positives + negatives), 1), positives, negatives)
