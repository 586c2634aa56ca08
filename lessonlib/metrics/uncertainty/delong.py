"""DeLong's interval for an AUC, and his paired test for two.

Give each case its placement: the share of the other class that it is ranked rightly against.
The AUC is the mean placement of either class, so its noise is the noise of two means.
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..ranking import corners
from ..sweep import Sweep, require_sweep
from .design import Design, Ranked
from .influence import Area, compare_in_closed_form, noise_of, on_area
from .interval import (
    Comparison,
    Interval,
    lone_case,
    no_interval,
    require_cases,
    warned,
    z_value,
)
from .small_sample import is_small, small_sample

METHOD = "DeLong"


def auc_interval(sweep: Sweep, *, level: float = 0.95, method: str = "delong") -> Interval:
    """An interval for the AUC, from independent cases. Lesson 09.

    Parameters
    ----------
    sweep : Sweep
    level : float
    method : {"delong", "small-sample"}
        DeLong's is the one that papers and other tools use, clipped to 0 to 1. With few cases, or
        few mistakes, it is too narrow, and an `InputWarning` says so. With perfect separation or
        a single case in a class, its ends are NaN. The small-sample interval holds in those cases.

    Examples
    --------
    >>> from lessonlib import Sweep, auc_interval
    >>> ratings = Sweep.from_counts([1, 2, 3, 4, 5], [3, 2, 2, 11, 33], [33, 6, 6, 11, 2])
    >>> auc_interval(ratings)
    0.893 (0.833 to 0.953) [DeLong]
    """
    require_sweep(sweep)
    inputs.choice(method, "method", ("delong", "small-sample"))
    require_cases(sweep.confusion)
    if method == "small-sample":
        return warned(for_few_cases(sweep, level))
    return warned(delong(sweep, level), 'Use method="small-sample".')


def delong(sweep: Sweep, level: float) -> Interval:
    z, units = z_value(level), _class_sizes(sweep)
    if reason := lone_case(*units):
        return no_interval(sweep.auc, reason, METHOD)
    margin = z * math.sqrt(_variance(sweep))
    if margin == 0:
        tied = len(sweep.thresholds) == 2
        reason = "every score is the same" if tied else "the scores separate the classes perfectly"
        return no_interval(sweep.auc, reason, METHOD)
    doubt = (
        f"With {min(units):,} cases in the rarer class and an AUC of {sweep.auc:.3f}, DeLong's "
        "interval tends to be too narrow."
    )
    low, high = max(sweep.auc - margin, 0.0), min(sweep.auc + margin, 1.0)
    return Interval(sweep.auc, low, high, METHOD, "" if is_enough_for_delong(sweep) else doubt)


def for_few_cases(sweep: Sweep, level: float) -> Interval:
    return small_sample(sweep.auc, _variance(sweep), _class_sizes(sweep), level)


def is_enough_for_delong(sweep: Sweep) -> bool:
    return not is_small(sweep.auc, _class_sizes(sweep)) and len(sweep.thresholds) > 2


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
    >>> from lessonlib import compare_auc
    >>> y = [0, 0, 0, 0, 1, 1, 1, 1]
    >>> compare_auc(y, [1, 2, 3, 6, 4, 5, 7, 8], [1, 5, 3, 7, 2, 4, 6, 8]).difference.estimate
    0.25
    """
    inputs.share(level, "level")
    truth, a, b = inputs.columns(y_true=y_true, score_a=score_a, score_b=score_b)
    positive, ranked = inputs.is_positive(truth, pos_label), []
    for name, scores in ("score_a", a), ("score_b", b):
        ranked.append(Ranked.by(inputs.scores(scores, name), positive, Design()))
        inputs.warn_if_labels(ranked[-1].sweep.thresholds[1:], truth, f" in {name}")
    test = compare_in_closed_form(
        Area(ranked[0], "auc"), Area(ranked[1], "auc"), level, df=math.inf
    )
    return replace(test, difference=warned(test.difference))


def _class_sizes(sweep: Sweep) -> tuple[int, int]:
    return int(sweep.confusion.tp[-1]), int(sweep.confusion.fp[-1])


def _variance(sweep: Sweep) -> float:
    rows = corners(sweep.confusion.tp, sweep.confusion.fp)  # a run of one class is placed alike
    sweep = Sweep(sweep.thresholds[rows], sweep.confusion.tp[rows], sweep.confusion.fp[rows])
    copies = np.concatenate([np.diff(sweep.confusion.tp), np.diff(sweep.confusion.fp)])
    by_class = on_area(sweep, "auc", _class_sizes(sweep))
    return noise_of(np.concatenate(by_class), copies=copies).variance
