"""Two models that are right or wrong on the same cases. Only the cases where they differ count."""

import math

import numpy as np

from .interval import Comparison, Interval, z_value

METHOD = "McNemar"


def mcnemar(a_right: np.ndarray, b_right: np.ndarray, measure: str, level: float) -> Comparison:
    """The exact test, with Bonett and Price's interval (2012)."""
    from scipy.special import betainc  # slow to load

    only_a, only_b = int((a_right & ~b_right).sum()), int((b_right & ~a_right).sum())
    # Were the two equally good, each of those cases would be the toss of a coin.
    fewer, more = sorted([only_a, only_b])
    p_value = 1.0 if fewer == more else min(2 * float(betainc(more, fewer + 1, 0.5)), 1.0)
    # One imagined case of each kind keeps the interval sound where there are few real ones.
    n = len(a_right) + 2
    centre = (only_a - only_b) / n
    margin = z_value(level) * math.sqrt(((only_a + only_b + 2) / n - centre**2) / n)
    gap = (only_a - only_b) / len(a_right)
    low, high = max(min(centre - margin, gap), -1.0), min(max(centre + margin, gap), 1.0)
    return Comparison(
        Interval(gap, low, high, "Bonett and Price"), math.nan, p_value, measure, METHOD
    )
