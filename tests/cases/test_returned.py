"""Whatever `solve` returns is understood, or gets a message that says what to return."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from lessonlib import Confusion, InputError, rate_interval
from lessonlib.exercises import lesson14
from lessonlib.exercises.cases.prompts import NAMES
from lessonlib.exercises.cases.returned import decision_and_promise, flags, one_of
from lessonlib.exercises.checking import exercise
from tests.cases import analysts

INCOMING = pd.DataFrame({"payment_id": 500 + np.arange(40)})
FLAGGED = np.random.default_rng(0).random(40) < 0.3
DECISIONS = {
    "booleans": FLAGGED,
    "a list": FLAGGED.tolist(),
    "a tuple": tuple(FLAGGED),
    "whole numbers": FLAGGED.astype(int),
    "floats": FLAGGED.astype(float),
    "a column": FLAGGED[:, None],
    "a table of one column": pd.DataFrame({"stop": FLAGGED}),
    "a nullable Series": pd.Series(FLAGGED, dtype="boolean"),
    "a sorted Series": pd.Series(FLAGGED).sort_values(),
    "a Series by id": pd.Series(FLAGGED, INCOMING.payment_id).sort_values(),
    "a dict by id": dict(zip(INCOMING.payment_id[::-1], FLAGGED[::-1])),
    "positions": np.flatnonzero(FLAGGED),
    "an index": INCOMING.index[FLAGGED],
    "ids": INCOMING.payment_id[FLAGGED],
    "a set of ids": set(INCOMING.payment_id[FLAGGED]),
}


@pytest.mark.parametrize("form", DECISIONS)
def test_a_decision_in_any_ordinary_form(form):
    assert flags(DECISIONS[form], INCOMING).tolist() == FLAGGED.tolist()


@pytest.mark.parametrize("form", [str, np.str_, lambda n: [n], lambda n: pd.Series([n] * 9)])
def test_a_prompt_in_any_ordinary_form(form):
    assert one_of(form("prompt_07"), NAMES) == "prompt_07"


WILSON = binomtest(8, 10).proportion_ci(method="wilson")
LOW, HIGH = WILSON


@pytest.mark.parametrize(
    "result",
    [
        ("d", (LOW, HIGH)),
        ["d", [LOW, HIGH]],
        ("d", LOW, HIGH),
        ("d", np.array([[LOW], [HIGH]])),
        ("d", pd.Series([LOW, HIGH], [0.025, 0.975])),
        ("d", {"high": HIGH, "estimate": 0.8, "low": LOW}),
        ("d", {"upper": HIGH, "lower": LOW}),
        ("d", pd.Interval(LOW, HIGH)),
        ("d", WILSON),
        ("d", rate_interval(Confusion(tp=8, fn=2, fp=0, tn=0), "recall")),
        {"promise": (LOW, HIGH), "decision": "d"},
        {"decision": "d", "low": LOW, "high": HIGH},
    ],
)
def test_a_promise_in_any_ordinary_form(result):
    assert decision_and_promise(result, True) == ("d", pytest.approx(LOW), pytest.approx(HIGH))


@pytest.mark.parametrize(
    ("name", "solve", "words"),
    [
        ("clinic", lambda h, i: i.visit > 0, "not a decision with a promise"),
        ("clinic", lambda h, i: ((0.1, 0.2), i.visit > 0), "comes second"),
        ("clinic", lambda h, i: (i.visit > 0, 0.3), "two numbers"),
        ("clinic", lambda h, i: (i.visit > 0, (20, 30)), "not percentages"),
        ("clinic", lambda h, i: (i.visit > 0, (0.3, 0.05)), "low end first"),
        ("clinic", lambda h, i: (i.visit > 0, (np.nan, 0.5)), "missing value"),
        ("fraud", lambda h, i: (i.amount > 0, (0, np.inf)), "finite"),
        ("fraud", lambda h, i: (h.amount > 90, (1, 2)), "has a length of"),
        ("fraud", lambda h, i: (True, (1, 2)), "has a length of 1"),
        ("fraud", lambda h, i: (i.amount / 1000, (1, 2)), "compare them with a threshold"),
        ("fraud", lambda h, i: (i.shop, (1, 2)), "True or False"),
        ("fraud", lambda h, i: (i.distance_km.convert_dtypes() > 9, (1, 2)), "<NA>"),
        ("fraud", lambda h, i: (i[i.amount > 90], (1, 2)), "no table"),
        ("fraud", lambda h, i: (np.ones((len(i), 2)), (1, 2)), "no table"),
        ("prompts", lambda h, i: (7, (0.4, 0.6)), "one prompt's name"),
        ("prompts", lambda h, i: (None, (0.4, 0.6)), "one prompt's name"),
        ("prompts", lambda h, i: (h.prompt, (0.4, 0.6)), "one prompt's name"),
        ("final", lambda h, i: i.failed, "AttributeError"),
        ("final", lambda h, i: h.info(), "returned nothing"),
        ("final", lambda h: None, "TypeError"),
        ("final", ([True], (1, 2)), "without calling it"),
    ],
)
def test_a_wrong_shape_or_a_crash_is_told_what_to_return(name, solve, words):
    verdict = getattr(lesson14, name).check(solve)
    assert verdict.status == "wrong"
    assert words in repr(verdict) and "return decision, (low, high)" in verdict.message


@pytest.mark.parametrize("blank", [None, ..., (..., ...), (..., (..., ...))])
def test_a_blank_is_not_tried_and_shows_no_progress(blank, capsys):
    assert lesson14.fraud.check(lambda history, incoming: blank).status == "not tried"
    assert capsys.readouterr() == ("", "")


def test_a_check_shows_progress_and_a_picture_and_is_recorded(capsys, monkeypatch):
    heard = []
    monkeypatch.setattr(exercise, "LISTENERS", [lambda name, v: heard.append((name, v.status))])

    def solve(history, incoming):
        print("working")
        history.drop(columns="prompt", inplace=True)
        return "prompt_01", (0, 1)

    shown, metadata = lesson14.prompts.check(solve)._repr_mimebundle_()
    printed = capsys.readouterr()
    assert printed.out == "working\n"  # from the first world alone
    assert "New worlds so far: 0" in printed.err and "New worlds so far: 4" in printed.err
    assert 'alt="The promise held in 5 of 5 worlds"' in shown["text/html"]
    assert metadata == {"lessonlib_check": {"exercise": "lesson14.prompts", "status": "wrong"}}
    assert heard == [("lesson14.prompts", "wrong")]


def test_a_rehearsal_draws_the_practice_worlds_and_is_no_try(monkeypatch):
    monkeypatch.setattr(exercise, "LISTENERS", [pytest.fail])
    ax = lesson14.prompts.rehearse(analysts.prompts)
    drawn = [segment[:, 1] for segment in ax.collections[0].get_segments()]
    promised = [analysts.prompts(*lesson14.prompts.data(seed))[1] for seed in range(1, 6)]
    assert np.allclose(drawn, promised)
    with pytest.raises(ZeroDivisionError):
        lesson14.prompts.rehearse(lambda history, incoming: 1 / 0)
    with pytest.raises(InputError, match="return decision"):
        lesson14.prompts.rehearse(lambda history, incoming: "prompt_01")


def test_an_interrupted_check_says_so_in_one_line_and_is_no_try(monkeypatch):
    monkeypatch.setattr(exercise, "LISTENERS", [pytest.fail])

    def solve(history, incoming):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        lesson14.prompts.check(solve)
    (line,) = caught.value._render_traceback_()
    assert "You stopped the check" in line


@pytest.mark.parametrize("excess", [0.003, 0.0004])
def test_a_width_just_past_the_limit_is_not_rounded_onto_it(excess):
    widest = lesson14.prompts._story.widest
    verdict = lesson14.prompts.check(lambda h, i: ("prompt_01", (0, widest + excess)))
    assert f"✗ It was {widest + excess:g} wide" in verdict.message
