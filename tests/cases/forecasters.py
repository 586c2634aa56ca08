"""Ways to do the `flights` case. With its defaults it is sound, and a keyword spoils one step."""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

MODELS = {
    "linear": lambda: make_pipeline(StandardScaler(), LogisticRegression()),
    "boosting": lambda: HistGradientBoostingClassifier(max_iter=40, random_state=0),
    "forest": lambda: RandomForestClassifier(15, min_samples_leaf=20, random_state=0),
}


def blocks(first, step):
    def split(history):
        for week in range(first, history.week.max() + 1, step):
            yield history.week < week, history.week.between(week, week + step - 1)

    return split


SPLITS = {
    "every week": blocks(9, 1),
    "every four weeks": blocks(5, 4),
    "from the third week": blocks(3, 4),
    "the last ten weeks": blocks(17, 10),
    "TimeSeriesSplit": lambda history: TimeSeriesSplit(5).split(history),
    "whole days": lambda history: GroupKFold(3).split(history, groups=history.date),
    "random folds": lambda history: KFold(3, shuffle=True, random_state=0).split(history),
    "a random quarter": lambda h: [next(KFold(4, shuffle=True, random_state=0).split(h))],
    "none": lambda history: [(history.week > 0,) * 2],
}
RANGES = {
    "percentiles": lambda weeks, flagged: weeks.quantile([0.1, 0.9]),
    "normal": lambda weeks, flagged: stats.norm.interval(0.8, weeks.mean(), weeks.std()),
    "mean": lambda weeks, flagged: stats.t.interval(0.95, len(weeks), weeks.mean(), weeks.sem()),
    "rows": lambda weeks, flagged: stats.norm.interval(0.95, flagged.mean(), flagged.sem()),
}


def flights(
    history, incoming, model="linear", split="every four weeks", promise="percentiles", leak=None
):
    def features(table):
        known = table.loc[:, "hour":"visibility"].drop(columns="carrier")
        known = known.fillna(history[known.columns].median())
        for carrier in "EV", "UA":
            known[carrier] = table.carrier == carrier
        return known.assign(late=table[leak].isna() if leak else 0).to_numpy(float)

    def top(risk, week):
        return pd.Series(risk).groupby(week.to_numpy()).rank(method="first", pct=True) > 0.95

    X, y, risk = features(history), history.cancelled.to_numpy(), np.full(len(history), np.nan)
    for train, test in SPLITS[split](history):
        risk[test] = MODELS[model]().fit(X[train], y[train]).predict_proba(X[test])[:, 1]
    flagged = history[top(risk, history.week).to_numpy()]
    weeks = flagged.groupby("week").cancelled.mean()
    risk = MODELS[model]().fit(X, y).predict_proba(features(incoming))[:, 1]
    return top(risk, incoming.week), RANGES[promise](weeks, flagged.cancelled)
