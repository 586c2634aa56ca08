"""Intervals in closed form, for rows that may be clustered or weighted.

A row's *influence* is how fast a measure moves as that row gains weight. To a good approximation,
the measure's error is the sum of the rows' influences. So add them up within each independent unit,
and the variance is the sum of the squares. For the AUC this is DeLong's method, and with clusters
it is Obuchowski's (1997). Survey statisticians call it linearisation.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..measures import MEASURES
from ..sweep import Sweep, step_sum
from .design import Design, Ranked
from .interval import (
    Comparison,
    Interval,
    lone_case,
    no_interval,
    no_test,
    paired_test,
    t_value,
    z_value,
)
from .small_sample import is_small, small_sample
from .wilson import wilson

METHOD = "linearised"
UNSEEN = 1 / 3  # of a negative; chosen by simulation, see `Area.unseen`
BLOCK = 2**15  # units at a time: few enough to stay in the processor's cache
ROUNDING = 1e-24  # a variance this small is an error of floating point


class Noise(NamedTuple):
    variance: float
    df: float  # small where a few units make up most of the variance

    def allowing_for_df(self, level: float) -> float:
        """The variance with which z reaches as far as t does."""
        return self.variance * (t_value(level, self.df) / z_value(level)) ** 2


def noise_of(
    totals: np.ndarray, less: np.ndarray | None = None, copies: np.ndarray | None = None
) -> Noise:
    """From each unit's total influence, `less` its influence on a second measure if there is one.

    Where many units are alike, give one of each kind, and the number of its `copies`.

    The degrees of freedom are Satterthwaite's.
    """
    variance = fourth_powers = 0.0
    units = len(totals) if copies is None else float(copies.sum())
    for block in (slice(start, start + BLOCK) for start in range(0, len(totals), BLOCK)):
        squares = (totals[block] if less is None else totals[block] - less[block]) ** 2
        each = squares if copies is None else squares * copies[block]
        variance += float(each.sum())
        fourth_powers += float(np.einsum("i,i", each, squares))
    if variance < ROUNDING:
        return Noise(0, math.inf)
    unsteadiness = fourth_powers / variance**2 - 1 / units
    return Noise(variance, max(min(2 / max(unsteadiness, 1e-300), units - 1), 1))


def placements(sweep: Sweep) -> tuple[np.ndarray, np.ndarray]:
    """For each distinct score: the negatives below it and the positives above it, ties as half."""
    tp, fp = sweep.confusion.tp, sweep.confusion.fp
    return fp[-1] - (fp[1:] + fp[:-1]) / 2, (tp[1:] + tp[:-1]) / 2


def _on_auc(sweep: Sweep) -> tuple[np.ndarray, np.ndarray]:
    """A case moves the AUC towards its own placement."""
    pairs = float(sweep.confusion.tp[-1]) * float(sweep.confusion.fp[-1])
    beaten, beaten_by = placements(sweep)
    for placed, rivals in (beaten, sweep.confusion.fp[-1]), (beaten_by, sweep.confusion.tp[-1]):
        placed -= sweep.auc * rivals
        placed /= pairs
    return beaten, beaten_by


def _on_average_precision(sweep: Sweep) -> tuple[np.ndarray, np.ndarray]:
    """A positive adds its own precision. Any case changes the precision of the positives below."""
    tp, positives = sweep.confusion.tp, sweep.confusion.tp[-1]
    flagged = np.add(tp[1:], sweep.confusion.fp[1:], dtype=float)
    precision = tp[1:] / flagged
    found = np.divide(np.diff(tp), flagged, out=flagged)
    of_a_negative = np.cumsum((found * precision)[::-1])[::-1]
    of_a_negative /= -positives
    precision += np.cumsum(found[::-1], out=found[::-1])[::-1]
    precision -= sweep.average_precision
    precision /= positives
    return np.add(precision, of_a_negative, out=precision), of_a_negative


def on_area(sweep: Sweep, metric: str, sizes: tuple[float, float]) -> tuple[np.ndarray, np.ndarray]:
    """Each class's influence at each score, enlarged as the n - 1 of a sample variance does."""
    by_class = (_on_auc if metric == "auc" else _on_average_precision)(sweep)
    for values, units in zip(by_class, sizes):
        values *= math.sqrt(units / (units - 1)) if units > 1 else 1
    return by_class


def influence(rows: Ranked, metric: str) -> np.ndarray:
    """Each unit's influence on the measure."""
    return rows.design.totals(rows.by_row(*on_area(rows.sweep, metric, rows.units)))


@dataclass(frozen=True, eq=False)
class Area:
    """A ranking's "auc" or "average_precision", with what its intervals need worked out once."""

    rows: Ranked
    metric: str

    @property
    def estimate(self) -> float:
        return getattr(self.rows.sweep, self.metric)

    @cached_property
    def totals(self) -> np.ndarray:
        return influence(self.rows, self.metric)

    @cached_property
    def unseen(self) -> float:
        """The AP that would be lost to a part of one negative at the very top.

        AP hangs on the few negatives that score highest. A sample often has none of them, above all
        where each stands for many, and no sum over the rows can show that.
        """
        if self.metric == "auc":
            return 0
        counts, weight = self.rows.sweep.confusion, self.rows.design.weight
        one = 1 if weight is None else np.average(weight, weights=weight * ~self.rows.positive)
        found = np.flatnonzero(np.diff(counts.tp, prepend=-1))
        return self.estimate - float(step_sum(counts.tp[found], counts.fp[found] + one * UNSEEN))


def _cases_worth(rows: Ranked, variance: float) -> tuple[float, ...]:
    """Each class lies between its units and its rows, by how far clustering raised the variance."""
    if rows.design.cluster is None or variance == 0:
        return rows.units
    apart = replace(rows, design=Design(None, rows.design.weight))
    share = min(noise_of(influence(apart, "auc")).variance / variance, 1)
    return tuple(max(units, share * cases) for units, cases in zip(rows.units, apart.units))


def lone_unit(rows: Ranked) -> str | None:
    if rows.design.cluster is not None and min(rows.units) <= 1:
        return "all the rows of one class are in a single cluster"
    return lone_case(*rows.units)


def closed_form(area: Area, level: float) -> Interval:
    rows, estimate = area.rows, area.estimate
    if reason := lone_unit(rows):
        return no_interval(estimate, reason, METHOD)
    noise = noise_of(area.totals)
    found = as_share(estimate, noise, min(rows.units), level)
    if area.metric != "auc":
        found = Interval(estimate, max(found.low - area.unseen, 0.0), found.high)
    elif is_small(estimate, rows.units) or not noise.variance:
        cases = _cases_worth(rows, noise.variance)
        if is_small(estimate, cases) or not noise.variance:
            found = small_sample(estimate, noise.allowing_for_df(level), cases, level)
    return Interval(*found._numbers(), METHOD, rows.design.doubt(rows.units))


def as_share(estimate: float, noise: Noise, units: float, level: float) -> Interval:
    """Wilson's interval, for as many cases as would give this noise; with none, for the units."""
    spread = estimate * (1 - estimate)
    cases = spread / noise.allowing_for_df(level) if noise.variance and spread > 0 else units
    ends = wilson(estimate * cases, cases, level)
    return Interval(estimate, min(ends.low, estimate), max(ends.high, estimate), METHOD)


def compare_in_closed_form(a: Area, b: Area, level: float, *, df: float | None) -> Comparison:
    """A row's influence on a difference is the difference of its influences."""
    difference, rows = a.estimate - b.estimate, a.rows
    names = MEASURES[a.metric].label, "DeLong" if df == math.inf else METHOD
    if reason := lone_unit(rows):
        return no_test(difference, reason, *names)
    noise = noise_of(a.totals, less=b.totals)
    if noise.variance == 0:
        how = "differ by just as much on every case" if difference else "rank the cases identically"
        return no_test(difference, f"the two scores {how}", *names)
    unseen = (a.unseen**2 + b.unseen**2) / 2
    test = paired_test(
        difference, math.sqrt(noise.variance + unseen), df or noise.df, level, *names
    )
    low, high = max(test.difference.low, -1.0), min(test.difference.high, 1.0)
    doubt = "" if df == math.inf else rows.design.doubt(rows.units)
    return replace(test, difference=Interval(difference, low, high, test.method, doubt))


def mean_and_influence(values: Any, among: np.ndarray, design: Design) -> tuple[float, np.ndarray]:
    """The weighted mean of `values` in the rows `among`, as R's survey package has it."""
    sizes, sums = design.totals(among), design.totals(values * among)
    units, mean = len(sizes), float(sums.sum() / sizes.sum())
    return mean, (sums - mean * sizes) * (math.sqrt(units / max(units - 1, 1)) / sizes.sum())


def share_interval(hits: np.ndarray, among: np.ndarray, design: Design, level: float) -> Interval:
    """An interval for the share of the rows `among` that are `hits`."""
    if not among.any():
        return Interval(math.nan, math.nan, math.nan, METHOD)
    if design.is_simple:
        counts = np.count_nonzero(hits & among), np.count_nonzero(among)
        return wilson(*counts, level)
    share, totals = mean_and_influence(hits, among, design)
    noise, units = noise_of(totals), design.units_in(among)
    if design.weight is not None and not noise.variance:  # the first exception could be a heavy row
        units = min(units, design.weight[among].sum() / design.weight.max())
    return as_share(share, noise, units, level)
