"""Exercises and quizzes for lesson 09, on uncertainty and comparing models."""

from typing import Any

import numpy as np

from .. import datasets
from ..intervals.of_scores import compare_scores
from ..widgets.quiz import Quiz, question
from .checking import Trials, calculation, function


def prediction() -> Quiz:
    return Quiz(
        question(
            "Which test set measures a model's recall more precisely?",
            right=(
                "400 cases, of which 200 are positive",
                "Recall is a share of the positives, so this set has ten times the evidence.",
            ),
            wrong={
                "100,000 cases, of which 20 are positive": "It is far bigger, but the 99,980 "
                "negatives never enter the formula for recall.",
                "Both of them measure it just as precisely": "The true recall is the same. How "
                "close a sample comes to it depends on the sample.",
            },
        )
    )


@calculation(
    hint="The standard error is √(r (1 − r) / n), where n is the number of cases that the rate is "
    "out of. Mind the square root when you halve it.",
    why="√(0.8 × 0.2 / 25) = 0.08, so the recall is 0.8 give or take about 0.16. Halving that "
    "takes four times the positives.",
    mistakes={
        "you used all 1,000 cases. Recall is out of the 25 positives.": lambda: {
            "standard_error": np.sqrt(0.16 / 1000)
        },
        "you have left out the square root.": lambda: {"standard_error": 0.16 / 25},
        "that is 1.96 standard errors, the reach of an interval. Give just one.": lambda: {
            "standard_error": 1.96 * 0.08
        },
        "that is how many more you would need. Give the total.": lambda: {"positives_needed": 75},
        "twice the positives divides the error by only √2.": lambda: {"positives_needed": 50},
        "that is the size of the whole test set. How many of them are positive?": lambda: {
            "positives_needed": 4000
        },
    },
)
def by_hand() -> dict[str, Any]:
    return {"standard_error": np.sqrt(0.8 * 0.2 / 25), "positives_needed": 25 * 2**2}


@calculation(
    hint="Both scores are for the same snails, so use `compare_scores`. Does the interval "
    "of the difference include 0?",
    why="For the 2,081 snails with 10 rings or more, diameter wins by a small but clear "
    "amount, although the two separate intervals overlap. Only 62 have 20 or more, and "
    "there a larger difference could still be sampling error.",
    mistakes={
        "the two separate intervals overlap, but that is no test. Look at the interval of the "
        "paired difference.": lambda: {"ten_rings": "can't tell"},
        "check the sign: `compare_scores` gives the first "
        "score's AUC minus the second's.": lambda: {"ten_rings": "length"},
        "its AUC is a little higher here, but the interval of the difference includes 0.": lambda: {
            "twenty_rings": "diameter"
        },
        "finding no clear difference doesn't show that there is none. Say what these snails "
        "can or can't tell.": lambda: {
            "ten_rings": "a draw",
            "twenty_rings": "a draw",
        },
        "its AUC is not the higher one, and the interval of the difference includes 0.": lambda: {
            "twenty_rings": "length"
        },
    },
)
def give_a_verdict() -> dict[str, Any]:
    snails = datasets.abalone()
    verdicts = {}
    for task, rings in [("ten_rings", 10), ("twenty_rings", 20)]:
        test = compare_scores(snails.rings >= rings, snails.diameter, snails.length, "auc")
        gap = test.difference
        verdicts[task] = "diameter" if gap.low > 0 else "length" if gap.high < 0 else "can't tell"
    return verdicts


def _two_models(seed: int, only_a: float, only_b: float) -> tuple[np.ndarray, ...]:
    rng = np.random.default_rng(seed)
    y, kind = (
        rng.integers(2, size=1000),
        rng.choice(4, 1000, p=[only_a, only_b, 0.25, 0.75 - only_a - only_b]),
    )
    return y, np.where(np.isin(kind, [0, 3]), y, 1 - y), np.where(np.isin(kind, [1, 3]), y, 1 - y)


def _about(mean: float, error: float) -> tuple[float, float]:
    return mean - 1.96 * error, mean + 1.96 * error


def _gaps(y: Any, a: Any, b: Any) -> np.ndarray:
    return (y == a).astype(int) - (y == b)


def _within_sampling_error(expected: Any, actual: Any) -> bool:
    """Two runs of the bootstrap differ a little."""
    return np.shape(actual) == (2,) and np.allclose(expected, actual, rtol=0, atol=0.007)


def _is_unpaired(ends: Any, y: Any, a: Any, b: Any) -> bool:
    """With each column resampled on its own, each model is right by chance, half of the time.

    The interval is then as wide as that for two such models. SciPy's default method stops with an
    error instead, because it also leaves out one row of one column at a time.
    """
    if isinstance(ends, ValueError):
        return str(len(y) - 1) in str(ends)
    low, high = ends
    return bool(np.isclose(high - low, 2 * 1.96 * np.sqrt(2 * 0.25 / len(y)), rtol=0.15))


@function(
    hint="Write a function of `(y, a, b)` that returns the difference in accuracy. Then call "
    "`bootstrap((y, a, b), that_function, paired=True, n_resamples=2000)`, and look at its "
    "`confidence_interval`.",
    why="Only the cases on which the two models differ move the difference, so its interval is "
    "much narrower than either model's own.",
    trials=Trials(
        lambda: [_two_models(0, 0.07, 0.02), _two_models(1, 0.01, 0.04)],
        names=("low", "high"),
        same=_within_sampling_error,
        looks_like={
            "Each column was resampled on its own, so the predictions no longer belong to the "
            "labels. Pass `paired=True`.": _is_unpaired,
        },
    ),
    mistakes={
        "You resampled the two models apart, which throws away their shared error. Pass "
        "`paired=True`.": lambda y, a, b: _about(
            _gaps(y, a, b).mean(), np.hypot(np.std(y == a), np.std(y == b)) / np.sqrt(len(y))
        ),
        "That is the accuracy of `b` minus that of `a`. Turn it round.": lambda y, a, b: _about(
            -_gaps(y, a, b).mean(), _gaps(y, a, b).std() / np.sqrt(len(y))
        ),
        "That is the interval for the accuracy of `a` alone. Put "
        "it around the difference.": lambda y, a, b: _about(
            np.mean(y == a), np.std(y == a) / np.sqrt(len(y))
        ),
    },
)
def accuracy_gap(y: np.ndarray, a: np.ndarray, b: np.ndarray) -> tuple:
    from scipy.stats import bootstrap

    def gap(y: np.ndarray, a: np.ndarray, b: np.ndarray) -> float:
        return (y == a).mean() - (y == b).mean()

    found = bootstrap((y, a, b), gap, paired=True, n_resamples=2000, random_state=0)
    return found.confidence_interval.low, found.confidence_interval.high


def quiz() -> Quiz:
    return Quiz(
        question(
            "A paired test of two AUCs gives a difference of 0.03, with an interval from −0.02 to "
            "0.08. What do you conclude?",
            right=(
                "Either could be better",
                "The data fit anything from a small loss to a large gain. More cases of the "
                "rarer class would narrow it down.",
            ),
            wrong={
                "The models are equally good": "A gain of 0.07 fits the data about as well as a "
                "gain of 0. Failing to show a difference doesn't show that there is none.",
                "The first model is better by 0.03": "That is the best guess, but a gap of this "
                "size could easily be sampling error.",
            },
        ),
        question(
            "You raise the number of bootstrap resamples from 2,000 to 200,000. What happens to "
            "the interval?",
            right=(
                "Its width hardly changes",
                "Its ends vary less from run to run. Its width comes from the test set, which "
                "is no bigger than before.",
            ),
            wrong={
                "It becomes ten times narrower": "That would take a hundred times as many real "
                "cases. Resamples only reuse the ones that you have.",
                "It becomes wider": "The extremes do get more "
                "extreme, but the interval keeps the middle 95%, and that stays put.",
            },
        ),
        question(
            "A model separates 8 ill patients from 8 well ones perfectly. Every bootstrap resample "
            "has an AUC of 1 too. What does that show?",
            right=(
                "Sixteen cases are too few",
                "A resample can hold only the cases that you have. A model with a true AUC of 0.9 "
                "manages this now and then.",
            ),
            wrong={
                "The true AUC is at least 0.99": "No resample can show a mistake that the sample "
                "lacks. The small-sample interval reaches below 0.7.",
                "It needs more resamples": "Every one of them would be perfect too.",
            },
        ),
    )
