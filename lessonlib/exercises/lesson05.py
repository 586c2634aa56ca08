"""Exercises and quizzes for lesson 05, on the ROC curve and its area."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn import metrics

from .. import datasets
from ..metrics.sweep import Sweep
from ..widgets.quiz import Quiz, question
from .checking import Trials, calculation, function
from .rankings import NO_NEGATIVES, NO_POSITIVES, TIED, UNTIED, has_ties
from .samples import fitted


def prediction() -> Quiz:
    return Quiz(
        question(
            "You divide all of a model's scores by 100, so none is above 0.01. Is it now worse at "
            "telling the classes apart?",
            right=(
                "It is exactly as good as before",
                "The cases are still in the same order. Divide the threshold by 100 too, and every "
                "decision is the same. This lesson builds a measure of that order alone.",
            ),
            wrong={
                "It is now of no use at all": "At a threshold of 0.5 it flags nothing. But "
                "that is a fault of the threshold, and you are free to move it.",
                "It could be slightly worse": "A threshold fits between 0.004 and "
                "0.005 as easily as between 0.4 and 0.5.",
            },
        )
    )


@calculation(
    hint="A threshold of 0.7 flags the first three cases. For the AUC, take each positive in turn "
    "and count the negatives below it. There are 3 × 3 pairs.",
    why="The threshold flags two of three positives and one of three negatives. The positives "
    "beat 3, 2 and 1½ negatives, the half being the tie: 6.5 of 9 pairs.",
    mistakes={
        "the case that scores exactly 0.7 is flagged too.": lambda: {"recall": 1 / 3},
        "that is the share of negatives left alone. FPR is the share that is flagged.": lambda: {
            "fpr": 2 / 3
        },
        "you counted the tie as a win. It counts half.": lambda: {"auc": 7 / 9},
        "you counted the tie as a loss. It counts half.": lambda: {"auc": 6 / 9},
        "that is the number of pairs won. Divide by the number of pairs.": lambda: {"auc": 6.5},
    },
    rounded=[
        lambda r: {"auc": r(1 + r(2 / 3) + 0.5) / 3},
        lambda r: {"auc": r(1 / 9) + r(5 / 18) + r(1 / 3)},  # the strips under the curve
        lambda r: {"auc": r(1 / 3) * (r(1 / 3) + r(5 / 6) + 1)},
        lambda r: {"auc": r(6 / 9) + r(0.5 / 9)},
        lambda r: {"auc": 6.5 * r(1 / 9)},
    ],
)
def by_hand() -> dict[str, Any]:
    return {"fpr": 1 / 3, "recall": 2 / 3, "auc": (3 + 2 + 1.5) / 9}


def _gaps(y_true: np.ndarray, y_score: np.ndarray) -> np.ndarray:
    return np.subtract.outer(y_score[y_true == 1], y_score[y_true == 0])


@function(
    hint="Two loops will do: one over the positives' scores and one over the negatives'. Add 1 "
    "for a win and 0.5 for a tie.",
    why="No curve was drawn, and yet this is exactly the area under it.",
    trials=Trials(
        [*UNTIED, *TIED, NO_POSITIVES, NO_NEGATIVES],
        only_when={
            "It works, except on 0/0. With no pairs the AUC is undefined: return `np.nan`.": (
                lambda y, score: len(set(y)) == 1
            ),
            "It works until scores tie. A tied pair counts half.": has_ties,
        },
    ),
    mistakes={
        "You counted ties as losses. A tied pair counts half.": (
            lambda y, score: np.mean(_gaps(y, score) > 0)
        ),
        "You counted ties as wins. A tied pair counts half.": (
            lambda y, score: np.mean(_gaps(y, score) >= 0)
        ),
        "That is 1 − AUC. Count the pairs in which the positive is the higher.": (
            lambda y, score: np.mean(1 - np.sign(_gaps(y, score))) / 2
        ),
        "That is the number of pairs won. Divide it by positives × negatives.": (
            lambda y, score: np.sum(1 + np.sign(_gaps(y, score))) / 2
        ),
    },
)
def auc_by_pairs(y_true: np.ndarray, y_score: np.ndarray) -> float:
    credits = [
        1 if positive > negative else 0.5 if positive == negative else 0
        for positive in y_score[y_true == 1]
        for negative in y_score[y_true == 0]
    ]
    return sum(credits) / len(credits) if credits else np.nan


@calculation(
    hint='Any column can be a score: `Sweep.from_scores(wines.colour == "red", wines[name]).auc`. '
    "Which AUC means that a column tells you nothing?",
    why="Sulfur dioxide has an AUC near 0.05, because red wines have less of it. Flag the low "
    "values, and that becomes 0.95, the best of the three.",
    mistakes={
        "it has the highest AUC as it stands. But you may flag low values too: which AUC is "
        "furthest from 0.5?": lambda: {"measurement": "volatile_acidity"},
        "its AUC is close to 0.5, so it says almost nothing about colour.": lambda: {
            "measurement": "alcohol"
        },
    },
)
def best_single_test() -> dict[str, Any]:
    wines = datasets.wine_quality().drop_duplicates()
    auc = {
        name: Sweep.from_scores(wines.colour == "red", wines[name]).auc
        for name in ["alcohol", "volatile_acidity", "total_sulfur_dioxide"]
    }
    return {"measurement": max(auc, key=lambda name: abs(auc[name] - 0.5))}


def _always_column(column: int) -> Callable[..., float]:
    return lambda model, X, y, target: metrics.roc_auc_score(
        y == target, model.predict_proba(X)[:, column]
    )


@function(
    hint="The columns of `model.predict_proba(X)` are in the order of `model.classes_`. Find the "
    "target's place in that list.",
    why="The labels and the scores must be for the same class. `y == target` goes with the "
    "target's own column. Given `y` itself, `roc_auc_score` takes the class that sorts last as "
    "positive, and that goes with column 1. With two classes, both ways give the same AUC.",
    trials=Trials(
        lambda: [(*fitted(0, ("ok", "fraud")), "fraud"), (*fitted(1, ("ham", "spam")), "spam")]
    ),
    mistakes={
        "You used `predict`, whose labels have lost the order. Use "
        "a column of `predict_proba`.": lambda model, X, y, target: metrics.roc_auc_score(
            y == target, model.predict(X) == target
        ),
        "You get 1 minus the AUC when the target sorts first, so your labels and your scores are "
        "for different classes. `y == target` goes with the target's own column, and `y` "
        "itself goes with column 1.": _always_column(1),
        "You get 1 minus the AUC, so your scores are for the other class. Check the column against "
        "`model.classes_`.": lambda model, X, y, target: metrics.roc_auc_score(
            y, model.predict_proba(X)[:, 0]
        ),
        "You always take column 0, which can belong to the other class. Look the target up in "
        "`model.classes_`.": _always_column(0),
        "`roc_auc_score` wants one column of scores, "
        "and you gave it both.": lambda model, X, y, target: metrics.roc_auc_score(
            y == target, model.predict_proba(X)
        ),
    },
)
def auc_of_model(model: Any, X: np.ndarray, y: np.ndarray, target: str) -> float:
    from sklearn.metrics import roc_auc_score

    column = list(model.classes_).index(target)
    return roc_auc_score(y == target, model.predict_proba(X)[:, column])


def quiz() -> Quiz:
    return Quiz(
        question(
            "A model has an AUC of 0.8. What does that mean?",
            right=(
                "A positive outscores a negative 80% of the time",
                "The area is the share of positive and negative pairs that are in the right order.",
            ),
            wrong={
                "It gives the right class for a case 80% of the time": "That is accuracy, which "
                "needs a threshold. The AUC is worked out without choosing one.",
                "A case that it flags is positive 80% of the time": "That is precision. Lesson 06 "
                "has a model with an AUC above 0.9, most of whose flags are false.",
            },
        ),
        question(
            "An ROC curve has one long diagonal stretch. What does that tell you?",
            right=(
                "Many cases of both classes share one score",
                "They cross the threshold together, so the curve goes up and right in one move.",
            ),
            wrong={
                "The model is at its best there": "Along that stretch it can't order the cases at "
                "all. At its best, the curve goes straight up.",
                "The classes are about equally common": "Each axis is a share of its own class, "
                "so the curve doesn't show how common either is.",
            },
        ),
        question(
            "On a large test set, a model has an AUC of 0.1. What do you do first?",
            right=(
                "Check which class was given as the positive one",
                "Reversed, it would have 0.9. The usual cause is the wrong positive class, or the "
                "wrong column of probabilities.",
            ),
            wrong={
                "Start again with another model": "A model that had learnt nothing would get 0.5. "
                "To be wrong so reliably takes real information.",
                "Check whether a lower threshold helps": "The AUC already covers every threshold. "
                "Choosing another moves you along the same curve.",
            },
        ),
    )
