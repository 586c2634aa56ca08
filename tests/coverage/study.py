"""How often each method's 95% interval holds the truth. An absent interval counts as a miss."""

import warnings
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

import numpy as np
from sklearn import metrics

from lessonlib import (
    Confusion,
    InputError,
    InputWarning,
    Sweep,
    auc_interval,
    bootstrap_interval,
    brier_score,
    compare_predictions,
    compare_scores,
    corrected_prevalence,
    label_interval,
    metric_interval,
)

RESAMPLES = 400
DECISIONS = ["recall", "precision", "accuracy", "f1", "mcc", "kappa", "lr_positive", "lr_negative"]
CALIBRATION = ["brier", "log_loss", "slope", "calibration_in_the_large", "observed_expected"]
MEASURES = ["auc", "average_precision", *DECISIONS, *CALIBRATION]


def _options(study, measure):
    return {"threshold": study.threshold} if measure in DECISIONS else {}


def ours(study, measure, y, a, b, design):
    return metric_interval(y, a, measure, **design, **_options(study, measure))


def difference(study, measure, y, a, b, design):
    """For equal models, it misses 0 just when p < 0.05. With no test, nothing is found."""
    return compare_scores(y, a, b, measure, **design, **_options(study, measure)).difference


def _as_function(study, measure):
    def function(sweep):
        return getattr(sweep.at(study.threshold) if measure in DECISIONS else sweep, measure)

    return {"metric": function, "n_resamples": RESAMPLES, "random_state": 0}


def as_function(study, measure, y, a, b, design):
    return metric_interval(y, a, **design, **_as_function(study, measure))


def difference_as_function(study, measure, y, a, b, design):
    return compare_scores(y, a, b, **design, **_as_function(study, measure)).difference


def _naive_sweep(y, score, design):
    """As someone would make it who took the weights for copies, and the rows for independent."""
    weight = design.get("population_weight")
    return Sweep.from_scores(y, score, sample_weight=None if weight is None else weight.round())


def delong(study, measure, y, a, b, design):
    return auc_interval(_naive_sweep(y, a, design))


def plain_bootstrap(study, measure, y, a, b, design, stratified=False):
    options = {"n_resamples": RESAMPLES, "random_state": 0, "stratified": stratified}
    metric = brier_score if measure == "brier" else measure
    return bootstrap_interval(_naive_sweep(y, a, design), metric, **options)


class Found(NamedTuple):
    held: float  # the share of studies
    held_or_warned: float
    width: float  # the median, over the width of the middle 95% of the estimates


def tally(intervals, truth, *, absent_holds=False):
    estimate, low, high = np.transpose([(i.estimate, i.low, i.high) for i in intervals])
    held = (low <= truth) & (truth <= high) | (absent_holds & np.isnan(low))
    warned = np.array([bool(i.doubt) for i in intervals])
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        needed = np.diff(np.nanquantile(estimate, [0.025, 0.975], method="nearest")).item()
        return Found(held.mean(), (held | warned).mean(), np.nanmedian(high - low) / needed)


@lru_cache(maxsize=1)
def samples(study, repeats, seed):
    """Those that hold both classes."""
    rng = np.random.default_rng(seed)
    drawn = (study.draw(rng) for _ in count())
    return list(islice((s for s in drawn if 0 < s[0].sum() < len(s[0])), repeats))


def coverage(study, measure, method, repeats, seed=0):
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        intervals = [method(study, measure, *sample) for sample in samples(study, repeats, seed)]
    is_paired = method in (difference, difference_as_function)
    return tally(intervals, study.truth(measure, is_paired), absent_holds=is_paired)


def of_labels(seed, measure, repeats):
    """A generated task with 3 to 10 unequal classes, some refusals, and perhaps a design."""
    rng = np.random.default_rng(seed)
    n, rows, each = rng.choice([3, 5, 10]), rng.choice([100, 300, 1000]), rng.choice([1, 1, 4])
    shares = 0.5 / n + 0.5 * rng.dirichlet(np.ones(n))
    right = rng.uniform(rng.choice([0.4, 0.9]), 0.99, n)
    wrong = rng.dirichlet(np.ones(n + 1), n) * (1 - right[:, None])
    cells = (shares[:, None] * (np.eye(n, n + 1) * right[:, None] + wrong)).ravel()
    actual, said = np.divmod(np.arange(len(cells)), n + 1)
    peer = {"accuracy": metrics.accuracy_score, "kappa": metrics.cohen_kappa_score}.get(measure)
    options = {} if peer else {"labels": range(n), "average": "macro"}
    truth = (peer or metrics.f1_score)(actual, said, sample_weight=cells, **options)
    chance = np.where(said == 0, 1, rng.choice([1, 1, 0.3]))  # of being kept
    intervals = []
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        for _ in range(repeats):
            drawn = rng.choice(len(cells), (rows, each), p=cells)
            drawn = np.where(rng.random(drawn.shape) < 0.7, drawn[:, :1], drawn).ravel()
            kept = rng.random(len(drawn)) < chance[drawn]
            drawn, cluster = drawn[kept], np.arange(rows).repeat(each)[kept]
            design = {"cluster": cluster, "population_weight": 1 / chance[drawn]}
            intervals.append(label_interval(actual[drawn], said[drawn], measure, **design))
    return tally(intervals, truth)


def of_predictions(cases, only_a, only_b, repeats):
    """Coverage for a difference in accuracy, given the chances that only one model is right."""
    rng, held = np.random.default_rng(0), 0
    for _ in range(repeats):
        kind = rng.choice(3, cases, p=[only_a, only_b, 1 - only_a - only_b])
        gap = compare_predictions(np.ones(cases, bool), kind != 1, kind != 0).difference
        held += gap.low <= only_a - only_b <= gap.high
    return held / repeats


def of_prevalence(prevalence, recall, fpr, labelled, judged, repeats):
    """Coverage with `labelled` cases of each class."""
    rng, held = np.random.default_rng(0), 0
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        for _ in range(repeats):
            tp, fp = rng.binomial(labelled, [recall, fpr])
            flagged = rng.binomial(judged, prevalence * recall + (1 - prevalence) * fpr)
            judge = Confusion(tp=tp, fn=labelled - tp, fp=fp, tn=labelled - fp)
            try:
                found = corrected_prevalence(flagged, judged, judge)
            except InputError:
                continue
            held += found.low <= prevalence <= found.high
    return held / repeats
