"""Write a web page for each student, with what the checker said about their answers."""

import re
from pathlib import Path

import jinja2

from ..common.errors import InputError
from ..common.files import write_whole
from ..common.language import N_, catalogue
from ..course.notebooks import OPENINGS
from .gradebook import Result, check_target
from .submissions import Student

ENDING = "_feedback.html"
FIRST_LINE = "<!doctype html><!-- Written by lessonlib grade, which may replace it. -->"
# Some operating systems don't allow these characters in a file's name.
UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]|^[.~ ]+')
WORDS = {
    "title": N_("Feedback for {name}"),
    "total": N_("{right} of {out_of} exercises right."),
    "lesson": N_("Lesson {number}"),
    "files": N_("About your files"),
    "doubt": N_("This may be due to the computer that marked it. Ask your teacher."),
}


def prepare(folder: Path, students: list[Student]) -> list[Path]:
    """Choose a file for each student's page, and check that it can be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Can't make the folder {folder}: {error.strerror}. Give --feedback another."
        ) from None
    pages: dict[str, Path] = {}
    for student in students:
        # Moodle gives each page to its student, if the pages are uploaded under its own names.
        owner = student.owner
        name = owner.name.encode(errors="replace")[:120].decode(errors="ignore")
        name = UNSAFE.sub("-", name)
        tail = f"_{owner.id}" if owner.id else ""
        tail += "_assignsubmission_file" if owner.platform == "Moodle" else ""
        while (name + tail).casefold() in pages:  # Windows and macOS ignore case
            name += "+"
        pages[(name + tail).casefold()] = page = folder / f"{name}{tail}{ENDING}"
        check_target(page, "a feedback page", FIRST_LINE)
    return list(pages.values())


def save(results: list[Result], pages: list[Path]) -> None:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for result, page in zip(results, pages):
        translated = catalogue(result.language)
        text = templates.get_template("feedback.html").render(
            result=result,
            words={key: translated.get(english, english) for key, english in WORDS.items()},
            openings={status: translated.get(text, text) for text, status in OPENINGS.items()},
        )
        write_whole(page, f"{FIRST_LINE}\n{text}\n".encode(errors="backslashreplace"))
