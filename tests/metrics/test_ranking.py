import numpy as np
import pytest

from lessonlib.metrics.ranking import rank_counts, rank_rows


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("decimals", [0, 12])
@pytest.mark.parametrize("prevalence", [0.02, 0.4, 0.6, 0.98])
def test_every_route_counts_the_rows_at_or_above_each_threshold(prevalence, decimals, dtype):
    rng = np.random.default_rng(0)
    positive = rng.random(700) < prevalence
    scores = rng.normal(positive).round(decimals).astype(dtype)  # rounding gives both 0 and -0
    scores.flags.writeable = positive.flags.writeable = False
    thresholds = np.array([np.inf, *sorted(set(scores.tolist()), reverse=True)])
    flagged = scores >= thresholds[:, np.newaxis]
    expected = thresholds, (flagged & positive).sum(axis=1), (flagged & ~positive).sum(axis=1)
    for ranking in (
        rank_rows(scores, positive),
        rank_rows(scores, positive, np.ones(700, dtype=int)),
        rank_counts(scores, 1 * positive, 1 * ~positive),
    ):
        np.testing.assert_array_equal(ranking, expected)
        assert ranking[0].dtype == dtype
