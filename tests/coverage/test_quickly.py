"""A small run of the coverage study. Each floor is the promised 92%, less the luck of few runs."""

from functools import partial

import numpy as np
import pytest

from . import study
from .designs import NAMED, generated

HARD_CASES = NAMED["20 positives, of which one in ten is hard"]


def floor(repeats):
    return 0.92 - 1.5 * np.sqrt(0.92 * 0.08 / repeats)


def test_the_study_can_see_a_failure():
    assert study.coverage(HARD_CASES, "auc", study.plain_bootstrap, 150).held < floor(150)
    patients = NAMED["200 patients with 1 to 8 rows"]
    assert study.coverage(patients, "auc", study.delong, 150).held < 0.8


@pytest.mark.parametrize("name", NAMED)
def test_the_areas_in_every_named_design(name):
    for measure in "auc", "average_precision":
        found = study.coverage(NAMED[name], measure, study.ours, 150)
        assert found.held_or_warned >= floor(150) and found.held > 0.8 and found.width < 4
        assert study.coverage(NAMED[name], measure, study.difference, 150).held >= floor(150)


@pytest.mark.parametrize(
    ("measure", "design"), list(zip(study.MEASURES, generated(3, 15))), ids=str
)
def test_each_measure_in_a_generated_design(measure, design):
    for method in study.ours, study.difference:
        assert study.coverage(design, measure, method, 120).held_or_warned >= floor(120)


@pytest.mark.parametrize("method", [study.as_function, study.difference_as_function])
def test_a_function_with_clusters_and_weights(method, monkeypatch):
    monkeypatch.setattr(study, "RESAMPLES", 100)
    design = NAMED["400 patients, 10% positive; one negative row in 5 kept"]
    assert study.coverage(design, "precision", method, 100).held >= floor(100)


def test_resampling_each_class_apart_hides_the_luck_of_the_class_balance():
    design, apart = (
        NAMED["1,000 rows, 3% positive"],
        partial(study.plain_bootstrap, stratified=True),
    )
    held = [study.coverage(design, "brier", m, 60).held for m in (study.plain_bootstrap, apart)]
    assert held[1] < 0.75 and held[0] > 0.85


def test_labels_and_judges():
    for task, measure in enumerate(["accuracy", "macro_f1", "kappa"]):
        assert study.of_labels([3, task], measure, 200).held >= floor(200)
    assert study.of_predictions(100, 0.1, 0.02, 400) >= floor(400)
    assert study.of_prevalence(0.5, 0.9, 0.3, 50, 1000, 1000) >= floor(1000)
