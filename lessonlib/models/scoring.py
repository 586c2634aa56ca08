"""A measure of the four counts, in the form that scikit-learn's searches take."""

import math
from collections.abc import Callable
from typing import Any

from sklearn.metrics import make_scorer

from ..metrics.confusion import Confusion
from ..metrics.measures import MEASURES, goals, measure, named

PAST_THE_WORST = 1e-9
UNKNOWN_WORST = -1e12  # finite, because a search interpolates and averages its scores


def scorer(metric: str | Callable[[Confusion], float], *, pos_label: Any = None) -> Any:
    """A `scoring` argument for GridSearchCV, TunedThresholdClassifierCV and the like. Lesson 07.

    A NaN can win a search. So where the measure is undefined, this scores just below its worst
    possible value, or -1e12 for a function of your own.

    Parameters
    ----------
    metric : str or callable
        A measure of `Confusion`, such as "mcc" or "f1", or a function of one to maximise. A
        measure of error, such as "fpr", is negated, because a search takes the highest score.
    pos_label : optional
        The class to detect. Needed unless the labels are booleans, {0, 1} or {-1, 1}.

    Examples
    --------
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> from lessonlib.models import scorer
    >>> model = KNeighborsClassifier(1).fit([[0], [3]], [0, 1])
    >>> scorer("recall")(model, [[0], [1], [2]], [0, 1, 1])
    0.5
    """
    metric = metric if callable(metric) else named(metric, "metric", goals()).name
    return make_scorer(_merit, metric=metric, pos_label=pos_label)


def _merit(
    y_true: Any, y_pred: Any, *, metric: Any, pos_label: Any, sample_weight: Any = None
) -> float:
    counts = Confusion.from_predictions(
        y_true, y_pred, pos_label=pos_label, sample_weight=sample_weight
    )
    value = float(measure(counts, metric))
    if callable(metric):
        return UNKNOWN_WORST if math.isnan(value) else value
    row = MEASURES[metric]
    worst = max(min(row.better * end for end in row.range), UNKNOWN_WORST)
    if math.isnan(value):
        return worst - PAST_THE_WORST
    return min(max(row.better * value, worst), -UNKNOWN_WORST)  # a ratio can be infinite
