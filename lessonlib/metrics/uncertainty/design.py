"""How the rows were sampled, and one score's ranking of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ...common.display import plural
from ...common.errors import InputError
from .. import inputs
from ..sweep import Sweep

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
        """How many equal units these rows are worth, by Kish's formula."""
        if self.is_simple:
            return float(np.count_nonzero(rows))
        sizes = self.totals(rows)
        return round(float(sizes.sum() ** 2 / (sizes @ sizes)), 9) if sizes.any() else 0.0

    def doubt(self, units: tuple[float, ...]) -> str:
        """Why an interval may be too narrow, given the units in each class."""
        clusters = FEW_CLUSTERS if self.cluster is None else self.cluster.max() + 1
        if clusters < FEW_CLUSTERS:
            few = f"The rows fall into only {plural(clusters, 'cluster')}"
            return f"{few}. With fewer than {FEW_CLUSTERS}, an interval may be too narrow."
        if min(units) < FEW_IN_A_CLASS:
            few = f"One class is worth only {min(units):.2g} independent cases"
            return f"{few}. With fewer than {FEW_IN_A_CLASS}, an interval may be too narrow."
        return ""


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
        """How many independent positives, and negatives, the rows are worth."""
        return self.design.units_in(self.positive), self.design.units_in(~self.positive)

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
