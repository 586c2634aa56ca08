"""Wilson's interval, for a rate."""

import numpy as np

from ...common.errors import InputError
from .. import inputs
from ..confusion import Confusion, Count, ratio
from ..measures import MEASURES, usual_name
from .interval import Interval, require_cases, z_value


def rate_interval(confusion: Confusion, metric: str, *, level: float = 0.95) -> Interval:
    """Wilson's interval for a rate such as "recall" or "precision". Lesson 09.

    Examples
    --------
    >>> from lessonlib import Confusion, rate_interval
    >>> rate_interval(Confusion(tp=18, fn=2, fp=5, tn=75), "recall")
    0.900 (0.699 to 0.972) [Wilson]
    """
    inputs.instance(confusion, "confusion", Confusion, "sweep.at(threshold)")
    require_cases(confusion)
    shares = [name for name, row in MEASURES.items() if row.out_of]
    if not isinstance(metric, str) or usual_name(metric) not in shares:
        raise InputError(
            f"metric {metric!r} is not a share of cases. Choose from: {', '.join(shares)}. "
            "For any other measure, use bootstrap_interval or metric_interval."
        )
    return wilson(*MEASURES[usual_name(metric)].fraction(confusion), level)


def wilson(k: Count, n: Count, level: float) -> Interval:
    """Every true rate under which k out of n would be no surprise."""
    z = z_value(level)
    rate = ratio(k, n)
    centre = (k + z**2 / 2) / (n + z**2)
    margin = z * np.sqrt(k * (1 - rate) + z**2 / 4) / (n + z**2)
    low, high = np.clip(centre - margin, 0, rate), np.clip(centre + margin, rate, 1)
    return Interval(rate, inputs.plain(low), inputs.plain(high), "Wilson")
