"""An interval for the AUC that holds with few cases, or few mistakes.

A small sample often has none of the rare hard cases. It then looks both better and steadier than
the truth, so DeLong's interval is too narrow, and in the wrong place. Two changes mend that.

1. Ask, as Wilson does, under which true AUCs this one would be no surprise. To do so, treat the AUC
   as a share of however many cases would give it the variance that it has.
2. Where there are few mistakes to measure that variance from, lean on a typical one instead.
"""

from .interval import Interval
from .wilson import wilson

METHOD = "small-sample"
# Chosen by simulation, as about the smallest that keep coverage above 93% with 10 cases or more.
TYPICAL = 0.35  # of the largest variance that two means of this size could have; 1/3 for guessing
LEANING = 3  # the typical variance counts for as much as this many observed mistakes
# Below either of these, an interval that trusts the measured variance misses too often.
FEW_CASES = 30  # in the rarer class
FEW_MISTAKES = 5  # that number of cases, times the AUC's distance from 1 or 0


def is_small(auc: float, units: tuple[float, ...]) -> bool:
    return min(units) < FEW_CASES or min(units) * min(auc, 1 - auc) < FEW_MISTAKES


def small_sample(auc: float, variance: float, units: tuple[float, ...], level: float) -> Interval:
    """`variance` is DeLong's, and `units` the numbers of independent positives and negatives."""
    spread = auc * (1 - auc)
    measured = variance / spread if variance and spread else 0  # 1 / the number of cases
    typical = TYPICAL * sum(1 / n for n in units)
    mistakes = min(units) * spread
    cases = 1 / max(measured, (mistakes * measured + LEANING * typical) / (mistakes + LEANING))
    ends = wilson(auc * cases, cases, level)
    return Interval(auc, min(ends.low, auc), max(ends.high, auc), METHOD)
