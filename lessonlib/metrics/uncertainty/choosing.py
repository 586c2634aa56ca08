"""The two functions that choose a sound method for the data, and say which."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...common.display import plural
from ...common.errors import InputError
from .. import inputs
from ..measures import NEITHER, Measure, named, names
from .areas import Area, area_interval, compare_measured
from .bootstrap import MAX_RESAMPLES, Metric
from .design import Design, Ranked
from .interval import Comparison, Interval, warned
from .outcomes import Outcomes, compare_outcomes
from .probabilities import Probabilities
from .redrawing import compare_by_redrawing, redrawn
from .resampling import Seed, generator

FUNCTION = Measure("function", "a function of a Sweep", NEITHER, of="sweep")


def metric_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    metric: Metric,
    *,
    threshold: float | None = None,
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
    metric : str or callable
        Of the ranking: "auc" or "average_precision". Of a decision: any measure of `Confusion`,
        such as "recall", "f1" or "lr_positive". Of probabilities: "brier", "log_loss", "slope",
        "calibration_in_the_large" or "observed_expected". All are quick on any number of rows.
        A function takes a Sweep, as in ``lambda s: s.at(0.5).fbeta(2)``, and is bootstrapped.
    threshold : float
        For a measure of a decision, and for no other: flag at this score or above.
    pos_label : optional
        The class to detect. Needed unless the labels are booleans, {0, 1} or {-1, 1}.
    cluster : array-like, optional
        Rows that share a value, such as a patient's number, are not independent. With fewer than
        50 clusters there is a warning.
    population_weight : array-like, optional
        How many cases in the population each sampled row stands for. Except in a count, only the
        ratios matter.
    level : float
    n_resamples, random_state : optional
        For the bootstrap.

    Returns
    -------
    Interval
        Its `method` is "Wilson", "log", "DeLong", "small-sample", "linearised" or "bootstrap".

    Examples
    --------
    >>> from lessonlib import metric_interval
    >>> metric_interval([0] * 10 + [1] * 10, range(20), "auc")
    1.000 (0.732 to 1.000) [small-sample]
    >>> metric_interval([0] * 10 + [1] * 10, range(20), "sensitivity", threshold=12)
    0.800 (0.490 to 0.943) [Wilson]
    """
    seed = _checked_seed(level, n_resamples, random_state)
    given = y_true, {"y_score": y_score}, metric, threshold, pos_label, cluster, population_weight
    row, (rows,) = _prepared(*given)
    if callable(metric):
        return warned(redrawn(rows, metric, level, n_resamples, seed))
    if row.of == "ranking":
        return warned(area_interval(Area(rows, row.name), level))
    return warned((rows if row.of == "counts" else Probabilities(rows)).interval(row.name, level))


def compare_scores(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    metric: Metric,
    *,
    threshold: float | tuple[float, float] | None = None,
    pos_label: Any = None,
    cluster: ArrayLike | None = None,
    population_weight: ArrayLike | None = None,
    level: float = 0.95,
    n_resamples: int = 2000,
    random_state: Seed = None,
) -> Comparison:
    """Any measure for `score_a`, minus the same for `score_b` on the same cases. Lesson 09.

    `threshold` is one number for both scores, or a pair with one for each. The other arguments are
    as in `metric_interval`.

    Examples
    --------
    >>> from lessonlib import compare_scores
    >>> y = [0] * 6 + [1] * 6
    >>> a, b = [1, 2, 3, 4, 6, 9, 5, 7, 8, 10, 11, 12], [1, 3, 5, 7, 9, 11, 2, 4, 6, 8, 10, 12]
    >>> test = compare_scores(y, a, b, "auc")
    >>> test.measure, round(test.difference.estimate * 36)
    ('AUC', 11)
    """
    seed = _checked_seed(level, n_resamples, random_state)
    scores = {"score_a": score_a, "score_b": score_b}
    row, (a, b) = _prepared(
        y_true, scores, metric, threshold, pos_label, cluster, population_weight
    )
    if callable(metric):
        test = compare_by_redrawing(a, b, metric, level, n_resamples, seed)
    elif row.of == "counts":
        test = compare_outcomes(a, b, row.name, level)
    elif row.of == "ranking":
        test = compare_measured(Area(a, row.name), Area(b, row.name), level)
    else:
        first, second = (Probabilities(rows).measured(row.name) for rows in (a, b))
        test = compare_measured(first, second, level)
    warned(test.difference)
    return test


def _checked_seed(level: float, n_resamples: int, random_state: Seed) -> int:
    inputs.share(level, "level")
    inputs.whole_number(n_resamples, "n_resamples", 2, MAX_RESAMPLES)
    return int(generator(random_state).integers(2**63))


def _prepared(
    y_true: Any,
    scores: dict[str, Any],
    metric: Metric,
    threshold: Any,
    pos_label: Any,
    cluster: Any,
    population_weight: Any,
) -> tuple[Measure, list[Any]]:
    """The measure's row, and each score as `Outcomes` for a decision, or else as `Ranked`."""
    offered = names("ranking", "counts", "probabilities")
    row = FUNCTION if callable(metric) else named(metric, "metric", offered)
    thresholds = _thresholds(threshold, row, len(scores))
    truth, *columns, clusters, weight = inputs.weighted_columns(
        y_true=y_true, **scores, cluster=cluster, population_weight=population_weight
    )
    if weight is not None and not row.is_count:
        weight = None if weight.min() == weight.max() else weight / weight.mean()
    positive, design = inputs.is_positive(truth, pos_label), Design.checked(clusters, weight)
    values = [inputs.scores(column, name) for name, column in zip(scores, columns)]
    if row.of == "counts":
        with np.errstate(over="ignore"):  # beside float32 scores, 1e300 is simply infinite
            return row, [Outcomes(positive, s >= t, design, s) for s, t in zip(values, thresholds)]
    ranked = [Ranked.by(s, positive, design) for s in values]
    if row is not FUNCTION:  # a function may well be meant for predicted labels
        for name, rows in zip(scores, ranked):
            inputs.warn_if_labels(rows.sweep.thresholds[1:], truth, f" in {name}", depth=4)
    return row, ranked


def _thresholds(threshold: Any, row: Measure, scores: int) -> list[float]:
    if row.of != "counts":
        if threshold is not None:
            raise InputError(
                f"threshold is for a measure of a decision, such as 'recall', and {row.label} "
                "takes none. Leave it out."
            )
        return []
    if threshold is None:
        raise InputError(
            f"{row.name} is a measure of a decision, so it needs the score at which a case is "
            "flagged. Pass it, as in threshold=0.5."
        )
    given = list(threshold) if np.ndim(threshold) else [threshold] * scores
    if len(given) != scores:
        raise InputError(
            f"threshold holds {plural(len(given), 'number')}, for {plural(scores, 'score')}. "
            "Pass one number, or one for each score."
        )
    return [inputs.number(each, "threshold") for each in given]
