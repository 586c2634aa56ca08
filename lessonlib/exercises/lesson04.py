"""Exercises and quizzes for lesson 04, on F-scores and averages."""

from typing import Any

import numpy as np
from sklearn import metrics

from .. import datasets
from ..metrics.confusion import Confusion
from ..widgets.quiz import Quiz, question
from .checking import Trials, calculation, function
from .samples import labels


def prediction() -> Quiz:
    return Quiz(
        question(
            "One case in a hundred is positive. You rank models by the plain average of precision "
            "and recall. What does a model get for flagging every case?",
            right=(
                "About 0.5",
                "Its recall is 1 and its precision 0.01. Half marks for no work: we need a "
                "harsher kind of average.",
            ),
            wrong={
                "About 0.01": "That is its precision, and about what it deserves. But it finds "
                "every positive, and the plain average rewards that.",
                "Exactly 0": "It is useless, but it has perfect recall, and that makes up half of "
                "the average.",
            },
        )
    )


@calculation(
    hint="F1 is 2PR / (P + R). For F2, β² is 4, and it multiplies the precision in the "
    "denominator.",
    why="F1 = 0.54 / 1.2 = 0.45, and F2 = 1.35 / 3.9 = 0.346. F2 cares more about recall, so it "
    "sits closer to the poor 0.3.",
    mistakes={
        "that is the arithmetic mean. F-scores use the harmonic mean.": lambda: {
            "f1": (0.9 + 0.3) / 2,
            "f2": (0.9 + 4 * 0.3) / 5,
        },
        "that is the geometric mean. F1 uses the harmonic mean.": lambda: {
            "f1": (0.9 * 0.3) ** 0.5
        },
        "that is the recall itself. F2 leans towards recall, but precision still counts.": lambda: {
            "f2": 0.3
        },
        "the factor of 2 is missing.": lambda: {"f1": 0.27 / 1.2},
        "you used β where the formula has β², which is 4.": lambda: {"f2": 3 * 0.27 / 2.1},
        "that is F0.5, which favours precision. β² goes with P in the denominator.": lambda: {
            "f2": 5 * 0.27 / (0.9 + 4 * 0.3)
        },
    },
    rounded=[
        lambda r: {"f1": 2 / r(r(1 / 0.9) + r(1 / 0.3))},
        lambda r: {"f2": 5 / r(r(1 / 0.9) + 4 * r(1 / 0.3))},
        lambda r: {"f2": 5 / r(r(1 / 0.9) + r(4 / 0.3))},
        lambda r: {"f2": 1 / r(r(0.2 / 0.9) + r(0.8 / 0.3))},
        lambda r: {"f1": 2 * r(0.27 / 1.2), "f2": 5 * r(0.27 / 3.9)},
    ],
)
def by_hand() -> dict[str, Any]:
    p, r = 0.9, 0.3
    return {"f1": 2 * p * r / (p + r), "f2": 5 * p * r / (4 * p + r)}


def _each_f1(matrix: np.ndarray) -> np.ndarray:
    return 2 * matrix.diagonal() / (matrix.sum(axis=0) + matrix.sum(axis=1))


def _f1_of_means(matrix: np.ndarray) -> float:
    precision, recall = (np.mean(matrix.diagonal() / matrix.sum(axis=a)) for a in (0, 1))
    return 2 * precision * recall / (precision + recall)


@function(
    hint="The diagonal holds each class's TP. Its row adds up to TP + FN and its column to "
    "TP + FP, so together they make the denominator of F1.",
    why="Each class has one vote, however few its cases.",
    trials=Trials(
        [
            ([[1, 3], [0, 2]],),
            ([[8, 1], [2, 1]],),
            ([[9, 0], [1, 0]],),
            ([[50, 3, 2], [6, 3, 1], [4, 0, 1]],),
        ],
        only_when={
            "It works until a class is never predicted. That class's precision is 0/0, but its F1 "
            "is 0: use the form with counts.": lambda matrix: not matrix.sum(axis=0).all()
        },
    ),
    mistakes={
        "That is the F1 of macro precision and macro recall. Find each class's F1 first, and "
        "then average.": _f1_of_means,
        "That is micro F1, which is accuracy. Find an F1 for each class.": (
            lambda matrix: matrix.trace() / matrix.sum()
        ),
        "That is the weighted average. In the macro average every class counts the same.": (
            lambda matrix: np.average(_each_f1(matrix), weights=matrix.sum(axis=1))
        ),
        "Those are the F1 scores of the classes. Now take their mean.": _each_f1,
    },
)
def macro_f1(matrix: np.ndarray) -> float:
    tp = matrix.diagonal()
    actual, predicted = matrix.sum(axis=1), matrix.sum(axis=0)
    return np.mean(2 * tp / (actual + predicted))


@calculation(
    hint="A beta above 1 favours recall, and one below 1 favours precision. Count each rule with "
    "`Confusion.from_predictions`, and compare its `.fbeta(beta)`.",
    why="The scout fears misses, so F2 sends her to the low cut. The shop fears false alarms, so "
    "F0.5 picks the high one. The wines and the rules were the same for both.",
    mistakes={
        "that cut suits the other buyer. Fear of missing a good wine calls for F2, and fear of a "
        "bad recommendation for F0.5.": lambda: {"scout": 12, "shop": 10},
        "that cut has the best F1, which favours neither recall nor precision. Each buyer does.": (
            lambda: {"scout": 11, "shop": 11}
        ),
    },
)
def two_buyers() -> dict[str, Any]:
    wines = datasets.wine_quality().drop_duplicates()
    rules = {
        cut: Confusion.from_predictions(wines.quality >= 7, wines.alcohol >= cut)
        for cut in [10, 11, 12]
    }
    scout = max(rules, key=lambda cut: rules[cut].fbeta(2))
    shop = max(rules, key=lambda cut: rules[cut].fbeta(0.5))
    return {"scout": scout, "shop": shop}


def _two_scores(y: Any, pred: Any, average: str = "macro", beta: float = 2) -> tuple[float, float]:
    f2 = metrics.fbeta_score(y == "poor", pred == "poor", beta=beta)
    return metrics.f1_score(y, pred, average=average), f2


@function(
    hint="`f1_score` needs an `average`. For one class against the rest, compare both arrays with "
    '"poor", and give `fbeta_score` the results.',
    why="With several classes, say which average you mean. And mind the order of the arguments: "
    "F1 doesn't notice a swap, but F2 turns into F0.5.",
    trials=Trials(
        [
            labels(["poor", "ordinary", "good"], [[1, 3, 0], [1, 8, 1], [0, 2, 3]]),
            labels(["poor", "ordinary", "good"], [[3, 0, 1], [4, 12, 2], [1, 3, 2]]),
        ],
        names=("f1", "f2"),
    ),
    mistakes={
        "The line below calls `f1_score` on three classes with no `average`. For a vote each, give "
        'that call `average="macro"`.': lambda y, pred: metrics.f1_score(y, pred),
        "`fbeta_score` is for two classes, even with a `pos_label`, and it got three. Make two of "
        'them: compare each array with `"poor"`.': lambda y, pred: metrics.fbeta_score(
            y, pred, beta=2, pos_label="poor"
        ),
        "The weighted average lets the large classes decide. For a vote each, pass "
        '`average="macro"`.': lambda y, pred: _two_scores(y, pred, "weighted"),
        "The micro average is just the accuracy. For a vote "
        'each, pass `average="macro"`.': lambda y, pred: _two_scores(y, pred, "micro"),
        "Your second number is F0.5. Either beta is wrong, or the arguments are swapped: the true "
        "labels come first.": lambda y, pred: _two_scores(y, pred, beta=0.5),
        "Your F2 is a mean over all three classes, which no `pos_label` can change. Judge the poor "
        "wines against the rest.": lambda y, pred: (
            _two_scores(y, pred)[0],
            metrics.fbeta_score(y, pred, beta=2, average="macro"),
        ),
    },
)
def two_f_scores(y_true: np.ndarray, y_pred: np.ndarray) -> tuple:
    from sklearn.metrics import f1_score, fbeta_score

    macro = f1_score(y_true, y_pred, average="macro")
    return macro, fbeta_score(y_true == "poor", y_pred == "poor", beta=2)


def quiz() -> Quiz:
    return Quiz(
        question(
            "Nine cases in ten are positive, and a model's F1 is 0.94. Is that good?",
            right=(
                "No: a rule with no skill does just as well",
                "Flagging everything has precision 0.9 and recall 1, so F1 0.947. Always set F1 "
                "beside that baseline.",
            ),
            wrong={
                "Yes: that takes real skill": "Both rates are high, but with so many "
                "positives it takes no skill to make them so. Try flagging everything.",
                "It is far above the 0.5 of guessing": "F1 has no fixed level for guessing. It "
                "depends on how common the positives are.",
                "No: F1 is too harsh on common positives": "It is the other way round. The "
                "commoner the positives, the easier a high F1 is to get.",
            },
        ),
        question(
            "A test set has 100 positives. You add 100,000 negatives, and the model is right about "
            "99% of them. What happens to F1?",
            right=(
                "It falls",
                "The other 1% are 1,000 new false alarms, ten for each positive. The 99,000 right "
                "answers go to TN, where F1 gives no credit for them.",
            ),
            wrong={
                "It rises": "Accuracy may rise. But those right answers are all TN: look "
                "for TN in the formula for F1.",
                "It stays the same": "It would if all of them landed in TN. Where do the other 1% "
                "go, and how many is that?",
            },
        ),
        question(
            "Over ten classes, micro F1 is 0.92 and macro F1 is 0.55. What is the likely story?",
            right=(
                "The model does badly on the small classes",
                "Micro gives each case a vote, so the big classes decide it. Macro gives each "
                "class a vote, so the small ones can drag it down.",
            ),
            wrong={
                "The model does badly on the big classes": "Then many cases would be wrong, and "
                "micro F1, which here is accuracy, would be low.",
                "One of the two was probably miscalculated": "They answer different questions, and "
                "with uneven classes a gap like this is common.",
            },
        ),
    )
