"""Exercises and quizzes for lesson 02, on what a weight does and doesn't say."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from .. import datasets
from ..models import compare_importance
from ..widgets.quiz import Quiz, question
from .checking import Trials, calculation, function


def prediction() -> Quiz:
    return Quiz(
        question(
            "A model tells flowers apart with no mistakes. Its two weights are about the same "
            "size. What happens if you refit it with only one of the two features?",
            right=(
                "The weights can't tell you that",
                "Here it stays perfect with one, and fails with the other. The size of a weight "
                "doesn't say what the model would lose without the feature.",
            ),
            wrong={
                "It gets worse by about the same either way": "That would follow if "
                "weights measured importance. Keep the guess in mind, and watch it being tested.",
                "It falls to guessing either way": "A feature can be informative on its own, "
                "whatever weight it had in company.",
            },
        )
    )


@calculation(
    hint="A probability of 0.2 is odds of 0.2 / 0.8. A weight adds to the log-odds, so it "
    "multiplies the odds by e to its power. Then go back: p = odds / (1 + odds).",
    why="A millimetre is a tenth of a centimetre, so it adds a tenth as much: 0.07. A centimetre "
    "multiplies the odds by exp(0.7), about 2, from 0.25 to 0.503, a probability of 0.335.",
    mistakes={
        "the numbers in the column get ten times bigger, so the weight must get smaller.": (
            lambda: {"weight_per_mm": 7}
        ),
        "the weight has to change, or every prediction would.": lambda: {"weight_per_mm": 0.7},
        "a weight adds to the log-odds, not to the probability.": lambda: {"probability": 0.9},
        "you multiplied the probability. It is the odds that get multiplied.": lambda: {
            "probability": 0.2 * np.exp(0.7)
        },
        "those are the new odds. Turn them back into a probability.": lambda: {
            "probability": 0.25 * np.exp(0.7)
        },
    },
    rounded=[
        lambda r: {"probability": (odds := r(0.25 * r(np.exp(0.7)))) / r(1 + odds)},
        lambda r: {"probability": 1 / (1 + r(np.exp(-r(np.log(0.25)) - 0.7)))},
        lambda r: {"probability": (odds := r(np.exp(r(np.log(0.25)) + 0.7))) / (1 + odds)},
    ],
)
def by_hand() -> dict[str, Any]:
    odds = 0.2 / 0.8 * np.exp(0.7)
    return {"weight_per_mm": 0.7 / 10, "probability": odds / (1 + odds)}


@function(
    hint="If one unit adds w to the log-odds, what do s units add? `X.std(axis=0)` gives s for "
    "each column.",
    why="A change of units multiplies the spread and divides the weight, so their product stays "
    "the same.",
    trials=Trials(
        [
            ([2.0], [[0.0], [6.0]]),
            ([1.0, -1.0], [[0.0, 10], [1, 50]]),
            ([0.5, 3.0], [[1.0, 7], [5, 7], [12, 7]]),
            ([-4.0, 0.02, 1.0], [[0.1, 100, 3], [0.4, 900, 1], [0.2, 300, 8], [0.9, 500, 2]]),
        ],
        also=lambda w, X: w * X.std(axis=0, ddof=1),
    ),
    mistakes={
        "You divided. A feature that varies more moves the log-odds more, so multiply.": (
            lambda w, X: w / X.std(axis=0)
        ),
        "That uses the variance. Use its square root, the standard deviation.": (
            lambda w, X: w * X.var(axis=0)
        ),
        "That is one spread for the whole table. Each column needs its own: pass `axis=0`.": (
            lambda w, X: w * X.std()
        ),
        "Keep the signs: they say which way each feature pushes.": (
            lambda w, X: np.abs(w) * X.std(axis=0)
        ),
    },
)
def standardised_weights(w: np.ndarray, X: np.ndarray) -> np.ndarray:
    return w * X.std(axis=0)


@calculation(
    hint="The lab would refit the model without the test. Which column of `compare_importance` "
    "does the same?",
    why="Sulfur dioxide has the raw weight nearest to 0, because its values run into the "
    "hundreds. Yet a model refitted without it loses the most.",
    mistakes={
        "it has by far the largest raw weight, but only because its values are tiny. What is lost "
        "if you refit without it?": lambda: {"keep": "chlorides"},
        "a model refitted without alcohol does nearly as well. Compare the `drop_column` "
        "values.": lambda: {"keep": "alcohol"},
    },
)
def which_test() -> dict[str, Any]:
    wines = datasets.wine_quality().drop_duplicates()
    lab, red = wines[["chlorides", "total_sulfur_dioxide", "alcohol"]], wines.colour == "red"
    lab_train, lab_test, red_train, red_test = train_test_split(lab, red, random_state=0)
    model = LogisticRegression(max_iter=1000)
    table = compare_importance(model, lab_train, red_train, lab_test, red_test, random_state=0)
    return {"keep": table.drop_column.idxmax()}


def quiz() -> Quiz:
    return Quiz(
        question(
            "In a loan model, income in euros has weight 0.00004 and number of children has "
            "weight 0.2. Which matters more?",
            right=(
                "It depends on their spreads",
                "A step of 20,000 euros adds 0.8 to the log-odds, four times what a child adds. "
                "Compare weights for a typical step, such as one standard deviation.",
            ),
            wrong={
                "The number of children, by far": "That compares one child with one euro. Count "
                "income in thousands, and its weight becomes 0.04; in tens of thousands, 0.4.",
                "It depends on which of them was fitted first": "The weights are fitted together, "
                "and the order of the columns changes nothing. Their units do.",
            },
        ),
        question(
            "Two features each have a drop-column importance of about zero. Can you drop both?",
            right=(
                "Only if a refit without both of them does as well",
                "Each may look spare only because the other covers for it. Drop them together, "
                "and measure again.",
            ),
            wrong={
                "You can, and it will cost nothing": "Importances don't add up. Two copies "
                "of the only useful feature would each score zero.",
                "You can, unless one is an exact copy of the other": "They needn't be copies. Any "
                "two features that carry the same news about the class can cover for each other.",
            },
        ),
        question(
            "In a hospital's model, having had a scan is the top feature for predicting death, by "
            "all three measures. Would fewer scans save lives?",
            right=(
                "These measures don't say",
                "Doctors scan the patients who worry them. Importance measures what helps to "
                "predict, not what would happen if you stepped in.",
            ),
            wrong={
                "They probably would": "They agree that it predicts. All of "
                "them would also rank umbrellas highly for predicting rain.",
                "The sign of its standardised weight says": "Standardising removes the units. "
                "It does nothing about the illness that leads to both the scan and the death.",
            },
        ),
    )
