"""Predicted labels, of any number of classes, under any design."""

import math
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ...common.errors import InputWarning
from .. import inputs
from ..measures import MEASURES, named
from ..multiclass import MulticlassConfusion
from .design import Design, typical
from .influence import METHOD, enlargement, linearised, noise_of, paired
from .interval import Comparison, Interval, no_interval, no_test, warned
from .outcomes import Outcomes, compare_outcomes, compare_shares, share_interval

OF_LABELS = ("accuracy", "macro_f1", "kappa")


def label_interval(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    metric: str,
    *,
    cluster: ArrayLike | None = None,
    population_weight: ArrayLike | None = None,
    level: float = 0.95,
) -> Interval:
    """An interval for predicted labels, of any number of classes. Lesson 13.

    Parameters
    ----------
    y_true, y_pred : array-like
        The classes are those in `y_true`. A prediction that is none of them, such as "I can't
        answer", is simply wrong, and has no vote in the macro F1.
    metric : {"accuracy", "macro_f1", "kappa"}
    cluster, population_weight : array-like, optional
        As in `metric_interval`.
    level : float

    Examples
    --------
    >>> from lessonlib import label_interval
    >>> label_interval(["a", "b"] * 10, ["a", "b"] * 9 + ["b", "no idea"], "accuracy")
    0.900 (0.699 to 0.972) [Wilson]
    """
    name = named(metric, "metric", OF_LABELS).name
    inputs.share(level, "level")
    truth, (predicted,), design = _checked(y_true, cluster, population_weight, y_pred=y_pred)
    place = {label: i for i, label in enumerate(inputs.tally(truth, "y_true"))}
    codes = []
    for labels in truth, predicted:
        which, distinct = pd.factorize(labels)
        codes.append(np.array([place.get(inputs.plain(v), len(place)) for v in distinct])[which])
    return warned(Labelled(codes[0], codes[1], len(place), design).interval(name, level))


def compare_predictions(
    y_true: ArrayLike,
    pred_a: ArrayLike,
    pred_b: ArrayLike,
    *,
    cluster: ArrayLike | None = None,
    population_weight: ArrayLike | None = None,
    level: float = 0.95,
) -> Comparison:
    """The accuracy of `pred_a` minus that of `pred_b`, with McNemar's exact test. Lesson 13.

    There may be any number of classes. A prediction that is no class, such as "I can't answer", is
    simply wrong. The interval is Bonett and Price's (2012). The exact test is the more cautious of
    the two, so now and then only the interval is clear of 0. Both need independent cases: with
    `cluster` or `population_weight`, as in `metric_interval`, the test is a linearised one.

    Examples
    --------
    >>> from lessonlib import compare_predictions
    >>> compare_predictions([1] * 20, [1] * 18 + [0] * 2, [0] * 9 + [1] * 10 + [0]).p_value
    0.021484375
    """
    inputs.share(level, "level")
    truth, both, design = _checked(y_true, cluster, population_weight, pred_a=pred_a, pred_b=pred_b)
    a, b = (inputs.matches(predicted.astype(object), truth.astype(object)) for predicted in both)
    test = compare_shares(a, b, design, level)
    warned(test.difference)
    return test


def _checked(
    y_true: Any, cluster: Any, population_weight: Any, **predictions: Any
) -> tuple[np.ndarray, list[np.ndarray], Design]:
    truth, *columns, clusters, weight = inputs.weighted_columns(
        y_true=y_true, **predictions, cluster=cluster, population_weight=population_weight
    )
    inputs.refuse(pd.isna(truth), "y_true", "missing", "Leave those rows out, or label them.")
    inputs.refuse_scores_as_labels(truth[: inputs.MAX_CLASSES], "y_true")
    for name, predicted in zip(predictions, columns):
        fix = "Leaving them out would flatter the model: fill them with a word such as 'no answer'."
        inputs.refuse(pd.isna(predicted), name, "missing", fix)
        inputs.refuse_scores_as_labels(predicted[: inputs.MAX_CLASSES], name)
        if not inputs.matches(predicted.astype(object), truth.astype(object)).any():
            warnings.warn(
                f"{name} is never right: its first is {inputs.plain(predicted[0])!r}, where y_true "
                f"has {inputs.plain(truth[0])!r}. Check that both spell the labels alike.",
                InputWarning,
                stacklevel=3,
            )
    return truth, columns, Design.checked(clusters, weight)


@dataclass(frozen=True, eq=False)
class Labelled:
    """Each row's true class and predicted class, numbered from 0.

    The number after the last class stands for a prediction that is no class, such as a refusal.
    """

    truth: np.ndarray
    said: np.ndarray
    classes: int
    design: Design

    @property
    def cell(self) -> np.ndarray:
        return self.truth.astype(int) * (self.classes + 1) + self.said

    @cached_property
    def matrix(self) -> np.ndarray:
        """A row for each class; a column for each, and a last for anything else."""
        n = self.classes
        return np.bincount(self.cell, self.design.weight, n * (n + 1)).reshape(n, n + 1)

    @cached_property
    def confusion(self) -> MulticlassConfusion:
        square = np.pad(self.matrix, ((0, 1), (0, 0)))
        return MulticlassConfusion(square, list(range(len(square))))

    @cached_property
    def outcomes(self) -> Outcomes | None:
        """The same rows as flags, if there are two classes and every prediction is one of them."""
        if self.classes != 2 or self.matrix[:, -1].any():
            return None
        return Outcomes(self.truth == 1, self.said == 1, self.design)

    def interval(self, name: str, level: float) -> Interval:
        if name == "accuracy":
            return share_interval(self.truth == self.said, self.design, level)
        if name == "kappa" and self.outcomes:
            return self.outcomes.interval(name, level)
        estimate, slopes = self.response(name)
        if reason := self.obstacle(estimate):
            return no_interval(estimate, reason, METHOD)
        noise = noise_of(self.totals(slopes))._replace(df=self.design.df((self.units,)))
        limits, doubt = MEASURES[name].range, self.design.doubt((self.units,))
        return linearised(estimate, noise, self.unseen(slopes), limits, level, doubt)

    @cached_property
    def units(self) -> float:
        return self.design.units_in(np.ones(len(self.truth), dtype=bool))

    def obstacle(self, estimate: float) -> str | None:
        if math.isnan(estimate):
            return "the measure is undefined"
        return "there is a single independent case" if self.units <= 1 else None

    def totals(self, slopes: np.ndarray) -> np.ndarray:
        return self.design.totals(slopes.ravel()[self.cell]) * enlargement(self.units)

    def unseen(self, slopes: np.ndarray) -> list[float]:
        """The least and the greatest change that one more unit, of any one class, could make."""
        sizes, design = self.matrix.sum(axis=1), self.design
        present = sizes > 0
        weights = np.ones(self.classes)
        if not design.is_simple:  # as `typical`, for each class's part of each unit
            unit = np.arange(len(self.truth)) if design.cluster is None else design.cluster
            part, which = pd.factorize(unit * self.classes + self.truth)
            squares = np.bincount(part, design.weight) ** 2.0
            weights = np.bincount(which % self.classes, squares, self.classes) / sizes.clip(1e-300)
        if design.weight is not None:  # its mistakes may be heavier rows than its others
            wrong = typical(design.weight[self.truth != self.said])
            weights = np.maximum(weights, min(wrong, typical(design.weight)))
        changes = (
            slopes[present] * (weights * sizes / (sizes + weights).clip(1e-300))[present, None]
        )
        return [changes.min(), changes.max()]

    def response(self, name: str) -> tuple[float, np.ndarray]:
        """The macro F1 or kappa, and the influence of a case in each cell of the matrix."""
        n, matrix = self.classes, self.matrix
        actual, called = matrix.sum(axis=1), matrix.sum(axis=0)[:n]
        if name == "kappa":  # a case changes the agreement, and the chance of it too
            kappa, total = self.confusion.kappa, float(actual.sum())
            chance = (actual / total) @ (called / total)
            on_chance = np.add.outer(called, np.append(actual, 0)) / total - 2 * chance
            on_accuracy = np.eye(n, n + 1) - self.confusion.accuracy
            return kappa, (on_accuracy - (1 - kappa) * on_chance) / (total * (1 - chance) or 1)
        # A case moves the F1 of its own class, and of the class that it was taken for.
        present = actual > 0
        sizes = np.where(present, actual + called, math.inf)
        f1 = 2 * matrix.diagonal() / sizes
        moves = -np.add.outer(f1 / sizes, np.append(f1 / sizes, 0))
        moves[range(n), range(n)] += 2 / sizes
        return float(f1[present].mean()), moves / present.sum()


def compare_labelled(a: Labelled, b: Labelled, name: str, level: float) -> Comparison:
    """The accuracy, macro F1 or kappa of `a`, minus that of `b` on the same rows."""
    if name == "accuracy":
        return compare_shares(a.truth == a.said, b.truth == b.said, a.design, level)
    if name == "kappa" and a.outcomes and b.outcomes:
        return compare_outcomes(a.outcomes, b.outcomes, name, level)
    (first, on_a), (second, on_b), row = a.response(name), b.response(name), MEASURES[name]
    if reason := a.obstacle(first - second):
        return no_test(first - second, reason, row.label, METHOD)
    noise = noise_of(a.totals(on_a), less=b.totals(on_b))
    (a_down, a_up), (b_down, b_up) = a.unseen(on_a), b.unseen(on_b)
    unseen = a_down - b_up, a_up - b_down
    return paired(first - second, noise, unseen, row, level, a.design.doubt((a.units,)))
