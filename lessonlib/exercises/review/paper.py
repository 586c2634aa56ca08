"""Questions as HTML with no script: a paper, its key, and what a saved notebook shows."""

import zlib
from collections.abc import Mapping, Sequence

from ...common.display import NO_MATH
from ...common.language import current, tr
from ...common.templates import templates_in
from .kinds import LETTERS
from .question import Question


def code(questions: Sequence[Question]) -> str:
    """Eight characters that tell one set of questions from another."""
    return f"{zlib.crc32(repr([question.id for question in questions]).encode()):08X}"


def as_page(questions: Sequence[Question], is_key: bool) -> str:
    if is_key:
        return _render(questions, "key", title=tr("Key to paper {code}", code=code(questions)))
    return _render(questions, "paper", title=tr("Review paper {code}", code=code(questions)))


def as_folded(questions: Sequence[Question], given: Mapping[int, str]) -> str:
    """Each answer folds out. `given` holds the learner's own answers, by each question's id."""
    return _render(questions, "folded", given=given)


def _render(questions: Sequence[Question], form: str, **more: object) -> str:
    words = {
        "name": tr("Name:"),
        "answer": tr("Answer:"),
        "yours": tr("Your answer:"),
        "working": tr("The answer and the working"),
        "advice": tr("You may use a calculator. Give a fraction, or three significant figures."),
        "marking": tr(
            "Accept a number that is within 1% of the answer, or that is the answer rounded to "
            "two or more significant figures. A whole number must be exact."
        ),
    }
    fixed = {"letters": LETTERS, "no_math": NO_MATH, "language": current(), "words": words}
    template = templates_in("lessonlib.exercises.review").get_template("paper.html")
    return template.render(questions=questions, form=form, **fixed, **more)
