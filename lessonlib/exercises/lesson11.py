"""Exercises and quizzes for lesson 11, on splits and leaks."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from sklearn import compose, metrics, model_selection, neighbors
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from .. import datasets
from ..widgets.quiz import Quiz, question
from .checking import Trials, calculation, function


def prediction() -> Quiz:
    return Quiz(
        question(
            "You have 100 patients, and 5,000 columns of random numbers. You keep the 20 columns "
            "that go best with the diagnosis, and then cross-validate a model on them. What AUC "
            "do you get?",
            right=(
                "Above 0.9",
                "The columns were picked for matching the test rows' labels too. We will run it "
                "below.",
            ),
            wrong={
                "Near 0.5": "That is what the model deserves, and what new patients would give. "
                "But these test rows helped to choose the columns.",
                "Near 0.6": "The bias is much larger than that. Among 5,000 columns, some match "
                "the labels of 100 patients very well by chance.",
            },
        )
    )


@calculation(
    hint="For the mean, work out three recalls first. For the pooled recall, add up the counts "
    "first.",
    why="(0.5 + 0.9 + 0.75) / 3 = 0.717, and 16 / 20 = 0.8. The mean lets a fold with 2 positives "
    "count as much as one with 10. Stratified folds even that out.",
    mistakes={
        "that is the pooled recall. Give each fold's recall an equal say.": lambda: {
            "mean_of_folds": 16 / 20
        },
        "that is the mean of the folds. Add up the positives found, and divide by all the "
        "positives.": lambda: {"pooled": 2.15 / 3},
        "that is the middle one of the three recalls, their median.": lambda: {
            "mean_of_folds": 0.75
        },
    },
    rounded=[lambda r: {"mean_of_folds": 2.15 * r(1 / 3)}],
)
def by_hand() -> dict[str, Any]:
    return {"mean_of_folds": (1 / 2 + 9 / 10 + 6 / 8) / 3, "pooled": (1 + 9 + 6) / (2 + 10 + 8)}


@function(
    hint="On which day does each label arrive? Compare that with today.",
    why="A fair test leaves the same gap between its training rows and its test rows. "
    "`TimeSeriesSplit` has `gap`, counted in rows.",
    trials=Trials(
        [([1, 2, 3], 2, 0), ([1, 2, 3, 4], 4, 2), ([9, 1, 5, 7, 3], 8, 3), ([5, 6], 6, 30)]
    ),
    mistakes={
        "Those payments have been made, but the latest have no label yet. Allow for the "
        "delay.": lambda day, today, delay: day <= today,
        "You left out the labels that arrive today.": lambda day, today, delay: day + delay < today,
        "The delay is on the wrong side: you are using payments that haven't been made "
        "yet.": lambda day, today, delay: day <= today + delay,
    },
)
def can_train_on(day: np.ndarray, today: int, delay: int) -> np.ndarray:
    return day + delay <= today


@calculation(
    hint="Which line uses the labels? See how many loans share an amount: "
    "`loans.amount.nunique()`.",
    why="Most amounts occur once, so a loan's track record is usually its own label. The pipeline "
    "couldn't help, because the column was made before it ran. scikit-learn's `TargetEncoder` "
    "makes such a feature safely, inside a pipeline.",
    mistakes={
        "that one uses only the loan's own row, and nothing that the bank wouldn't know.": lambda: {
            "column": "instalment"
        },
        "the amount itself is known in time. Name the new column that goes wrong with "
        "it.": lambda: {"column": "amount"},
        "that mean does include the test rows, but it uses no label, and it only rescales the "
        "column.  "
        "Drop the column, and the AUC stays near 1.": lambda: {"column": "relative_age"},
    },
    within=0.005,  # enough for each fold's AUC to be rounded
)
def find_the_leak() -> dict[str, Any]:
    loans = datasets.german_credit()
    features = pd.DataFrame()
    features["instalment"] = loans.amount / loans.duration_months
    features["relative_age"] = loans.age / loans.age.mean()
    model = make_pipeline(StandardScaler(), LogisticRegression())
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    aucs = cross_val_score(model, features, loans.risk == "bad", cv=folds, scoring="roc_auc")
    return {"column": "track_record", "honest_auc": aucs.mean()}


def _patients(seed: int) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """Patients with 1 to 30 rows. One has a huge dose, which upsets a scaler that has seen it."""
    rng = np.random.default_rng(seed)
    patient = np.arange(30).repeat(rng.permutation(30) + 1)
    y = (np.arange(30) % 2)[patient]
    age, dose = rng.normal(size=(2, 30))[:, patient] + rng.normal(0, 0.3, (2, len(y)))
    dose = np.where(patient == np.bincount(patient).argmin(), 400, 5 + dose + 2 * y)
    ward = rng.choice(["east", "west"], 30)[patient]
    return pd.DataFrame({"age": 60 + 10 * age, "dose": dose, "ward": ward}), y, patient


def _neighbours_score(
    X: pd.DataFrame, y: Any, cv: Any, scoring: str = "roc_auc", scaled: str = "inside"
) -> float:
    numbers = X[["age", "dose"]].to_numpy()
    columns = np.column_stack(
        [
            StandardScaler().fit_transform(numbers) if scaled == "before" else numbers,
            pd.get_dummies(X.ward),
        ]
    )
    step = StandardScaler() if scaled == "inside" else "passthrough"
    prepare = compose.ColumnTransformer([("numbers", step, [0, 1])], remainder="passthrough")
    model = make_pipeline(prepare, neighbors.KNeighborsClassifier())
    return cross_val_score(model, columns, y, cv=cv, scoring=scoring).mean()


def _by_patient(patient: Any) -> list[Any]:
    return list(model_selection.GroupKFold(3).split(patient, groups=patient))


@function(
    hint="Put a `ColumnTransformer` and the model in one pipeline. Give `cross_val_score` a "
    "`GroupKFold(3)`, the `groups`, and a `scoring`.",
    why="The pipeline keeps the test rows out of the scaler, and the groups keep each test "
    "patient out of the training rows.",
    trials=Trials(lambda: [_patients(0), _patients(1)]),
    mistakes={
        "The scaler was fitted before the split, so it has seen the test rows. Put it inside the "
        "pipeline.": lambda X, y, patient: _neighbours_score(
            X, y, _by_patient(patient), scaled="before"
        ),
        "Your folds ignore the patients, so a patient can be on both sides. With a number as `cv`, "
        "even `groups` is ignored. Pass `cv=GroupKFold(3)`.": lambda X, y, patient: (
            _neighbours_score(X, y, 3)
        ),
        "That is the accuracy, which `cross_val_score` gives by default. Pass "
        '`scoring="roc_auc"`.': lambda X, y, patient: _neighbours_score(
            X, y, _by_patient(patient), "accuracy"
        ),
        "The numbers aren't scaled, so the one with the larger spread "
        "decides who is a neighbour.": lambda X, y, patient: _neighbours_score(
            X, y, _by_patient(patient), scaled="never"
        ),
    },
)
def auc_for_new_patients(X: pd.DataFrame, y: np.ndarray, patient: np.ndarray) -> float:
    from sklearn.compose import ColumnTransformer
    from sklearn.model_selection import GroupKFold, cross_val_score
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    numbers, ward = (StandardScaler(), ["age", "dose"]), (OneHotEncoder(), ["ward"])
    prepare = ColumnTransformer([("numbers", *numbers), ("ward", *ward)])
    model = make_pipeline(prepare, KNeighborsClassifier())
    aucs = cross_val_score(model, X, y, cv=GroupKFold(3), groups=patient, scoring="roc_auc")
    return aucs.mean()


@cache
def _ap_with(*days_back: int) -> float:
    """The AP on the later flights, with the cancellation rate of each such day as a feature."""
    flights = datasets.flights()
    rate = flights.cancelled.groupby(flights.date).mean()
    added = {f"rate {days}": flights.date.map(rate.shift(days)) for days in days_back}
    X, later = flights.loc[:, "hour":"visibility"].assign(**added), flights.date >= "2013-07-01"
    model = HistGradientBoostingClassifier(random_state=0).fit(X[~later], flights.cancelled[~later])
    return metrics.average_precision_score(
        flights.cancelled[later], model.predict_proba(X[later])[:, 1]
    )


@calculation(
    hint="Stand at the gate of a morning flight. Which of the two shares could you know? Add a "
    "column with `known.assign(name=values)`.",
    why="Yesterday's cancellations are known today, so they are a fair feature, although they add "
    "little. Today's share counts later flights, and the very flight that we are predicting.",
    mistakes={
        "the share for the whole day isn't known until the day is over, and it counts this "
        "flight's "
        "own label.": lambda: {"allowed": "same_day", "ap": _ap_with(0)},
        "that uses `same_day` too, which isn't known until the day is over.": lambda: {
            "allowed": "both",
            "ap": _ap_with(0, 1),
        },
        "a feature may be made from labels, if those labels are known by the time of the "
        "prediction.": lambda: {"allowed": "neither"},
    },
)
def decide_what_may_be_used() -> dict[str, Any]:
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.metrics import average_precision_score

    flights = datasets.flights()
    day_before = flights.date.map(flights.cancelled.groupby(flights.date).mean().shift(1))
    X = flights.loc[:, "hour":"visibility"].assign(day_before=day_before)
    y, later = flights.cancelled, flights.date >= "2013-07-01"
    model = HistGradientBoostingClassifier(random_state=0).fit(X[~later], y[~later])
    ap = average_precision_score(y[later], model.predict_proba(X[later])[:, 1])
    return {"allowed": "day_before", "ap": ap}


def quiz() -> Quiz:
    return Quiz(
        question(
            "A model's AUC is 0.97, with an interval from 0.96 to 0.98. It is meant for new "
            "patients, but the same patients appear in the training and the test rows. What now?",
            right=(
                "Use a split by patient instead",
                "The interval is a precise answer to the wrong question: how well the model does "
                "on patients whom it has already met.",
            ),
            wrong={
                "Quote only the lower end": "The interval allows for sampling error and "
                "nothing else. A leak can put the truth far outside it.",
                "Use a 99% interval": "That is a little wider, around the same inflated centre.",
            },
        ),
        question(
            "You cross-validate on 150 cases with 100 different seeds. Every mean AUC is between "
            "0.80 and 0.82. What have you learned?",
            right=(
                "The choice of seed hardly matters",
                "That is all. Every run used the same 150 cases, so every mean has the same "
                "sampling error.",
            ),
            wrong={
                "The true AUC is in that range": "Another 150 cases could easily give 0.75 or "
                "0.87. Reshuffling can't show that.",
                "The test is probably free of leaks": "A leak that is there for every seed gives a "
                "steady score too.",
            },
        ),
        question(
            "You try 300 models on the same 100 examples. The best gets 91 right. What should you "
            "expect of it on new examples?",
            right=(
                "Probably under 91%",
                "It won partly by chance, and new examples won't repeat that. Test it once on "
                "fresh ones.",
            ),
            wrong={
                "91% again, as before": "Choosing among 300 is a kind of "
                "training, and "
                "these examples were its training set.",
                "Probably over 91%": "It may be the best model, but a winner's score tends to "
                "be too high.",
            },
        ),
    )
