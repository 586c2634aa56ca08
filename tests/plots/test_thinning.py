"""A long sweep is drawn from few of its rows. The picture must not show it."""

import numpy as np
import pytest
from sklearn import metrics

from lessonlib import Sweep, plots


@pytest.fixture(scope="module", params=["balanced", "rare", "one big tie", "weighted"])
def rows(request):
    rng = np.random.default_rng(0)
    y = rng.random(200_000) < (0.002 if request.param == "rare" else 0.5)
    scores = rng.normal(2 * y)
    if request.param == "one big tie":
        scores[np.abs(scores - 1) < 0.7] = 1
    weight = rng.random(len(y)) if request.param == "weighted" else None
    return y, scores, weight, Sweep.from_scores(y, scores, sample_weight=weight)


def test_the_roc_curve_strays_by_less_than_a_pixel(rows):
    y, scores, weight, sweep = rows
    fpr, recall, _ = metrics.roc_curve(y, scores, sample_weight=weight, drop_intermediate=False)
    x, height = plots.roc_curve(sweep).lines[0].get_data()
    assert len(x) <= 4002
    # Measured along the diagonal, on which the curve always advances.
    assert np.abs(np.interp(fpr + recall, x + height, height) - recall).max() < 0.002


def test_the_pr_curve_keeps_its_area(rows):
    y, scores, weight, sweep = rows
    recall, precision = plots.pr_curve(sweep).lines[0].get_path().vertices.T
    expected = metrics.average_precision_score(y, scores, sample_weight=weight)
    assert np.trapezoid(precision, recall) == pytest.approx(expected, abs=0.002)


def test_the_least_cost_is_that_of_the_whole_sweep(rows):
    y, scores, weight, sweep = rows
    fpr, recall, _ = metrics.roc_curve(y, scores, sample_weight=weight)
    share = np.average(y, weights=weight)
    least = ((1 - share) * fpr + 20 * share * (1 - recall)).min()
    line = plots.cost_curve(sweep, fp_cost=1, fn_cost=20).lines[0]
    assert line.get_ydata().min() == pytest.approx(least, rel=1e-9)
