"""Predicted labels, of any number of classes, under any design."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..multiclass import MulticlassConfusion
from .design import Design
from .influence import METHOD, as_share, mean_and_influence, noise_of, share_interval
from .interval import Comparison, Interval, no_test, paired_test
from .mcnemar import mcnemar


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

    def interval(self, name: str, level: float) -> Interval:
        if name == "accuracy":
            return accuracy_interval(self.truth == self.said, self.design, level)
        return _macro_f1(self.matrix, self.cell, self.design, level)


def accuracy_interval(right: np.ndarray, design: Design, level: float) -> Interval:
    return share_interval(right, np.ones_like(right), design, level)


def _macro_f1(matrix: np.ndarray, cell: np.ndarray, design: Design, level: float) -> Interval:
    """A row moves the F1 of its own class, and of the class that it was taken for."""
    n, present = len(matrix), matrix.any(axis=1)
    sizes = np.where(present, matrix.sum(axis=1) + matrix.sum(axis=0)[:n], math.inf)
    f1 = 2 * matrix.diagonal() / sizes
    moves = -np.add.outer(f1 / sizes, np.append(f1 / sizes, 0))
    moves[range(n), range(n)] += 2 / sizes
    noise = noise_of(design.totals(moves.ravel()[cell] / present.sum()))
    units = design.units_in(np.ones(len(cell), dtype=bool))
    return as_share(float(f1[present].mean()), noise, units, level)


def compare_accuracy(a: np.ndarray, b: np.ndarray, design: Design, level: float) -> Comparison:
    if design.is_simple:
        return mcnemar(a, b, level=level)
    gap, totals = mean_and_influence(a.astype(int) - b, np.ones_like(a), design)
    variance, df = noise_of(totals)
    if variance == 0:
        return no_test(gap, "the two differ by just as much everywhere", "accuracy", METHOD)
    return paired_test(gap, math.sqrt(variance), df, level, "accuracy", METHOD)
