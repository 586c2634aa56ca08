"""Do the scores that could be probabilities mean what they say, and are they worth acting on?"""

import math
from dataclasses import dataclass

import numpy as np

from ...metrics.thresholds import net_benefit, net_benefit_of_all
from ...metrics.uncertainty.interval import Interval
from ...metrics.uncertainty.outcomes import share_interval
from ...metrics.uncertainty.probabilities import Probabilities
from ...metrics.uncertainty.wilson import wilson
from .columns import Column, columns
from .study import Study, finding

BINS = 10
STRICT = 0.995  # so that ten well calibrated bins all pass about 95 times in 100
RISKS = np.arange(1, 100) / 100


@dataclass(frozen=True)
class Bin:
    start: float
    end: float
    rows: int
    predicted: float
    observed: Interval
    excess: float  # how far `predicted` lies outside the strict interval for `observed`


@dataclass(frozen=True)
class Calibration:
    brier: float
    log_loss: float
    slope: float
    intercept: float
    has_certainties: bool  # scores of exactly 0 or 1, which the slope has to leave out
    bins: list[Bin]
    risks: np.ndarray
    net_benefit: np.ndarray
    acting_on_all: np.ndarray


@finding
def calibrations(study: Study) -> dict[str, Calibration]:
    judged = {column.name: column for column in columns(study) if column.could_be_probabilities}
    return dict(zip(judged, study.each(lambda c: _calibration(c, study.level), judged.values())))


def _calibration(column: Column, level: float) -> Calibration:
    sweep, prevalence = column.sweep, column.baseline
    judged = Probabilities(column.ranked)
    lowest, highest = sweep.thresholds[[-1, 1]].tolist()
    risks = (
        RISKS
        if highest > 0.2
        else RISKS * max(round(highest, 1 - int(math.log10(highest or 1))), 1e-9)
    )
    return Calibration(
        judged.measured("brier").estimate,
        judged.measured("log_loss").estimate,
        judged.measured("slope").estimate,
        judged.measured("intercept").estimate,
        lowest == 0 or highest == 1,
        _bins(column, level),
        risks,
        net_benefit(sweep, risks),
        net_benefit_of_all(prevalence, risks),
    )


def _bins(column: Column, level: float) -> list[Bin]:
    """Bins of equal width. Each holds its lower edge, and the last both."""
    sweep, ranked, edges = column.sweep, column.ranked, np.arange(BINS + 1) / BINS
    tp, fp = sweep.confusion.tp, sweep.confusion.fp
    places = [len(tp) - 1, *map(sweep._position, edges[1:-1].tolist()), 0]
    bins = []
    for start, end, last, before in zip(edges, edges[1:], places, places[1:]):
        if last == before:
            continue
        cases = np.diff(tp[before : last + 1] + fp[before : last + 1])
        predicted = float(
            cases @ sweep.thresholds[before + 1 : last + 1].astype(float) / cases.sum()
        )
        if ranked.design.is_simple:
            rows = int(cases.sum())
            observed, strict = (wilson(tp[last] - tp[before], rows, c) for c in (level, STRICT))
        else:
            inside = (ranked.place > before) & (ranked.place <= last)
            rows = int(inside.sum())
            observed, strict = (
                share_interval(ranked.positive[inside], ranked.design.only(inside), c)
                for c in (level, STRICT)
            )
        excess = max(strict.low - predicted, predicted - strict.high, 0)
        bins.append(Bin(start, end, rows, predicted, observed, excess))
    return bins
