"""The two functions that choose a sound method for the data, and say which."""

import math
from collections.abc import Iterator
from typing import Any

from numpy.typing import ArrayLike

from ...common.errors import InputError
from .. import inputs
from ..measures import names
from ..sweep import Sweep
from .bootstrap import MAX_RESAMPLES, Metric
from .delong import delong, for_few_cases, is_enough_for_delong
from .design import Design, Ranked
from .influence import Area, closed_form, compare_in_closed_form
from .interval import Comparison, Interval, lone_case, warned
from .redrawing import compare_by_redrawing, redrawn
from .resampling import Seed, generator
from .small_sample import FEW_CASES


def metric_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    metric: Metric,
    *,
    pos_label: Any = None,
    cluster: ArrayLike | None = None,
    population_weight: ArrayLike | None = None,
    level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> Interval:
    """An interval for any measure, by a method that suits the data. Lessons 09 and 12.

    Parameters
    ----------
    y_true, y_score : array-like
    metric : "auc", "average_precision" or callable
        A function takes a Sweep, as in ``lambda s: s.at(0.5).f1``, and is bootstrapped. The two
        names have closed forms, which are quick on any number of rows.
    pos_label : optional
        The class to detect. Needed unless the labels are booleans, {0, 1} or {-1, 1}.
    cluster : array-like, optional
        Rows that share a value, such as a patient's number, are not independent. With fewer than
        50 clusters there is a warning.
    population_weight : array-like, optional
        How many cases in the population each sampled row stands for. Only the ratios matter.
    level : float
    n_resamples, random_state : optional
        For the bootstrap.

    Returns
    -------
    Interval
        Its `method` is "DeLong", "small-sample", "linearised" or "bootstrap".

    Examples
    --------
    >>> from lessonlib import metric_interval
    >>> metric_interval([0] * 10 + [1] * 10, range(20), "auc")
    1.000 (0.788 to 1.000) [small-sample]
    """
    seed = _checked_seed(metric, level, n_resamples, random_state)
    (rows,) = _ranked(
        y_true, {"y_score": y_score}, pos_label, cluster, population_weight, callable(metric)
    )
    if callable(metric):
        found = redrawn(rows, metric, level, n_resamples, seed)
    else:
        found = area_interval(Area(rows, metric), level)
    warned(found)
    return found


def compare_scores(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    metric: Metric,
    *,
    pos_label: Any = None,
    cluster: ArrayLike | None = None,
    population_weight: ArrayLike | None = None,
    level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> Comparison:
    """Any measure for `score_a`, minus the same for `score_b` on the same cases. Lesson 09.

    The other arguments are as in `metric_interval`.

    Examples
    --------
    >>> from lessonlib import compare_scores
    >>> y = [0] * 6 + [1] * 6
    >>> a, b = [1, 2, 3, 4, 6, 9, 5, 7, 8, 10, 11, 12], [1, 3, 5, 7, 9, 11, 2, 4, 6, 8, 10, 12]
    >>> test = compare_scores(y, a, b, "auc")
    >>> test.measure, round(test.difference.estimate * 36)
    ('AUC', 11)
    """
    seed = _checked_seed(metric, level, n_resamples, random_state)
    scores = {"score_a": score_a, "score_b": score_b}
    a, b = _ranked(y_true, scores, pos_label, cluster, population_weight, callable(metric))
    if callable(metric):
        test = compare_by_redrawing(a, b, metric, level, n_resamples, seed)
    else:
        test = compare_areas(Area(a, metric), Area(b, metric), level)
    warned(test.difference)
    return test


def area_interval(area: Area, level: float) -> Interval:
    if area.metric == "auc" and area.rows.design.is_simple:
        return plain_auc_interval(area.rows.sweep, level)
    return closed_form(area, level)


def plain_auc_interval(sweep: Sweep, level: float) -> Interval:
    is_lone = lone_case(sweep.confusion.tp[-1], sweep.confusion.fp[-1])  # then DeLong's says so
    return (delong if is_lone or is_enough_for_delong(sweep) else for_few_cases)(sweep, level)


def compare_areas(a: Area, b: Area, level: float) -> Comparison:
    is_delongs = a.metric == "auc" and a.rows.design.is_simple and min(a.rows.units) >= FEW_CASES
    return compare_in_closed_form(a, b, level, df=math.inf if is_delongs else None)


def _checked_seed(metric: Metric, level: float, n_resamples: int, random_state: Seed) -> int:
    if not callable(metric) and not (isinstance(metric, str) and metric in names("ranking")):
        raise InputError(
            f"metric can't be {metric!r}. Pass 'auc', 'average_precision', or a function of a "
            "Sweep, such as lambda s: s.at(0.5).f1."
        )
    inputs.share(level, "level")
    inputs.whole_number(n_resamples, "n_resamples", 2, MAX_RESAMPLES)
    return int(generator(random_state).integers(2**63))


def _ranked(
    y_true: Any,
    scores: dict[str, Any],
    pos_label: Any,
    cluster: Any,
    population_weight: Any,
    is_function: bool,
) -> Iterator[Ranked]:
    truth, *columns, clusters, weight = inputs.weighted_columns(
        y_true=y_true, **scores, cluster=cluster, population_weight=population_weight
    )
    if weight is not None:
        weight = None if weight.min() == weight.max() else weight / weight.mean()
    positive, design = inputs.is_positive(truth, pos_label), Design.checked(clusters, weight)
    for name, column in zip(scores, columns):
        rows = Ranked.by(inputs.scores(column, name), positive, design)
        if not is_function:  # a function may well be meant for predicted labels
            inputs.warn_if_labels(rows.sweep.thresholds[1:], truth, f" in {name}", depth=4)
        yield rows
