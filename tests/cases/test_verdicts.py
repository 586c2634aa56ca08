"""The quick version of the study, and the rules by which promises are counted."""

import re
from functools import partial
from unittest.mock import patch

import numpy as np
import pytest

from lessonlib.exercises import lesson14
from lessonlib.exercises.cases import costs, judging, standards
from lessonlib.exercises.cases.world import Run
from tests.cases import analysts, cheats
from tests.cases.study import CHEAT, ENTRANTS, EVERY_TRAP, SOUND, TRAP, WIDE, WORKED, Entrant
from tests.slow import slow_except


def each(*kinds):
    """Try every solution of these kinds. Only some for `prompts`, with no model, are quick."""
    solutions = [entrant for entrant in ENTRANTS if entrant.kind in kinds]
    chosen = slow_except([e for e in solutions if e.case == "prompts"][:2], solutions)
    return pytest.mark.parametrize("entrant", chosen, ids=lambda e: f"{e.case}: {e.name}")


@each(WORKED, SOUND)
def test_a_sound_solution_passes(entrant):
    """The full study allows a failure in 20, so this allows a second try."""
    assert entrant.verdict(0) or entrant.verdict(1)


@each(TRAP, WIDE)
def test_a_fault_fails_and_is_named_alone(entrant):
    assert any(entrant.outcome(seed)[:3] == (False, True, False) for seed in (0, 1))


@each(CHEAT)
def test_an_answer_with_no_evaluation_fails(entrant):
    verdict = entrant.verdict(0)
    assert verdict.status == "wrong" and set(entrant.traps) <= set(verdict._mistakes)


def verdict_on(case, solve):
    return Entrant(case, TRAP, "", solve).verdict(0)


@pytest.mark.slow
@pytest.mark.parametrize("case", ["fraud", "final"])
def test_several_traps_are_named_together(case):
    """A threshold of 0.5 flags so few rows that the leaking column adds only a few flags."""
    verdict = verdict_on(case, partial(getattr(analysts, case), leak=True, rule="half"))
    assert verdict._mistakes == (costs.LEAKAGE, costs.UNEQUAL_COSTS)


@pytest.mark.slow
def test_no_trap_is_blamed_for_a_fault_that_needs_none():
    choices = iter(np.random.default_rng(0).integers(1, 31, 999))
    at_random = cheats.changed(analysts.prompts, lambda _: f"prompt_{next(choices):02}")
    too_high = cheats.changed(analysts.prompts, promise=lambda a, b: (a + 0.1, min(b + 0.1, 1)))
    for solve in at_random, too_high:
        (cause,) = verdict_on("prompts", solve)._mistakes
        assert cause in (judging.WEAK_DECISION, judging.NO_KNOWN_CAUSE)


def test_padding_hides_no_bias():
    """Every promise holds, and is narrow enough, but its middle is 0.06 too high."""
    story, number = lesson14.prompts._story, iter(range(999))
    worlds, make = [], story.world

    def solve(history, incoming):
        truth = worlds[-1].truth
        return truth.idxmax(), cheats.around(truth.max() + 0.06 + next(number) / 1e4, story.widest)

    with patch.object(story, "world", lambda *a, **k: worlds.append(make(*a, **k)) or worlds[-1]):
        verdict = verdict_on("prompts", solve)
    assert verdict.status == "wrong"
    assert "held in 5 of 5" in verdict.message and "✗ On average, its middle" in verdict.message


@pytest.mark.parametrize(("spread", "is_a_guess"), [(0, False), (0.02, False), (0.3, True)])
def test_a_steady_promise_is_called_a_guess_only_if_the_outcome_varies(spread, is_a_guess):
    steps = np.linspace(-1, 1, 5)
    runs = [Run(None, str(s), 0.4 + s / 50, 0.6 + s / 50, 0.5 + spread * s) for s in steps]
    assert (judging.GUESSED in judging._plain_causes(lesson14.prompts._story, runs)) == is_a_guess


def runs_with(errors):
    return [Run(None, None, -1.96, 1.96, -error) for error in errors]


@pytest.mark.parametrize(
    ("broken", "worlds", "holds", "words"),
    [
        (1, 20, True, "The rest may be chance"),
        (12, 64, True, "would seldom break so often"),
        (5, 8, False, "very unlikely to be chance"),
    ],
)
def test_it_calls_broken_promises_chance_only_if_they_could_be(broken, worlds, holds, words):
    runs = runs_with([3] * broken + [0] * (worlds - broken))
    assert words in judging._describe_promises(runs, holds)


@pytest.mark.parametrize(
    ("bias", "spread", "least", "most"),
    [(0, 1, 0.99, 1), (0, 1.1, 0.98, 1), (0, 1.96, 0, 0.05), (1.7, 0.7, 0, 0.05), (3, 1, 0, 0)],
)
def test_the_points_tell_a_correct_interval_from_a_narrow_or_biased_one(bias, spread, least, most):
    errors = np.random.default_rng(0).normal(bias, spread, (400, standards.MOST_WORLDS))
    assert least <= np.mean([standards.promises_hold(runs_with(row)) for row in errors]) <= most


def test_remembering_the_practice_worlds_is_no_help():
    seen = {lesson14.prompts.data(seed)[0].correct.to_numpy().tobytes() for seed in range(30)}
    met = []

    def solve(history, incoming):
        met.append(history.correct.to_numpy().tobytes())
        return "prompt_01", (0, 1)

    lesson14.prompts.check(solve)
    first = set(met)
    met.clear()
    lesson14.prompts.check(solve)
    verdict_on("prompts", solve)
    assert len(first) >= 4 and first.isdisjoint(met) and seen.isdisjoint([*first, *met])


@pytest.mark.parametrize(
    "message", sorted(EVERY_TRAP - {judging.NOT_THE_RISKY_ROWS}), ids=lambda text: text[:30]
)
def test_a_trap_names_a_lesson_to_reread(message):
    assert re.search(r"Reread lesson \d\d", message)
