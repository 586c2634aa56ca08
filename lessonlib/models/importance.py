"""Three answers to "which feature matters?", side by side."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.inspection import permutation_importance
from sklearn.metrics import check_scoring
from sklearn.utils import check_random_state, resample

from ..common.errors import InputError
from ..common.tables import Table
from ..metrics import inputs


def compare_importance(
    model: Any,
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
    *,
    scoring: str = "accuracy",
    n_resamples: int = 30,
    random_state: int | None = None,
) -> Table:
    """Fit copies of `model`, and measure each feature in three ways. Lesson 02.

    Parameters
    ----------
    model : scikit-learn classifier or pipeline
        It must accept any subset of the columns. It is not changed.
    X_train, y_train, X_test, y_test : array-like
        Numeric features. Scores are taken on the test part.
    scoring : str
        A scikit-learn scorer's name.
    n_resamples : int
        Refits behind the spread of a weight, and shuffles of each column.
    random_state : int, optional

    Returns
    -------
    DataFrame
        A row for each feature, with the columns

        - weight, weight_low, weight_high: the change in log-odds for one standard deviation, and
          the middle 90% of it over resampled training sets (two-class linear models only);
        - permutation: the score lost when the column is shuffled;
        - drop_column: the score lost when the model is refitted without it.
    """
    inputs.whole_number(n_resamples, "n_resamples", 2, 100_000)
    inputs.same_rows(X_train=X_train, y_train=y_train)
    inputs.same_rows(X_test=X_test, y_test=y_test)
    X_train, X_test = _frames(X_train, X_test)
    if X_train.shape[1] < 2:
        raise InputError(
            "X_train has one feature, so there is nothing to compare. Pass two or more."
        )
    rng = check_random_state(random_state)
    fitted = clone(model).fit(X_train, y_train)
    score = check_scoring(fitted, scoring)
    table = {}

    last_step = fitted[-1] if hasattr(fitted, "steps") else fitted
    if hasattr(last_step, "coef_") and len(fitted.classes_) == 2:
        redrawn = (
            resample(X_train, y_train, stratify=y_train, random_state=rng)
            for _ in range(n_resamples)
        )
        spread = [_standardised_weights(clone(model).fit(X, y), X_train) for X, y in redrawn]
        table["weight"] = _standardised_weights(fitted, X_train)
        table["weight_low"], table["weight_high"] = np.quantile(spread, [0.05, 0.95], axis=0)

    table["permutation"] = permutation_importance(
        fitted, X_test, y_test, scoring=scoring, n_repeats=n_resamples, random_state=rng
    ).importances_mean

    def score_without(feature: Any) -> float:
        refitted = clone(model).fit(X_train.drop(columns=feature), y_train)
        return score(refitted, X_test.drop(columns=feature), y_test)

    without = np.array([score_without(feature) for feature in X_train])
    table["drop_column"] = score(fitted, X_test, y_test) - without
    return Table(table, index=pd.Index(X_train.columns, name="feature"))


def _frames(X_train: Any, X_test: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Both as DataFrames with the same columns. One that has no names takes the other's."""
    named = [list(X.columns) for X in (X_train, X_test) if hasattr(X, "columns")]
    train, test = (pd.DataFrame(X) for X in (X_train, X_test))
    if train.shape[1] != test.shape[1] or (named and named[0] != named[-1]):
        raise InputError(
            f"X_train has the columns {list(train)}, but X_test has {list(test)}. "
            "Pass the same columns, in the same order."
        )
    if named:
        train, test = (X.set_axis(named[0], axis="columns") for X in (train, test))
    return train, test


def _standardised_weights(model: Any, X: pd.DataFrame) -> np.ndarray:
    """Nudge each feature by one standard deviation. That sees through any scaler in a pipeline."""
    nudges = np.vstack([np.zeros(X.shape[1]), np.diag(X.std(ddof=0))])
    log_odds = model.decision_function(pd.DataFrame(nudges, columns=X.columns) + X.mean())
    return log_odds[1:] - log_odds[0]
