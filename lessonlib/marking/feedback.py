"""Make a web page for each student, with each question, their answer and the checker's verdict."""

import re
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import mistune

from ..common.language import N_, catalogue
from ..common.templates import templates_in
from ..course import notebooks
from .entries import MOODLE
from .gradebook import Gradebook, Result
from .marks import Key, Mark
from .questions import hint_for, question_in
from .submissions import Student

ENDING = "_feedback.html"
# Some operating systems don't allow these characters in a file's name.
UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|^[.~ ]+')
WORDS = {
    "title": N_("Feedback for {name}"),
    "total": N_("{right} of {out_of} exercises right."),
    "lesson": N_("Lesson {number}"),
    "exercise": N_("Exercise {number}"),
    "answer": N_("Your answer"),
    "unmarked": N_("○ Not marked."),
    "hint": N_("Hint."),
    "files": N_("About your files"),
    "doubt": N_("This may be due to the computer that marked it. Ask your teacher."),
}


@dataclass(frozen=True)
class Section:
    """What a page says of one exercise."""

    key: Key
    mark: Mark
    number: int | None  # a teacher's own exercise has none
    question: str  # in HTML
    hint: str


class TextOnly(mistune.HTMLRenderer):
    """Writes Markdown as HTML that loads nothing and links to nothing. Its own HTML stays text."""

    def link(self, text: str, *_: Any, **__: Any) -> str:
        return text

    image = link

    def inline_math(self, text: str) -> str:
        """The questions' formulas are short enough to need only italics and subscripts."""
        return "<i>" + re.sub(r"_(\w)", r"<sub>\1</sub>", escape(text)) + "</i>"

    block_math = inline_math


def page_names(students: list[Student]) -> list[str]:
    """Choose a name for each student's page."""
    names: dict[str, str] = {}
    for student in students:
        owner = student.owner
        name = owner.name.encode(errors="replace")[:120].decode(errors="ignore")
        name = UNSAFE.sub("-", name)
        if owner.platform == MOODLE and student.id:
            # Moodle gives a page with such a name to the participant who has that number.
            tail = f"_{student.id}_assignsubmission_file"
        else:
            tail = f"_{owner.id}" if owner.id not in ("", owner.name) else ""
        while (name + tail).casefold() in names:  # Windows and macOS ignore case
            name += "+"
        names[(name + tail).casefold()] = f"{name}{tail}{ENDING}"
    return list(names.values())


def pages(book: Gradebook, installed: Path) -> list[str]:
    """Make each student's page. `installed` is the folder of the course's own notebooks."""
    template = templates_in("lessonlib.marking").get_template("feedback.html")
    texts = []
    for result in book.results:
        marks = result.marks.items()
        keys = [key for key, mark in marks if key[0] in book.handed_in or mark.answer]
        translated = catalogue(result.language)
        texts.append(
            template.render(
                result=result,
                sections=[_section(key, result, installed) for key in keys],
                out_of=len(keys if book.is_whole_course else result.marks),
                words={key: translated.get(english, english) for key, english in WORDS.items()},
                openings={s: translated.get(text, text) for text, s in notebooks.OPENINGS.items()},
                translated=translated,
            )
        )
    return texts


def _section(key: Key, result: Result, installed: Path) -> Section:
    """The course's exercises are described from the installed lesson, and not from a copy."""
    mark, name = result.marks[key], "lesson{}.{}".format(*key)
    if not notebooks.is_exercise(name):
        asked = (question_in(copy, key[1]) for copy in result.notebooks)
        found = [question for question in asked if question]
        return Section(key, mark, None, _html(found[0] if len(set(found)) == 1 else ""), mark.hint)
    number, question = _installed(installed, result.language).get(name, (None, ""))
    hint = "" if mark.status == "right" else hint_for(name, result.language)
    return Section(key, mark, number, question, hint)


@cache
def _installed(folder: Path, language: str) -> dict[str, tuple[int, str]]:
    """Map each exercise that the lessons ask to its number in its lesson, and its question."""
    lessons = notebooks.in_folder(notebooks.lessons_in(folder, language)).values()
    return {
        name: (number, _html(question_in(lesson, name)))
        for lesson in filter(None, lessons)
        for number, name in enumerate(lesson.asked, 1)
    }


def _html(markdown: str) -> str:
    return str(mistune.create_markdown(renderer=TextOnly(), plugins=["math", "table"])(markdown))
