"""The worked solution to `lesson14.fraud`."""

import pandas as pd
from scipy.stats import norm
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def solve(history: pd.DataFrame, incoming: pd.DataFrame) -> tuple:
    # Use only what is known at the moment of paying. People ring the helpline after a fraud, so
    # helpline_calls predicts it very well in history, and is always 0 in incoming.
    known = ["amount", "distance_km", "new_device", "payments_before", "past_disputes"]
    known += ["network_score", "shop"]
    X = pd.get_dummies(history[known])
    X_new = pd.get_dummies(incoming[known]).reindex(columns=X.columns, fill_value=False)

    # Each good payment in the file stands for 20, and each fraud for itself alone.
    fraud = history.fraud == 1
    weight = fraud.map({True: 1, False: 20})

    # Count the frauds month by month, and they jump in June, when the app opened. The months before
    # that say little about January. So train on the summer, and test on the months that follow it.
    month = history.date.dt.month
    train, test = month.between(6, 9), month >= 10
    model = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())
    model.fit(X[train], fraud[train], logisticregression__sample_weight=weight[train])

    # With the weights, the model's probabilities are those of real life. Stopping a payment then
    # pays when p * 500 is more than (1 - p) * 5.
    threshold = 5 / (5 + 500)
    stopped = model.predict_proba(X[test])[:, 1] >= threshold

    # The cost is a weighted mean. Its standard error comes from the rows that we really saw.
    cost = 500 * (fraud[test] & ~stopped) + 5 * (~fraud[test] & stopped)
    share = weight[test] / weight[test].sum()
    mean = (share * cost).sum()
    error = ((share * (cost - mean)) ** 2).sum() ** 0.5

    # Decide with the very model that was tested, so that the promise is about it.
    decision = model.predict_proba(X_new)[:, 1] >= threshold
    return decision, norm.interval(0.95, mean, error)
