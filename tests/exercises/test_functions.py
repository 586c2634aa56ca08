"""The checks, tried with functions as learners write them."""

import itertools
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from lessonlib import Confusion
from lessonlib.exercises import (
    lesson01,
    lesson02,
    lesson03,
    lesson04,
    lesson05,
    lesson06,
    lesson07,
    lesson08,
    lesson13,
)


def counts_with(compare):
    def four_counts(y, score, threshold):
        tn, fp, fn, tp = metrics.confusion_matrix(y, compare(score, threshold), labels=[0, 1]).flat
        return tp, fp, fn, tn

    return four_counts


def walk(y, score):
    """The ROC curve, one case at a time."""
    y = y[np.argsort(-score)]
    return np.append(0, np.cumsum(1 - y)) / (1 - y).sum(), np.append(0, np.cumsum(y)) / y.sum()


def walk_for_ap(y, score):
    y = y[np.argsort(score)[::-1]]
    return (np.cumsum(y) / np.arange(1, len(y) + 1))[y == 1].mean()


def strict_roc(y, score):
    thresholds = sorted(set(score), reverse=True)
    return [(np.mean(score[y == 0] > t), np.mean(score[y == 1] > t)) for t in thresholds]


def pr_trapezoids(y, score):
    precision, recall, _ = metrics.precision_recall_curve(y, score)
    return metrics.auc(recall, precision)


def f_with(weight):
    def fbeta(tp, fp, fn, beta):
        if tp == 0:
            return 0 if fp + fn else float("nan")
        p, r = tp / (tp + fp), tp / (tp + fn)
        return (1 + weight(beta)) * p * r / (weight(beta) * p + r)

    return fbeta


def rows_of(matrix):
    cells = [(i, j) for (i, j), n in np.ndenumerate(matrix) for _ in range(n)]
    return np.transpose(cells)


def cheapest_by_brute_force(y, score, fp_cost, fn_cost):
    cuts = [*(score - 1e-9), score.max() + 1]
    return min(
        sum(fp_cost * (1 - t) if s > c else fn_cost * t for t, s in zip(y, score)) for c in cuts
    )


def plain_mean(tp, fp, fn, beta):
    p, r = (tp / (tp + wrong) if tp + wrong else 0 for wrong in (fp, fn))
    return (p + r) / 2


def cheapest_on(grid):
    def least_cost(y, s, fp_cost, fn_cost):
        cuts = [*grid(s), np.inf]
        return min(fp_cost * (s[y == 0] >= t).sum() + fn_cost * (s[y == 1] < t).sum() for t in cuts)

    return least_cost


def roc_on_a_grid(y, s):
    return [(np.mean(s[y == 0] >= t), np.mean(s[y == 1] >= t)) for t in np.linspace(0, 1, 101)]


def counts_on_integers(y, score, threshold):
    pred = (score >= threshold).astype(int)
    return (y & pred).sum(), (~y & pred).sum(), (y & ~pred).sum(), (~y & ~pred).sum()


def cheapest_threshold_among(cuts):
    def least_cost(y, s, fp_cost, fn_cost):
        return min(
            cuts(s), key=lambda t: fp_cost * sum(s[y == 0] >= t) + fn_cost * sum(s[y == 1] < t)
        )

    return least_cost


RIGHT = [
    (lesson13.right_and_answered, lambda t, s: (np.mean(t == s), np.isin(s, ["yes", "no"]).mean())),
    (lesson01.flag, lambda X, w, b, t: [int(1 / (1 + np.exp(-x @ w - b)) >= t) for x in X]),
    (lesson01.mean_log_loss, lambda y, p: metrics.log_loss(y, p, labels=[0, 1])),
    (lesson02.standardised_weights, lambda w, X: w * np.sqrt(np.var(X, axis=0))),
    (lesson02.standardised_weights, lambda w, X: pd.DataFrame(X).std() * w),
    (lesson03.four_counts, counts_with(np.greater_equal)),
    (lesson03.four_counts, lambda y, s, t: Confusion.from_predictions(y, s >= t)),
    (
        lesson03.four_counts,
        lambda *case: dict(
            zip(["TN", "FN", "FP", "TP"], counts_with(np.greater_equal)(*case)[::-1])
        ),
    ),
    (lesson03.recall, lambda y, pred: metrics.recall_score(y, pred, zero_division=np.nan)),
    (lesson03.recall, lambda y, pred: round(pred[y == 1].mean(), 2)),
    (lesson04.fbeta, f_with(lambda beta: beta * beta)),
    (lesson04.macro_f1, lambda matrix: metrics.f1_score(*rows_of(matrix), average="macro")),
    (lesson05.roc_points, lambda y, s: metrics.roc_curve(y, s)[:2]),
    (lesson05.roc_points, lambda y, s: zip(*metrics.roc_curve(y, s, drop_intermediate=False)[:2])),
    (lesson05.roc_points, lambda y, s: np.round(metrics.roc_curve(y, s)[:2], 2)[:, ::-1]),
    (lesson05.roc_points, lambda y, s: pd.DataFrame([*strict_roc(y, s), (1, 1)])),
    (lesson05.auc_by_pairs, metrics.roc_auc_score),
    (
        lesson06.average_precision,
        lambda y, s: metrics.average_precision_score(y, s) if y.any() else np.nan,
    ),
    (lesson07.least_cost, cheapest_by_brute_force),
]

WRONG = [
    (lesson03.four_counts, counts_on_integers, "`~1` is −2"),
    (lesson01.mean_log_loss, lambda y, p: -np.mean(y * np.log(p) + ~y * np.log(1 - p)), "`~1`"),
    (lesson03.recall, lambda y, p: (y * p).sum() / ((y * p).sum() + (y * ~p).sum()), "`~1`"),
    (lesson03.recall, lambda y, p: -np.mean(~(y == p)) - 1, "fails"),
    (lesson01.mean_log_loss, lambda y, p: -(y * np.log(p) + (1 - y) * np.log(1 - p)), "one each"),
    (lesson07.least_cost, cheapest_threshold_among(list), "cheapest threshold"),
    (lesson07.least_cost, cheapest_threshold_among(lambda s: [np.inf, *s]), "cheapest threshold"),
    (lesson07.least_cost, cheapest_threshold_among(lambda s: [*np.sort(s), 99]), "cheapest thr"),
    (lesson07.least_cost, lambda *case: 100, "fails"),
    (lesson13.right_and_answered, lambda t, s: (np.mean(t == s), np.isin(s, t).mean()), "occurs"),
    (lesson04.fbeta, f_with(lambda beta: beta ^ 2), "not a power"),
    (lesson01.mean_log_loss, lambda y, p: -np.log(p if y == 1 else 1 - p).mean(), "np.where"),
    (lesson08.observed_share, lambda y, p, a, b: y[p >= a & p < b].mean(), "Put brackets"),
    (lesson08.observed_share, lambda y, p, a, b: y[a <= p < b].mean(), "a whole array"),
    (lesson07.least_cost, cheapest_on(lambda s: np.linspace(0, 1, 101)), "a grid"),
    (lesson07.least_cost, cheapest_on(lambda s: np.arange(0, 1, 0.1)), "a grid"),
    (lesson07.least_cost, cheapest_on(lambda s: np.linspace(s.min(), s.max(), 1000)), "a grid"),
    (lesson05.roc_points, roc_on_a_grid, "a grid"),
    (lesson03.four_counts, counts_with(np.greater), "use `>=`"),
    (lesson03.recall, lambda y, p: metrics.precision_score(y, p), "That is precision"),
    (lesson03.recall, lambda y, p: int(y @ p) / int(p.sum()), "That is precision"),
    (lesson03.recall, lambda y, p: metrics.recall_score(y, p), "0/0"),
    (lesson03.recall, lambda y, p: int(y @ p) / int(y.sum()), "0/0"),
    (lesson04.fbeta, f_with(lambda beta: beta), "beta squared"),
    (lesson04.fbeta, plain_mean, "arithmetic mean"),
    (lesson04.fbeta, lambda tp, fp, fn, b: f_with(np.square)(tp, fp, fn, b) or np.nan, "TP is 0"),
    (lesson05.roc_points, walk, "ties one at a time"),
    (lesson05.roc_points, strict_roc, "use `>=`"),
    (lesson05.roc_points, lambda y, s: metrics.roc_curve(y, s)[1::-1], "changed places"),
    (lesson06.average_precision, walk_for_ap, "ties one at a time"),
    (lesson06.average_precision, pr_trapezoids, "trapezoids"),
    (lesson06.average_precision, metrics.average_precision_score, "0/0"),
]


@pytest.mark.parametrize(("exercise", "answer"), RIGHT, ids=lambda v: getattr(v, "__name__", ""))
def test_independent_solutions_pass(exercise, answer):
    feedback = exercise.check(answer)
    assert feedback.status == "right", feedback


@pytest.mark.parametrize(("exercise", "answer", "words"), WRONG)
def test_the_usual_mistakes_are_named(exercise, answer, words):
    feedback = exercise.check(answer)
    assert feedback.status == "wrong" and words in feedback.message, feedback


def test_two_mistakes_at_once_still_get_one_named():
    def walk_and_zero(y, score):
        return walk_for_ap(y, score) if y.any() else 0

    assert "ties one at a time" in lesson06.average_precision.check(walk_and_zero).message


def test_the_smallest_failing_input_is_shown_with_both_values():
    lines = lesson03.four_counts.check(counts_with(np.greater)).code.splitlines()
    assert [line.strip() for line in lines] == [
        "y_true = [1]",
        "y_score = [0.5]",
        "threshold = 0.5",
        "expected: (1, 0, 0, 0)",
        "you gave: (0, 0, 1, 0)",
    ]


def not_implemented(y_true, y_pred):
    raise NotImplementedError


@pytest.mark.parametrize("stub", [..., lambda y, p: ..., lambda y, p: None, not_implemented])
def test_a_stub_is_not_tried(stub):
    assert lesson03.recall.check(stub).status == "not tried"


def test_an_error_is_shown_with_its_line():
    def recall(y_true, y_pred):
        return y_true.summ()

    feedback = lesson03.recall.check(recall)
    assert feedback.status == "wrong" and "stopped with an error" in feedback.message
    assert "AttributeError" in feedback.code and "return y_true.summ()" in feedback.code


def endless(*_):
    return endless()


@pytest.mark.parametrize("exercise", [lesson03.recall, lesson05.roc_points])
@pytest.mark.parametrize(
    "answer",
    [
        0.5,
        endless,
        lambda: 1,
        lambda *_: sys.exit(),
        lambda *_: itertools.count(),
        lambda *_: (1 / 0 for _ in "a"),
        lambda *_: "half",
        lambda *_: [],
        lambda *_: ([], []),
        lambda *_: [[0, 1], [0]],
        lambda *_: [[[0], [1, 2]], [[0], [1]]],
        lambda *_: [[np.nan] * 2, [np.inf] * 2],
        lambda *_: np.zeros((2, 2, 2)),
        lambda *_: np.mean,
    ],
)
def test_nothing_a_function_does_stops_the_notebook(exercise, answer):
    assert exercise.check(answer).status == "wrong"


def test_a_function_that_changes_its_input_spoils_nothing():
    def vandal(y_true, y_pred):
        y_true[:] = 0
        return 0

    assert lesson03.recall.check(vandal).status == "wrong"
    assert lesson03.recall.check(lambda y, pred: pred[y == 1].mean()).status == "right"
