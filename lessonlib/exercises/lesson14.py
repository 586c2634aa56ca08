"""Exercises, cases and quizzes for lesson 14, on doing the whole job."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..intervals.of_scores import metric_interval
from ..widgets.quiz import Quiz, question
from .cases.case import Case
from .cases.clinic import Clinic
from .cases.final import Final
from .cases.flights import Flights
from .cases.fraud import Fraud
from .cases.prompts import Prompts
from .cases.real_case import RealCase
from .cases.solutions import clinic as clinic_worked
from .cases.solutions import flights as flights_worked
from .cases.solutions import fraud as fraud_worked
from .cases.solutions import prompts as prompts_worked
from .checking import Trials, function
from .checking.answers import flat


def prediction() -> Quiz:
    return Quiz(
        question(
            "An analyst tests a model on held-out rows, and gives the client a 95% interval for "
            "its cost. The arithmetic is right. How often will the real cost land in it?",
            right=(
                "It may be next to never",
                "The interval allows for sampling error. If the test differs from the use, "
                "it can miss every time.",
            ),
            wrong={
                "Close to 19 times out of every 20": "That holds only if the held-out rows are "
                "like the rows that the model will meet, and nothing was chosen on them.",
                "A little less often than promised": "It may be so. But nothing keeps the gap "
                "small: a narrow interval around a biased figure nearly always misses.",
            },
        )
    )


def _weather(pressure: ArrayLike, wind_speed: ArrayLike) -> pd.DataFrame:
    return pd.DataFrame({"pressure": pressure, "wind_speed": wind_speed}, dtype=float)


@function(
    hint="`train.median()` gives a median for each column, and `new.fillna` accepts that.",
    why="The values come from the training rows alone. So a single new flight can be filled in "
    "too, and nothing about the test rows reaches the model.",
    trials=Trials(
        [
            (_weather([1000, 1010, 1050], [4, 6, 20]), _weather([np.nan, 990], [9, np.nan])),
            (
                _weather([1030, np.nan, 1000, 1004], [3, 14, 5, 30]),
                _weather([1040, np.nan, 1036], [np.nan, 2, 4]),
            ),
            (_weather([995, 1020, 1021], [np.nan, 8, 12]), _weather([1008, np.nan], [np.nan, 25])),
        ]
    ),
    mistakes={
        "Those medians are from `new`. Learn them from `train`.": lambda train, new: new.fillna(
            new.median()
        ),
        "Those medians are from both tables together. Learn them from `train` "
        "alone.": lambda train, new: new.fillna(pd.concat([train, new]).median()),
        "You filled in the means, which is what `SimpleImputer` does by default. This step asks "
        "for the medians.": lambda train, new: new.fillna(train.mean()),
        "You filled in 0. A pressure of 0 is far from any real one, so it would mislead the "
        "model.": lambda train, new: new.fillna(0),
        "You dropped the rows with a missing value. The client needs a decision on those flights "
        "too.": lambda train, new: new.dropna(),
    },
)
def fill_in(train: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    return new.fillna(train.median())


def _undersampled(seed: int, one_in: int) -> tuple[Any, ...]:
    """A small file with missing values: its features, labels and weights, and four new rows."""
    rng = np.random.default_rng(seed)
    y = np.arange(300) % 3 // 2
    X = _weather(rng.normal(1015 - 5 * y, 7).round(), rng.normal(10 + 4 * y, 4).round())
    X.loc[::25, "pressure"] = np.nan
    new = _weather([1002, np.nan, 1020, 1011], [19, 12, 7, 15])
    return X, y, np.where(y, 1, one_in), new


MEDIAN = {"strategy": "median"}


def _fitted(X: Any, y: Any, imputer: dict | None, **fit_options: Any) -> Any:
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    first_steps = [SimpleImputer(**imputer)] if imputer else []
    pipeline = make_pipeline(*first_steps, StandardScaler(), LogisticRegression())
    return pipeline.fit(X, y, **fit_options)


def _weighted(X: Any, y: Any, weight: Any, **imputer: Any) -> Any:
    return _fitted(X, y, MEDIAN | imputer, logisticregression__sample_weight=weight)


def _nearly_equal(expected: Any, actual: Any) -> bool:
    wanted, given = flat(expected), flat(actual)
    return len(wanted) == len(given) and bool(np.allclose(given, wanted, rtol=0.05, atol=0))


@function(
    hint="Join the three steps with `make_pipeline`. Pass the weights to its `fit`, under the name "
    "`logisticregression__sample_weight`.",
    why="With the weights, the probabilities are those of real life, and not those of the file. So "
    "the threshold that comes from the costs can be used on them.",
    trials=Trials(
        lambda: [_undersampled(0, 10), _undersampled(1, 4), _undersampled(2, 20)],
        same=_nearly_equal,
    ),
    mistakes={
        "That model has no weights, so its probabilities are too high.": lambda X, y, w, new: (
            _fitted(X, y, MEDIAN).predict_proba(new)[:, 1]
        ),
        "A pipeline must be told which step the weights are for. Write "
        "`logisticregression__sample_weight`, with two underscores.": lambda X, y, w, new: _fitted(
            X, y, MEDIAN, sample_weight=w
        ),
        "Logistic regression can't use a missing value. Make `SimpleImputer` the pipeline's first "
        "step.": lambda X, y, w, new: _fitted(X, y, None),
        "Those are from the mean, which is the imputer's default. This step asks for "
        '`strategy="median"`.': lambda X, y, w, new: _weighted(
            X, y, w, strategy="mean"
        ).predict_proba(new)[:, 1],
        "`add_indicator=True` is often a good choice, but it makes a different model. Leave it out "
        "in this step.": lambda X, y, w, new: _weighted(X, y, w, add_indicator=True).predict_proba(
            new
        )[:, 1],
        "Those are labels. `predict_proba` gives the probabilities.": lambda X, y, w, new: (
            _weighted(X, y, w).predict(new)
        ),
        "`predict_proba` has a column for each class. Take the second, with "
        "`[:, 1]`.": lambda X, y, w, new: _weighted(X, y, w).predict_proba(new),
    },
)
def weighted_risks(
    X: pd.DataFrame, y: np.ndarray, weight: np.ndarray, X_new: pd.DataFrame
) -> np.ndarray:
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
    model.fit(X, y, logisticregression__sample_weight=weight)
    return model.predict_proba(X_new)[:, 1]


def _stormy_days(seed: int, one_in: int) -> tuple[np.ndarray, ...]:
    """An undersampled test set of 150 days: its labels, probabilities, weights and days."""
    rng = np.random.default_rng(seed)
    day = np.arange(150).repeat(200)
    p = rng.beta(1, 30, len(day)).round(3)
    y = rng.random(len(day)) < p * rng.gamma(2, 0.5, 150)[day]
    kept = y | (rng.random(len(day)) < 1 / one_in)
    return y[kept].astype(int), p[kept], np.where(y, 1, one_in)[kept], day[kept]


def _cost_ends(y: Any, p: Any, threshold: float = 1 / 21, **design: Any) -> tuple[float, float]:
    found = metric_interval(y, p, "cost", threshold=threshold, fp_cost=1, fn_cost=20, **design)
    return found.low, found.high


def _nearly_the_same_ends(expected: Any, actual: Any) -> bool:
    """Allow for another sound method, such as a cluster bootstrap."""
    (low, high), given = flat(expected), flat(actual)
    return len(given) == 2 and bool(np.allclose(given, [low, high], 0, 0.12 * (high - low)))


@function(
    hint='Call `metric_interval` with the measure `"cost"`. It needs the threshold, the two costs, '
    "`population_weight` and `cluster`. Its result has a `low` and a `high`.",
    why="The weights put the estimate in the right place, and the clusters give the interval the "
    "right width.",
    trials=Trials(
        lambda: [_stormy_days(0, 10), _stormy_days(1, 5), _stormy_days(2, 8)],
        names=("low", "high"),
        same=_nearly_the_same_ends,
    ),
    mistakes={
        "That interval counts flights, so it is too narrow. Pass `day` as the "
        "`cluster`.": lambda y, p, weight, day: _cost_ends(y, p, population_weight=weight),
        "That is the cost in the file, where cancellations are far too common. Pass `weight` as "
        "the `population_weight`.": lambda y, p, weight, day: _cost_ends(y, p, cluster=day),
        "That treats the file as a simple sample. It needs both the weights and the "
        "clusters.": lambda y, p, weight, day: _cost_ends(y, p),
        "That is the cost at a threshold of 0.5. The threshold for these costs is "
        "1 / 21.": lambda y, p, weight, day: _cost_ends(
            y, p, 0.5, population_weight=weight, cluster=day
        ),
    },
)
def cost_interval(y: np.ndarray, p: np.ndarray, weight: np.ndarray, day: np.ndarray) -> tuple:
    cost = metric_interval(
        y, p, "cost", threshold=1 / 21, fp_cost=1, fn_cost=20, population_weight=weight, cluster=day
    )
    return cost.low, cost.high


def _around_the_mean(weeks: np.ndarray, margin: float) -> tuple[float, float]:
    return weeks.mean() - margin, weeks.mean() + margin


@function(
    hint="Eight weeks of ten leaves one in ten below the range, and one in ten above it. "
    "`np.percentile` takes the array and a list of percentages.",
    why="More weeks would make these two ends more certain, but would not bring them closer "
    "together.",
    trials=Trials(
        [
            ([0.3, 0.5, 0.1, 0.9, 0.4, 0.2, 2.0, 0.6, 0.4, 0.7, 0.3],),
            ([12, 30, 7, 9, 18, 11, 55, 14, 10, 8, 21, 16, 13, 9, 25, 12, 3, 17, 40, 11, 15],),
            ([5, 1, 8, 3, 3, 30, 2, 6, 4, 9, 7],),
        ],
        names=("low", "high"),
    ),
    mistakes={
        "That is a confidence interval for the mean week. The client asks about single "
        "weeks.": lambda weeks: _around_the_mean(weeks, 1.96 * pd.Series(weeks).sem()),
        "That leaves out two weeks of ten at each end, so it holds only six of "
        "ten.": lambda weeks: np.quantile(weeks, [0.2, 0.8]),
        "That is a range for 95% of the weeks. The client asks for 80%.": lambda weeks: np.quantile(
            weeks, [0.025, 0.975]
        ),
        "That runs from the best week to the worst, so it is wider than the client "
        "needs.": lambda weeks: (weeks.min(), weeks.max()),
        "`np.percentile` counts from 0 to 100. Give it 10 and 90, or use "
        "`np.quantile`.": lambda weeks: np.percentile(weeks, [0.1, 0.9]),
    },
)
def range_for_a_week(weeks: np.ndarray) -> tuple:
    low, high = np.percentile(weeks, [10, 90])
    return low, high


fraud = Case(
    Fraud(),
    hint="Before you fit anything, compare `history.describe()` with `incoming.describe()`, and "
    "count the frauds in each month. Then ask how many real payments each row stands for, and at "
    "what risk it pays to stop one.",
    worked=fraud_worked,
    letter="To the client: I recommend stopping the payments that the model flags, which are "
    "{choice} of January's. Expect the mistakes to cost between {low} and {high} dollars for each "
    "payment made (a 95% interval). I tested the model on October to December, using only what you "
    "know at the moment of paying, and allowed for the good payments that were left out of the "
    "file. Please check that stopping one costs you only 5 dollars. Fraud changed in June, and "
    "this figure won't hold after another such change, so measure it again each month. (The data "
    "are simulated.)",
)

clinic = Case(
    Clinic(),
    hint="Count the patients as well as the rows, and compare the share who are ill with the "
    "clinic's. Then list all that you chose by looking at the data, and ask which patients had no "
    "part in those choices.",
    worked=clinic_worked,
    letter="To the client: The test would refer {choice} of your new patients, and its cut-off is "
    "set to find about 80% of those who are ill. Tell the scanning unit that between {low} and "
    "{high} of the people you send will have the disease (a 95% interval). That is less than in "
    "the study, where the disease was far more common. I measured it on patients with no part in "
    "choosing the model or the cut-off. It assumes that 10% of your patients are ill, and that the "
    "study's patients are like them in other ways. Some of the ill will be missed, so a patient "
    "who is not referred may still have the disease. (The data are simulated.)",
)

prompts = Case(
    Prompts(),
    hint="Make a table of `judge_pass` against `correct`, and one of `prompt` against `reply`. "
    "What does `mean` do with an empty cell? And would your winner score as well on questions that "
    "had no part in choosing it?",
    worked=prompts_worked,
    letter="To the client: Use {choice}. Expect it to answer between {low} and {high} of next "
    "month's questions correctly (a 95% interval), and plan for the rest to reach your staff. That "
    "counts the questions that it declines. It also allows for the second model's mistakes, which "
    "I measured on the replies that your staff checked. I tested the prompt on questions that had "
    "no part in choosing it. Many of the others are about as good, so I can't say that it is the "
    "very best. (The data are simulated.)",
)

final = Case(Final())

flights = RealCase(
    Flights(),
    hint="Compare `history.isna().mean()` with `incoming.isna().mean()`. Then write one function "
    "that takes past flights and future ones, and flags 5% of each future week. Use it twice: "
    "for each week of a backtest on `history`, and at the end for `incoming`.",
    worked=flights_worked,
    letter="To the client: Prepare for the flights that the model flags, which are {choice} of "
    "each week's. In about eight weeks of ten, between {low} and {high} of them will be cancelled. "
    "The range is wide because the weather differs so much between weeks. In a calm week there "
    "is little to find, so a low figure doesn't mean that the model has failed. I tested each week "
    "from the end of January to June, with a model that knew only the weeks before it. I have seen "
    "no summer or autumn, and I used the weather that was observed. With real forecasts, expect "
    "less.",
)


def quiz() -> Quiz:
    return Quiz(
        question(
            "A colleague has given 20 clients a 95% interval each. One of the promises broke, by a "
            "little. What does that say of the method?",
            right=(
                "Nothing is wrong",
                "A 95% interval is meant to miss about once in 20 times, and usually by a little.",
            ),
            wrong={
                "It has a leak somewhere": "A leak pushes every estimate the same way, so it tends "
                "to break many promises, all on one side.",
                "Its intervals are not as wide as they should be": "Wider ones would break less "
                "often, but they would say less, and would no longer be 95% intervals.",
            },
        ),
        question(
            "Your promises keep breaking, and the outcome is always worse than you said. You get "
            "ten times as many rows, collected in the same way, and a column still leaks. What "
            "happens to the promises?",
            right=(
                "They keep breaking, maybe more often",
                "More rows narrow the interval around the same flattering figure.",
            ),
            wrong={
                "Most of them now hold": "More rows reduce sampling error, but a leak is a bias. "
                "It is in the new rows too.",
                "As many are too high as too low": "That is the sign of an interval that is too "
                "narrow around a fair estimate. A leak pushes one way.",
            },
        ),
        question(
            "You have backtested 25 weeks, and given a confidence interval for the mean weekly "
            "cost, and a range for one week. Then you get 100 weeks of the same kind. What "
            "changes?",
            right=(
                "The interval halves in width, and the range stays about as wide",
                "Four times the weeks halves the standard error of their mean. But single weeks "
                "differ from each other as much as before.",
            ),
            wrong={
                "Both become about half as wide": "That is true of the interval for the mean. The "
                "range describes how weeks differ, and more data doesn't make them more alike.",
                "The interval halves, and the range gets far wider": "The very "
                "worst week does get worse. But the 10th and 90th percentiles stay about where "
                "they were.",
            },
        ),
        question(
            "Your estimates are right on average, but half of your promises break, some too high "
            "and some too low. What would you look for first?",
            right=(
                "Rows that are nearly copies",
                "Counting them as separate evidence leaves the estimate fair, and makes the "
                "interval too narrow.",
            ),
            wrong={
                "A column from the future": "That would flatter the model in every test, so the "
                "promises would break on one side.",
                "A winner picked on the test set": "Selection bias always favours the winner, so "
                "the estimates would be too high on average.",
            },
        ),
    )
