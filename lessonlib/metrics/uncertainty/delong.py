"""DeLong's interval for an AUC, and his paired test for two.

Give each case its placement: the share of the other class that it is ranked rightly against.
The AUC is the mean placement of either class, so its noise is the noise of two means.
"""

from typing import Any

from numpy.typing import ArrayLike

from .. import inputs
from ..sweep import Sweep, require_sweep
from .areas import Area, PlainAuc, compare_measured
from .design import Design, Ranked
from .interval import Comparison, Interval, require_cases, warned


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
    inputs.share(level, "level")
    if method == "small-sample":
        return PlainAuc(sweep).small_sample(level)
    return warned(delong(sweep, level), 'Use method="small-sample".')


def delong(sweep: Sweep, level: float) -> Interval:
    return PlainAuc(sweep).delong(level)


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
    test = compare_measured(Area(ranked[0], "auc"), Area(ranked[1], "auc"), level, delong=True)
    warned(test.difference)
    return test
