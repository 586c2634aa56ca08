"""One classifier among ever rarer positives."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtr, ndtri

from .. import plots
from ..common.display import shown
from ..metrics.sweep import Sweep
from .base import BrowserWidget, OneOf, canvas

PREVALENCES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
SEPARATIONS = (0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4)
MARKED_RECALL = 0.8
DRAWN = slice(0, None, 20)  # the areas use every score; a twentieth of them draws the same curve


def population(prevalence: float, separation: float) -> Sweep:
    """What `datasets.simulated_scores` would give with endless cases, on a fine grid of scores."""
    scores = np.linspace(9, -5, 10_000)
    recall, fpr = (np.append(ndtr(centre - scores[:-1]), 1) for centre in (separation, 0))
    positives, negatives = np.diff(recall, prepend=0), np.diff(fpr, prepend=0)
    return Sweep.from_counts(scores, prevalence * positives, (1 - prevalence) * negatives)


class PrevalenceExplorer(BrowserWidget):
    """ROC beside PR, as positives get rarer or the classifier gets better. Lesson 06.

    Attributes
    ----------
    prevalence, separation : float
        The share of cases that is positive, and the gap between the two classes' mean scores in
        standard deviations. Synced both ways; each takes the values on its slider.
    """

    prevalence = OneOf(PREVALENCES, 0.5)
    separation = OneOf(SEPARATIONS, 2)

    def __init__(self) -> None:
        data = {"prevalences": PREVALENCES, "separations": SEPARATIONS}
        fpr = _short(population(0.5, 0).confusion.fpr)
        classifiers = [_classifier(separation) for separation in SEPARATIONS]
        super().__init__(_view="prevalence", _data=data | {"fpr": fpr, "classifiers": classifiers})

    def _picture(self) -> Axes:
        left, right = canvas(2, (8.2, 4))
        sweep = population(self.prevalence, self.separation)
        plots.pr_curve(sweep, ax=right)
        return plots.roc_curve(sweep, ax=left)

    def __repr__(self) -> str:
        sweep = population(self.prevalence, self.separation)
        return (
            f"<PrevalenceExplorer at prevalence {self.prevalence}, separation {self.separation}: "
            f"AUC {shown(sweep.auc)}, AP {shown(sweep.average_precision)}>"
        )


def _classifier(separation: float) -> dict[str, Any]:
    balanced = population(0.5, separation)
    return {
        "recall": _short(balanced.confusion.recall),
        "auc": balanced.auc,
        "ap": [population(p, separation).average_precision for p in PREVALENCES],
        "marked": {"recall": MARKED_RECALL, "fpr": float(ndtr(ndtri(MARKED_RECALL) - separation))},
    }


def _short(rates: np.ndarray) -> list[float]:
    return [float(f"{rate:.4g}") for rate in rates[DRAWN]]
