"""Exercises and quizzes for lesson 12, on rows that are not a simple sample."""

from typing import Any

import numpy as np
import pandas as pd

from .. import datasets
from ..intervals.of_scores import compare_scores
from ..metrics.sweep import Sweep
from ..widgets.quiz import Quiz, question
from .checking import Trials, calculation, function
from .samples import fitted, scored_flights


def prediction() -> Quiz:
    return Quiz(
        question(
            "You want to know what share of an airport's flights is cancelled. Which sample will "
            "tell you more precisely?",
            right=(
                "300 flights, each on its own day",
                "Flights on one day share their weather. In this lesson, a whole day of about 300 "
                "flights gives only as much evidence as 12 independent ones.",
            ),
            wrong={
                "3,000 flights, on 10 days": "It has more rows, but everything depends on whether "
                "one of those days had a storm.",
                "It cannot be known": "It does depend on how alike one day's flights are, but we "
                "can measure that.",
            },
        )
    )


@calculation(
    hint="The design effect is 1 + (m − 1) × ICC, where m is the number of rows for each patient.",
    why="1 + 5 × 0.4 = 3, so the 240 rows have an effective sample size of 80. Six times "
    "the photographs gave twice the evidence.",
    mistakes={
        "you used m where the formula has m − 1. One row for each patient must give a design "
        "effect of 1.": lambda: {
            "design_effect": 3.4,
            "effective_size": 240 / 3.4,
        },
        "m is the number of rows for each patient, not the number of patients.": lambda: {
            "design_effect": 16.6,
            "effective_size": 240 / 16.6,
        },
        "you divided the patients. Divide the number of rows.": lambda: {"effective_size": 40 / 3},
        "that would be right if a patient's photographs were copies, with an ICC of 1.": lambda: {
            "effective_size": 40
        },
    },
)
def effective_sample_size() -> dict[str, Any]:
    design_effect = 1 + (6 - 1) * 0.4
    return {"design_effect": design_effect, "effective_size": 40 * 6 / design_effect}


def _each(right: np.ndarray, person: np.ndarray) -> pd.Series:
    return pd.Series(right).groupby(person).mean()


@function(
    hint="`pd.Series(right).groupby(person).mean()` gives each person's accuracy.",
    why="Pasting each row in again would change nothing here, which is as it should be.",
    trials=Trials(
        [
            ([1, 1, 0, 0], [1, 1, 2, 2]),
            ([1, 0, 0, 1, 0, 0], [7, 3, 5, 7, 3, 5]),
            ([1, 1, 1, 1, 0, 1, 0, 0, 1, 1, 1, 0], [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]),
        ]
    ),
    mistakes={
        "That counts rows. Start from each person's accuracy.": lambda right, person: np.sqrt(
            right.mean() * (1 - right.mean()) / len(right)
        ),
        "Nearly: NumPy's `std` divides by the number of people. Pass `ddof=1` to divide by one "
        "fewer.": lambda right, person: _each(right, person).sem(ddof=0),
        "You took the rows to be sorted by person. Group them by `person`.": lambda right, person: (
            _each(right, np.sort(person)).sem()
        ),
        "That is how much people differ. Divide by the square root of their "
        "number.": lambda right, person: _each(right, person).std(),
        "You divided by the square root of the number of rows. Use the number of "
        "people.": lambda right, person: _each(right, person).std() / np.sqrt(len(right)),
    },
)
def standard_error(right: np.ndarray, person: np.ndarray) -> float:
    each = pd.Series(right).groupby(person).mean()
    return each.std(ddof=1) / np.sqrt(len(each))


def _positives(recall: float, margin: float, z: float = 1.96) -> float:
    return (z / margin) ** 2 * recall * (1 - recall)


@function(
    hint="The formula gives the number of positives, and `np.ceil` rounds up. What share of the "
    "cases are positive?",
    why="Half the margin takes four times the labels, and half the prevalence takes twice.",
    trials=Trials([(0.5, 0.1, 0.5), (0.8, 0.05, 0.25), (0.7, 0.04, 0.125)]),
    mistakes={
        "That is the number of positives. Most of the cases that you label will be "
        "negative.": lambda r, margin, prevalence: np.ceil(_positives(r, margin)),
        "You multiplied by the prevalence. Rarer positives should mean more "
        "labelling.": lambda r, margin, prevalence: np.ceil(_positives(r, margin)) * prevalence,
        "Round the number of positives up first, and divide "
        "afterwards.": lambda r, margin, prevalence: _positives(r, margin) / prevalence,
        "You rounded at the end. Round the number of positives up "
        "first.": lambda r, margin, prevalence: np.ceil(_positives(r, margin) / prevalence),
        "You left out the 1.96. A 95% margin is nearly two standard "
        "errors.": lambda r, margin, prevalence: np.ceil(_positives(r, margin, z=1)) / prevalence,
    },
)
def cases_to_label(recall: float, margin: float, prevalence: float) -> float:
    positives = np.ceil((1.96 / margin) ** 2 * recall * (1 - recall))
    return positives / prevalence


def _file(seed: int, kept: float) -> tuple[np.ndarray, np.ndarray, float]:
    model, X, y = fitted(seed)
    return y, model.predict_proba(X)[:, 1].round(2), kept


def _weighted(y: Any, p: Any, for_ap: float, for_precision: float) -> tuple[float, float]:
    """With these weights on the negatives."""
    first, second = (
        Sweep.from_scores(y, p, sample_weight=np.where(y, 1, w)) for w in (for_ap, for_precision)
    )
    return first.average_precision, second.at(0.5).precision


@function(
    hint="Make a weight for each row: 1 for a positive, and 1 over its chance of being kept for a "
    "negative. Both functions take it as `sample_weight`.",
    why="Each false alarm in the file stands for many in use, so both figures fall. Most of "
    "`sklearn.metrics` takes `sample_weight`.",
    trials=Trials(
        lambda: [_file(0, 0.1), _file(1, 0.25), _file(2, 0.5)], names=("ap", "precision")
    ),
    mistakes={
        "Those are the scores in the undersampled file, where every row counts the same. Both "
        "functions need a `sample_weight` that is larger for the negatives.": lambda y, p, kept: (
            _weighted(y, p, 1, 1)
        ),
        "The weights are upside down. It is the negatives that stand for more cases, and each "
        "stands for `1 / kept`.": lambda y, p, kept: _weighted(y, p, kept, kept),
        "Your precision has no weights. It needs `sample_weight` too.": lambda y, p, kept: (
            _weighted(y, p, 1 / kept, 1)
        ),
        "Your AP is from labels cut at 0.5. Give "
        "`average_precision_score` the probabilities.": lambda y, p, kept: _weighted(
            y, np.where(p >= 0.5, 0.9, 0.1), 1 / kept, 1 / kept
        ),
        "Your second number is the recall. The true labels come "
        "first in `precision_score`.": lambda y, p, kept: (
            _weighted(y, p, 1 / kept, 1)[0],
            np.mean(p[y == 1] >= 0.5),
        ),
    },
)
def scores_in_use(y: np.ndarray, p: np.ndarray, kept: float) -> tuple:
    from sklearn.metrics import average_precision_score, precision_score

    weight = [1 if label == 1 else 1 / kept for label in y]
    ap = average_precision_score(y, p, sample_weight=weight)
    return ap, precision_score(y, p >= 0.5, sample_weight=weight)


def _saving_in_autumn() -> float:
    autumn = scored_flights().query("date >= '2013-10-01'")
    counts = Sweep.from_scores(autumn.cancelled, autumn.p).at(0.05)
    return (20 * counts.tp - counts.fp) / counts.total


@calculation(
    hint="Pass `fp_cost=1, fn_cost=20`. Then ask yourself whether these rows are independent.",
    why="The model was cheaper in these months, but nearly all of its saving came on a few days of "
    "bad weather. Counting days, the interval for the difference includes 0.",
    mistakes={
        "that is the verdict if each flight is independent evidence. Pass `cluster=autumn.date`.": (
            lambda: {"verdict": "cheaper"}
        ),
        "a negative difference means that the model cost less. Does its interval include 0?": (
            lambda: {"verdict": "more costly"}
        ),
        "the sign is reversed. Subtract the cost of flagging nothing from the model's.": lambda: {
            "difference": _saving_in_autumn()
        },
    },
)
def advise_the_airline() -> dict[str, Any]:
    from sklearn.ensemble import HistGradientBoostingClassifier

    flights = datasets.flights()
    train, test = flights[flights.date < "2013-07-01"], flights[flights.date >= "2013-07-01"]
    features = flights.loc[:, "hour":"visibility"].columns
    model = HistGradientBoostingClassifier(random_state=0).fit(train[features], train.cancelled)
    test = test.assign(p=model.predict_proba(test[features])[:, 1])
    autumn = test[test.date >= "2013-10-01"]
    gap = compare_scores(
        autumn.cancelled,
        autumn.p,
        autumn.p,
        "cost",
        threshold=(0.05, np.inf),
        fp_cost=1,
        fn_cost=20,
        cluster=autumn.date,
    ).difference
    verdict = "cheaper" if gap.high < 0 else "more costly" if gap.low > 0 else "can't tell"
    return {"difference": gap.estimate, "verdict": verdict}


def quiz() -> Quiz:
    return Quiz(
        question(
            "A test set has 2,000 frames from 20 videos, and one video's frames are very alike. "
            "What would narrow a correct interval most?",
            right=("Twice the videos", "The videos are the evidence, and this doubles them."),
            wrong={
                "Ten times the frames from each video": "They would be near copies of the frames "
                "that you have. Only an interval that counts rows would shrink much.",
                "More bootstrap resamples": "Resamples reuse the same 20 videos.",
            },
        ),
        question(
            "A paper keeps every positive, and a random 1% of the negatives. It uses no weights. "
            "Which of its figures will still be true in real use?",
            right=(
                "The specificity",
                "It is a share of the negatives alone, and a random 1% of them gives about the "
                "same share.",
            ),
            wrong={
                "The precision": "In use there will be a hundred false alarms for each one in the "
                "paper.",
                "The average precision": "It is made of precisions, and each of them is too high.",
            },
        ),
        question(
            "Precision has halved since the spring. Recall and the FPR are as they were. What has "
            "changed?",
            right=(
                "Positives have become rarer",
                "The precision depends only on the recall, the FPR and the prevalence. The first "
                "two are unchanged, so the prevalence must have fallen.",
            ),
            wrong={
                "Positives now score lower": "Then fewer would reach the threshold, and the recall "
                "would have fallen.",
                "Negatives now score higher": "Then more would reach the threshold, and the FPR "
                "would have risen.",
            },
        ),
    )
