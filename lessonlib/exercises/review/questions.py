"""Draw a mixed set of questions, and show it live or write it as a paper."""

import secrets
from collections.abc import Iterable, Sequence
from itertools import cycle, zip_longest
from numbers import Integral
from os import PathLike
from random import Random
from typing import Any

from IPython.display import display

from ...common.errors import InputError
from ...common.saving import checked_target, replace
from ...metrics import inputs
from . import paper
from .content import KINDS
from .kinds import Kind
from .question import Question, drawn
from .widget import Review

MOST_QUESTIONS = 100
Seed = int | str | None


def draw(count: int = 10, lessons: Iterable[Any] | None = None, seed: Seed = None) -> "Questions":
    """Draw questions that are spread evenly over some lessons, in a mixed order.

    Parameters
    ----------
    count
        How many questions to draw, from 1 to 100.
    lessons
        Such as ``["03", "05"]``. The default is all that have questions: 01 to 09, and 11 to 13.
    seed
        A whole number or a phrase. In one release, the same seed always gives the same questions,
        in either language. With none, each call gives new ones.

    Examples
    --------
    >>> from lessonlib.exercises import review
    >>> questions = review.draw(10, lessons=["03", "05"], seed=7)
    >>> sorted({question.lesson for question in questions})
    ['03', '05']
    >>> questions[0].check(questions[0].answer).status
    'right'
    """
    count = inputs.whole_number(count, "count", 1, MOST_QUESTIONS)
    chosen, rng = _checked_lessons(lessons), _generator(seed)
    kinds_of = {lesson: cycle(_shuffled(rng, KINDS[lesson])) for lesson in chosen}
    order = [lesson for _ in range(count) for lesson in _shuffled(rng, chosen)][:count]
    return Questions(_different([next(kinds_of[lesson]) for lesson in order], rng), chosen)


class Questions(Sequence[Question]):
    """A sequence of questions. At the end of a notebook's cell it is live, and checks answers."""

    def __init__(self, questions: list[Question], lessons: list[str]) -> None:
        self._questions, self._lessons = questions, lessons

    def variant(self, seed: Seed = None) -> "Questions":
        """The same kinds of question in the same order, with other numbers and settings.

        No question that asks for a number has the same answer as it has in this set.
        """
        rng = _generator(seed, purpose=f"a variant of {paper.code(self)}")
        return Questions(_different([q.kind for q in self], rng, unlike=self), self._lessons)

    def save_html(self, path: str | PathLike[str], *, key: bool = False) -> None:
        """Write a paper to print, which holds no answer, lesson or seed.

        With `key=True`, write its key instead, with each answer and its working. A paper and its
        key have the same short code in their titles.
        """
        inputs.instance(key, "key", bool, "key=True or key=False")
        replace(checked_target(path), paper.as_page(self, key))

    def later(self, presses: int) -> "Questions":
        """The set that is on show after so many presses of the button for new questions."""
        seed = f"{paper.code(self)} {presses}"
        return draw(len(self), self._lessons, seed) if presses else self

    def _ipython_display_(self) -> None:
        display(Review(paper.code(self), self.later))

    def __getitem__(self, place: Any) -> Any:
        found = self._questions[place]
        return Questions(found, self._lessons) if isinstance(place, slice) else found

    def __len__(self) -> int:
        return len(self._questions)

    def __repr__(self) -> str:
        return "\n\n".join(f"{number}. {question!r}" for number, question in enumerate(self, 1))


def _different(kinds: list[Kind], rng: Random, unlike: Sequence[Question] = ()) -> list[Question]:
    """Draw a question of each kind. None repeats one, or has its match's answer in `unlike`."""
    questions: list[Question] = []
    for kind, match in zip_longest(kinds, unlike):
        taken = [earlier.id for earlier in [*questions, *unlike]]
        question = drawn(kind, rng)
        while question.id in taken or (match and match.number and match.answer == question.answer):
            question = drawn(kind, rng)
        questions.append(question)
    return questions


def _checked_lessons(lessons: Any) -> list[str]:
    if lessons is None:
        return list(KINDS)
    is_one = isinstance(lessons, str) or not isinstance(lessons, Iterable)
    given = [lessons] if is_one else list(lessons)
    names = [str(lesson).zfill(2) for lesson in given]
    advice = f'Give a list such as ["03", "05"], with any of {", ".join(KINDS)}.'
    if not names:
        raise InputError(f"lessons is empty. {advice}")
    for lesson, name in zip(given, names):
        if name not in KINDS:
            raise InputError(
                f"lessons has {lesson!r}, which is not a lesson with questions. {advice}"
            )
    return sorted(set(names))


def _generator(seed: Seed, purpose: str = "a set") -> Random:
    if not isinstance(seed, Integral | str | None):
        raise InputError(f"seed must be a whole number or a phrase in quotes, not {seed!r}.")
    return Random(f"{purpose}: {secrets.token_hex() if seed is None else seed}")


def _shuffled(rng: Random, items: list[Any]) -> list[Any]:
    return rng.sample(items, len(items))
