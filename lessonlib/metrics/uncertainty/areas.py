"""Intervals and paired tests for the AUC and for average precision."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from ..measures import MEASURES
from ..ranking import corners
from ..sweep import Sweep, step_sum
from .design import Ranked
from .influence import METHOD, Noise, enlargement, linearised, noise_of, paired
from .interval import Comparison, Interval, lone_case, no_interval, no_test, z_value

DELONG, SMALL_SAMPLE = "DeLong", "small-sample"
# A symmetric interval needs this many cases in the rarer class, and no more skewness than a count
# of 10 has. Both are the usual rules for trusting a normal approximation.
FEW_CASES, MOST_SKEW = 30, 1 / math.sqrt(10)
FEW_MISTAKES = 2  # with fewer, a sample shows next to nothing of how a score goes wrong
SEVERAL = 3  # a kind of case that is seen 0 times could be expected this often: the rule of three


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
        values *= enlargement(units)
    return by_class


def influence(rows: Ranked, metric: str) -> np.ndarray:
    """Each unit's influence on the measure."""
    return rows.design.totals(rows.by_row(*on_area(rows.sweep, metric, rows.units)))


def unseen_in_auc(sweep: Sweep, weights: np.ndarray, worst: float = 0) -> list[float]:
    """The changes from one more TP, FP, FN or TN, whose placement is 1 or else the `worst`."""
    sizes = np.tile([sweep.confusion.tp[-1], sweep.confusion.fp[-1]], 2)
    return ((np.array([1, worst, worst, 1]) - sweep.auc) * weights / (sizes + weights)).tolist()


def with_more_cases(
    tp: np.ndarray, fp: np.ndarray, rows: np.ndarray, units: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Running counts with `SEVERAL` more cases, of each kind that a sample could lack.

    The kinds are rows at either end of the ranking, and units that score as the other class does.
    """
    at_the_top, at_the_bottom = np.arange(len(tp)) > 0, np.arange(len(tp)) == len(tp) - 1
    for more in rows[0] * at_the_top, rows[2] * at_the_bottom, units[2] * fp / fp[-1]:
        yield tp + SEVERAL * more, fp
    for more in rows[1] * at_the_top, rows[3] * at_the_bottom, units[1] * tp / tp[-1]:
        yield tp, fp + SEVERAL * more


class Measured(Protocol):
    """One score's value on a measure, with what its intervals need."""

    @property
    def rows(self) -> Ranked: ...
    @property
    def metric(self) -> str: ...
    @property
    def estimate(self) -> float: ...
    @property
    def totals(self) -> np.ndarray: ...
    def unseen(self, rows: np.ndarray, units: np.ndarray) -> list[float]: ...


@dataclass(frozen=True, eq=False)
class Area:
    """A ranking's "auc" or "average_precision"."""

    rows: Ranked
    metric: str

    @property
    def estimate(self) -> float:
        return getattr(self.rows.sweep, self.metric)

    @cached_property
    def totals(self) -> np.ndarray:
        return influence(self.rows, self.metric)

    def unseen(self, rows: np.ndarray, units: np.ndarray) -> list[float]:
        """The changes that one more row or unit, of these weights, could make."""
        if self.metric == "auc":
            # A whole unit that scores as the other class does has a placement of 1/2.
            sweep, worst = self.rows.sweep, min(self.rows.mistakes / FEW_MISTAKES, 1) / 2
            return unseen_in_auc(sweep, rows) + unseen_in_auc(sweep, units, worst)
        tp, fp = self.rows.sweep.confusion.tp, self.rows.sweep.confusion.fp
        found = np.append(np.flatnonzero(np.diff(tp, prepend=-1)), len(tp) - 1)
        fuller = with_more_cases(np.append(0, tp[found]), np.append(0, fp[found]), rows, units)
        return [(float(step_sum(*counts)) - self.estimate) / SEVERAL for counts in fuller]


def area_interval(area: Area, level: float) -> Interval:
    if area.metric == "auc" and area.rows.design.is_simple:
        return PlainAuc(area.rows.sweep).interval(level)
    return closed_form(area, noise_of(area.totals), level)


def closed_form(measured: Measured, noise: Noise, level: float) -> Interval:
    rows, limits = measured.rows, MEASURES[measured.metric].range
    if reason := rows.design.lone_unit(rows.units):
        return no_interval(measured.estimate, reason, METHOD)
    noise, unseen = noise._replace(df=rows.design.df(rows.units)), measured.unseen(*rows.unseen)
    return linearised(
        measured.estimate, noise, unseen, limits, level, rows.design.doubt(rows.units)
    )


@dataclass(frozen=True, eq=False)
class PlainAuc:
    """The AUC of independent cases, for which the counts at each score are enough."""

    sweep: Sweep

    @property
    def sizes(self) -> tuple[int, int]:
        return int(self.sweep.confusion.tp[-1]), int(self.sweep.confusion.fp[-1])

    @cached_property
    def noise(self) -> Noise:
        tp, fp = self.sweep.confusion.tp, self.sweep.confusion.fp
        rows = corners(tp, fp)  # a run of one class is placed alike
        by_class = on_area(
            Sweep(self.sweep.thresholds[rows], tp[rows], fp[rows]), "auc", self.sizes
        )
        copies = np.concatenate([np.diff(tp[rows]), np.diff(fp[rows])])
        return noise_of(np.concatenate(by_class), copies=copies)._replace(df=math.inf)

    @property
    def suits_delong(self) -> bool:
        """Would the AUC's errors be about symmetric, even if a hard case has been missed?"""
        variance, cubes, _ = self.noise
        changes = unseen_in_auc(self.sweep, np.ones(4))
        skews = (abs(cubes + d**3) / (variance + d**2) ** 1.5 for d in changes)
        return min(self.sizes) >= FEW_CASES and variance > 0 and max(skews) <= MOST_SKEW

    def interval(self, level: float) -> Interval:
        is_delongs = lone_case(*self.sizes) or self.suits_delong  # if lone, DeLong's says so
        return self.delong(level) if is_delongs else self.small_sample(level)

    def small_sample(self, level: float) -> Interval:
        unseen = unseen_in_auc(self.sweep, np.ones(4))
        return linearised(self.sweep.auc, self.noise, unseen, (0, 1), level, method=SMALL_SAMPLE)

    def delong(self, level: float) -> Interval:
        auc, margin = self.sweep.auc, z_value(level) * math.sqrt(self.noise.variance)
        if reason := lone_case(*self.sizes):
            return no_interval(auc, reason, DELONG)
        if margin == 0:
            tied = len(self.sweep.thresholds) == 2
            why = "every score is the same" if tied else "the scores separate the classes perfectly"
            return no_interval(auc, why, DELONG)
        doubt = (
            f"With {min(self.sizes):,} cases in the rarer class and an AUC of {auc:.3f}, DeLong's "
            "interval tends to be too narrow."
        )
        low, high = max(auc - margin, 0.0), min(auc + margin, 1.0)
        return Interval(auc, low, high, DELONG, "" if self.suits_delong else doubt)


def compare_measured(a: Measured, b: Measured, level: float, *, delong: bool = False) -> Comparison:
    """A row's influence on a difference is the difference of its influences."""
    rows, row, gap = a.rows, MEASURES[a.metric], a.estimate - b.estimate
    is_enough = min(rows.units) >= FEW_CASES and not _have_few_mistakes(a.rows, b.rows)
    delong = delong or (a.metric == "auc" and rows.design.is_simple and is_enough)
    method = DELONG if delong else METHOD
    if reason := rows.design.lone_unit(rows.units):
        return no_test(gap, reason, row.label, method)
    if not math.isfinite(gap):
        return no_test(gap, "the measure is undefined or infinite", row.label, method)
    noise = noise_of(a.totals, less=b.totals)
    if delong:
        return paired(gap, noise._replace(df=math.inf), [], row, level, method=method)
    weights = weights_to_allow_for(a.rows, b.rows)
    unseen = [*a.unseen(*weights), *(-change for change in b.unseen(*weights))]
    return paired(gap, noise, unseen, row, level, rows.design.doubt(rows.units))


def weights_to_allow_for(a: Ranked, b: Ranked) -> tuple[np.ndarray, np.ndarray]:
    """Of the row and the unit that may have been missed, and that only one score gets wrong.

    With enough mistakes, the sample shows how the two differ, except on its heavier rows.
    """
    rows, units = np.maximum(a.unseen, b.unseen)
    if _have_few_mistakes(a, b):
        return rows, units
    weight = a.design.weight
    lighter = 1 if weight is None else min(weight[a.positive].mean(), weight[~a.positive].mean())
    excess = np.maximum(rows - lighter, 0)
    return excess * [0, 1, 0, 0], excess  # AP hangs on the negatives at the very top


def _have_few_mistakes(a: Ranked, b: Ranked) -> bool:
    return min(a.mistakes, b.mistakes) < FEW_MISTAKES
