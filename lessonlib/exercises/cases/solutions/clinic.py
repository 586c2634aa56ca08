"""The worked solution to `lesson14.clinic`."""

import pandas as pd
from scipy.stats import bootstrap
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def solve(history: pd.DataFrame, incoming: pd.DataFrame) -> tuple:
    # One patient's samples are nearly copies, so the study holds 1,600 pieces of evidence. The
    # clinic will use the first sample, and so do we. With one row for each patient, no patient can
    # be on both sides of a split, or count twice in an interval.
    patients = history[history.visit == 1]
    proteins = [name for name in history.columns if name.startswith("protein")]
    X, ill = patients[proteins], patients.ill == 1

    # Put some patients aside for the promise, and choose nothing on them. Out-of-fold scores for
    # all 1,600 would also do, and give a narrower interval. Setting one cut-off on them, for its
    # recall, adds very little bias. Picking the best of many models on them would add more.
    X_train, X_test, ill_train, ill_test = train_test_split(
        X, ill, test_size=0.4, stratify=ill, random_state=0
    )

    # Most of the proteins are noise, so keep a few. That choice looks at the labels, and belongs
    # inside the pipeline.
    model = make_pipeline(StandardScaler(), SelectKBest(k=6), LogisticRegression())

    # A model is too sure about the patients that it was fitted to. So set the cut-off on
    # out-of-fold scores, at the point that 80% of the ill reach.
    scores = cross_val_predict(model, X_train, ill_train, method="predict_proba")[:, 1]
    cut_off = pd.Series(scores[ill_train]).quantile(0.2)
    model.fit(X_train, ill_train)
    referred = model.predict_proba(X_test)[:, 1] >= cut_off

    # In the study 25% are ill, and in the clinic 10%. The recall and the FPR are the same in both,
    # but the precision is not, so work it out again from those two.
    def precision_in_clinic(of_ill: pd.Series, of_well: pd.Series, axis: int) -> float:
        found, false_alarms = 0.1 * of_ill.mean(axis), 0.9 * of_well.mean(axis)
        return found / (found + false_alarms)

    # The study recruited the ill and the well separately, so resample them separately.
    groups = referred[ill_test], referred[~ill_test]
    result = bootstrap(
        groups, precision_in_clinic, n_resamples=1000, method="percentile", random_state=0
    )

    decision = model.predict_proba(incoming[proteins])[:, 1] >= cut_off
    return decision, result.confidence_interval
