import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import calibration_curve

from lessonlib import InputError, Interval, Sweep, plots, reliability_table
from tests.plots.sweeps import P, Y

TABLE = reliability_table(Sweep.from_scores(Y, P))
IMPORTANCE = pd.DataFrame(
    {"weight": [2, -1], "weight_low": [1, -3], "weight_high": [4, 0], "permutation": [0.3, 0.1]},
    index=["a", "b"],
)


def test_reliability_diagram():
    observed, predicted = calibration_curve(Y, P, n_bins=10, strategy="uniform")
    ax = plots.reliability_diagram(TABLE)
    np.testing.assert_allclose(ax.lines[0].get_data(), [predicted, observed])
    assert sum(int(text.get_text()) for text in ax.texts) == len(Y)
    whiskers = np.array(ax.collections[0].get_segments())
    np.testing.assert_allclose(whiskers[:, :, 1], TABLE[["low", "high"]])


def test_the_diagram_closes_in_on_rare_events_until_another_curve_needs_room():
    rare = Sweep.from_counts([0.01, 0.03], [10, 30], [990, 970])
    ax = plots.reliability_diagram(reliability_table(rare, bins=100))
    assert 0.03 < ax.get_xlim()[1] < 0.1
    assert plots.reliability_diagram(TABLE, ax=ax).get_xlim()[1] >= 1
    assert plots.reliability_diagram(reliability_table(rare), ax=ax).get_xlim()[1] >= 1
    assert not ax.texts


def test_intervals_that_miss_the_reference_get_a_cross():
    estimates = {
        "covers": Interval(0.5, 0.4, 0.6),
        "touches": Interval(0.6, 0.5, 0.7),
        "misses": Interval(0.8, 0.7, 0.9),
        "has none": Interval(1, np.nan, np.nan),
    }
    ax = plots.intervals(estimates, reference=0.5)
    assert ax.get_title() == "2 of 4 intervals cover 0.5"
    assert [label.get_text() for label in ax.get_yticklabels()] == list(estimates)
    assert ax.lines[4].get_xydata().tolist() == [[0.7, 2], [0.9, 2]]
    assert [dot.get_marker() for dot in ax.lines[1:8:2]] == ["o", "o", "X", "X"]


def test_importance():
    ax = plots.importance(IMPORTANCE, "weight")
    assert [bar.get_width() for bar in ax.patches] == [2, -1]
    assert np.array(ax.collections[0].get_segments())[:, :, 0].tolist() == [[1, 4], [-3, 0]]
    bars = plots.importance(IMPORTANCE, "permutation").patches
    assert [bar.get_width() for bar in bars] == [0.3, 0.1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.reliability_diagram(Sweep.from_scores(Y, P)), "reliability_table"),
        (lambda: plots.reliability_diagram(IMPORTANCE), "reliability_table"),
        (lambda: plots.intervals([Interval(1, 0, 2)]), "a name"),
        (lambda: plots.intervals({"a": 0.5}), "auc_interval"),
        (lambda: plots.intervals({"a": Interval(1, 0, 2)}, reference="x"), "reference"),
        (lambda: plots.importance(IMPORTANCE, "drop_column"), "Choose from: weight, permutation"),
        (lambda: plots.importance(TABLE, "weight"), "compare_importance"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()
