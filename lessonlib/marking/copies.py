"""The notebooks that a student handed in, and notes on what they lack."""

import re
from dataclasses import dataclass

from ..common.language import N_
from ..course.notebooks import Notebook
from .marks import Key, Mark
from .questions import answer_in
from .unpacking import File

# These say why an exercise was not tried, where that may not be what the student meant.
NOT_HANDED_IN = N_("No notebook of this lesson was found in what was handed in.")
OLDER_COPY = N_("This lesson came in an older copy, which doesn't ask this.")
NOT_CHECKED = N_("The line that checks this answer is missing, so it was not marked.")


@dataclass(frozen=True)
class Copy:
    """A notebook that was handed in."""

    file: File
    notebook: Notebook
    lessons: set[str]  # those that it holds, such as "03", or the name of a teacher's own notebook
    removed: list[str]  # the exercises that it checks, and that the course no longer has
    is_older: bool
    is_untouched: bool


def problems_in(files: list[File], copies: list[Copy], expected: set[str]) -> list[str]:
    """Describe whatever stops a student's work from being marked in full."""
    problems = [
        f"{file} {file.problem or 'is damaged, and was not marked'}."
        for file in files
        if file.problem or (file.is_notebook and not file.notebook)
    ]
    if not any(file.is_notebook for file in files):
        problems.append("What was handed in holds no notebooks.")
    problems += [
        f"{copy.file} is an older copy. It checks {', '.join(copy.removed)}, which the course no "
        "longer has. Its other exercises are marked as usual."
        for copy in copies
        if copy.removed
    ]
    held = {lesson for copy in copies for lesson in copy.lessons}
    if copies and expected - held:
        problems.append(f"No notebook of lesson {_listed(expected - held)} was found.")
        if held - expected:
            problems.append(f"What was handed in holds lesson {_listed(held - expected)}.")
    return problems


def never_checked(key: Key, copies: list[Copy], expected: set[str]) -> Mark:
    """Return the mark for an exercise that no run checked, with a note that says why."""
    lesson, exercise = key
    name = f"lesson{lesson}.{exercise}"
    if not (copies := [copy for copy in copies if lesson in copy.lessons]):
        return Mark(note=NOT_HANDED_IN if lesson in expected else "")
    lacking = [copy.notebook for copy in copies if name not in copy.notebook.asked]
    for notebook in lacking:  # the check may now be a hint, or a comment
        for number, source in enumerate(notebook.code):
            if re.search(rf"\b{re.escape(name)}\b", source):
                return Mark(note=NOT_CHECKED, answer=answer_in(notebook.code, number))
    if len(lacking) < len(copies) or not lesson.isdigit():
        return Mark()
    if any(copy.is_older for copy in copies):
        return Mark(note=OLDER_COPY)
    # A notebook with no text is the student's own, and so it never had every check.
    has_text = any(not cell.is_code for notebook in lacking for cell in notebook.cells)
    return Mark(note=NOT_CHECKED if has_text else "")


def _listed(lessons: set[str]) -> str:
    return ", ".join(sorted(lessons))
