"""The worked solution to `lesson14.flights`."""

import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def solve(history: pd.DataFrame, incoming: pd.DataFrame) -> tuple:
    # Use only what is known before the flight is due. The delay, the time in the air and the
    # aircraft are recorded afterwards, and an empty cell there tells that the flight never left.
    def features(flights: pd.DataFrame) -> pd.DataFrame:
        carrier = pd.Categorical(flights.carrier, sorted(history.carrier.unique()))
        return pd.get_dummies(flights.loc[:, "hour":"visibility"].assign(carrier=carrier))

    # The backtest and the real decision share this function, so we test the rule that we use.
    def flags(past: pd.DataFrame, future: pd.DataFrame) -> pd.Series:
        model = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())
        model.fit(features(past), past.cancelled)
        risk = pd.Series(model.predict_proba(features(future))[:, 1], index=future.index)
        return risk.groupby(future.week).rank(method="first", pct=True) > 0.95

    # Test four weeks at a time, with a model that has seen only the weeks before them. The first
    # four weeks are only for training.
    flagged = []
    for start in range(5, history.week.max() + 1, 4):
        past, test = history[history.week < start], history[history.week.between(start, start + 3)]
        flagged.append(test[flags(past, test)])
    precisions = pd.concat(flagged).groupby("week").cancelled.mean()

    # The client asks about single weeks. So give the range that held 80% of the test weeks, and not
    # a confidence interval for their mean.
    return flags(history, incoming), precisions.quantile([0.1, 0.9])
