"""How a report writes numbers and names."""

import math
import re

from ...common.display import shown, shown_interval, shown_number, typed
from ...metrics.uncertainty.interval import Interval
from ..measuring.columns import Column
from ..measuring.study import Study

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def visible(name: str) -> str:
    """A user's text, with any control characters written as escapes."""
    return UNPRINTABLE.sub(lambda found: repr(found[0])[1:-1], name)


def rate(value: float) -> str:
    return shown(value)


def interval(value: Interval) -> str:
    return shown_interval(value.estimate, value.low, value.high, "no interval")


def amount(value: float) -> str:
    return shown_number(value, 12)


def percent(share: float) -> str:
    return f"{100 * share:.10g}%"


def roughly(share: float) -> str:
    """A percentage for the verdict, which is never 0% or 100% unless it is exactly that."""
    gap = min(share, 1 - share)
    digits = -2 - math.floor(math.log10(gap)) if 0 < gap < 0.01 else 0
    return f"{share:.{digits}%}"


def count(cases: float) -> str:
    """A number of cases, which weights can make fractional."""
    return f"{cases:,.0f}" if cases >= 100 else shown_number(cases, 3)


def p_value(p: float) -> str:
    return "undefined" if math.isnan(p) else "< 0.0001" if p < 0.0001 else f"{p:#.2g}"


def target(study: Study) -> str:
    """What is to be found, for a figure's title."""
    classes = study.data.classes
    found = "" if classes.positive is None else f" = {classes.names[classes.positive]}"
    return study.request.label + found


def cut_off(column: Column, threshold: float) -> str:
    """In the column's own terms, and shortened only so far that it flags the very same rows."""
    if column.scale.grades:
        return visible(str(column.scale.own(threshold)))
    return typed(column.scale.sign * float(column.sweep._written(threshold, column.choosing)))


def flags(column: Column, threshold: float) -> str:
    """As in: at 9 or above."""
    if threshold == math.inf:
        return "nothing"
    return f"at {cut_off(column, threshold)} or {'above' if column.scale.sign > 0 else 'below'}"
