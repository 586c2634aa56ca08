"""DeLong's interval for an AUC, and his paired test for two.

Give each case its placement: the share of the other class that it is ranked rightly against.
The AUC is the mean placement of either class, so its noise is the noise of two means.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .display import shown
from .intervals import Interval, lone_case, no_interval, require_whole_counts, z_value
from .ranking import rank_rows
from .sweep import Sweep, require_sweep


@dataclass(frozen=True, repr=False)
class Comparison:
    """AUC a minus AUC b on the same cases, with a two-sided test of "no difference". Lesson 09."""

    difference: Interval
    z: float
    p_value: float

    def __repr__(self) -> str:
        p = "p undefined" if math.isnan(self.p_value) else f"p = {self.p_value:.2g}"
        return f"AUC difference {self.difference}, z {shown(self.z, 2)}, {p}"


def auc_interval(sweep: Sweep, *, level: float = 0.95) -> Interval:
    """DeLong's interval for the AUC, clipped to 0 to 1. Lesson 09.

    With a single case in a class, perfect separation or only one score, the method sees no noise
    at all. The ends are then NaN, and an `InputWarning` says why.

    Examples
    --------
    >>> ratings = Sweep.from_counts([1, 2, 3, 4, 5], [3, 2, 2, 11, 33], [33, 6, 6, 11, 2])
    >>> auc_interval(ratings)
    0.893 (0.833 to 0.953)
    """
    require_sweep(sweep)
    require_whole_counts(sweep.confusion)
    z = z_value(level)
    tp, fp = sweep.confusion.tp, sweep.confusion.fp
    if reason := lone_case(tp[-1], fp[-1]):
        return no_interval(sweep.auc, reason)
    beaten, beaten_by = _placements(sweep)
    variance = _variance_of_mean(beaten, np.diff(tp)) / float(fp[-1]) ** 2
    variance += _variance_of_mean(beaten_by, np.diff(fp)) / float(tp[-1]) ** 2
    if variance == 0:
        tied = len(sweep.thresholds) == 2
        reason = "every score is the same" if tied else "the scores separate the classes perfectly"
        return no_interval(sweep.auc, reason)
    return _around(sweep.auc, z * math.sqrt(variance), lowest=0)


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    pos_label: Any = None,
    level: float = 0.95,
) -> Comparison:
    """DeLong's paired test of two scores for the same cases. Lesson 09.

    Examples
    --------
    >>> y = [0, 0, 0, 0, 1, 1, 1, 1]
    >>> compare_auc(y, [1, 2, 3, 6, 4, 5, 7, 8], [1, 5, 3, 7, 2, 4, 6, 8]).difference.estimate
    0.25
    """
    z = z_value(level)
    truth, a, b = inputs.columns(y_true=y_true, score_a=score_a, score_b=score_b)
    positive = inputs.is_positive(truth, pos_label)
    a, b = inputs.scores(a, "score_a"), inputs.scores(b, "score_b")
    sweep_a, sweep_b = Sweep(*rank_rows(a, positive)), Sweep(*rank_rows(b, positive))
    inputs.warn_if_labels(sweep_a.thresholds[1:], truth, " in score_a")
    inputs.warn_if_labels(sweep_b.thresholds[1:], truth, " in score_b")
    gain = _row_placements(sweep_a, a, positive) - _row_placements(sweep_b, b, positive)
    on_positives, on_negatives = gain[positive], gain[~positive]
    P, N = len(on_positives), len(on_negatives)
    difference = float(on_positives.mean() / N)
    if reason := lone_case(P, N):
        return Comparison(no_interval(difference, reason), math.nan, math.nan)
    error = math.sqrt(on_positives.var(ddof=1) / P / N**2 + on_negatives.var(ddof=1) / N / P**2)
    if error == 0:
        reason = (
            "the two scores rank the cases identically"
            if difference == 0
            else "the two scores differ by just as much on every case"
        )
        return Comparison(no_interval(difference, reason), math.nan, math.nan)
    statistic = difference / error
    p_value = math.erfc(abs(statistic) / math.sqrt(2))
    return Comparison(_around(difference, z * error, lowest=-1), statistic, p_value)


def _placements(sweep: Sweep) -> tuple[np.ndarray, np.ndarray]:
    """For each distinct score: the negatives below it and the positives above it, ties as half."""
    tp, fp = sweep.confusion.tp, sweep.confusion.fp
    return fp[-1] - (fp[1:] + fp[:-1]) / 2, (tp[1:] + tp[:-1]) / 2


def _row_placements(sweep: Sweep, scores: np.ndarray, positive: np.ndarray) -> np.ndarray:
    beaten, beaten_by = _placements(sweep)
    distinct, rank = np.unique(scores, return_inverse=True)
    row = len(distinct) - 1 - rank  # a sweep runs from the highest score down
    return np.where(positive, beaten[row], beaten_by[row])


def _variance_of_mean(values: np.ndarray, copies: np.ndarray) -> float:
    n = float(copies.sum())
    shifted = values - values[copies.argmax()]  # so that equal values give exactly 0
    return float(copies @ (shifted - copies @ shifted / n) ** 2 / (n - 1) / n)


def _around(estimate: float, margin: float, *, lowest: float) -> Interval:
    return Interval(estimate, max(estimate - margin, float(lowest)), min(estimate + margin, 1.0))
