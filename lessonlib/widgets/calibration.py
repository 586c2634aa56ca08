"""Bend probabilities without changing their order."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit, logit

from .. import plots
from ..metrics.calibration import brier_score, log_loss, reliability_table
from ..metrics.display import shown
from ..metrics.sweep import Sweep
from .base import BrowserWidget, OneOf, canvas

SHARPNESSES = (0.25, 0.35, 0.5, 0.7, 1, 1.5, 2, 3)
SHIFTS = (-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2)


class CalibrationExplorer(BrowserWidget):
    """Make a sweep's probabilities bolder, meeker, higher or lower, and see who notices. Lesson 08.

    Attributes
    ----------
    sharpness, shift : float
        Each probability's log-odds z becomes ``sharpness * z + shift``. Synced both ways; each
        takes the values on its slider.
    """

    sharpness = OneOf(SHARPNESSES, 1)
    shift = OneOf(SHIFTS, 0)

    def __init__(self, sweep: Sweep) -> None:
        reliability_table(sweep)  # refuses scores that aren't probabilities
        self._sweep = sweep
        frames = [[_frame(self._bent(a, b)) for b in SHIFTS] for a in SHARPNESSES]
        data = {"sharpnesses": SHARPNESSES, "shifts": SHIFTS, "frames": frames, "auc": sweep.auc}
        super().__init__(_view="calibration", _data=data)

    def _bent(self, sharpness: float, shift: float) -> Sweep:
        if (sharpness, shift) == (1, 0):
            return self._sweep
        p = expit(sharpness * logit(self._sweep.thresholds[1:].astype(float)) + shift)
        counts = self._sweep.confusion
        return Sweep.from_counts(p, np.diff(counts.tp), np.diff(counts.fp))

    def _picture(self) -> Axes:
        table = reliability_table(self._bent(self.sharpness, self.shift))
        return plots.reliability_diagram(table, ax=canvas(1, (5, 4.4))[0])

    def __repr__(self) -> str:
        brier = brier_score(self._bent(self.sharpness, self.shift))
        return (
            f"<CalibrationExplorer at sharpness {self.sharpness}, shift {self.shift}: "
            f"AUC {shown(self._sweep.auc)}, Brier score {shown(brier)}>"
        )


def _frame(sweep: Sweep) -> dict[str, Any]:
    table, loss = reliability_table(sweep), log_loss(sweep)
    table["share"] = table.cases / table.cases.sum()
    bins = table[["start", "share", "predicted", "observed", "low", "high"]].to_numpy()
    return {
        "bins": bins.round(3).tolist(),
        "brier": brier_score(sweep),
        "log_loss": loss if math.isfinite(loss) else None,
    }
