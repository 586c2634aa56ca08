"""The same rows, weighted to stand for a population with another share of positives."""

import numpy as np

from .design import Design


def at_prevalence(design: Design, positive: np.ndarray, prevalence: float) -> Design:
    """The total weight stays as it is, and so does everything within each class."""
    share = np.average(positive, weights=design.weight)
    factor = np.where(positive, prevalence / share, (1 - prevalence) / (1 - share))
    return Design(design.cluster, factor if design.weight is None else factor * design.weight)
