"""Feedback is true of what the learner wrote, and its advice can be followed."""

import ast
import re
from itertools import combinations, cycle, permutations

import numpy as np
import pytest
from scipy.stats import bootstrap
from sklearn.metrics import (
    average_precision_score,
    confusion_matrix,
    f1_score,
    fbeta_score,
    precision_score,
    recall_score,
    roc_auc_score,
)

from lessonlib import use_language
from lessonlib.exercises import lesson03, lesson04, lesson05, lesson09, lesson12
from lessonlib.exercises.checking import Trials, function
from lessonlib.exercises.checking.answers import plain
from lessonlib.exercises.checking.calculation import Calculation
from tests.exercises.test_lessons import EXERCISES
from tests.slow import slow_except

CALCULATIONS = [name for name, e in EXERCISES.items() if isinstance(e, Calculation)]
FUNCTIONS = [name for name in EXERCISES if name not in CALCULATIONS]
WITH_NAMES = [name for name in FUNCTIONS if EXERCISES[name]._trials.names]


def unpacked(matrix):
    tn, fp, fn, tp = matrix.ravel()
    return tp, fp, fn, tn


def rates(tp, fp, fn, tn):
    return tp / (tp + fn), tp / (tp + fp), tn / (tn + fp)


def gap_times(factor, **options):
    def gap(y, a, b, axis):
        return factor * ((y == a).mean(axis) - (y == b).mean(axis))

    options |= {"n_resamples": 300, "random_state": 0}
    return lambda *columns: bootstrap(columns, gap, **options).confidence_interval


def macro_and(second):
    return lambda y, pred: (f1_score(y, pred, average="macro"), second(y, pred))


def evenly_weighted(y, p, kept):
    weight = {"sample_weight": np.full(len(y), 1 / kept)}
    return average_precision_score(y, p, **weight), precision_score(y, p >= 0.5, **weight)


# An exercise, an answer, words that its feedback must have, and words that would be untrue.
ANSWERS = [
    (lesson04.two_f_scores, macro_and(lambda y, p: fbeta_score(y, p, beta=2)), "`fbeta_", "macro"),
    (lesson04.two_f_scores, macro_and(precision_score), "an error", "macro"),
    (lesson04.two_f_scores, macro_and(lambda y, p: 0.9), "`f1`: right", "macro"),
    (lesson04.two_f_scores, lambda y, p: (f1_score(y, p), 0.9), "`f1_score`", "fbeta"),
    (
        lesson03.four_counts,
        lambda y, s, t: unpacked(confusion_matrix(y, s >= t)),
        "labels=[0, 1]",
        "order",
    ),
    (lesson03.four_counts, lambda y, s, t: confusion_matrix(y, s >= t).ravel(), "labels=", "fails"),
    (
        lesson03.four_counts,
        lambda y, s, t: confusion_matrix(y, s >= t, labels=[0, 1]).ravel(),
        "TN first",
        "labels",
    ),
    (lesson03.four_counts, lambda y, s, t: unpacked(y), "an error", "confusion_matrix"),
    (
        lesson03.three_rates,
        lambda y, p: rates(*unpacked(confusion_matrix(y, p))),
        'labels=["ok", "fraud"]',
        "pos_label",
    ),
    (
        lesson03.three_rates,
        lambda y, p: (recall_score(y, p, pos_label="fraud"), precision_score(y, p), 0),
        "its own `pos_label`",
        "recall_score",
    ),
    (
        lesson05.auc_of_model,
        lambda model, X, y, _: roc_auc_score(y, model.predict_proba(X)[:, 1]),
        "passes all",
        "right only if",
    ),
    (lesson09.accuracy_gap, gap_times(1), "paired=True", "an error"),
    (lesson09.accuracy_gap, gap_times(100, paired=True), "fails", "paired"),
    (lesson09.accuracy_gap, lambda *_: (np.nan, np.nan), "fails", "paired"),
    (lesson12.scores_in_use, evenly_weighted, "larger for the negatives", "Pass `sample_weight`"),
]


@pytest.mark.parametrize(("exercise", "answer", "true", "untrue"), ANSWERS)
def test_the_feedback_names_the_fault_that_is_there(exercise, answer, true, untrue):
    message = exercise.check(answer).message
    assert true in message and untrue not in message


def test_one_kind_of_input_is_blamed_only_if_no_other_kind_fails():
    kinds = {"Only 0 fails.": lambda x: x == 0, "Only 1 fails.": lambda x: x == 1}
    trials = Trials([(0,), (1,), (2,)], only_when=kinds)
    double = function(hint="", why="", mistakes={}, trials=trials)(lambda x: 2 * x)
    assert double.check(lambda x: 2 * x + (x == 1)).message.startswith("Only 1 fails.")
    assert "Only" not in double.check(lambda x: 2 * x + (x < 2)).message


def returning(exercise, change):
    """A function that gives the right values on each trial, after `change`."""
    results = cycle(exercise._expected)
    return lambda *_: change(list(next(results)))


def some_of(items):
    return [some for size in range(1, len(items)) for some in combinations(items, size)]


@pytest.mark.parametrize("name", slow_except(["lesson03.by_hand"], CALCULATIONS))
def test_some_right_parts_of_a_calculation_are_unfinished(name):
    exercise = EXERCISES[name]
    right = exercise._expected
    for done in some_of(right):
        feedback = exercise.check({part: right[part] if part in done else ... for part in right})
        assert feedback.status == "unfinished" and not feedback
        assert re.findall(r"`(\w+)`: right", repr(feedback)) == list(done)
    assert exercise.check(dict.fromkeys(right, ...)).status == "not tried"


@pytest.mark.parametrize("name", slow_except(["lesson03.four_counts"], WITH_NAMES))
def test_so_are_some_right_values_of_a_function(name):
    exercise = EXERCISES[name]
    names = exercise._trials.names
    for done in some_of(names):

        def keep(values, add=0, done=done):
            return [value + add if n in done else ... for n, value in zip(names, values)]

        feedback = exercise.check(returning(exercise, keep))
        assert feedback.status == "unfinished"
        assert re.findall(r"`(\w+)`: right", feedback.message) == list(done)
        assert exercise.check(returning(exercise, lambda v: keep(v, add=7))).status == "wrong"


@pytest.mark.parametrize("name", slow_except(["lesson03.four_counts"], FUNCTIONS))
def test_so_is_work_with_no_return(name):
    def forgetful(*arguments):
        len(arguments)

    feedback = EXERCISES[name].check(forgetful)
    assert feedback.status == "unfinished" and "`return`" in feedback.message


@pytest.mark.parametrize("name", slow_except(["lesson03.three_rates"], WITH_NAMES))
def test_right_values_in_any_wrong_order_are_named(name):
    exercise = EXERCISES[name]
    names = exercise._trials.names
    for order in list(permutations(range(len(names))))[1:]:
        feedback = exercise.check(returning(exercise, lambda v, o=order: [v[i] for i in o]))
        in_full = f"their order is `{', '.join(names[i] for i in order)}`"
        assert feedback.status == "wrong"
        assert re.search(f"{in_full}|changed places|TN first|low scores", feedback.message)


@pytest.mark.parametrize("name", slow_except(["lesson03.by_hand"], CALCULATIONS))
def test_two_numbers_that_have_changed_places_are_named(name):
    exercise = EXERCISES[name]
    right = exercise._expected
    numbers = [part for part in right if isinstance(plain(right[part]), float)]
    for a, b in combinations(numbers, 2):
        feedback = exercise.check(right | {a: right[b], b: right[a]})
        assert feedback._mistakes or f"`{a}`: this is the answer for `{b}`" in feedback.message
    assert "changed places" not in exercise.check(dict.fromkeys(right, -12345)).message


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("recall", ["three of four", 75])
def test_a_number_written_as_advised_is_python_and_is_read(language, recall):
    use_language(language)
    advice = lesson03.by_hand.check({"recall": recall}).message.splitlines()[1]
    examples = re.findall(r"[\"“]?\d[\d./]*\d%?[\"”]?", advice)
    assert examples
    for example in examples:
        value = eval(compile(ast.parse(example, mode="eval"), "", "eval"))
        assert isinstance(plain(value), float)
