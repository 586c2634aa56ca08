"""Exercises and quizzes for lesson 03, on the confusion matrix."""

from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.model_selection import train_test_split

from .. import datasets
from ..metrics.confusion import Confusion
from ..widgets.quiz import Quiz, question
from .checking import Trials, calculation, function
from .samples import labels


def prediction() -> Quiz:
    return Quiz(
        question(
            "About 27 flights in 1,000 are cancelled. A model that predicts cancellations is right "
            "about 96.8% of all flights. Is that good?",
            right=(
                "Never looking does better",
                'Answer "not cancelled" every time, and you are right about 973 flights in 1,000. '
                "The model may still be useful, but accuracy can't show it.",
            ),
            wrong={
                "It is good: nearly all are right": "Fewer than 3 flights in 100 are cancelled. "
                'How often would you be wrong if you said "not cancelled" about every flight?',
                "It beats any blind guess": "It beats tossing a coin. But there is a simpler guess "
                "that is more accurate: always name the common class.",
            },
        )
    )


@calculation(
    hint="Fill in the four cells first: TP and FN add up to 40, FP and TN to 160. Then ask of "
    "each rate: out of which parts?",
    why="TP 30, FN 10, FP 20, TN 140. Recall is out of the 40 cracked parts, precision out of the "
    "50 flagged, and FPR out of the 160 sound ones.",
    mistakes={
        "that is precision. Recall is out of the parts that really are cracked.": lambda: {
            "recall": 30 / 50
        },
        "that is recall. Precision is out of the parts that were flagged.": lambda: {
            "precision": 30 / 40
        },
        "that is out of all 200 parts. These three rates are each out of one row or one column.": (
            lambda: {"recall": 30 / 200, "precision": 30 / 200, "fpr": 20 / 200}
        ),
        "that is the share of flags that are false, 1 − precision. FPR is out of the sound "
        "parts.": lambda: {"fpr": 20 / 50},
        "that is the false omission rate, the errors among the parts that passed. FPR is out of "
        "the sound parts.": lambda: {"fpr": 10 / 150},
        "that is out of the 150 parts that passed. FPR is out of the 160 sound ones.": lambda: {
            "fpr": 20 / 150
        },
        "40/50 sets the cracked parts against the flagged ones. Only 30 parts are both.": lambda: {
            "recall": 40 / 50,
            "precision": 40 / 50,
        },
        "that is specificity. FPR is the rest: the sound parts that were flagged.": lambda: {
            "fpr": 140 / 160
        },
    },
)
def by_hand() -> dict[str, Any]:
    tp, fn, fp, tn = 30, 10, 20, 140
    return {"recall": tp / (tp + fn), "precision": tp / (tp + fp), "fpr": fp / (fp + tn)}


def _counted(y_true: np.ndarray, flagged: np.ndarray, order: str = "tp fp fn tn") -> list[int]:
    counts = Confusion.from_predictions(y_true, flagged)
    return [getattr(counts, cell) for cell in order.split()]


@function(
    hint="Make two boolean arrays, `y_true == 1` and the flags. `&` combines them, `~` negates "
    "one, and `.sum()` counts the Trues.",
    why="Nearly every measure in this course starts from these four sums.",
    trials=Trials(
        [
            ([1], [0.9], 0.5),
            ([0], [0.9], 0.5),
            ([1], [0.1], 0.5),
            ([1], [0.5], 0.5),
            ([0, 0], [0.1, 0.2], 0.5),
            ([1, 0, 0], [0.3, 0.3, 0.1], 0.3),
            (*datasets.ten_cases(), 0.5),
            (*datasets.twenty_cases(), 0.38),
        ],
        names=("tp", "fp", "fn", "tn"),
    ),
    mistakes={
        "You used `>`. A score exactly at the threshold is flagged, so use `>=`.": (
            lambda y, score, threshold: _counted(y, score > threshold)
        ),
        "FP and FN have changed places. A false positive is a negative that was flagged.": (
            lambda y, score, threshold: _counted(y, score >= threshold, "tp fn fp tn")
        ),
        "That is scikit-learn's order, TN first. Return TP, FP, FN, TN.": (
            lambda y, score, threshold: _counted(y, score >= threshold, "tn fp fn tp")
        ),
        "Those are the counts if the low scores are flagged. A case is flagged at or above the "
        "threshold.": (lambda y, score, threshold: _counted(y, score < threshold)),
        "You always cut at 0.5. Use the `threshold` argument.": (
            lambda y, score, threshold: _counted(y, score >= 0.5)
        ),
    },
)
def four_counts(y_true: np.ndarray, y_score: np.ndarray, threshold: float) -> tuple:
    positive, flagged = y_true == 1, y_score >= threshold
    tp, fp = (positive & flagged).sum(), (~positive & flagged).sum()
    fn, tn = (positive & ~flagged).sum(), (~positive & ~flagged).sum()
    return tp, fp, fn, tn


def _on_half(half: int, cut: float) -> Confusion:
    snails = datasets.abalone()
    rows = train_test_split(snails, test_size=0.5, stratify=snails.rings >= 20, random_state=0)[
        half
    ]
    return Confusion.from_predictions(rows.rings >= 20, rows.shell_weight >= cut)


@calculation(
    hint='"Half of the old snails" is a recall of 0.5. Look at `Confusion.from_predictions('
    "old_train, X_train.shell_weight >= cut)` for each cut. Then count the winner on the test "
    "half.",
    why="The cut at 0.4 finds just over half with far fewer false alarms than 0.3. Even so, only "
    "about one flagged snail in fourteen is old: rare things are hard to flag precisely.",
    mistakes={
        "0.3 finds enough of them, but so does a cut with far fewer false alarms.": lambda: {
            "cut": 0.3,
            "precision": _on_half(1, 0.3).precision,
        },
        "0.6 has the best accuracy and precision, but it finds too few. Check its recall.": (
            lambda: {"cut": 0.6, "precision": _on_half(1, 0.6).precision}
        ),
        "that is the precision on the snails that chose the cut. Report it on the others.": (
            lambda: {"precision": _on_half(0, 0.4).precision}
        ),
        "that is over all the snails, half of which chose the cut. Use the test half.": lambda: {
            "precision": _rule(0.4).precision
        },
        "that is the rule's recall. Precision is out of the snails that it flags.": lambda: {
            "precision": _on_half(1, 0.4).recall
        },
    },
)
def choose_then_report() -> dict[str, Any]:
    snails = datasets.abalone()
    train, test = train_test_split(
        snails, test_size=0.5, stratify=snails.rings >= 20, random_state=0
    )
    cut = max(
        cut
        for cut in [0.3, 0.4, 0.6]
        if Confusion.from_predictions(train.rings >= 20, train.shell_weight >= cut).recall >= 0.5
    )
    counts = Confusion.from_predictions(test.rings >= 20, test.shell_weight >= cut)
    return {"cut": cut, "precision": counts.precision}


def _rule(cut: float) -> Confusion:
    snails = datasets.abalone()
    return Confusion.from_predictions(snails.rings >= 20, snails.shell_weight >= cut)


def _rates(y_true: Any, y_pred: Any, positive: str = "fraud") -> tuple[float, float, float]:
    counts = Confusion.from_predictions(y_true, y_pred, pos_label=positive)
    return counts.recall, counts.precision, counts.specificity


@function(
    hint='Pass `pos_label="fraud"` to `recall_score` and `precision_score`. The specificity is '
    "the recall of the other class.",
    why="The true labels come first, and the positive class is named. scikit-learn can't tell if "
    "you get either wrong.",
    trials=Trials(
        [labels(["fraud", "ok"], matrix) for matrix in ([[2, 1], [3, 4]], [[3, 4], [1, 9]])],
        names=("recall", "precision", "specificity"),
        looks_like={
            "The line below looks for a class that these labels don't have. Each call needs its "
            'own `pos_label`, which here is `"fraud"` or `"ok"`.': lambda result, *_: (
                "is not a valid label" in str(result)
            )
        },
    ),
    mistakes={
        "The arguments are swapped, which turns recall into precision. The true labels come "
        "first.": lambda y, pred: _rates(pred, y),
        "Your recall and precision have changed places. Check the order in which you return them, "
        "and that the true labels come first in each call.": lambda y, pred: (
            *_rates(y, pred)[1::-1],
            _rates(y, pred)[2],
        ),
        'Those are the rates with "ok" as the positive class. If you use `confusion_matrix`, it '
        'sorts the labels, so "fraud" comes first. With `labels=["ok", "fraud"]`, its `.ravel()` '
        "gives `tn, fp, fn, tp`.": lambda y, pred: _rates(y, pred, "ok"),
        "With labels in words, `recall_score` must be told which is positive. Each call to it "
        "needs its own `pos_label`.": lambda y, pred: metrics.recall_score(y, pred),
        "The third number is the NPV, which is the precision of the other class. The specificity "
        "is the recall of that class.": lambda y, pred: (
            *_rates(y, pred)[:2],
            _rates(y, pred, "ok")[1],
        ),
        "The third number is the false positive rate. The "
        "specificity is 1 minus that.": lambda y, pred: (
            *_rates(y, pred)[:2],
            1 - _rates(y, pred)[2],
        ),
        'With `average="macro"`, each rate is a mean over both classes. Use `pos_label` to ask '
        "for one class.": lambda y, pred: (
            *np.mean([_rates(y, pred), _rates(y, pred, "ok")], axis=0)[:2],
            _rates(y, pred)[2],
        ),
    },
)
def three_rates(y_true: np.ndarray, y_pred: np.ndarray) -> tuple:
    from sklearn.metrics import precision_score, recall_score

    recall = recall_score(y_true, y_pred, pos_label="fraud")
    precision = precision_score(y_true, y_pred, pos_label="fraud")
    specificity = recall_score(y_true, y_pred, pos_label="ok")
    return recall, precision, specificity


def quiz() -> Quiz:
    return Quiz(
        question(
            "A test for a disease has 95% recall. Your result is positive. How likely is it that "
            "you are ill?",
            right=(
                "It could be very unlikely",
                "You are one of the flagged, so your question is precision. That depends also on "
                "the false alarms, and on how rare the disease is.",
            ),
            wrong={
                "It could only be 95% likely": "That is the chance of a flag if you are ill. You "
                "want the chance of being ill if you are flagged: a column of the matrix, not a "
                "row.",
                "It depends, but it is more likely than not": "If the disease is rare, the few ill "
                "people can be far outnumbered by the healthy ones whom the test flags.",
            },
        ),
        question(
            "A filter deletes whatever it flags as spam, for good. Which rate should be closest "
            "to perfect?",
            right=(
                "Precision",
                "A false alarm destroys a real email, while a miss costs a click. You need to be "
                "able to trust every flag.",
            ),
            wrong={
                "Recall": "Pushing recall up means flagging the doubtful emails too, and some of "
                "those are real.",
                "Accuracy": "Accuracy charges the same for a lost job offer as for one more "
                "advertisement in the inbox.",
            },
        ),
        question(
            "You lower the threshold. Which of these can't fall?",
            right=(
                "Recall",
                "Every case that was flagged stays flagged, so TP can only grow, and the number "
                "of positives is fixed.",
            ),
            wrong={
                "Precision": "The newly flagged cases may be negatives, and then precision falls.",
                "Specificity": "Every newly flagged negative lowers it. It can't rise.",
                "Accuracy": "It rises with each newly flagged positive, and falls with each "
                "newly flagged negative.",
            },
        ),
    )
