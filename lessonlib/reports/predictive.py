"""Precision and NPV at another prevalence, with intervals.

By Bayes' rule, the odds that a flagged case is positive are the prior odds times recall / FPR.
The prevalence is taken as known, so all the noise is in that ratio of two rates.
"""

import math

from ..metrics.confusion import Confusion
from ..metrics.intervals import Interval, z_value


def predictive_values(counts: Confusion, prevalence: float, level: float) -> dict[str, Interval]:
    return {
        "precision": _precision(counts, prevalence, level),
        "npv": _precision(counts.swapped(), 1 - prevalence, level),  # the negatives' precision
    }


def _precision(counts: Confusion, prevalence: float, level: float) -> Interval:
    """A normal interval for the log-odds. A count of 0 has no logarithm, and gives no interval."""
    p = counts.at_prevalence(prevalence).precision
    if not 0 < p < 1:
        return Interval(p, math.nan, math.nan)
    error = math.sqrt(counts.fnr / counts.tp + counts.specificity / counts.fp)
    factor = math.exp(z_value(level) * error)
    odds = p / (1 - p)
    return Interval(p, odds / (odds + factor), odds / (odds + 1 / factor))
