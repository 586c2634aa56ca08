import pickle
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import rankdata
from sklearn import metrics

from lessonlib import Confusion, InputError, InputWarning, Sweep
from tests.benchmarks.samples import predictions
from tests.benchmarks.scale import curves, peak_bytes
from tests.metrics.reference import FAWCETT, FRACTIONAL, RATINGS, cases, cells, quick, same, wins

generated = pytest.mark.filterwarnings("ignore:The scores look like predicted labels")


def test_published_areas():
    assert FAWCETT.auc == approx(0.68)
    assert Sweep.from_counts(*RATINGS).auc == approx(0.89317, abs=5e-6)


@pytest.mark.parametrize(
    ("y", "scores", "pos_label", "auc"),
    [
        ([0, 1, 0, 1, 1], [2e-14, 5e-14, 3e-14, 1e-14, 7e-14], None, 2 / 3),
        (["fraud", "ok", "ok", "fraud", "ok"], [0.9, 0.2, 0.6, 0.5, 0.1], "fraud", 5 / 6),
        ([0, 0, 0, 1, 1], [5, 4, 2, 3, 1], None, 1 / 6),
        ([-1, 1, 1], [-1.7e308, 1.7e308, 5e-324], None, 1),
        ([0, 1], [0.5, np.nextafter(0.5, 1)], None, 1),
        ([0, 1], [-0.0, 0.0], None, 1 / 2),
    ],
)
def test_scores_are_ranked_exactly_as_given(y, scores, pos_label, auc):
    assert Sweep.from_scores(y, scores, pos_label=pos_label).auc == approx(auc)


def test_a_constant_score_gets_the_baselines():
    sweep = Sweep.from_scores([1] + [0] * 7, [0.3] * 8)
    assert (sweep.auc, sweep.average_precision, sweep.break_even) == (1 / 2, 1 / 8, 1 / 8)


@pytest.mark.parametrize(("no", "yes"), [(0, 1), (False, True), (-1, 1), (1, 2), (2.0, 4.0)])
def test_predicted_labels_as_scores_are_warned_of(no, yes):
    with pytest.warns(InputWarning, match="look like predicted labels") as caught:
        sweep = Sweep.from_scores([no] * 3 + [yes] * 3, [no] * 5 + [yes], pos_label=yes)
    assert sweep.auc == approx(2 / 3)
    assert caught[0].filename == __file__


@generated
@quick
@given(cases(weights=FRACTIONAL), st.booleans())
def test_curves_and_areas_match_scikit_learn(case, weighted):
    y, scores, weight = case
    options = {"sample_weight": weight if weighted else None}
    sweep = Sweep.from_scores(y, scores, **options)
    fpr, recall, thresholds = metrics.roc_curve(y, scores, drop_intermediate=False, **options)
    precision, _, _ = metrics.precision_recall_curve(y, scores, **options)
    assert sweep.thresholds.tolist() == thresholds.tolist()
    assert sweep.confusion.fpr == approx(fpr)
    assert sweep.confusion.recall == approx(recall)
    assert sweep.confusion.precision == approx([np.nan, *precision[-2::-1]], nan_ok=True)
    assert sweep.auc == approx(metrics.roc_auc_score(y, scores, **options))
    assert sweep.average_precision == approx(metrics.average_precision_score(y, scores, **options))


@generated
@quick
@given(cases())
def test_auc_is_the_share_of_pairs_ranked_rightly(case):
    y, scores, weight = case
    pairs = wins(y, scores)
    assert Sweep.from_scores(y, scores).auc == approx(pairs.mean())
    weighted = np.average(pairs, weights=np.outer(weight[y == 1], weight[y == 0]))
    assert Sweep.from_scores(y, scores, sample_weight=weight).auc == approx(weighted)


@pytest.mark.parametrize("prevalence", [0.01, 0.5, 0.99])
def test_many_distinct_scores_match_scikit_learn(prevalence):
    y, scores = predictions(50_000, prevalence)
    assert Sweep.from_scores(y, scores).auc == approx(metrics.roc_auc_score(y, scores), rel=1e-12)


@generated
@quick
@given(cases(), st.randoms())
def test_invariants(case, random):
    y, scores, weight = case
    sweep = Sweep.from_scores(y, scores)
    order = random.sample(range(len(y)), len(y))
    assert same(sweep, Sweep.from_scores(y[order], scores[order]))
    assert sweep.confusion == Sweep.from_scores(y, np.exp(rankdata(scores))).confusion
    assert Sweep.from_scores(y, scores, pos_label=0).auc == approx(1 - sweep.auc)
    assert Sweep.from_scores(y, -scores, pos_label=0).auc == approx(sweep.auc)
    copies = Sweep.from_scores(y.repeat(weight), scores.repeat(weight))
    assert same(copies, Sweep.from_scores(y, scores, sample_weight=weight))
    assert same(copies, Sweep.from_counts(scores, weight * y, weight * (1 - y)))


@generated
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@quick
@given(cases(st.integers(-9, 9).map(lambda n: n / 10)), st.integers(-10, 10))
def test_at_equals_counting_the_flagged_rows(dtype, case, tenths):
    y, scores, weight = case
    scores = scores.astype(dtype)
    sweep = Sweep.from_scores(y, scores, sample_weight=weight)
    t = tenths / 10
    for threshold in t, np.float32(t), np.float64(t), scores[0], t + 1e-12, np.inf, -np.inf:
        expected = Confusion.from_predictions(y, scores >= threshold, sample_weight=weight)
        assert sweep.at(threshold) == expected


@generated
@quick
@given(cases())
def test_break_even_is_the_precision_of_the_top_scores_with_a_tie_pro_rata(case):
    y, scores, _ = case
    line = np.sort(scores)[-y.sum()]
    above, on = y[scores > line], y[scores == line]
    found = above.sum() + (y.sum() - len(above)) * on.mean()
    assert Sweep.from_scores(y, scores).break_even == approx(found / y.sum())


@generated
@quick
@given(cases(), st.sampled_from([0.1, 0.25, 0.5, 1.0]))
def test_partial_auc_matches_scikit_learn_before_its_rescaling(case, limit):
    y, scores, _ = case
    chance = limit**2 / 2
    rescaled = metrics.roc_auc_score(y, scores, max_fpr=limit)
    sweep = Sweep.from_scores(y, scores)
    assert sweep.partial_auc(limit) == approx(chance + (2 * rescaled - 1) * (limit - chance))
    assert sweep.partial_auc(0) == 0


@pytest.mark.parametrize("factor", [1e-45, 0.1, 10**9, 10**16, 1e45])
def test_the_scale_of_the_counts_changes_no_area(factor):
    scores, positives, negatives = RATINGS
    plain = Sweep.from_counts(*RATINGS)
    scaled = Sweep.from_counts(scores, positives * factor, negatives * factor)
    for name in "auc", "average_precision", "break_even":
        assert getattr(scaled, name) == approx(getattr(plain, name), rel=1e-12)
    assert scaled.at(3).mcc == approx(plain.at(3).mcc)


def test_counts_beyond_float_precision_stay_exact():
    big = 2**55 + 1
    sweep = Sweep.from_counts([2, 1], [big, 1], [2, big])
    assert cells(sweep.at(2)) == (big, 2, 1, big)
    pairs = Fraction(big * big + big + Fraction(big, 2), (big + 1) * (big + 2))
    assert sweep.auc == approx(float(pairs))


def test_rounding_never_takes_an_area_past_one():
    rng = np.random.default_rng(0)
    for _ in range(50):
        weight = rng.random(200)
        sweep = Sweep.from_scores(np.arange(200) > 99, np.arange(200), sample_weight=weight)
        assert 1 - 1e-12 < sweep.auc <= 1
        assert 1 - 1e-12 < sweep.average_precision <= 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Sweep.from_scores([0, 0], [2, 3]), "positive class is absent"),
        (lambda: Sweep.from_scores([1, 1], [2, 3]), "negative class is absent"),
        (lambda: Sweep.from_scores([0, 1], [2, 3], sample_weight=[1, 0]), "positive class"),
        (lambda: Sweep.from_counts([2, 3], [0, 0], [0, 0]), "class is absent"),
        (lambda: Sweep.from_counts([2, 3], [1, -1], [1, 1]), "positives has 1 negative"),
        (lambda: Sweep.from_counts([2, None], [1, 1], [1, 1]), "scores has 1 missing"),
        (lambda: Sweep.from_counts([2, 3], [1e200, 1], [1, 1]), "Divide all the weights"),
        (lambda: FAWCETT.at(np.nan), "threshold must be a number"),
        (lambda: FAWCETT.at("0.5"), "threshold must be a number"),
        (lambda: FAWCETT.at(10**400), "threshold is too large"),
        (lambda: FAWCETT.partial_auc(10), "max_fpr must be a number from 0 to 1"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_sweep_is_read_only_and_independent_of_its_input():
    scores = np.array([3.0, 2.0])
    sweep = Sweep.from_scores([1, 0], scores)
    scores[:] = 0
    assert sweep.thresholds.tolist() == [np.inf, 3, 2]
    with pytest.raises(ValueError, match="read-only"):
        sweep.confusion.tp[0] = 9
    assert same(pickle.loads(pickle.dumps(sweep)), sweep)


def test_table_and_repr():
    sweep = Sweep.from_scores([1, 0, 1], [5, 4, 4])
    assert sweep.table().iloc[1].to_dict() == {
        **{"threshold": 5, "tp": 1, "fp": 0, "fn": 1, "tn": 1},
        **{"recall": 0.5, "precision": 1, "fpr": 0},
    }
    assert repr(sweep) == "<Sweep: 2 positives, 1 negatives, AUC 0.750, AP 0.833>"


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("prevalence", [0.01, 0.5])
def test_a_sweep_and_its_curves_take_at_most_72_bytes_a_row(prevalence, tied, weighted):
    y, scores = predictions(200_000, prevalence)
    scores[0] = scores[int(tied)]  # one tie is the worst case: everything is copied to drop a row
    weight = np.arange(len(y)) % 100_000 if weighted else None
    assert peak_bytes(lambda: curves(y, scores, weight)) <= 72 * len(y)
