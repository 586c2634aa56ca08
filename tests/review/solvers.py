"""A second way to answer each kind of question, from only what the learner is shown.

Each solver gets the question, and then the numbers in its text. It uses scikit-learn, SciPy, or a
count of cases, and none of the question's own arithmetic.
"""

import re

import numpy as np
from scipy import optimize, special, stats
from sklearn import metrics

NUMBER = re.compile(r"(?<![\w.])−?\d+(?:,\d{3})*(?:\.\d+)?")


def numbers(text):
    return [float(n.replace(",", "").replace("−", "-")) for n in NUMBER.findall(text)]


def score(measure, tp, fp, fn, tn, **options):
    return measure([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn], **options)


def points(question, place):
    series = question.chart.series[place]
    return np.array(series.x), np.array(series.y)


def at(xs, ys, x):
    return ys[np.isclose(xs, x)].item()


def root(function, low=1e-9, high=1 - 1e-9):
    return optimize.brentq(function, low, high, xtol=1e-13)


def standard_error(r, n):
    return stats.bernoulli(r).std() / np.sqrt(n)


def other_units(question, w):
    small, large = re.findall(r"in (minutes|hours|days|weeks)", question.text)
    unit = {"minutes": "m", "hours": "h", "days": "D", "weeks": "W"}
    return w * (np.timedelta64(1, unit[large]) / np.timedelta64(1, unit[small]))


def count_in_a_picture(question):
    (positives, _), _, (threshold, _) = (points(question, place) for place in range(3))
    return np.mean(positives >= threshold[0])


def walk_down(question, *shown):
    fpr, recall, _ = metrics.roc_curve(shown[:10], -np.arange(10), drop_intermediate=False)
    return fpr[recall >= shown[-1]][0]


def cheapest_in_a_picture(question, miss, alarm):
    (thresholds, false_alarms), (_, misses) = points(question, 0), points(question, 1)
    costs = alarm * false_alarms + miss * misses
    return thresholds[costs == costs.min()].item()


def precision_from_a_roc_curve(question, positives, negatives, percent):
    fpr, recall = at(*points(question, 0)[::-1], percent / 100), percent / 100
    return score(metrics.precision_score, recall * positives, fpr * negatives, 1, 1)


def fair_test_rows(question):
    (_, in_training), (_, in_test) = points(question, 0), points(question, 1)
    return np.isin(in_test, in_training, invert=True).sum()


def independent_rows(question, m, n, icc):
    """The variance of a mean of correlated rows, against that of one row."""
    covariance = np.full((int(m), int(m)), icc) + (1 - icc) * np.eye(int(m))
    return n / covariance.mean()


def what_changed(question, month):
    recall, precision, fpr = (
        np.sign(y[-1] - y[0]) for _, y in (points(question, n) for n in range(3))
    )
    assert recall == fpr
    word = {1: "lowered", -1: "raised"}.get(recall) or {1: "common", -1: "rarer"}[precision]
    return next(option for option in question.options if word in option)


def beyond_chance(question, n, first, second, same, *scale):
    both = (first + second + same - n) / 2
    return score(metrics.cohen_kappa_score, both, second - both, first - both, same - both)


SOLVERS = {
    "probability_from_weights": lambda q, w1, w2, b, x1, x2: special.expit(w1 * x1 + w2 * x2 + b),
    "where_the_answer_changes": (
        lambda q, w, b, t: root(lambda x: special.expit(w * x + b) - t, -99, 99)
    ),
    "choose_a_depth": lambda q: points(q, 1)[0][points(q, 1)[1] == points(q, 1)[1].max()].item(),
    "more_units": lambda q, p, units, w: special.expit(special.logit(p) + units * w),
    "other_units": other_units,
    "shuffled_columns": lambda q: np.max(points(q, 0)[1][0] - points(q, 0)[1][1:]),
    "believe_a_flag": (
        lambda q, tp, p, fp, n: score(metrics.precision_score, tp, fp, p - tp, n - fp)
    ),
    "trouble_a_negative": (
        lambda q, n, p, flags, tp: (
            1 - score(metrics.recall_score, tp, flags - tp, p - tp, n - p - flags + tp, pos_label=0)
        )
    ),
    "trust_a_pass": (
        lambda q, p, n, fn, fp: (
            1 - score(metrics.precision_score, p - fn, fp, fn, n - fp, pos_label=0)
        )
    ),
    "count_in_a_picture": count_in_a_picture,
    "from_the_counts": lambda q, *counts: score(metrics.f1_score, *counts),
    "misses_weigh_more": (
        lambda q, tp, fn, fp, weight: score(metrics.fbeta_score, tp, fp, fn, 1, beta=weight**0.5)
    ),
    "equal_classes": (
        lambda q, tp, p, tn, n: score(metrics.balanced_accuracy_score, tp, n - tn, p - tp, tn)
    ),
    "a_vote_for_each_class": lambda q, *shown: np.mean(shown[3:]),
    "pairs_of_scores": (
        lambda q, *scores: (
            stats.mannwhitneyu(scores[:3], scores[3:], method="asymptotic").statistic / 12
        )
    ),
    "area_of_a_staircase": lambda q: metrics.auc(*points(q, 0)),
    "walk_down": walk_down,
    "rare_positives": (
        lambda q, recall, fpr, p: score(metrics.precision_score, p * recall, (100 - p) * fpr, 1, 1)
    ),
    "precision_at_each_hit": (
        lambda q, *shown: metrics.average_precision_score(shown[:8], -np.arange(8))
    ),
    "precision_from_a_roc_curve": precision_from_a_roc_curve,
    "flags_from_a_pr_curve": (
        lambda q, p, percent: root(
            lambda flags: p * percent / 100 / flags - at(*points(q, 0), percent / 100), 1, 1e5
        )
    ),
    "when_to_act": lambda q, miss, alarm: root(lambda p: p * miss - (1 - p) * alarm),
    "cost_of_a_case": (
        lambda q, n, p, tp, fp, miss, alarm: np.average(
            [miss, alarm, 0], weights=[p - tp, fp, n - (p - tp) - fp]
        )
    ),
    "the_cost_to_beat": (
        lambda q, p, miss, alarm: (
            min(
                (1 - flagged) * p * miss + flagged * (100 - p) * alarm
                for flagged in np.linspace(0, 1, 11)
            )
            / 100
        )
    ),
    "cheapest_in_a_picture": cheapest_in_a_picture,
    "squared_gaps": lambda q, *p: metrics.brier_score_loss([1, 1, 0], p),
    "a_confident_mistake": lambda q, *p: metrics.log_loss([1, 0], p),
    "read_a_diagram": lambda q, n, p: n * at(*points(q, 0), p),
    "error_of_a_recall": lambda q, n, p, tp: stats.sem(np.arange(p) < tp, ddof=0),
    "a_narrower_interval": (
        lambda q, n, level, margin, wanted: root(
            lambda m: standard_error(0.8, m) / standard_error(0.8, n) - wanted / margin, 1, 1e5
        )
    ),
    "how_many_errors_apart": (
        lambda q, a, b, own, paired: stats.norm.ppf(stats.norm(a, paired).cdf(b))
    ),
    "clearly_better": lambda q, _: sum(points(q, n)[0].min() > 0 for n in range(6)),
    "repeats_add_no_evidence": lambda q, n, repeats, r: standard_error(r, n),
    "which_score_to_report": lambda q, *shown: str(shown[3 + np.argmax(shown[:3])]),
    "fair_test_rows": fair_test_rows,
    "independent_rows": independent_rows,
    "one_negative_in_many": (
        lambda q, one_in, tp, fp: score(metrics.precision_score, tp, one_in * fp, 1, one_in)
    ),
    "how_many_to_label": (
        lambda q, p, r, margin, level, z: root(
            lambda n: z * np.sqrt(r / 100 * (1 - r / 100) / (n * p / 100)) - margin, 1, 1e7
        )
    ),
    "what_changed": what_changed,
    "where_they_disagree": (
        lambda q, both, neither, old, new: stats.binomtest(int(old), int(old + new)).pvalue
    ),
    "refusals_count": (
        lambda q, n, declined, right, _: np.average(
            [0, right / 100], weights=[declined, n - declined]
        )
    ),
    "beyond_chance": beyond_chance,
    "correct_a_judge": (
        lambda q, recall, fpr, reported: root(lambda t: t * recall + (1 - t) * fpr - reported)
    ),
}


def is_near(shown, exact):
    return abs(shown - exact) <= 0.005 * abs(exact)


# For each claim: words that find each statement, and whether it is true. That test gets the
# statement's text, its numbers, and the numbers in the claim's facts.
def says(words):
    return lambda text, own, facts: words in text


CLAIMS = {
    "claim_about_a_choice": {
        "we should use": lambda text, own, f: ("use X" in text) == (f[2] > f[4]),
        "best validation": says("too high"),
        "on the training set": says("says little"),
    },
    "claim_about_weights": {
        "typical": lambda text, own, f: ("difference in X" in text) == (f[0] * f[1] > f[2] * f[3]),
        "multiplies": lambda text, own, f: "odds" in text and is_near(own[0], np.exp(f[0])),
        "cause": says("never"),
    },
    "claim_about_counts": {
        "accuracy": lambda text, own, f: (
            is_near(own[0], 1 - (f[1] + f[2] - 2 * f[3]) / f[0])
            and ("doesn't" in text) == (own[0] <= 1 - f[1] / f[0])
        ),
        "raises a flag": lambda text, own, f: is_near(own[0], f[3] / f[2]),
        "lower the threshold": says("recall"),
    },
    "claim_about_f_scores": {
        "I work out": lambda text, own, f: is_near(own[0], 2 / np.sum(np.reciprocal(f))),
        "If we add": says("won't change"),
        "worry": says("so F2"),
    },
    "claim_about_an_area": {
        "is the share": says("pairs"),
        "divided": says("stay"),
        "minus sign": lambda text, own, f: is_near(own[0], 1 - f[0]),
    },
    "claim_about_another_prevalence": {
        "AUC": says("close to"),
        "same threshold": says("far below"),
        "random scores": lambda text, own, f: is_near(own[0], f[2] / 100),
    },
    "claim_about_a_threshold": {
        "At a probability": (
            lambda text, own, f: ("should flag" in text) == (own[0] * f[0] > (1 - own[0]) * f[1])
        ),
        "F1": says("no account"),
        "search": says("higher"),
    },
    "claim_about_probabilities": {
        "Near": lambda text, own, f: ("too high" in text) == (f[2] > f[3] / f[1]),
        "calibrator": says("won't"),
        "in training": lambda text, own, f: ("would not" in text) == (f[2] > f[3] / f[1]),
    },
    "claim_about_intervals": {
        "overlap": lambda text, own, f: ("is good" in text) == (f[5] - f[6] > 0),
        "divided": lambda text, own, f: is_near(own[1], np.sqrt(own[0])),
        "easier": says("don't"),
    },
    "claim_about_folds": {
        "at random": says("same fold"),
        "to pick": says("training rows"),
        "report": says("leave out"),
    },
    "claim_about_rows": {
        "evidence": says("less"),
        "alike": says("not biased"),
        "narrow": says("less"),
    },
    "claim_about_a_judge": {
        "best estimate": (
            lambda text, own, f: is_near(own[0] * f[0] + (100 - own[0]) * f[1], 100 * f[2])
        ),
        "bias": says("as it is"),
        "another chatbot": says("measure"),
    },
}


def solved(question):
    name, shown = question.kind.make.__name__, numbers(question.text)
    if name in SOLVERS:
        return SOLVERS[name](question, *shown)
    *statements, no_flaw = question.options
    false = []
    for words, is_true in CLAIMS[name].items():
        (text,) = (statement for statement in statements if words in statement)
        false += [] if is_true(text, numbers(text), shown) else [text]
    (answer,) = false or [no_flaw]
    return answer
