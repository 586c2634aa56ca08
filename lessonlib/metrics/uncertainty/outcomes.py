"""Rows that were flagged or not, and the intervals for their rates under any design."""

import math
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..confusion import Confusion
from ..measures import MEASURES
from .design import Design
from .influence import mean_and_influence, noise_of, share_interval
from .interval import Interval, z_value
from .wilson import wilson


@dataclass(frozen=True, eq=False)
class Outcomes:
    positive: np.ndarray
    flagged: np.ndarray
    design: Design

    @cached_property
    def counts(self) -> Confusion:
        """In the population's cases, if the rows have weights."""
        cells = 2 * self.positive.view(np.uint8) + self.flagged
        tn, fp, fn, tp = np.bincount(cells, self.design.weight, 4)
        return Confusion(
            tp=tp, fp=fp, fn=fn, tn=tn, _weights="" if self.design.weight is None else "fractions"
        )

    def interval(self, name: str, level: float) -> Interval:
        if self.design.is_simple:
            return wilson(*MEASURES[name].fraction(self.counts), level)
        hits, among = (n > 0 for n in MEASURES[name].fraction(self._by_row()))
        return share_interval(hits, among, self.design, level)

    def only(self, rows: np.ndarray) -> "Outcomes":
        return Outcomes(self.positive[rows], self.flagged[rows], self.design.only(rows))

    def _by_row(self) -> Any:
        """Like a Confusion, but with True in the rows that each count would count."""
        p, f = self.positive, self.flagged
        cells = {"tp": p & f, "fp": ~p & f, "fn": p & ~f, "tn": ~p & ~f}
        return SimpleNamespace(**cells)


def predictive_values(outcomes: Outcomes, prevalence: float, level: float) -> dict[str, Interval]:
    swapped = Outcomes(~outcomes.positive, ~outcomes.flagged, outcomes.design)
    return {
        "precision": _precision(outcomes, prevalence, level),
        "npv": _precision(swapped, 1 - prevalence, level),  # the negatives' precision
    }


def _precision(outcomes: Outcomes, prevalence: float, level: float) -> Interval:
    """A normal interval for the log-odds. A count of 0 has no logarithm, and gives no interval."""
    counts, positive = outcomes.counts, outcomes.positive
    p = counts.at_prevalence(prevalence).precision
    if not 0 < p < 1:
        return Interval(p, math.nan, math.nan, "log")
    if outcomes.design.is_simple:
        variance = counts.fnr / counts.tp + counts.specificity / counts.fp
    else:
        (recall, on_recall), (fpr, on_fpr) = (
            mean_and_influence(outcomes.flagged, rows, outcomes.design)
            for rows in (positive, ~positive)
        )
        variance = noise_of(on_recall / recall - on_fpr / fpr).allowing_for_df(level)
    factor = math.exp(z_value(level) * math.sqrt(variance))
    odds = p / (1 - p)
    return Interval(p, odds / (odds + factor), odds / (odds + 1 / factor), "log")
