"""Rows that were flagged or not, and the intervals for their rates under any design."""

from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from ...metrics.confusion import Confusion
from ...metrics.uncertainty.design import Design
from ...metrics.uncertainty.influence import share_interval
from ...metrics.uncertainty.interval import Interval
from ...metrics.uncertainty.wilson import SHARES, wilson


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
        return Confusion._derived(tp, fp, fn, tn, "" if self.design.weight is None else "fractions")

    def rate(self, name: str, level: float) -> Interval:
        if self.design.is_simple:
            return wilson(*SHARES[name](self.counts), level)
        return share_interval(*SHARES[name](self._by_row()), self.design, level)

    def only(self, rows: np.ndarray) -> "Outcomes":
        return Outcomes(self.positive[rows], self.flagged[rows], self.design.only(rows))

    def _by_row(self) -> Any:
        """Like a Confusion, but with True in the rows that each count would count."""
        p, f = self.positive, self.flagged
        cells = {"tp": p & f, "fp": ~p & f, "fn": p & ~f, "tn": ~p & ~f}
        return SimpleNamespace(**cells, positives=p, negatives=~p, flagged=f, total=p | ~p)
