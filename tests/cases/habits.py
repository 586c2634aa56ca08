"""Sound solutions as people tend to write them, with defaults, folds and a refit on every row.

They are slower than those in analysts.py, and their intervals are less exact.
"""

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, GroupShuffleSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lessonlib import Confusion, corrected_prevalence

MODELS = {
    "linear": lambda: make_pipeline(StandardScaler(), LogisticRegression()),
    "forest": lambda: RandomForestClassifier(50),
    "boosting": HistGradientBoostingClassifier,
}


def features(table, *unwanted):
    return pd.get_dummies(table.drop(columns=list(unwanted), errors="ignore")).fillna(12)


def cheapest(score, if_flagged, if_not):
    order = np.argsort(-score)
    return score[order][np.cumsum((if_flagged - if_not)[order]).argmin()]


def resampled(statistic, *columns):
    draws = np.random.default_rng().integers(len(columns[0]), size=(300, len(columns[0])))
    sums = (np.asarray(column)[draws].sum(axis=1) for column in columns)
    return tuple(np.quantile(statistic(*sums), [0.025, 0.975]))


def fraud(history, incoming, model="linear", first_month=1, refit=False):
    """Train, choose the threshold, and test, in the order of the dates."""
    history = history[history.date.dt.month >= first_month]
    unwanted = "payment_id", "date", "helpline_calls", "fraud"
    X, y = features(history, *unwanted), history.fraud.to_numpy()
    train, choose, test = np.split(np.arange(len(y)), [int(cut * len(y)) for cut in (0.6, 0.8)])
    fitted = MODELS[model]().fit(X.iloc[train], y[train])
    score, weight = fitted.predict_proba(X)[:, 1], np.where(y, 1, 20)
    threshold = cheapest(score[choose], (100 * (1 - y))[choose], 500 * y[choose])
    cost = np.where(score >= threshold, 5 * (1 - y), 500 * y)
    promise = resampled(np.divide, (cost * weight)[test], weight[test])
    if refit:
        fitted.fit(X, y)
    return fitted.predict_proba(features(incoming, *unwanted))[:, 1] >= threshold, promise


def out_of_fold(model, X, y, groups):
    folds = {"cv": GroupKFold(5), "groups": groups, "method": "predict_proba"}
    return cross_val_predict(MODELS[model](), X, y, **folds)[:, 1], MODELS[model]().fit(X, y)


def final(history, incoming, model="linear"):
    unwanted = "pack_id", "run", "tickets", "failed"
    y = history.failed.to_numpy()
    score, fitted = out_of_fold(model, features(history, *unwanted), y, history.pack_id)
    weight = np.where(y, 1, 10)
    threshold = cheapest(score, 12 * weight, 900 * y)
    rows = pd.DataFrame({"cost": weight * np.where(score >= threshold, 12, 900 * y), "n": weight})
    packs = rows.groupby(history.pack_id).mean()
    decision = fitted.predict_proba(features(incoming, *unwanted))[:, 1] >= threshold
    return decision.astype(int).tolist(), resampled(np.divide, packs.cost, packs.n)


def clinic(history, incoming, model="linear", holdout=False):
    X, y = history.filter(like="protein"), history.ill == 1
    if holdout:
        split = GroupShuffleSplit(1, test_size=0.35).split(X, groups=history.patient_id)
        train, test = next(split)
        fitted = MODELS[model]().fit(X.iloc[train], y.iloc[train])
        score, y = fitted.predict_proba(X.iloc[test])[:, 1], y.iloc[test]
    else:
        score, fitted = out_of_fold(model, X, y, history.patient_id)
    threshold = np.quantile(score[y], 0.2)
    rows = pd.DataFrame({"tp": y & (score >= threshold), "fp": ~y & (score >= threshold)})
    patients = rows.assign(ill=y, well=~y).groupby(history.patient_id).sum()
    promise = resampled(
        lambda tp, fp, ill, well: tp / ill / (tp / ill + 9 * fp / well), *patients.to_numpy().T
    )
    score = fitted.predict_proba(incoming[X.columns])[:, 1]
    return {"decision": pd.Series(score >= threshold), "promise": promise}


def prompts(history, incoming, by="lessonlib"):
    """Take a refusal for a reply that the judge failed."""
    history["passed"] = history.judge_pass.fillna(0)
    checked = history.dropna(subset="correct")
    choose = history.question_id % 2 == 0
    best = history[choose].groupby("prompt").passed.mean().idxmax()
    if by == "staff":
        best = history.groupby("prompt").passed.mean().idxmax()
        labels = checked.correct[checked.prompt == best]
        return best, binomtest(int(labels.sum()), len(labels)).proportion_ci(method="wilson")
    passed = history.passed[~choose & (history.prompt == best)]
    judge = Confusion.from_predictions(checked.correct == 1, checked.passed == 1)
    return best, corrected_prevalence(int(passed.sum()), len(passed), judge)
