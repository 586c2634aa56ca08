"""Published data, generated inputs and slow definitions that the tests of the metrics share."""

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from lessonlib import Sweep

quick = settings(
    max_examples=40, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)

# Fawcett (2006), "An introduction to ROC analysis".
FAWCETT = Sweep.from_scores(
    [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0],
    [0.9, 0.8, 0.7, 0.6, 0.55, 0.54, 0.53, 0.52, 0.51, 0.505]
    + [0.4, 0.39, 0.38, 0.37, 0.36, 0.35, 0.34, 0.33, 0.3, 0.1],
)
# Hanley and McNeil (1982): the ratings, and the positives and negatives given each.
RATINGS = np.array([[1, 2, 3, 4, 5], [3, 2, 2, 11, 33], [33, 6, 6, 11, 2]])

TIED = st.integers(2, 7).map(float)
ANY_FLOAT = st.floats(-1e30, 1e30)
WHOLE = st.integers(0, 4)
FRACTIONAL = st.integers(0, 30).map(lambda n: n / 7)


@st.composite
def cases(draw, scores=None, weights=WHOLE, each=1):
    """Labels, scores and weights, with at least `each` rows of each class that have weight."""
    scores = draw(st.sampled_from([TIED, ANY_FLOAT])) if scores is None else scores
    labels = st.sampled_from(draw(st.sampled_from([(0, 1), (0,), (1,)])))
    rows = draw(st.lists(st.tuples(labels, scores, weights), max_size=25))
    rows += [(label, draw(scores), draw(weights) or 1) for label in [0, 1] * each]
    y, score, weight = map(np.array, zip(*draw(st.permutations(rows))))
    return y, score, weight


def binormal(rng, positives, negatives, gap=1.0):
    """Normal scores whose true AUC is Φ(gap / √2)."""
    y = np.repeat([1, 0], [positives, negatives])
    return y, rng.normal(gap * y)


def wins(y, scores):
    """A row for each positive, a column for each negative: 1 if ranked rightly, ½ if tied."""
    positives, negatives = scores[y == 1, np.newaxis], scores[y == 0]
    return (positives > negatives) + (positives == negatives) / 2


def cells(counts):
    return counts.tp, counts.fp, counts.fn, counts.tn


def same(a, b):
    return np.array_equal(a.thresholds, b.thresholds) and a.confusion == b.confusion
