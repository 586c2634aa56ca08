"""Any right answer is accepted, whatever its container or rounding, and no wrong one is."""

from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

from lessonlib.exercises import (
    lesson00,
    lesson02,
    lesson03,
    lesson04,
    lesson05,
    lesson06,
    lesson08,
    lesson09,
)
from lessonlib.exercises.checking.answers import plain, same

# 30 of 40 positives and 20 of 160 negatives are flagged.
RIGHT = {"recall": 30 / 40, "precision": 30 / 50, "fpr": 20 / 160}


@pytest.mark.parametrize(
    "answer",
    [
        RIGHT,
        dict(reversed(RIGHT.items())),
        {" Recall": 0.75, "PRECISION": 0.6, "FPR ": 0.125},
        (0.75, 0.6, 0.125),
        [np.float32(0.75), Decimal("0.6"), Fraction(1, 8)],
        ["3/4", "60 %", " 0.125"],
        np.array([0.75, 0.6, 0.125]),
        np.array([[0.75], [0.6], [0.125]]),
        pd.Series(RIGHT).sort_index(),
        pd.Series([0.75, 0.6, 0.125]),
        pd.DataFrame([RIGHT]),
        pl.Series([0.75, 0.6, 0.125]),
        namedtuple("Rates", ["fpr", "recall", "precision"])(**RIGHT),
        iter([0.75, 0.6, 0.125]),
        {name: np.array([value]) for name, value in RIGHT.items()},
        (0.75, 0.6, 0.12),
    ],
)
def test_a_right_answer_in_any_container(answer):
    assert lesson03.by_hand.check(answer).status == "right"


@pytest.mark.parametrize(
    ("expected", "given", "accepted"),
    [
        *[(2 / 3, given, True) for given in (0.67, 0.66, 0.667, 0.6667, "66.7%", "2/3")],
        *[(2 / 3, given, False) for given in (0.7, 0.65, 0.668, 0.661, 1, -0.67, np.nan, "two")],
        (0.0684, 0.068, True),
        (0.0684, 0.07, False),
        (587.495, 587, True),
        (587.495, 590, False),
        (247, 247.0, True),
        (247, 250, False),
        (0, 1e-17, True),
        (0, 0.001, False),
        (np.nan, "undefined", True),
        (np.nan, 0, False),
        (np.inf, np.inf, True),
        (np.inf, 1e300, False),
        ("total_sulfur_dioxide", " Total sulfur dioxide", True),
    ],
)
def test_sensible_rounding(expected, given, accepted):
    assert same(plain(expected), plain(given)) is accepted


@pytest.mark.parametrize("blank", [..., None, dict.fromkeys(RIGHT, ...), [..., ..., ...]])
def test_a_blank_is_not_tried(blank):
    feedback = lesson03.by_hand.check(blank)
    assert feedback.status == "not tried"
    assert "lesson03.by_hand.hint()" in feedback.message


def test_each_part_gets_its_own_verdict():
    halfway = lesson03.by_hand.check({"recall": 0.75, "precision": ..., "fpr": ...})
    assert halfway.status == "unfinished"
    assert "`recall`: right" in halfway.message and "`fpr`: not tried" in halfway.message
    mixed = lesson03.by_hand.check({"recall": 0.6, "precision": 0.6, "fpr": 0.9})
    assert mixed.status == "wrong"
    assert "`recall`: that is precision" in mixed.message
    assert "`precision`: right" in mixed.message and "0.9 is not right" in mixed.message


def test_a_lone_value_needs_no_name_and_zero_is_an_answer():
    assert lesson00.first_try.check(2).status == "right"
    assert lesson00.first_try.check(0).status == "wrong"


def test_near_misses_are_explained_and_not_accepted():
    for answer, words in [
        (RIGHT | {"fpr": 0.1001}, "is not right"),
        (RIGHT | {"recall": 75}, '"75%"'),
    ]:
        feedback = lesson03.by_hand.check(answer)
        assert feedback.status == "wrong" and words in feedback.message
    assert "rounded too far" in lesson05.by_hand.check({"auc": 0.7}).message
    assert "must get smaller" in lesson02.by_hand.check({"weight_per_mm": 7}).message


@pytest.mark.parametrize(
    ("probability", "words"),
    [
        (1 / 3, "right"),
        (0.336, "right"),
        (0.34, "right"),
        (0.342, "more digits"),
        (0.36, "is not right"),
    ],
)
def test_rounding_along_the_way_is_allowed_for(probability, words):
    """The answer is 0.3349. Taking exp(0.7) as 2 gives a third."""
    assert words in lesson02.by_hand.check({"probability": probability}).message


def test_a_count_is_never_nearly_right():
    assert lesson09.by_hand.check([0.08, 100.5]).status == "wrong"


def test_one_slip_is_explained_once():
    message = lesson03.by_hand.check([30 / 200, 30 / 200, 20 / 160]).message
    assert message.count("out of all 200") == 1 and message.count("this has the same mistake") == 1


def test_a_curly_apostrophe_is_an_apostrophe():
    assert lesson09.give_a_verdict.check(["Diameter", "can’t tell"]).status == "right"


@pytest.mark.parametrize(
    "answer",
    [0.75, [], {}, {"recal": 0.75}, [1, 2], len, object(), 1j, "1/0", np, {1, 2}, range(10**12)]
    + [[object()] * 3, [[1, 2], [3], "x"], ["<b>", "$", "1e999999999"], [10**400] * 3, [1j] * 3]
    + [[pd.NA] * 3, [float, int, np.ndarray], [np.complex128(1j)] * 3],
    ids=lambda answer: type(answer).__name__,
)
def test_nonsense_is_wrong_and_never_an_exception(answer):
    feedback = lesson03.by_hand.check(answer)
    assert feedback.status in ("wrong", "not tried")
    assert feedback._repr_mimebundle_()[0]["text/html"]


def test_a_learners_text_stays_text():
    html = lesson08.by_hand.check(["<script>$x$", 1])._repr_mimebundle_()[0]["text/html"]
    assert "&lt;script&gt;" in html and "<script>" not in html and "mathjax_ignore" in html


def test_only_a_right_answer_is_true():
    assert lesson03.by_hand.check(RIGHT)
    assert not lesson03.by_hand.check(RIGHT | {"fpr": 1}) and not lesson03.by_hand.check(...)


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        (lesson03.by_hand, RIGHT | {"fpr": 0.13}, ["another digit"]),
        (lesson03.by_hand, RIGHT | {"fpr": 0.133}, ["150 parts"]),
        (lesson06.by_hand, {"precision": 0.24, "guessing": 0.02}, ["another digit"]),
        (lesson06.by_hand, {"precision": 0.016 / (0.016 + 0.05)}, ["negatives only"]),
        (lesson03.by_hand, {"recall": 40 / 50}, ["Only 30 parts", "only rounded"]),
        (lesson04.by_hand, {"f2": 0.3}, ["recall itself", "only rounded"]),
        (lesson05.by_hand, {"auc": 0.7}, ["rounded too far", "another quantity"]),
    ],
)
def test_an_answer_that_could_be_two_things(exercise, answer, words):
    feedback = exercise.check(answer)
    assert feedback.status == "wrong" and all(w in feedback.message for w in words), feedback


@pytest.mark.parametrize(
    "wording",
    ["cannot tell", "Can not tell.", "cant tell", "we can't really say", "unclear", "not sure"]
    + ["inconclusive", "too close to call", "no significant difference", "don't know", "neither"],
)
def test_any_ordinary_wording(wording):
    assert lesson09.give_a_verdict.check(["The diameter is better.", wording])
    assert not lesson09.give_a_verdict.check([wording, wording])


@pytest.mark.parametrize("wording", ["not diameter", "diameter or length", "diameter is worse"])
def test_a_name_is_not_enough(wording):
    assert not lesson09.give_a_verdict.check([wording, "can't tell"])
    assert "doesn't show" in lesson09.give_a_verdict.check(["diameter", "the same"]).message
