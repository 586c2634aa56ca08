from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics

from lessonlib import Confusion, InputError
from lessonlib.metrics.measures import names
from tests.metrics.reference import FRACTIONAL, cases, cells, quick

COUNTS = Confusion(tp=7, fp=3, fn=2, tn=11)


def test_chicco_and_jurman_2020():
    counts = Confusion(tp=90, fn=1, fp=9, tn=0)
    assert (counts.f1, counts.mcc) == approx((0.95, -0.03), abs=0.005)


@quick
@given(cases(st.integers(0, 1), FRACTIONAL))
def test_measures_match_scikit_learn(case):
    y, predicted, weight = case
    counts = Confusion.from_predictions(y, predicted, sample_weight=weight)

    def theirs(function, **options):
        return function(y, predicted, sample_weight=weight, **options)

    tn, fp, fn, tp = theirs(metrics.confusion_matrix).ravel()
    assert cells(counts) == approx((tp, fp, fn, tn))
    precision, recall, f2, _ = theirs(
        metrics.precision_recall_fscore_support, beta=2, average=None, zero_division=np.nan
    )
    assert (counts.npv, counts.precision) == approx(precision, nan_ok=True)
    assert (counts.specificity, counts.recall) == approx(recall)
    assert (counts.fpr, counts.fnr) == approx(1 - recall)
    assert (counts.swapped().fbeta(2), counts.fbeta(2)) == approx(f2)
    assert counts.f1 == approx(theirs(metrics.f1_score))
    assert (counts.accuracy, 1 - counts.error_rate) == approx([theirs(metrics.accuracy_score)] * 2)
    assert (counts.balanced_accuracy, counts.youden) == approx((recall.mean(), recall.sum() - 1))
    assert counts.prevalence == approx(np.average(y, weights=weight))
    if np.isnan(precision).any():
        assert np.isnan(counts.mcc)
    else:
        assert counts.mcc == approx(theirs(metrics.matthews_corrcoef))


def test_one_class_leaves_specificity_undefined_and_says_why():
    counts = Confusion.from_predictions([1, 1, 1], [1, 1, 1])
    assert cells(counts) == (3, 0, 0, 0)
    assert np.isnan(counts.specificity)
    assert "specificity undefined (there are no negatives)" in counts._repr_html_()


@pytest.mark.parametrize("predicted", [[0, 0, 1, 0], [0, 0, 0, 0]])
def test_f1_without_a_hit_is_zero(predicted):
    assert Confusion.from_predictions([1, 1, 0, 0], predicted).f1 == 0


@pytest.mark.parametrize(
    ("y", "pos_label", "expected"),
    [
        (["a", "a", "b"], "a", (1, 0, 1, 1)),
        ([2, 2, 1], 2, (1, 0, 1, 1)),
        ([1, 1, -1], None, (1, 0, 1, 1)),
        ([-1, -1, 1], -1, (1, 0, 1, 1)),
        ([0, 0, 1], 0, (1, 1, 1, 0)),  # beside 0 and 1, True is the label 1
    ],
)
def test_boolean_predictions(y, pos_label, expected):
    counts = Confusion.from_predictions(y, [True, False, False], pos_label=pos_label)
    assert cells(counts) == expected


@pytest.mark.parametrize("name", names("counts"))
def test_arrays_give_what_numbers_give(name):
    rows = [(7, 3, 2, 11), (0, 0, 0, 0), (0, 0, 4, 5), (10**17, 10**16, 3, 10**17)]
    one_by_one = [Confusion(tp=tp, fp=fp, fn=fn, tn=tn) for tp, fp, fn, tn in rows]
    tp, fp, fn, tn = np.array(rows).T
    together = getattr(Confusion(tp=tp, fp=fp, fn=fn, tn=tn), name)
    assert together == approx([getattr(counts, name) for counts in one_by_one], nan_ok=True)


def test_at_prevalence_follows_bayes_rule():
    moved = COUNTS.at_prevalence(0.01)
    hits, alarms = 0.01 * 7 / 9, 0.99 * 3 / 14
    assert (moved.recall, moved.fpr, moved.total) == approx((7 / 9, 3 / 14, 23))
    assert (moved.prevalence, moved.precision) == approx((0.01, hits / (hits + alarms)))


def test_it_is_a_value():
    assert {COUNTS} == {Confusion(tp=7.0, fp=3, fn=2, tn=np.int8(11))}
    assert COUNTS.swapped() != COUNTS == COUNTS.swapped().swapped()
    with pytest.raises(FrozenInstanceError):
        COUNTS.tp = 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Confusion.from_predictions([0, 1], [0.2, 0.7]), "Apply a threshold"),
        (lambda: Confusion.from_predictions([0, 1], [0.3, 0.3]), "Apply a threshold"),
        (lambda: Confusion.from_predictions([0.2, 0.7], [0, 1]), "look swapped"),
        (lambda: Confusion.from_predictions([0, 1], ["0", "1"]), "4 labels"),
        (lambda: Confusion.from_predictions([0, 1], [-1, 1]), "3 labels"),
        (lambda: Confusion(tp=-1, fp=0, fn=0, tn=0), "tp has 1 negative"),
        (lambda: Confusion(tp=1, fp=np.nan, fn=0, tn=0), "fp has 1 missing"),
        (lambda: Confusion(tp=[1, 2], fp=0, fn=0, tn=0), "differ in shape"),
        (lambda: COUNTS.fbeta(-1), "beta must be a number"),
        (lambda: COUNTS.at_prevalence(5), "from 0 to 1"),
        (lambda: Confusion(tp=1, fp=0, fn=1, tn=0).at_prevalence(0.5), "both classes"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()
