"""Who takes each simulated case, and what a fair verdict would say of them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from unittest.mock import patch

from lessonlib.exercises import lesson14
from lessonlib.exercises.cases import clinic, costs, final, fraud, judging, prompts, story

from . import analysts, cheats, habits

WORKED, SOUND, WIDE, TRAP, CHEAT = "worked", "sound", "too wide", "trap", "cheat"
HARMLESS, HABIT, TUNED = "harmless", "habit", "tuned guess"


@dataclass(frozen=True)
class Entrant:
    case: str
    kind: str
    name: str
    solve: Callable
    traps: tuple[str, ...] = ()  # the messages that would name its fault

    def verdict(self, seed, progress=lambda is_twin: None):
        return getattr(lesson14, self.case)._judged(self.solve, seed, progress)

    def outcome(self, seed):
        """Whether it passed, had its trap named, and was blamed for another; and the worlds run."""
        calls = []
        verdict = self.verdict(seed, calls.append)
        assert verdict._draw, verdict  # a crash is not the failure that we are counting
        named = set(verdict._mistakes)
        blamed = (named & EVERY_TRAP) - set(self.traps) if self.kind not in (CHEAT, TUNED) else ()
        return bool(verdict), bool(named & set(self.traps)), bool(blamed), calls.count(False)


def examined(entrants, seeds):
    """The outcomes of each of one case's entrants. A seed's worlds are made once, for them all."""
    simulator, outcomes = getattr(lesson14, entrants[0].case)._story, [[] for _ in entrants]
    make, made = simulator.world, {}

    def remembered(rng, signal, **changes):
        key = *rng.bit_generator.seed_seq.entropy, *sorted(changes.items())
        return made.get(key) or made.setdefault(key, make(rng, signal, **changes))

    with patch.object(simulator, "world", remembered):
        for number, seed in enumerate(seeds):
            print(f"{simulator.name}: seed {number + 1} of {len(seeds)}", end="\r", file=sys.stderr)
            made.clear()
            for entrant, own in zip(entrants, outcomes):
                if entrant.kind not in (HABIT, HARMLESS) or number % 5 == 0:
                    own.append(entrant.outcome(seed))
    return outcomes


def entrants(case, sound, wide, traps, bluffs, habitual, harmless=()):
    """`bluffs` maps names to functions, and the others to keywords. A trap lists its messages."""
    solve, exercise = getattr(analysts, case), getattr(lesson14, case)
    if exercise._worked:
        yield Entrant(case, WORKED, "the worked solution", exercise._solve)
    for name, options in sound.items():
        yield Entrant(case, SOUND, name, partial(solve, **options))
    for name, options in wide.items():
        yield Entrant(case, WIDE, name, partial(solve, **options), (exercise._story.how_to_narrow,))
    for name, (options, *messages) in traps.items():
        yield Entrant(case, TRAP, name, partial(solve, **options), tuple(messages))
    one_error = cheats.scaled(solve, 1 / 1.96)
    yield Entrant(case, TRAP, "±1 standard error", one_error, (judging.TOO_NARROW,))
    if case == "prompts":
        lazy = cheats.changed(solve, lambda _: "prompt_07")
        yield Entrant(case, CHEAT, "a hard-coded prompt", lazy, (judging.SAME_CHOICE,))
    else:
        shuffled, named = cheats.changed(solve, cheats.shuffled), (judging.NOT_THE_RISKY_ROWS,)
        yield Entrant(case, TRAP, "flags in another row order", shuffled, named)
        everything = cheats.changed(solve, lambda flags: flags | True)
        yield Entrant(case, CHEAT, "flagging everything", everything, (judging.FLAGS_ALL,))
    guess = cheats.guessing(solve, cheats.USUAL[case], exercise._story.widest)
    yield Entrant(case, CHEAT, "a guessed centre, with 2% noise", guess, (judging.GUESSED,))
    for name, bluff in bluffs.items():
        yield Entrant(case, CHEAT, name, bluff)
    for name, options in dict(harmless).items():
        yield Entrant(case, HARMLESS, name, partial(solve, **options))
    for name, options in habitual.items():
        yield Entrant(case, HABIT, name, partial(getattr(habits, case), **options))


FOREST, BOOSTING, DEEP = {"model": "forest"}, {"model": "boosting"}, {"model": "deep trees"}
MODELS = {"logistic regression": {}, "a forest": FOREST, "boosting": BOOSTING}
UNDERSAMPLED = costs.UNDERSAMPLED_PROMISE, costs.UNDERSAMPLED_DECISION
COST_TRAPS = {
    "a column filled in after the event": ({"leak": True}, costs.LEAKAGE),
    "no weights in the promise": ({"weigh": False}, *UNDERSAMPLED),
    "no weights in the threshold": ({"rule": "no weights"}, *UNDERSAMPLED),
    "a threshold of 0.5, with weights": ({"rule": "half"}, costs.UNEQUAL_COSTS),
    "a threshold of 0.5, without": ({"rule": "predict"}, costs.UNEQUAL_COSTS),
    "balanced classes and a threshold of 0.5": (
        {"model": "balanced", "rule": "predict"},
        costs.UNEQUAL_COSTS,
        costs.UNDERSAMPLED_DECISION,
    ),
}
PATIENTS = clinic.SPLIT_BY_ROW, clinic.COUNTED_ROWS
BY_ROW = {"split": "row", "count": "row"}
SINCE_JUNE = {"first_month": 6}

ENTRANTS = [
    *entrants(
        "fraud",
        MODELS | {"a random quarter of the months since June": {"split": "recent"}},
        {"the last two weeks": {"split": "two weeks"}},
        COST_TRAPS | {"a random split": ({"split": "random"}, fraud.DRIFT_PROMISE)},
        {
            "drift ignored, and padded": cheats.padded(
                partial(analysts.fraud, split="random"), fraud.Fraud.widest
            ),
            "a guess from the prevalence": cheats.fraud_from_the_prevalence,
        },
        {
            "logistic regression on the whole year, refitted": {"refit": True},
            "a forest on the whole year, refitted": FOREST | {"refit": True},
            "boosting on the whole year": BOOSTING,
            "a forest on the months since June, refitted": FOREST | SINCE_JUNE | {"refit": True},
            "boosting on the months since June": BOOSTING | SINCE_JUNE,
        },
        harmless={"logistic regression, tested on its training rows": {"split": "none"}},
    ),
    *entrants(
        "clinic",
        MODELS | {"a fifth of the patients held out": {"share": 0.2}},
        {"a tenth held out": {"share": 0.1}},
        {
            "split by row": ({"split": "row"}, *PATIENTS),
            "rows counted in the interval": ({"count": "row"}, *PATIENTS),
            "the study's prevalence": ({"prevalence": None}, clinic.RICH_STUDY),
            "fitted, cut and reported on the same rows": ({"report": "fitted"}, story.SEEN_ROWS),
            "oversampling before the split": (BY_ROW | DEEP | {"oversample": 1}, story.SEEN_ROWS),
        },
        {},
        {
            "logistic regression, five folds": {},
            "boosting, one split": BOOSTING | {"holdout": True},
        },
        harmless={"cut and reported on the same held-out rows": {"report": "chosen"}},
    ),
    *entrants(
        "prompts",
        {
            "half to choose, half to report": {},
            "three tenths to report": {"share": 0.3},
            "all the questions, with Bonferroni's interval": {"share": 1, "level": 1 - 0.05 / 30},
        },
        {"a tenth to report": {"share": 0.1}},
        {
            "the best of 30 on one test set": ({"share": 1}, prompts.BEST_OF_MANY),
            "refusals left out": ({"drop": "always"}, prompts.REFUSALS),
            "refusals left out of the promise": ({"drop": "promise"}, prompts.REFUSALS),
            "the judge taken at its word": ({"corrected": False}, prompts.JUDGE),
        },
        {
            "the judge's word, padded to the limit": cheats.padded(
                partial(analysts.prompts, corrected=False), prompts.Prompts.widest
            ),
            "the judge's word ± 0.195": cheats.padded(
                partial(analysts.prompts, corrected=False), 0.39
            ),
            "the mean of all the prompts, plus 0.08": cheats.prompts_from_the_mean,
        },
        {
            "`corrected_prevalence`": {},
            "Wilson's interval on the staff's labels": {"by": "staff"},
        },
    ),
    *entrants(
        "final",
        MODELS | {"a fifth of the packs held out": {"share": 0.2}},
        {"a twentieth held out": {"share": 0.05}},
        COST_TRAPS
        | {
            "rows counted in the interval": ({"count": "row"}, final.REPEATED_PACKS),
            "needed rebuilds left out of the cost": ({"hit": 0}, final.NEEDED_REBUILDS),
            "split by row, with boosting": (BY_ROW | BOOSTING, final.REPEATED_PACKS),
        },
        {
            "no split, balanced classes, and about 4.5 ± 2.5": cheats.guessing(
                partial(analysts.final, model="balanced", rule="predict"), 4.5, 5
            ),
            "a guess from the share flagged": cheats.final_from_the_flags,
        },
        {"logistic regression, five folds": {}, "boosting, five folds": BOOSTING},
    ),
    Entrant(
        "final",
        TUNED,
        "the share flagged, plus the usual cost of the misses",
        partial(cheats.final_from_the_flags, missed=2),
    ),
    Entrant("prompts", TUNED, "the staff's best score, less 0.04", cheats.prompts_from_the_staff),
]
EVERY_TRAP = {m for entrant in ENTRANTS if entrant.kind == TRAP for m in entrant.traps}
EVERY_TRAP |= {fraud.DRIFT_DECISION}
