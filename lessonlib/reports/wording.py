"""How a report writes numbers and names."""

import math
import re

from ..metrics.display import shown
from ..metrics.intervals import Interval
from ..metrics.sweep import Sweep

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
MEASURE_NAMES = {
    "youden": "Youden's J (recall + specificity - 1)",
    "balanced_accuracy": "balanced accuracy",
    "error_rate": "error rate",
    "flagged": "number of rows flagged",
    "tp": "number of hits",
    "fp": "number of false alarms",
    "fn": "number of misses",
    "tn": "number of correct rejections",
} | {name: name.upper() for name in ("f1", "mcc", "npv", "fpr", "fnr")}


def visible(name: str) -> str:
    """A user's text, with any control characters written as escapes."""
    return UNPRINTABLE.sub(lambda found: repr(found[0])[1:-1], name)


def rate(value: float) -> str:
    return shown(value, _decimals(value))


def interval(value: Interval) -> str:
    """As in: 0.893 (0.833 to 0.953)."""
    if math.isnan(value.estimate):
        return "undefined"
    decimals = _decimals(value.estimate)
    ends = f"{shown(value.low, decimals)} to {shown(value.high, decimals)}"
    return f"{rate(value.estimate)} ({'no interval' if math.isnan(value.low) else ends})"


def _decimals(value: float) -> int:
    """Three, or enough more to tell a rare event from none: 0.00042, 0.99958."""
    gap = min(abs(value), 1 - abs(value))
    return min(max(1 - math.floor(math.log10(gap)), 3), 7) if gap > 1e-9 else 3


def amount(value: float) -> str:
    return f"{value:,.12g}"


def percent(share: float) -> str:
    return f"{100 * share:.10g}%"


def cut_off(sweep: Sweep, threshold: float) -> str:
    """The threshold, shortened only so far that typing it in flags the very same rows."""
    rounded = (float(f"{threshold:.{digits}g}") for digits in range(6, 18))
    shortest = next(value for value in rounded if sweep.at(value) == sweep.at(threshold))
    return str(shortest).removesuffix(".0")
