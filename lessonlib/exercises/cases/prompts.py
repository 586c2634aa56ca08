"""A help desk's prompts. The traps: the best of 30, refusals, and a judge that makes mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ...common.language import N_
from .brief import Brief
from .returned import one_of
from .story import Goal, Story
from .trial import Trial
from .world import Run, World

BRIEF = Brief(
    client=N_("From the product manager of a help desk"),
    letter=(
        N_(
            "A language model is going to answer our customers' questions. The team has written 30 "
            "prompts for it, and has run each of them on the same 1,500 questions, picked at "
            "random from our inbox. Some of the prompts tell it to be careful, and to decline when "
            "it is unsure."
        ),
        N_(
            "Nobody could read 45,000 replies, so a second model marked the answers. Our support "
            "staff also checked one reply in ten, picked at random, and you can assume that they "
            "are always right."
        ),
        N_(
            "Which prompt should we use? And what share of next month's questions will get a "
            "correct answer from it? All the rest will end up with our staff, so I will plan their "
            "hours by your figure."
        ),
    ),
    tables=N_(
        "`history` has a row for each question under each prompt. `incoming` lists next month's "
        "questions, with only `question_id` and `topic`. You may not need it."
    ),
    columns={
        "question_id": N_("The question's number."),
        "topic": N_("What the question is about."),
        "prompt": N_("The prompt's name, from `prompt_01` to `prompt_30`."),
        "reply": N_("`answered`, or `declined` if the model said that it couldn't help."),
        "judge_pass": N_(
            "1 if the second model passed the answer, and 0 if it failed it. Empty if there was no "
            "answer to mark. It sees the question and the answer, but never the prompt."
        ),
        "correct": N_(
            "1 if our staff found that the customer got a correct answer, and 0 if not. Empty if "
            "they didn't check this reply."
        ),
    },
    decision=N_("`decision` is the name of the prompt to use, such as `'prompt_07'`."),
    promise=N_(
        "`low` and `high` are the ends of a 95% interval for the share of next month's questions "
        "that this prompt will answer correctly, from 0 to 1."
    ),
    enough=N_(
        "We compare your prompt with one picked at random. On average, yours must gain at least "
        "60% as much over it as the best prompt would. Your promise must hold. On average, it may "
        "be at most 0.19 wide, and its middle must be within 0.05 of the outcome."
    ),
)
GAIN = N_(
    "On a scale where a prompt picked at random scores 0% and the best one 100%, your choice "
    "scored {mean}, and needs {least}."
)
BEST_OF_MANY = N_(
    "The best of 30 on one test set: the winner won partly by chance, so your promise has "
    "selection bias. We tried worlds with a perfect judge and no refusals, and there it was too "
    "high. Choose on some questions, and report on the others. Reread lesson 11, on choosing the "
    "best of many."
)
REFUSALS = N_(
    "Refusals: your function goes wrong when the model declines some questions. A declined "
    "question is not answered correctly, and `mean` skips empty cells. Count those questions, both "
    "when you choose and when you promise. If you measure the judge on answers alone, correct only "
    "the answers. Reread lesson 13, on leaving out the refusals."
)
JUDGE = N_(
    "An imperfect judge: your promise goes wrong when the judge makes mistakes, even with one "
    "clear winner and no refusals. Measure its recall and FPR on the replies that the staff "
    "checked, and correct its pass rate with those. Don't use the share of passed answers that are "
    "right, pooled over the prompts: that is a precision, so it pulls every prompt towards the "
    "average. Reread lesson 13, on judges."
)
USE_MORE_QUESTIONS = N_(
    "So wide a promise tells the client too little. Add nothing to the 95% interval for safety, "
    "and let more of the data count towards it. Keep about half of the questions for testing the "
    "winner. Use the judge's marks on all of those, and measure the judge on the checked replies "
    "to all 30 prompts. Lesson 13 shows how."
)

PROMPTS, QUESTIONS, CHECKED = 30, 1500, 4500
NAMES = pd.Index([f"prompt_{number:02}" for number in range(1, PROMPTS + 1)])
TOPICS = pd.Index(["billing", "delivery", "returns", "account"])
EASE = np.array([-0.03, 0.03, 0.01, -0.01])  # what each topic adds to the chance of being right


def _gain(run: Run) -> float:
    rates = run.world.truth
    return float((run.happened - rates.mean()) / (rates.max() - rates.mean()))


class Prompts(Story):
    name, brief, widest, most_bias = "prompts", BRIEF, 0.19, 0.05
    quantity = N_("Share of questions answered correctly")
    goals = (Goal(_gain, 0.6, GAIN),)
    how_to_narrow = USE_MORE_QUESTIONS

    def world(
        self,
        rng: np.random.Generator,
        signal: float,
        close: bool = True,
        declines: bool = True,
        leniency: float | None = None,
        judge_errs: bool = True,
    ) -> World:
        """Make a world, in which the keywords turn the traps on or off.

        With `close`, many prompts are nearly as good as the best. With `declines`, the model
        refuses some questions. With `judge_errs`, the judge makes mistakes. At a `leniency` of 0 it
        mostly fails right answers, and at 1 it mostly passes wrong ones.
        """
        # First come the prompts that are nearly as good as each other. The rest are poor, and the
        # last 4 of those are careful.
        right = 0.2 + 0.73 * signal + rng.normal(0, 0.002, PROMPTS)
        answers = np.full(PROMPTS, rng.uniform(0.72, 0.92) if declines else 1)
        good = rng.integers(9, 27)
        right[good if close else 1 :] *= rng.uniform(0.05, 0.55)
        if declines:  # a careful prompt answers few questions, and is right on more of those
            careful = (1 + right[0]) / 2
            right[-4:], answers[-4:] = careful, answers[0] * right[-4:] / careful
        order = rng.permutation(PROMPTS)
        right, answers = right[order], answers[order]
        leniency = rng.random() if leniency is None else leniency
        recall, fpr = (0.7 + 0.29 * leniency, 0.03 + 0.5 * leniency) if judge_errs else (1, 0)

        question, prompt = np.divmod(np.arange(QUESTIONS * PROMPTS), PROMPTS)
        topic = rng.integers(len(TOPICS), size=QUESTIONS)[question]
        draws = rng.random((3, len(question)))
        answered = draws[0] < answers[prompt]
        correct = answered & (draws[1] < right[prompt] + EASE[topic])
        passed = draws[2] < np.where(correct, recall, fpr)
        history = {
            "question_id": 1 + question,
            "topic": TOPICS.take(topic),
            "prompt": NAMES.take(prompt),
            "reply": pd.Index(["declined", "answered"]).take(answered.astype(int)),
            "judge_pass": np.where(answered, passed, np.nan),
            "correct": np.where(rng.permutation(len(question)) < CHECKED, correct, np.nan),
        }
        topics = TOPICS.take(rng.integers(len(TOPICS), size=2000))
        incoming = pd.DataFrame({"question_id": 2001 + np.arange(len(topics)), "topic": topics})
        return World(pd.DataFrame(history), incoming, pd.Series(answers * right, NAMES))

    def decision(self, given: Any, world: World) -> str:
        return one_of(given, NAMES)

    def happened(self, world: World, decision: str) -> float:
        return float(world.truth[decision])

    def traps(self, trial: Trial) -> Iterator[str]:
        """Try each trap alone, in twins that have no other. The most harmful is named first."""

        def twins(count: int, **present: bool) -> list[Run]:
            no_traps = {"close": False, "declines": False, "judge_errs": False}
            return trial.twins(count, leniency=1, **no_traps | present)

        plain = twins(4)
        if _is_biased(plain, 0.05) or _chooses_badly(plain):
            return  # it goes wrong with no trap at all, so none of them can be blamed
        is_fooled = _is_biased(twins(6, judge_errs=True), 0.07)
        # Some mistakes with refusals show only when the judge has to be corrected too.
        declining = twins(6, declines=True, judge_errs=not is_fooled)
        if _is_biased(declining, 0.06) or _chooses_badly(declining):
            yield REFUSALS
        if is_fooled:
            yield JUDGE
        errors = [run.error for run in twins(12, close=True)]
        if np.mean(errors) > 1.2 * np.std(errors):
            yield BEST_OF_MANY


def _chooses_badly(runs: list[Run]) -> bool:
    return bool(np.median([_gain(run) for run in runs]) < 0.5)


def _is_biased(runs: list[Run], by: float) -> bool:
    return bool(abs(np.mean([run.error for run in runs])) > by)
