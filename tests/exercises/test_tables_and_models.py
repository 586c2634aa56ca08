"""Exercises whose functions take, or return, DataFrames and scikit-learn models."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from lessonlib.exercises.checking import Trials, function

X, y = make_classification(200, 4, flip_y=0.3, random_state=0)
X, y = pd.DataFrame(X, columns=list("abcd")), pd.Series(y)
FOREST = RandomForestClassifier(3, max_depth=2, random_state=0)


def fitted_models():
    return [(make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y), X, y)]


@function(
    hint="",
    why="",
    trials=Trials(fitted_models),
    mistakes={
        "Labels.": lambda model, X, y: roc_auc_score(y, model.predict(X)),
        "Swapped.": lambda model, X, y: roc_auc_score(model.predict_proba(X)[:, 1], y),
        "Both columns.": lambda model, X, y: roc_auc_score(y, model.predict_proba(X)),
    },
)
def auc(model, X, y):
    from sklearn.metrics import roc_auc_score

    return roc_auc_score(y, model.predict_proba(X)[:, 1])


@function(hint="", why="", trials=Trials([(FOREST, X, y)]), mistakes={})
def scores(model, X, y):
    return model.fit(X, y).predict_proba(X)[:, 1]


def test_the_solution_passes_with_nothing_imported():
    exec(auc.solution().code, names := {})
    assert auc.check(names["auc"]) and auc.check(
        lambda m, X, y: roc_auc_score(y, m.decision_function(X))
    )


@pytest.mark.parametrize("message", auc._mistakes)
def test_a_mistake_is_named_even_if_it_raises(message):
    assert auc.check(auc._mistakes[message])._mistakes == (message,)
    assert auc.check(lambda model, X, y: X.nothing)._mistakes == ()


def test_a_failing_trial_is_summed_up():
    lines = [line.strip() for line in auc.check(lambda *_: 0.5).code.splitlines()]
    assert lines[0].startswith("model = Pipeline(") and lines[0].endswith(", fitted")
    assert lines[1] == "X = a DataFrame of 200 rows, with the columns a, b, c, d"
    assert lines[2].startswith("y = 200 values: ") and len(lines) == 5


def test_long_results_say_where_they_part_and_our_model_stays_unfitted():
    def spoilt(model, X, y):
        return model.fit(X, y).predict_proba(X)[:, 1] + (np.arange(len(X)) == 150)

    code = scores.check(spoilt).code
    assert "position 150" in code and "random_state=0), not fitted" in code and len(code) < 600


@pytest.mark.parametrize(
    "result", [FOREST, [FOREST], X, OneHotEncoder().fit_transform(X.round()), X.groupby(y)]
)
def test_any_result_gets_a_verdict(result):
    assert scores.check(lambda *_: result).status == "wrong"


def test_a_model_can_be_the_result():
    def same(expected, given):
        return np.allclose(expected.predict_proba(X), given.predict_proba(X))

    @function(hint="", why="", trials=Trials([([FOREST], X, y)], same=same), mistakes={})
    def fit(models, X, y):
        return models[0].fit(X, y)

    assert fit.check(lambda models, X, y: models[-1].fit(X, y))
    assert "not fitted" in fit.check(lambda models, X, y: models[0]).code.splitlines()[-1]
