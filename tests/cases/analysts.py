"""Ways to do each job. With its defaults each function is sound, and a keyword spoils one step."""

import numpy as np
from scipy.stats import norm
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression

MODELS = {
    "linear": lambda: LogisticRegression(solver="newton-cholesky"),
    "balanced": lambda: LogisticRegression(solver="newton-cholesky", class_weight="balanced"),
    "forest": lambda: RandomForestClassifier(
        15, min_samples_leaf=10, max_samples=0.5, random_state=0
    ),
    "boosting": lambda: HistGradientBoostingClassifier(
        max_iter=25,
        learning_rate=0.25,
        max_depth=3,
        max_bins=32,
        l2_regularization=10,
        early_stopping=False,
        random_state=0,
    ),
    "deep trees": lambda: RandomForestClassifier(10, random_state=0),
}


def matrices(history, incoming, columns):
    """Standardised, with 0 for an empty cell."""
    X, new = (table[columns].to_numpy(float) for table in (history, incoming))
    mean, spread = np.nanmean(X, axis=0), np.nanstd(X, axis=0) + 1e-9
    return np.nan_to_num((X - mean) / spread), np.nan_to_num((new - mean) / spread)


def fitted(model, X, y):
    found = MODELS[model]().fit(X, y)
    return lambda rows: found.predict_proba(rows)[:, 1]


def shuffled(keys):
    """A number from 0 to 1 for each row, the same for rows with the same key."""
    distinct, position = np.unique(keys, return_inverse=True)
    return (np.random.default_rng(0).permutation(len(distinct)) / len(distinct))[position]


def mean_interval(values, weight, cluster):
    """The normal interval for a weighted mean, from each cluster's pull on it."""
    mean = np.average(values, weights=weight)
    pulls = np.bincount(np.unique(cluster, return_inverse=True)[1], weight * (values - mean))
    margin = 1.96 * np.sqrt((pulls**2).sum()) / weight.sum()
    return mean - margin, mean + margin


def threshold_on_the_file(costs, one_in, rule):
    """For a model that was fitted without weights, whose odds are `one_in` times too high."""
    miss, false_alarm, hit = costs
    odds = {
        "costs": one_in * false_alarm / (miss - hit),
        "no weights": false_alarm / (miss - hit),
        "half": one_in,
        "predict": 1,
    }[rule]
    return odds / (1 + odds)


def cost_of(flagged, y, costs):
    miss, false_alarm, hit = costs
    return np.where(flagged, np.where(y, hit, false_alarm), miss * y)


def oversampled(history, outcome):
    """Copy positive rows at random until the classes are of equal size."""
    positives, negatives = history.index[history[outcome] == 1], (history[outcome] == 0).sum()
    extra = np.random.default_rng(0).choice(positives, negatives - len(positives))
    return history.loc[np.r_[history.index, extra]].reset_index(drop=True)


def fraud(history, incoming, model="linear", leak=False, split="time", rule="costs", weigh=True):
    columns = ["amount", "distance_km", "new_device", "payments_before", "past_disputes"]
    X, new = matrices(history, incoming, columns + ["network_score"] + ["helpline_calls"] * leak)
    y, month = history.fraud.to_numpy(), history.date.dt.month.to_numpy()
    is_latest = (history.date >= "2025-12-18").to_numpy()
    at_random = np.random.default_rng(0).random(len(y)) < 0.25
    train, test = {
        "time": ((month >= 6) & (month < 10), month >= 10),
        "two weeks": ((month >= 6) & ~is_latest, is_latest),
        "recent": ((month >= 6) & ~at_random, (month >= 6) & at_random),
        "random": (~at_random, at_random),
        "none": (month >= 6, month >= 6),
    }[split]
    score = fitted(model, X[train], y[train])
    threshold = threshold_on_the_file((500, 5, 0), 20, rule)
    cost = cost_of(score(X[test]) >= threshold, y[test], (500, 5, 0))
    weight = np.where(y[test], 1, 20 if weigh else 1)
    return score(new) >= threshold, mean_interval(cost, weight, np.arange(len(cost)))


def final(history, incoming, model="linear", leak=False, split="pack", count="pack", **slips):
    columns = ["capacity_wh", "resistance_mohm", "warming_c", "imbalance_mv", "charge_minutes"]
    X, new = matrices(history, incoming, columns + ["tickets"] * leak)
    y = history.failed.to_numpy()
    keys = {"pack": history.pack_id.to_numpy(), "row": np.arange(len(y))}
    test = shuffled(keys[split]) < slips.get("share", 0.4)
    train = ~test & (history.run.to_numpy() == 1) if split == "pack" else ~test
    score = fitted(model, X[train], y[train])
    threshold = threshold_on_the_file((900, 12, 12), 10, slips.get("rule", "costs"))
    cost = cost_of(score(X[test]) >= threshold, y[test], (900, 12, slips.get("hit", 12)))
    weight = np.where(y[test], 1, 10 if slips.get("weigh", True) else 1)
    return score(new) >= threshold, mean_interval(cost, weight, keys[count][test])


def clinic(history, incoming, model="linear", split="patient", count="patient", **slips):
    """`report` says which patients give the promise.

    They are "others" than those that set the cut-off, or the "chosen" ones that did, or those that
    the model was "fitted" to.
    """
    if slips.get("oversample"):
        history = oversampled(history[history.visit == 1], "ill")
    X, new = matrices(history, incoming, [name for name in history if name.startswith("protein")])
    y = history.ill.to_numpy() == 1
    keys = {"patient": history.patient_id.to_numpy(), "row": np.arange(len(y))}
    place, share = shuffled(keys[split]), slips.get("share", 0.35)
    test, choose, train = {
        "others": (place < share, place > 0.8, (place >= share) & (place <= 0.8)),
        "chosen": (place < share, place < share, place >= share),
        "fitted": (place >= 0,) * 3,
    }[slips.get("report", "others")]
    if split == "patient":
        train = train & (history.visit.to_numpy() == 1)
    score = fitted(model, X[train], y[train])
    threshold = np.quantile(score(X[choose & y]), 0.2)

    y, flagged = y[test], score(X[test]) >= threshold
    cluster = np.unique(keys[count][test], return_inverse=True)[1]
    counts = [np.bincount(cluster, part) for part in (y & flagged, y, ~y & flagged, ~y)]
    draws = np.random.default_rng(0).integers(len(counts[0]), size=(400, len(counts[0])))
    tp, positives, fp, negatives = (part[draws].sum(axis=1) for part in counts)
    prevalence = slips.get("prevalence", 0.1) or positives / (positives + negatives)
    found, false_alarms = prevalence * tp / positives, (1 - prevalence) * fp / negatives
    return score(new) >= threshold, np.quantile(found / (found + false_alarms), [0.025, 0.975])


def prompts(history, incoming, share=0.5, drop="never", corrected=True, level=0.95):
    """`share` of the questions test the winner. With 1, the same questions also choose it.

    `drop` says when the refusals are left out: "never", in the "promise", or "always".
    """
    judged, truth = history.judge_pass.to_numpy(), history.correct.to_numpy()
    passes = judged.reshape(-1, 30)  # a row for each question
    report, choose = np.split(passes, [int(share * len(passes))]) if share < 1 else (passes, passes)

    on_right, on_wrong = (judged[(truth == label) & ~np.isnan(judged)] for label in (1, 0))
    recall, fpr = (on_right.mean(), on_wrong.mean()) if corrected else (1, 0)
    choose = choose - fpr
    best = np.nanmean(choose if drop == "always" else np.nan_to_num(choose), axis=0).argmax()
    marks = report[:, best] if drop == "never" else report[~np.isnan(report[:, best]), best]

    credit = np.nan_to_num((marks - fpr) / (recall - fpr))
    rate, answered = credit.mean(), (~np.isnan(marks)).mean()
    of_judge = rate**2 * on_right.var() / len(on_right)
    of_judge += (answered - rate) ** 2 * on_wrong.var() / len(on_wrong)
    variance = credit.var() / len(credit) + corrected * of_judge / (recall - fpr) ** 2
    margin = norm.ppf(0.5 + level / 2) * np.sqrt(variance)
    return history.prompt.iloc[best], (rate - margin, rate + margin)
