import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from lessonlib import InputError, Sweep, brier_score, log_loss, reliability_table
from tests.benchmarks.samples import predictions
from tests.metrics.reference import FAWCETT, FRACTIONAL, cases, quick


@quick
@given(cases(st.integers(1, 19).map(lambda n: n / 20), FRACTIONAL))
def test_losses_match_scikit_learn(case):
    y, p, weight = case
    sweep = Sweep.from_scores(y, p, sample_weight=weight)
    assert brier_score(sweep) == approx(metrics.brier_score_loss(y, p, sample_weight=weight))
    assert log_loss(sweep) == approx(metrics.log_loss(y, p, sample_weight=weight))


@pytest.mark.parametrize(
    ("p", "loss"),
    [
        ([0, 1, 0.5], np.log(2) / 3),
        ([0, 1, 1e-300], 100 * np.log(10)),
        ([0, 0, 0.5], np.inf),
        ([1, 1, 0.5], np.inf),
    ],
)
def test_log_loss_is_not_clipped(p, loss):
    assert log_loss(Sweep.from_scores([0, 1, 1], p)) == approx(loss)


@pytest.mark.parametrize("strategy", ["uniform", "quantile"])
def test_the_table_matches_scikit_learn_and_scipy(strategy):
    y, p = predictions(700)
    table = reliability_table(Sweep.from_scores(y, p), bins=7, strategy=strategy, level=0.9)
    observed, predicted = calibration_curve(y, p, n_bins=7, strategy=strategy)
    assert table.observed.to_numpy() == approx(observed)
    assert table.predicted.to_numpy() == approx(predicted)
    assert (table.cases.sum(), table.positives.sum()) == (700, y.sum())
    for row in table.itertuples():
        ends = binomtest(row.positives, row.cases).proportion_ci(0.9, "wilson")
        assert (row.low, row.high) == approx(ends)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_bin_holds_its_lower_edge_and_empty_bins_are_left_out(dtype):
    p = np.array([0, 0.3, 0.7, 0.9, 1], dtype=dtype)
    table = reliability_table(Sweep.from_scores([0, 0, 1, 1, 1], p))
    assert (table.start.tolist(), table.cases.tolist()) == ([0, 0.3, 0.7, 0.9], [1, 1, 1, 2])


@pytest.mark.parametrize("n", [1, 10**17])
def test_equal_scores_share_a_quantile_bin_at_any_count(n):
    sweep = Sweep.from_counts([0.1, 0.5, 0.9], [n, 3 * n, n], [n, 3 * n, n])
    table = reliability_table(sweep, bins=100, strategy="quantile")
    assert table.cases.tolist() == [2 * n, 6 * n, 2 * n]


@pytest.mark.parametrize("function", [brier_score, log_loss, reliability_table])
@pytest.mark.parametrize("scores", [[-0.1, 0.5], [0.5, 1.01]])
def test_scores_that_are_not_probabilities_are_refused(function, scores):
    with pytest.raises(InputError, match=f"run from {scores[0]} to {scores[1]}"):
        function(Sweep.from_scores([0, 1], scores))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bins": 0}, "bins must be a whole number"),
        ({"strategy": "equal"}, "uniform, quantile"),
        ({"sweep": Sweep.from_counts([0.1, 0.2], [1.5, 2.5], [2, 2])}, "not whole numbers"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        reliability_table(**{"sweep": FAWCETT, **options})
