"""Judge a simulated case: a useful decision, and a promise that holds, is centred and is narrow."""

import contextlib
from functools import partial

import numpy as np
from scipy.stats import binom

from ...common.language import N_, tr
from . import figure
from .standards import is_centred, mean_is_at_least, promises_hold
from .story import Story
from .trial import Inconclusive, Trial
from .verdict import Verdict, beside, describe_goal, marked
from .world import Run

FEWEST_WORLDS = 5

GUESSED = N_(
    "Your promise hardly changes from world to world, though the outcome changes a great deal. So "
    "it is a guess, and not a measurement. Inside `solve`, test your decision rule on rows that it "
    "has not seen, and work out the interval from that test."
)
SAME_CHOICE = N_(
    "You chose the same prompt in every world, though the best one differs. Choose it inside "
    "`solve`, from the tables that it is given."
)
FLAGS_ALL = N_("You flagged every row, which needs no model.")
NOT_THE_RISKY_ROWS = N_(
    "The rows that you flag are hardly riskier than the others, so no threshold would help. Check "
    "that your flags are in the same order as the rows of `incoming`, since sorting, grouping or "
    "merging can change that order. Then check that `incoming` is prepared just as `history` was, "
    "and that a higher score means a higher risk."
)
TOO_NARROW = N_(
    "Your interval seems too narrow: your estimates are near the outcome on average, but they vary "
    "more than it allows. A 95% interval goes 1.96 standard errors to each side of the estimate. "
    "The standard error must count only the independent cases that you really tested, whatever "
    "their weights. Reread lesson 09."
)
DOES_NOT_FOLLOW = N_(
    "Your promise is often far from the outcome, on either side, and no interval within the limit "
    "could cover that. Measure the very quantity that the brief asks for, with the rule that makes "
    "your decision, on rows that the rule has not seen."
)
ON_ONE_SIDE = N_(
    "The misses were all on one side, so your estimate may also have a small bias. Ask whether "
    "your test resembles the use."
)
NO_KNOWN_CAUSE = N_(
    "We found none of the traps that we know. Read the brief again, and ask whether your test "
    "resembles the use, and whether your decision comes from the same rule that you tested."
)
WEAK_DECISION = N_(
    "We found none of the traps that we know, but your decision is not good enough. Try a simpler "
    "model, or more rows to train it on, and compare the candidates on held-out rows."
)
UNDECIDED = N_(
    "A circle means that we ran too few worlds to judge that part, since another failed."
)
PASSED = N_(
    "Your answer meets the client's brief. We judged its results and not its steps, so ask "
    "yourself whether each step would hold on other data."
)


def judge(story: Story, trial: Trial) -> Verdict:
    """Run worlds until the verdict is clear. After a failure, look for its causes."""
    runs = trial.runs
    while True:
        trial.run_another()
        if len(runs) < FEWEST_WORLDS:
            continue
        useful = [mean_is_at_least([g.measure(run) for run in runs], g.least) for g in story.goals]
        holds, centred = promises_hold(runs), is_centred(runs, story.most_bias)
        narrow = mean_is_at_least([-run.width for run in runs], -story.widest)
        findings = [*useful, holds, centred, narrow]
        if False in findings or all(findings):
            break

    causes = [] if all(findings) else _plain_causes(story, runs) or _traps(story, trial, findings)
    lines = [tr("We ran your function in {worlds} new worlds.", worlds=len(runs))]
    for goal, met in zip(story.goals, useful):
        mean = float(np.mean([goal.measure(run) for run in runs]))
        lines.append(marked(met, describe_goal(goal.sentence, mean, goal.least)))
    lines += [
        marked(holds, _describe_promises(runs, holds)),
        marked(centred, _describe_bias(story, runs)),
        marked(narrow, _describe_width(story, runs)),
        *([tr(UNDECIDED)] if None in findings else []),
        *map(tr, [PASSED] if all(findings) else causes),
    ]
    draw = partial(figure.promises, runs, story.quantity)
    status = "right" if all(findings) else "wrong"
    return Verdict(status, "\n".join(lines), _mistakes=tuple(causes), _draw=draw)


def _plain_causes(story: Story, runs: list[Run]) -> list[str]:
    """Find the faults that show without twins. Any of them would confuse the search for traps."""
    if isinstance(runs[0].decision, str):
        causes = [SAME_CHOICE] if len({run.decision for run in runs}) == 1 else []
    elif all(run.decision.all() for run in runs):
        causes = [FLAGS_ALL]
    else:
        causes = [NOT_THE_RISKY_ROWS] if all(map(_flags_at_random, runs)) else []
    middles = np.array([run.middle for run in runs])
    # A badly overfitted model promises nearly 100% in every world, and that is not a guess.
    is_perfect = story.is_share and middles.mean() > 0.85
    # Nor is a steady promise a guess if the outcome is steady too, as when most rows are flagged.
    outcome_varies = np.std([run.happened for run in runs]) > 2 * middles.std()
    if middles.std() < 0.06 * abs(middles.mean()) and outcome_varies and not is_perfect:
        causes.append(GUESSED)
    return causes


def _flags_at_random(run: Run) -> bool:
    """Whether the flags gain less than a fifth as much over guessing as the best model's would."""
    excess = run.world.truth.to_numpy() - run.world.truth.mean()
    best = np.sort(excess)[::-1][: run.decision.sum()].sum()
    return bool(0 < run.decision.mean() < 0.98 and excess[run.decision].sum() < best / 5)


def _traps(story: Story, trial: Trial, findings: list[bool | None]) -> list[str]:
    """Name the story's traps that the function met, or else say what kind of failure it was."""
    *useful, holds, centred, narrow = findings
    found = []
    with contextlib.suppress(Inconclusive):
        for trap in story.traps(trial):
            found.append(trap)
    if found:
        return found
    errors = np.array([run.error for run in trial.runs])
    if False in useful:
        return [WEAK_DECISION]
    if holds is not False:
        return [story.how_to_narrow if narrow is False else NO_KNOWN_CAUSE]
    on_both_sides = len({run.error > 0 for run in trial.runs if not run.held}) == 2
    if errors.std() > story.widest / 2:
        return [DOES_NOT_FOLLOW if on_both_sides else NO_KNOWN_CAUSE]
    if centred is False or abs(errors.mean()) > errors.std():
        return [NO_KNOWN_CAUSE]
    return [TOO_NARROW] if on_both_sides else [TOO_NARROW, ON_ONE_SIDE]


def _describe_promises(runs: list[Run], holds: bool | None) -> str:
    broken = sum(not run.held for run in runs)
    said = tr(
        "Your promise held in {held} of {worlds} worlds.", held=len(runs) - broken, worlds=len(runs)
    )
    if not broken:
        return said
    if holds is False:
        more = tr(
            "That is very unlikely to be chance: a correct 95% interval breaks about once in 20 "
            "times. The outcome was above your interval in {above} of the worlds, and below it in "
            "{below}.",
            above=sum(run.happened > run.high for run in runs),
            below=sum(run.happened < run.low for run in runs),
        )
    elif holds and binom.sf(broken - 1, len(runs), 0.05) < 0.05:
        more = tr(
            "That is just enough to pass. But a correct 95% interval would seldom break so often, "
            "so yours may be a little too narrow."
        )
    elif holds:
        more = tr("The rest may be chance, since even a correct 95% interval sometimes misses.")
    else:
        more = tr("We stopped before we could tell whether the rest was chance.")
    return f"{said} {more}"


def _describe_bias(story: Story, runs: list[Run]) -> str:
    promised, happened = np.mean([(run.middle, run.happened) for run in runs], axis=0).round(3)
    return tr(
        "On average, its middle was {promised} and the outcome was {happened}. They differ by "
        "{bias}, and may differ by up to {most}.",
        promised=f"{promised:.3f}",
        happened=f"{happened:.3f}",
        bias=f"{abs(promised - happened):.3f}",
        most=f"{story.most_bias:.3f}",
    )


def _describe_width(story: Story, runs: list[Run]) -> str:
    return tr(
        "It was {width} wide on average, and may be up to {widest}.",
        width=beside(float(np.mean([run.width for run in runs])), story.widest),
        widest=f"{story.widest:.2f}",
    )
