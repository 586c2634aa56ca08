"""Columns of predicted labels. A prediction that is no class counts as wrong."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ...metrics.confusion import Confusion
from ...metrics.uncertainty.interval import Interval
from ...metrics.uncertainty.labels import Labelled
from ...metrics.uncertainty.outcomes import Outcomes, compare_shares, share_interval
from .pairs import Pair, paired_up
from .study import Study, finding, partition


@dataclass(frozen=True)
class Class:
    rows: int
    counts: Confusion  # against the rest
    recall: Interval
    precision: Interval


@dataclass(frozen=True, eq=False)
class Labels:
    right: np.ndarray
    matrix: np.ndarray  # a row for each class; a column for each, and a last for anything else
    accuracy: Interval
    macro_f1: Interval
    kappa: float
    classes: dict[str, Class]
    no_class: Counter[str]  # rows, by what they say instead
    outcomes: Outcomes | None  # where there is a positive class
    by: dict[str, dict[str, tuple[int, Interval]]]  # each group's rows and accuracy

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the commonest class."""
        return float(self.matrix.sum(axis=1).max() / self.matrix.sum())


@finding
def labels(study: Study) -> dict[str, Labels]:
    return {name: _labels(study, name) for name in study.data.predicted}


@finding
def label_pairs(study: Study) -> list[Pair]:
    design = study.design(study.reported)
    tests = {
        (a, b): (len(x.right), compare_shares(x.right, y.right, design, study.level))
        for (a, x), (b, y) in combinations(labels(study).items(), 2)
    }
    return paired_up(tests, study.level)


def _labels(study: Study, name: str) -> Labels:
    study.progress(f"Measuring {name!r}")
    rows, level, column = study.reported, study.level, study.data.predicted[name]
    design, names = study.design(rows), study.data.classes.names
    n = len(names)
    truth, said = study.data.classes.codes[rows], column.codes[rows]
    said = np.where(said < 0, np.int16(n), said)
    right = truth == said
    labelled = Labelled(truth, said, n, design)

    def share_right(some: np.ndarray) -> Interval:
        return share_interval(right[some], design.only(some), level)

    each = zip(labelled.confusion._against_the_rest(), partition(truth, n), partition(said, n + 1))
    classes = {
        name: Class(len(are), counts, share_right(are), share_right(were_called))
        for name, (counts, are, were_called) in zip(names, each)
    }
    by = {}
    for group, members in study.data.groups.items():
        parts = zip(members.categories, partition(members.codes[rows], len(members.categories)))
        by[group] = {label: (len(some), share_right(some)) for label, some in parts if len(some)}
    no_class: Counter[str] = Counter()
    for spelling, count in zip(column.spellings, np.bincount(column.spelt[rows][said == n])):
        no_class[spelling] += int(count)
    outcomes = None
    if (positive := study.data.classes.positive) is not None:  # no answer is the wrong answer
        outcomes = Outcomes(truth == positive, (truth == positive) == right, design)
    return Labels(
        right,
        labelled.matrix,
        labelled.interval("accuracy", level),
        labelled.interval("macro_f1", level),
        labelled.confusion.kappa,
        classes,
        +no_class,
        outcomes,
        by,
    )
