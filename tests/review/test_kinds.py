"""Every kind of question, on many seeds: its answer, its slips, its figure and its wording."""

import re
from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest
import sklearn

from lessonlib import use_language
from lessonlib.exercises.review.content import KINDS
from lessonlib.exercises.review.question import drawn
from tests.review.solvers import numbers, solved

EVERY_KIND = [kind for kinds in KINDS.values() for kind in kinds]
each_kind = pytest.mark.parametrize("kind", EVERY_KIND, ids=lambda kind: kind.make.__name__)
few_or_many = pytest.mark.parametrize("seeds", [6, pytest.param(1000, marks=pytest.mark.slow)])


@cache
def draws(kind, seeds, language="en"):
    use_language(language)
    questions = [drawn(kind, Random(seed)) for seed in range(seeds)]
    use_language("en")
    return questions


def test_each_lesson_has_a_number_and_a_claim_and_there_are_40_kinds():
    assert list(KINDS) == [f"{n:02}" for n in [*range(1, 10), 11, 12, 13]]
    assert len(EVERY_KIND) >= 40
    for kinds in KINDS.values():
        assert {bool(draws(kind, 6)[0].options) for kind in kinds} == {True, False}
    assert sum(bool(draws(kind, 6)[0].chart) for kind in EVERY_KIND) >= 10


@each_kind
@few_or_many
def test_an_independent_calculation_agrees(kind, seeds):
    with sklearn.config_context(skip_parameter_validation=True):
        for question in draws(kind, seeds):
            answer = solved(question)
            assert answer == (
                question.answer if question.options else pytest.approx(question.answer)
            )


@each_kind
@few_or_many
def test_the_answer_passes_as_a_learner_writes_it_and_each_slip_is_named(kind, seeds):
    for question in draws(kind, seeds):
        ways = [question.answer, question.short_answer]
        ways += [] if question.options else [float(f"{question.answer:.3g}")]
        if not question.options and question.answer < 1:
            ways += [f"{question.answer:.2%}", float(f"{question.answer:.4g}")]
        assert [way for way in ways if not question.check(way)] == []
        assert question.slips and question.answer not in question.slips
        for slip, message in question.slips.items():
            verdict = question.check(slip)
            assert verdict.status == "wrong" and verdict.message.startswith(message)
            assert question.working in verdict.message and question.source in verdict.message
            assert question.options or not question.check(float(f"{slip:.2g}"))


@each_kind
def test_the_working_reaches_the_answer_and_no_place_is_left_empty(kind):
    for question in draws(kind, 6) + draws(kind, 6, "zh"):
        texts = [repr(question), question.working, *question.slips.values()]
        assert not re.search(r"[{}]|\de[+-]|\bnan\b|\d\.\d{6}", " ".join(texts))
    for question in draws(kind, 6):
        if not question.options and kind.make.__name__ != "clearly_better":  # that names models
            assert numbers(question.short_answer)[0] in numbers(question.working)


@each_kind
def test_the_editions_ask_the_same_question(kind):
    for english, chinese in zip(draws(kind, 6), draws(kind, 6, "zh")):
        assert (english.id, english.short_answer) == (chinese.id, chinese.short_answer)
        assert english.section.number == chinese.section.number
        said = (
            f"{chinese!r} {chinese.working} {chinese.section.title} {list(chinese.slips.values())}"
        )
        assert set(re.findall(r"[a-z]{4,}", said)) <= {
            "sigmoid",
            "beta",
            "kappa",
            "ohen",
            "emar",
            "rier",
            "ilson",
        }


@each_kind
def test_a_question_names_neither_its_lesson_nor_its_method(kind):
    names = (
        "lesson|McNemar|kappa|macro|balanced|harmonic|design effect|effective sample|leak|paired"
    )
    names += "|selection bias|overfit|permutation|odds ratio|label shift|Bayes|Rogan|baseline"
    assert not [q for q in draws(kind, 6) if re.search(names, repr(q), re.IGNORECASE)]


@pytest.mark.slow
@each_kind
def test_it_does_not_run_out_and_no_one_answer_usually_serves(kind):
    questions = draws(kind, 1000)
    assert len({question.id for question in questions}) >= 100
    assert Counter(question.short_answer for question in questions).most_common(1)[0][1] < 450


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh"])
def test_neither_position_nor_length_gives_an_option_away(language):
    """Guessing gets 0.25. Over one kind's 1,000 draws, its standard error is 0.014."""
    kinds = [kind for kind in EVERY_KIND if draws(kind, 6)[0].options]
    by_length = []
    for kind in kinds:
        questions = draws(kind, 1000, language)
        places = np.bincount([q.options.index(q.answer) for q in questions]) / 1000
        assert places == pytest.approx([0.25] * 4, abs=0.05)
        ranks = [sorted(q.options, key=len).index(q.answer) for q in questions]
        by_length.append(np.bincount(ranks, minlength=4) / 1000)
    assert np.mean(by_length, axis=0) == pytest.approx([0.25] * 4, abs=0.05)
    assert np.max(by_length) < 0.55


@pytest.mark.parametrize(
    "kind", [k for k in EVERY_KIND if draws(k, 6)[0].chart], ids=lambda kind: kind.make.__name__
)
def test_a_figure_shows_every_point(kind):
    for chart in (question.chart for question in draws(kind, 200)):
        for series in chart.series:
            for values, (low, high) in (series.x, chart.x.limits), (series.y, chart.y.limits):
                assert low <= min(values) and max(values) <= high
    drawn_lines = [line.get_xydata().T.tolist() for line in chart.draw().lines]
    assert drawn_lines == [[list(series.x), list(series.y)] for series in chart.series]
