"""A paragraph for a paper: each method that this report used, its source, and our version."""

from collections.abc import Iterator
from typing import Any

from ... import __version__
from ...metrics.measures import MEASURES
from ...metrics.uncertainty.interval import Interval
from ..measuring.calibration import calibrations
from ..measuring.labels import label_pairs
from ..measuring.study import Study
from .parts import Section
from .wording import joined, percent

GAMMA = "influence functions with a gamma approximation (after Fay and Kim, 2017)"
SOURCES = {
    "DeLong": "DeLong's method (DeLong et al., 1988)",
    "Wilson": "the score method (Wilson, 1927)",
    "log": "the log method (Simel et al., 1991)",
    "Bonett and Price": "Bonett and Price's method (2012)",
    "linearised": GAMMA,
    "small-sample": GAMMA,
}
Found = tuple[tuple[str, ...], Interval]  # an interval, after the keys that lead to it


def intervals_in(record: Any, path: tuple[str, ...] = ()) -> Iterator[Found]:
    if isinstance(record, Interval):
        yield path, record
    elif isinstance(record, dict | list):
        for key, item in record.items() if isinstance(record, dict) else enumerate(record):
            yield from intervals_in(item, (*path, key) if isinstance(key, str) else path)


def methods(study: Study, intervals: list[Found]) -> Section:
    uses: dict[str, tuple[dict[str, None], ...]] = {}  # by source: measures, and their differences
    for path, found in (each for each in intervals if each[1].method):
        name = path[-1].removesuffix("_difference")
        name = name if name in MEASURES else "auc" if path[0] == "comparisons" else "accuracy"
        what = MEASURES[name].label + " at another prevalence" * ("at_prevalence" in path)
        source = SOURCES.get(found.method, f"the {found.method} method")
        is_difference = path[0] == "differences" or path[-1].endswith("difference")
        uses.setdefault(source, ({}, {}))[is_difference][what] = None
    used = "; ".join(
        f"{source} for {joined([*own, *[f'differences in {joined(gaps)}'] * bool(gaps)])}"
        for source, (own, gaps) in uses.items()
    )
    text = f"Results are from lessonlib {__version__}. Two-sided {percent(study.level)} confidence"
    text = " ".join([f"{text} intervals used {used}.", *_the_rest(study)])
    return Section("Methods", [text], {"version": __version__, "methods": text})


def _the_rest(study: Study) -> Iterator[str]:
    request, pairs = study.request, label_pairs(study)
    if request.cluster is not None:
        yield f"They allow for clustering by {request.cluster!r} (as in Obuchowski, 1997)."
    if request.population_weight is not None:
        yield f"Rows were weighted by {request.population_weight!r}."
    if request.reference is None and any(pair.test.method == "McNemar" for pair in pairs):
        yield "P-values for accuracy are from McNemar's exact test (1947)."
    if request.reference is None and (len(request.scores) > 2 or len(pairs) > 1):
        yield "P-values were adjusted by Holm's method (1979)."
    if study.rule.best == "youden":
        yield "Thresholds were chosen by Youden's J (1950)."
    if request.predicted:
        yield "Kappa is Cohen's (1960), unweighted."
    if calibrations(study):
        yield "Calibration was assessed by logistic regression on the log-odds (Cox, 1958),"
        yield "and net benefit by decision curves (Vickers and Elkin, 2006)."
