"""How the rows were sampled, and one score's ranking of them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...common.display import plural
from ...common.errors import InputError
from .. import inputs
from ..sweep import Sweep
from .interval import lone_case

FEW_CLUSTERS = 50  # coverage has been measured from here up
FEW_IN_A_CLASS = 5


@dataclass(frozen=True, eq=False)
class Design:
    """The *units* that are independent of each other: the clusters, or with none, the rows."""

    cluster: np.ndarray | None = None  # numbered from 0, with none skipped
    weight: np.ndarray | None = None  # above 0

    @classmethod
    def checked(cls, cluster: np.ndarray | None, weight: np.ndarray | None) -> "Design":
        if cluster is not None and len(cluster):
            fix = "Name each row's cluster. A row that stands alone needs a name of its own."
            inputs.refuse(pd.isna(cluster), "cluster", "missing", fix)
            try:
                cluster = pd.factorize(cluster)[0]
            except TypeError:
                raise InputError("cluster holds lists. Give each row one name or number.") from None
            cluster = None if cluster.max() + 1 == len(cluster) else cluster
        return cls(cluster, weight)

    @property
    def is_simple(self) -> bool:
        return self.cluster is None and self.weight is None

    def only(self, rows: np.ndarray) -> "Design":
        return self.checked(*(None if v is None else v[rows] for v in (self.cluster, self.weight)))

    def totals(self, values: np.ndarray) -> np.ndarray:
        """The weighted sum of `values` in each unit."""
        weighted = values if self.weight is None else values * self.weight
        return weighted if self.cluster is None else np.bincount(self.cluster, weighted)

    def units_in(self, rows: np.ndarray) -> float:
        """The effective sample size of these rows, by Kish's formula."""
        if self.is_simple:
            return float(np.count_nonzero(rows))
        sizes = self.totals(rows)
        return round(float(sizes.sum() ** 2 / (sizes @ sizes)), 9) if sizes.any() else 0.0

    @cached_property
    def largest_cluster(self) -> int:
        """Its rows, if the sizes have so long a tail that it matters. Otherwise 0."""
        sizes = np.ones(1) if self.cluster is None else np.bincount(self.cluster).astype(float)
        stands_out = sizes.max() >= 6 * sizes.mean() and sizes.max() ** 2 >= sizes @ sizes / 20
        return int(sizes.max()) if stands_out else 0

    def doubt(self, units: tuple[float, ...]) -> str:
        """Why an interval may be too narrow, given the units in each class."""
        if self.cluster is not None:
            sizes = np.bincount(self.cluster)
            if len(sizes) < FEW_CLUSTERS:
                few = f"The rows fall into only {plural(len(sizes), 'cluster')}"
                return f"{few}. With fewer than {FEW_CLUSTERS}, an interval may be too narrow."
            if self.largest_cluster:
                return (
                    f"The clusters are very unequal: the largest has {sizes.max():,} rows, and the "
                    f"mean is {sizes.mean():.3g}. Larger ones that the sample missed could move "
                    "the result, so an interval may be too narrow."
                )
        if min(units) < FEW_IN_A_CLASS:
            few = f"One class has an effective sample size of only {min(units):.2g} cases"
            return f"{few}. With fewer than {FEW_IN_A_CLASS}, an interval may be too narrow."
        return ""

    def df(self, units: tuple[float, ...]) -> float:
        """The degrees of freedom with which the variance between units is known."""
        return math.inf if self.cluster is None else max(min(units) - 1, 2)

    def lone_unit(self, units: tuple[float, ...]) -> str | None:
        """The reason that a class's spread can't be measured, if there is one."""
        if self.cluster is not None and min(units) <= 1:
            return "all the rows of one class are in a single cluster"
        return lone_case(*units)

    def rows_in_a_unit(self, rows: np.ndarray) -> float:
        """How many of these rows one more unit would hold: a typical number, or the most."""
        if self.cluster is None or not rows.any():
            return 1.0
        each = 1 if self.weight is None else typical(self.weight[rows])
        sizes = np.bincount(self.cluster)
        share = (np.bincount(self.cluster, rows) / sizes)[self.cluster[rows]].mean()
        return max(typical(self.totals(rows)) / each, self.largest_cluster * float(share))

    def cell_weights(
        self, positive: np.ndarray, flagged: np.ndarray, scores: np.ndarray
    ) -> np.ndarray:
        """What one more row would weigh, were it a TP, an FP, an FN or a TN.

        Where the chance of being kept depends on the score, the heavy rows of a class may all be
        missing from the sample. The other class, at the same scores, shows what they would weigh.
        """
        if self.weight is None:
            return np.ones(4)
        weight, classes = self.weight, np.tile([True, False], 2)
        sides = np.repeat([True, False], 2)
        own = np.array(
            [typical(weight[(positive == p) & (flagged == f)]) for p, f in zip(classes, sides)]
        )
        if positive.all() or not positive.any():
            return np.maximum(own, typical(weight))
        ratio = _weight_ratio(weight, positive, scores)
        found = np.maximum(own, own[[1, 0, 3, 2]] * np.where(classes, ratio, 1 / ratio))
        return np.where(found > 0, found, found[[2, 3, 0, 1]])


def typical(sizes: np.ndarray) -> float:
    """The mean size, with each counted in proportion to its size. 0 if there are none."""
    return float(np.square(sizes, dtype=float).sum() / sizes.sum()) if sizes.any() else 0.0


def _weight_ratio(weight: np.ndarray, positive: np.ndarray, scores: np.ndarray) -> float:
    """How many times as much a positive weighs as a negative with about the same score."""
    of_positives, of_negatives = weight[positive], weight[~positive]
    if of_negatives.min() == of_negatives.max():
        return float(of_positives.mean() / of_negatives[0])
    distinct, which = np.unique(scores[~positive], return_inverse=True)
    means = np.bincount(which, of_negatives) / np.bincount(which)
    beside = np.searchsorted(distinct, scores[positive]).clip(max=len(distinct) - 1)
    return float(of_positives.sum() / means[beside].sum())


@dataclass(frozen=True, eq=False)
class Ranked:
    """A sweep that remembers which of its thresholds is each row's own score: the row's `place`."""

    sweep: Sweep
    positive: np.ndarray
    place: np.ndarray
    design: Design

    @classmethod
    def by(cls, scores: np.ndarray, positive: np.ndarray, design: Design) -> "Ranked":
        order = np.argsort(scores)[::-1]
        descending = scores[order]
        is_new = np.append(True, descending[1:] != descending[:-1])
        thresholds = np.append(scores.dtype.type(np.inf), descending[is_new])
        del descending
        place = np.empty(len(scores), dtype=np.int32 if len(scores) < 2**30 else np.int64)
        place[order] = np.cumsum(is_new, dtype=place.dtype)
        ends = slice(None) if is_new.all() else np.concatenate([is_new, [True]])
        running = []
        for members in (hit := positive[order]), ~hit:
            copies = members if design.weight is None else members * design.weight[order]
            total = np.zeros(len(scores) + 1, dtype=np.result_type(copies, np.int64))
            total[1:] = copies
            running.append(np.cumsum(total, out=total)[ends])
        return cls(Sweep(thresholds, running[0], running[1]), positive, place, design)

    def only(self, rows: np.ndarray) -> "Ranked":
        """The same for some of the rows, without sorting them again."""
        if rows.all():
            return self
        positive, place, design = self.positive[rows], self.place[rows], self.design.only(rows)
        held = np.zeros(len(self.sweep.thresholds), dtype=bool)
        held[0] = held[place] = True
        place = (np.cumsum(held, dtype=place.dtype) - 1)[place]
        weight: Any = design.weight
        tp, fp = (
            np.bincount(place[m], None if weight is None else weight[m], held.sum()).cumsum()
            for m in (positive, ~positive)
        )
        return Ranked(Sweep(self.sweep.thresholds[held], tp, fp), positive, place, design)

    @cached_property
    def units(self) -> tuple[float, float]:
        """The effective numbers of independent positives and negatives."""
        return self.design.units_in(self.positive), self.design.units_in(~self.positive)

    @cached_property
    def unseen(self) -> tuple[np.ndarray, np.ndarray]:
        """The weight of one more row, and of one more unit: as a TP, an FP, an FN and a TN.

        The four are told apart by the score of the middle positive.
        """
        design, rows = self.design, np.ones(4)
        if design.weight is not None:
            is_high = self.place <= np.median(self.place[self.positive])
            rows = design.cell_weights(self.positive, is_high, -self.place)
        each = [design.rows_in_a_unit(members) for members in (self.positive, ~self.positive)]
        return rows, rows * np.tile(each, 2)

    @property
    def mistakes(self) -> float:
        """The units in the rarer class, times the AUC's distance from 1 or 0."""
        return min(self.units) * min(self.sweep.auc, 1 - self.sweep.auc)

    def by_row(self, on_positives: np.ndarray, on_negatives: np.ndarray) -> np.ndarray:
        """Each row's value, from a value for each class at each distinct score."""
        index = 2 * self.place - 2 + self.positive
        return np.column_stack([on_negatives, on_positives]).ravel()[index]

    def coarse(self) -> "Ranked":
        """With each run of negatives as one step. It is shorter, and has the same AUC and AP."""
        tp, fp = self.sweep.confusion.tp, self.sweep.confusion.fp
        finds = tp[1:] > tp[:-1]
        ends_a_step = np.append(True, finds | np.append(finds[1:], True))
        step = np.cumsum(ends_a_step, dtype=self.place.dtype) - ends_a_step
        kept = np.flatnonzero(ends_a_step)
        sweep = Sweep(self.sweep.thresholds[kept], tp[kept], fp[kept])
        return Ranked(sweep, self.positive, step[self.place], self.design)
