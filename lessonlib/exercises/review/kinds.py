"""What the files in content/ are written with.

A kind of question is a function that takes a random number generator and returns a `Problem`. Its
texts are in English, with {places} for its values and for the words of a setting.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ...common.language import N_
from .charts import Chart

LETTERS = "ABCD"
SETTINGS = [
    dict(zip(["case", "cases", "positive", "negative"], words))
    for words in [
        (N_("purchase"), N_("purchases"), N_("fraudulent"), N_("honest")),
        (N_("patient"), N_("patients"), N_("ill"), N_("healthy")),
        (N_("battery"), N_("batteries"), N_("faulty"), N_("working")),
        (N_("account"), N_("accounts"), N_("fake"), N_("genuine")),
        (N_("apple"), N_("apples"), N_("bruised"), N_("undamaged")),
    ]
]
NO_FLAW = N_("None of them is flawed.")
WHICH_IS_FLAWED = N_("Which of these statements is flawed, if any?")
CHOSE_A_SOUND_ONE = N_("The statement that you chose has no flaw.")
MISSED_THE_FLAW = N_("One of the statements is flawed.")
IS_SOUND, IS_FLAWED = N_("has no flaw."), N_("is flawed.")  # each follows a letter


@dataclass(frozen=True)
class Problem:
    """One draw of a kind. Each text is a list of sentences, which are translated one by one."""

    text: list[str]
    answer: float | str  # a number, or one of the options
    slips: list[tuple[float | str, str]]  # each likely wrong answer, and what to say about it
    working: list[list[str]]  # its paragraphs
    values: Mapping[str, Any]
    options: list[str] = field(default_factory=list)
    chart: Chart | None = None
    section: str = ""  # another heading than the kind's own, where that explains the answer


@dataclass(frozen=True)
class Kind:
    make: Callable[[Random], Problem | None]  # None means that these numbers don't suit
    section: str  # the heading in the English lesson that teaches it

    @property
    def lesson(self) -> str:
        return self.make.__module__[-2:]


def kind(section: str) -> Callable[[Callable[[Random], Problem | None]], Kind]:
    return lambda make: Kind(make, section)


def number(
    text: str,
    *,
    answer: float,
    slips: Mapping[str, float],
    working: str,
    chart: Chart | None = None,
    **values: Any,
) -> Problem:
    """A question whose answer is a number. `slips` maps a message to the number that it is for."""
    wrong: list[tuple[float | str, str]] = [(value, said) for said, value in slips.items()]
    return Problem([text], answer, wrong, [[working]], values | {"answer": answer}, chart=chart)


def choice(
    rng: Random,
    text: str,
    *,
    answer: str,
    slips: Mapping[str, str],
    working: str,
    chart: Chart | None = None,
    **values: Any,
) -> Problem:
    """A question with options. `slips` maps each wrong one to what is said about it."""
    options = rng.sample([answer, *slips], len(slips) + 1)
    return Problem([text], answer, [*slips.items()], [[working]], values, options, chart)


@dataclass(frozen=True)
class Statement:
    """Part of a claim, in a sound wording and a flawed one. `why` must be true of both."""

    sound: str
    flawed: str
    why: str
    section: str = ""


def claim(rng: Random, facts: str, *statements: Statement, **values: Any) -> Problem:
    """A colleague's claim. Each statement is as likely to be flawed as it is that none is."""
    flawed = rng.choice([*statements, None])
    shuffled = rng.sample(statements, len(statements))
    options = [s.flawed if s is flawed else s.sound for s in shuffled] + [NO_FLAW]
    answer = flawed.flawed if flawed else NO_FLAW
    slips: list[tuple[float | str, str]] = [
        (option, MISSED_THE_FLAW if option == NO_FLAW else CHOSE_A_SOUND_ONE)
        for option in options
        if option != answer
    ]
    working = [
        [letter, IS_FLAWED if statement is flawed else IS_SOUND, statement.why]
        for letter, statement in zip(LETTERS, shuffled)
    ]
    section = flawed.section if flawed else ""
    return Problem([facts, WHICH_IS_FLAWED], answer, slips, working, values, options, None, section)


def share(rng: Random, lowest: int, highest: int, step: int = 1) -> float:
    """A number with two decimals, from `lowest` to `highest` hundredths."""
    return rng.randrange(lowest, highest + 1, step) / 100


def four_counts(rng: Random) -> tuple[int, int, int, int]:
    """TP, FP, FN and TN, for a fair model with fewer positives than negatives."""
    positives, negatives = rng.randrange(40, 160, 10), rng.randrange(200, 900, 50)
    tp, fp = round(positives * share(rng, 50, 90)), round(negatives * share(rng, 4, 25))
    return tp, fp, positives - tp, negatives - fp


def listed(values: Sequence[float]) -> str:
    return ", ".join(f"{value:g}" for value in values)
