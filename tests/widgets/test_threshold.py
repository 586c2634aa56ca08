import json
from functools import cache

import numpy as np
import pytest
from sklearn.metrics import roc_curve

from lessonlib import InputError, Sweep
from lessonlib.datasets import ten_cases
from lessonlib.widgets import ThresholdExplorer
from tests.plots.sweeps import AWKWARD, P, Y

TEN = Sweep.from_scores(*ten_cases())


def sent(explorer):
    """The state as the browser receives it. JSON has no NaN or infinity."""
    return json.loads(json.dumps(explorer.get_state(), allow_nan=False))


def counted(y, scores, threshold):
    with np.errstate(over="ignore"):
        flagged = scores >= float(threshold)
    return [np.sum(flagged & y), np.sum(flagged & ~y)]


@cache
def many_rows():
    rng = np.random.default_rng(0)
    y = rng.random(300_000) < 0.1
    return y, rng.normal(y)


@pytest.mark.filterwarnings("error", "ignore:Deprecated in traitlets")  # by ipywidgets 8.1.0
@pytest.mark.parametrize("kind", AWKWARD)
def test_every_outcome_is_on_offer_with_exact_counts(kind):
    y, scores = AWKWARD[kind]
    explorer = ThresholdExplorer(Sweep.from_scores(y, scores), fp_cost=1, fn_cost=3)
    stops = sent(explorer)["_data"]["stops"]
    thresholds = [stop[0] for stop in stops]
    assert thresholds == sorted(set(thresholds)) and explorer.threshold in thresholds
    for threshold, *counts in stops:
        assert counts == counted(y, scores, threshold)
    assert len({tuple(counts) for _, *counts in stops}) == len(np.unique(scores)) + 1


def test_a_long_sweep_is_small_to_send_and_still_exact():
    y, scores = many_rows()
    state = sent(ThresholdExplorer(Sweep.from_scores(y, scores), fp_cost=1, fn_cost=1))
    assert len(json.dumps(state)) < 1_000_000
    thresholds, tp, fp = np.array(state["_data"]["stops"]).T
    for counts, members in (tp, scores[y]), (fp, scores[~y]):
        assert (counts == len(members) - np.searchsorted(np.sort(members), thresholds)).all()


def test_a_long_sweep_offers_the_cheapest_threshold_for_any_costs():
    y, scores = many_rows()
    explorer = ThresholdExplorer(Sweep.from_scores(y, scores), fp_cost=1, fn_cost=1)
    _, tp, fp = np.array(sent(explorer)["_data"]["stops"]).T
    fpr, recall, _ = roc_curve(y, scores)
    for miss in 0.1, 1, 3, 10, 250:
        least = (fpr * (~y).sum() + miss * (1 - recall) * y.sum()).min()
        assert (fp + miss * (y.sum() - tp)).min() == pytest.approx(least, rel=1e-10)


def test_a_sweep_that_is_all_convex_hull_is_small_to_send():
    p = np.linspace(0, 1, 100_000)
    explorer = ThresholdExplorer(Sweep.from_counts(p, p, 1 - p), fp_cost=1, fn_cost=1)
    assert len(json.dumps(sent(explorer))) < 1_000_000


@pytest.mark.parametrize("threshold", [-np.inf, -1e300, 0, 0.123456789, P[0], 1, 1e300, np.inf])
def test_any_threshold_set_in_python_has_its_counts_sent(threshold):
    sweep = Sweep.from_scores(Y, P)
    moved = ThresholdExplorer(sweep, panels=[])
    moved.threshold = threshold
    for explorer in moved, ThresholdExplorer(sweep, threshold=threshold):
        state = sent(explorer)
        known = {t: counts for t, *counts in [*state["_data"]["stops"], state["_extra_stop"]]}
        assert float(state["threshold"]) == threshold
        assert known[state["threshold"]] == counted(Y, P, threshold)
    assert "image/png" in moved._repr_mimebundle_()[0]


def test_a_threshold_from_the_browser_reaches_python():
    explorer = ThresholdExplorer(TEN, panels=[])
    explorer.set_state({"threshold": 0.25})
    assert repr(explorer) == "<ThresholdExplorer at 0.25: Confusion(tp=6, fp=2, fn=0, tn=2)>"


def test_where_it_starts():
    assert ThresholdExplorer(TEN).threshold == 0.5
    assert ThresholdExplorer(Sweep.from_scores([1, 1, 0, 1, 1], [9, 7, 5, 3, 1])).threshold == 7


def test_weighted_counts_are_sent_as_they_are():
    state = sent(ThresholdExplorer(Sweep.from_counts([0.2, 0.8], [0.5, 1.25], [2, 0.25])))
    assert [0.5, 1.25, 0.25] in state["_data"]["stops"]
    assert (state["_data"]["positives"], state["_data"]["negatives"]) == (1.75, 2.25)


@pytest.mark.parametrize(
    "traits",
    [
        {"beta": 0, "fp_cost": 0},
        {"beta": 1e6, "fn_cost": 0},
        {"beta": None, "fp_cost": 0, "fn_cost": 0},
        {"fp_cost": 1e-300, "fn_cost": 1e300},
    ],
)
def test_beta_and_the_costs_at_their_extremes(traits):
    explorer = ThresholdExplorer(TEN, panels=["rates", "cost"], beta=1)
    for name, value in traits.items():
        setattr(explorer, name, value)
    assert sent(explorer).items() >= traits.items()
    assert "image/png" in explorer._repr_mimebundle_()[0]


BAD_TRAITS = [("threshold", np.nan), ("threshold", "0.5"), ("beta", -1), ("fp_cost", np.inf)]
BAD_TRAITS += [("threshold", None), ("fn_cost", None)]


@pytest.mark.parametrize(("name", "value"), BAD_TRAITS)
def test_a_bad_value_is_refused_and_changes_nothing(name, value):
    explorer = ThresholdExplorer(TEN)
    before = sent(explorer)
    with pytest.raises(InputError, match=name):
        setattr(explorer, name, value)
    assert sent(explorer) == before


@pytest.mark.filterwarnings("error", "ignore:Deprecated in traitlets")  # by ipywidgets 8.1.0
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sweep": P}, "Sweep.from_scores"),
        ({"threshold": np.nan}, "threshold"),
        ({"panels": ["lift"]}, "Choose from: roc, pr"),
        ({"panels": None}, "panels"),
        ({"rates": "f2"}, "Choose from: accuracy"),
        ({"beta": -1}, "beta"),
        ({"fp_cost": 1}, "both"),
        ({"fp_cost": 1, "fn_cost": -5}, "fn_cost"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        ThresholdExplorer(**{"sweep": TEN} | options)
