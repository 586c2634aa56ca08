"""Exercises and quizzes for lesson 01, on decision boundaries."""

from typing import Any

import numpy as np
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

from .. import datasets
from ..models import sigmoid
from ..widgets.quiz import Quiz, question
from .checking import Trials, calculation, function


def prediction() -> Quiz:
    return Quiz(
        question(
            "Model A is right about every one of its training points. Model B gets one in twelve "
            "of "
            "them wrong. Which will do better on new points?",
            right=(
                "It could be either of them",
                "Where the classes overlap, a perfect training score suggests that the model has "
                "bent its boundary round single points. You will see those bends in this lesson. "
                "Where they "
                "hardly overlap, A may win.",
            ),
            wrong={
                "It will be A, if it could fit them all": "It has memorised more. Some of that "
                "may be noise, which new points won't repeat.",
                "They will do just as well as each other": "Two models can draw very different "
                "boundaries through the same points, and new points fall in the gaps between.",
            },
        )
    )


@calculation(
    hint="First find z = w·x + b, then put z through the sigmoid. On the boundary, z is 0.",
    why="z = 2 × 1.5 − 1 × 1 − 1 = 1, and the sigmoid of 1 is 0.731. With x₂ = 0 the boundary "
    "needs 2 x₁ − 1 = 0, so x₁ = 0.5.",
    mistakes={
        "that is z itself. The sigmoid turns it into a probability.": lambda: {"probability": 1},
        "you left out the intercept, b = −1.": lambda: {"probability": sigmoid(2), "crossing": 0},
        "that is the probability of class 0. The exponent is −z.": lambda: {
            "probability": sigmoid(-1)
        },
        "check the sign: 2 x₁ − 1 must come to 0.": lambda: {"crossing": -0.5},
        "the boundary is where the probability is 0.5, which is where z is 0.": lambda: {
            "crossing": 0.75
        },
    },
    rounded=[
        lambda r: {"probability": 1 / (1 + r(1 / r(np.e)))},
        lambda r: {"probability": (e := r(np.e)) / (1 + e)},
    ],
)
def by_hand() -> dict[str, Any]:
    z = 2 * 1.5 - 1 * 1 - 1
    return {"probability": 1 / (1 + np.exp(-z)), "crossing": 1 / 2}


@function(
    hint="`X @ w + b` gives z for every row at once. The threshold applies to the probability.",
    why="A weighted sum, a sigmoid and a threshold are the whole of a fitted logistic regression.",
    trials=Trials(
        [
            ([[1.0]], [2.0], 0.0, 0.5),
            ([[0.0]], [2.0], 0.0, 0.5),
            ([[0.2]], [1.0], 0.0, 0.5),
            ([[1.0]], [1.0], -2.0, 0.5),
            ([[1.0]], [1.0], 0.0, 0.9),
            ([[1.5, 1], [0, 2], [1, 1]], [2.0, -1.0], -1.0, 0.5),
            ([[1.5, 1], [0, 2], [0.5, 1], [3, 0]], [2.0, -1.0], -1.0, 0.2),
        ]
    ),
    mistakes={
        "You used `>`. A probability exactly at the threshold is flagged, so use `>=`.": (
            lambda X, w, b, threshold: sigmoid(X @ w + b) > threshold
        ),
        "You compared z with the threshold. Turn it into a probability first.": (
            lambda X, w, b, threshold: X @ w + b >= threshold
        ),
        "You left out the intercept, `b`.": lambda X, w, b, threshold: sigmoid(X @ w) >= threshold,
        "You always cut at 0.5. Use the `threshold` argument.": (
            lambda X, w, b, threshold: X @ w + b >= 0
        ),
        "Those are the probabilities. Compare them with the threshold.": (
            lambda X, w, b, threshold: sigmoid(X @ w + b)
        ),
    },
)
def flag(X: np.ndarray, w: np.ndarray, b: float, threshold: float) -> np.ndarray:
    return sigmoid(X @ w + b) >= threshold


def _losses(y: np.ndarray, p: np.ndarray) -> np.ndarray:
    return -np.log(np.where(y == 1, p, 1 - p))


@function(
    hint="The probability given to what happened is p where y is 1, and 1 − p where y is 0. "
    "`np.where` can pick between them.",
    why="A confident mistake costs far more than a hesitant one: 4.6 at 0.99, against 0.9 at 0.6.",
    trials=Trials(
        [([1], [0.8]), ([0], [0.8]), ([1, 0], [0.5, 0.5]), ([1, 0, 0, 1], [0.9, 0.99, 0.2, 0.6])]
    ),
    mistakes={
        "The minus sign is missing. A loss is never negative.": lambda y, p: -_losses(y, p).mean(),
        "You added the losses up. Take their mean.": lambda y, p: _losses(y, p).sum(),
        "Only the points of class 1 are counted. A point of class 0 costs −ln(1 − p).": (
            lambda y, p: np.mean(-y * np.log(p))
        ),
        "You used p for every point. For class 0, what happened had probability 1 − p.": (
            lambda y, p: np.mean(-np.log(p))
        ),
        "Use the natural logarithm, `np.log`.": lambda y, p: _losses(y, p).mean() / np.log(10),
        "Those are the losses of the points, one each. Take their mean.": _losses,
    },
)
def mean_log_loss(y: np.ndarray, p: np.ndarray) -> float:
    given_to_the_truth = np.where(y == 1, p, 1 - p)
    return -np.log(given_to_the_truth).mean()


def _accuracy_before_the_test(on_training: bool) -> float:
    snails = datasets.abalone()
    sizes = ["shell_weight", "shucked_weight"]
    rest, _ = train_test_split(snails, test_size=1000, random_state=2)
    training, validation = train_test_split(rest, test_size=1000, random_state=2)
    model = KNeighborsClassifier(50).fit(training[sizes], training.rings >= 10)
    rows = training if on_training else validation
    return model.score(rows[sizes], rows.rings >= 10)


@calculation(
    hint="Fit `KNeighborsClassifier(k)` on `training` for each k, and `score` it on `validation`. "
    "Only the winner gets to see `test`.",
    why="One neighbour chases every fluke, and 2,000 blur the pattern away. The test snails had no "
    "say in the choice, so their score is a fair one. Here it happens to be the higher.",
    mistakes={
        "that one wins on the training snails, where each is its own nearest neighbour. "
        "Compare the models on the validation snails.": lambda: {"neighbours": 1},
        "with that many, most of the training set votes on every snail, and the model underfits. "
        "Compare the validation accuracies.": lambda: {"neighbours": 2000},
        "that is its accuracy on the snails that it was fitted to. Report it on `test`.": lambda: {
            "accuracy": _accuracy_before_the_test(on_training=True)
        },
        "that is its accuracy on the snails that chose it. Report it on `test`.": lambda: {
            "accuracy": _accuracy_before_the_test(on_training=False)
        },
    },
)
def choose_then_test() -> dict[str, Any]:
    snails = datasets.abalone()
    sizes = ["shell_weight", "shucked_weight"]
    rest, test = train_test_split(snails, test_size=1000, random_state=2)
    training, validation = train_test_split(rest, test_size=1000, random_state=2)
    models = {
        k: KNeighborsClassifier(k).fit(training[sizes], training.rings >= 10) for k in [1, 50, 2000]
    }
    best = max(models, key=lambda k: models[k].score(validation[sizes], validation.rings >= 10))
    return {"neighbours": best, "accuracy": models[best].score(test[sizes], test.rings >= 10)}


def quiz() -> Quiz:
    return Quiz(
        question(
            "A boundary has many tiny islands, each around a single training point. What do you "
            "expect?",
            right=(
                "Better accuracy in training than in testing",
                "Each island wins one training point and gives its surroundings to the wrong "
                "class. That is overfitting.",
            ),
            wrong={
                "The same high accuracy in training and testing": "The islands were drawn around "
                "flukes. New points that land on them mostly belong to the surrounding class.",
                "Low accuracy in both": "That is the sign of a model that is "
                "too simple. This one has gone out of its way to get the training points right.",
            },
        ),
        question(
            "You raise a logistic regression's threshold from 0.5 to 0.9. What happens to its "
            "boundary?",
            right=(
                "It slides",
                "The weights set the line's direction, and they haven't changed. The line moves "
                "into class 1, so fewer points are flagged.",
            ),
            wrong={
                "It turns": "Turning would need other weights. A threshold is applied after "
                "fitting, and leaves them alone.",
                "It bends": "The sigmoid shapes how the probability rises "
                "across the line. Equal probability still means equal w·x + b: a straight line.",
            },
        ),
        question(
            "On the two clusters, where 0.983 is the best possible accuracy, a colleague's model "
            "gets all of 50 test points right. What do you conclude?",
            right=(
                "It probably had an easy test set",
                "Even at 0.983, a run of 50 with no mistake happens about four times in ten. "
                "Lesson 09 puts error bars on such numbers.",
            ),
            wrong={
                "It may keep beating that limit": "No model can beat 0.983 in "
                "the long run. A small sample can land on either side of that limit.",
                "It is probably overfitting": "Overfitting shows as a training score well above "
                "the test score. These were test points.",
            },
        ),
    )
