"""Each world is as its brief says, and its true risks are true."""

import ast
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from lessonlib import InputError
from lessonlib.exercises import lesson14
from lessonlib.exercises.cases import clusters, fraud
from lessonlib.exercises.cases.trial import run_in
from tests.cases import analysts
from tests.slow import slow_except

OUTCOMES = {
    "fraud": ["fraud"],
    "clinic": ["ill"],
    "prompts": ["prompt", "reply", "judge_pass", "correct"],
    "final": ["failed"],
}
each_case = pytest.mark.parametrize("name", OUTCOMES)


@each_case
def test_the_dictionary_has_every_column_and_only_history_has_the_outcome(name):
    case = getattr(lesson14, name)
    history, incoming = case.data()
    described = [end for entry in case.brief().columns for end in entry.split(" … ")]
    assert [c for c in history if not re.fullmatch("protein_(?!01|80)..", c)] == described
    assert list(incoming) == [column for column in history if column not in OUTCOMES[name]]


@each_case
def test_a_seed_gives_one_world(name):
    case = getattr(lesson14, name)
    assert case.data(3)[0].equals(case.data(seed=3)[0])
    assert not case.data(3)[0].equals(case.data(4)[0])
    with pytest.raises(InputError, match="seed"):
        case.data(-1)


@each_case
def test_a_brief_states_the_limits_that_the_verdict_uses_and_names_no_trap(name):
    story = getattr(lesson14, name)._story
    numbers = {float(n) for n in re.findall(r"\d+(?:\.\d+)?", story.brief.enough)}
    assert numbers == {
        story.widest,
        story.most_bias,
        *(round(100 * goal.least) for goal in story.goals),
    }
    assert not re.search("leak|drift|sampled|weight|cluster|bias|trap", repr(story.brief).lower())
    assert "simulated" in repr(story.brief)


@pytest.mark.slow
@each_case
def test_the_outcomes_spread_over_several_times_the_width_allowed(name):
    case = getattr(lesson14, name)
    worlds = (case._practice_world(seed) for seed in range(40))
    outcomes = [run_in(world, case._story, getattr(analysts, name)).happened for world in worlds]
    assert np.ptp(outcomes) > 3 * case._story.widest


@pytest.mark.parametrize(("name", "threshold"), [("fraud", 5 / 505), ("final", 12 / 900)])
def test_the_threshold_from_the_costs_is_far_from_the_prevalence(name, threshold):
    for seed in range(5):
        ratio = getattr(lesson14, name)._practice_world(seed).truth.mean() / threshold
        assert max(ratio, 1 / ratio) > 2.3


def test_the_true_risks_are_calibrated():
    """Among simulated payments whose class we know, the log-odds need no slope and no shift."""
    rng = np.random.default_rng(0)
    is_fraud = np.arange(40_000) % 2 == 1
    payments = fraud._payments(rng, np.where(is_fraud[:, None], fraud.LATE_FRAUD, fraud.GOOD))
    log_odds = np.log(fraud._likelihood_ratio(payments, fraud.LATE_FRAUD))
    fit = LogisticRegression().fit(log_odds[:, None], is_fraud)
    assert [fit.coef_[0, 0], fit.intercept_[0]] == pytest.approx([1, 0], abs=0.05)

    shifts = np.array([1.2, -0.7, 0])
    x, risk = clusters.new_clusters(rng, 100_000, 0.1, shifts)
    assert risk.mean() == pytest.approx(0.1, abs=0.003)
    assert np.average(x, axis=0, weights=risk) == pytest.approx(shifts, abs=0.03)


def test_the_prompts_true_rates_are_what_the_staff_find():
    worlds = [lesson14.prompts._practice_world(seed) for seed in range(10)]
    rows = pd.concat(w.history.assign(truth=w.history.prompt.map(w.truth)) for w in worlds)
    checked = rows.dropna(subset="correct")
    assert len(checked) == 10 * 4500
    means = checked.groupby(checked.truth > 0.35)[["correct", "truth"]].mean()
    assert means.correct.to_numpy() == pytest.approx(means.truth.to_numpy(), abs=0.02)


@pytest.mark.parametrize(
    "name", slow_except(["prompts"], ["fraud", "clinic", "prompts", "flights"])
)
def test_a_solution_runs_as_shown_and_ends_with_its_own_figures(name):
    case, names = getattr(lesson14, name), {}
    code = case.solution().code
    exec(code, names)
    imports = [n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Import | ast.ImportFrom)]
    packages = {(getattr(n, "module", None) or n.names[0].name).split(".")[0] for n in imports}
    assert packages <= {"pandas", "sklearn", "scipy"}

    _, (low, high) = names["solve"](*case.data(seed=0))
    letter = code[code.index("# To the client") :].replace("\n# ", " ")
    assert (
        f"{low:.2f} and {high:.2f}" if name == "fraud" else f"{low:.0%} and {high:.0%}"
    ) in letter
    assert letter.endswith("(The data are simulated.)") == (name != "flights")


def test_the_final_case_gives_no_help():
    assert lesson14.final.solution().code == "" and "no hint" in lesson14.final.hint().message
    assert "hint" not in lesson14.final.check(...).message
