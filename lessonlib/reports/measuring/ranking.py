"""How well each score ranks, and which of two ranks better."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ...metrics.uncertainty.areas import Area, area_interval, compare_measured
from ...metrics.uncertainty.delong import delong
from ...metrics.uncertainty.interval import Comparison, Interval
from ...metrics.uncertainty.pairs import Pair, paired_up
from .columns import Column, columns
from .study import Study, among, finding

UNDEFINED = Comparison(Interval(math.nan, math.nan, math.nan), math.nan, math.nan)


@dataclass(frozen=True)
class Areas:
    """The AUC or the AP: for each column, and for each pair on the rows that have both."""

    each: dict[str, Interval]
    pairs: list[Pair]


@finding
def aucs(study: Study) -> Areas:
    return _areas(study, "auc")


@finding
def average_precisions(study: Study) -> Areas:
    return _areas(study, "average_precision")


@finding
def delongs(study: Study) -> dict[str, Interval]:
    """What other tools print, where the rows are such that it has any meaning."""
    found = {name: auc for name, auc in aucs(study).each.items() if auc.method == "DeLong"}
    rest = (c for c in columns(study) if c.ranked.design.is_simple and c.name not in found)
    return found | {c.name: delong(c.coarse.sweep, study.level) for c in rest}


def _areas(study: Study, metric: str) -> Areas:
    areas = {column: Area(column.coarse, metric) for column in columns(study)}

    def alone(column: Column) -> Interval:
        study.progress(f"Measuring {column.name!r}: {metric}")
        return area_interval(areas[column], study.level)

    def paired(pair: tuple[Column, Column]) -> tuple[int, Comparison]:
        both = pair[0].used & pair[1].used
        positive = among(study.positive, both)
        if positive.all() or not positive.any():
            return len(positive), UNDEFINED
        a, b = (_on(both, column, areas[column]) for column in pair)
        return len(positive), compare_measured(a, b, study.level)

    each = dict(zip((column.name for column in areas), study.each(alone, areas)))
    pairs = list(combinations(areas, 2))
    tests = dict(zip(((a.name, b.name) for a, b in pairs), study.each(paired, pairs)))
    return Areas(each, paired_up(tests, study.level))


def _on(rows: np.ndarray, column: Column, area: Area) -> Area:
    ranked = column.coarse.only(among(rows, column.used))
    return area if ranked is column.coarse else Area(ranked, area.metric)
