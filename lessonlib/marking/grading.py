"""Mark a class: which notebooks to run, and each student's best mark on each exercise."""

import os
import re
import statistics
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from ..common.errors import InputError
from ..common.language import LANGUAGES
from ..course import notebooks
from ..course.notebooks import EARLIER, STATUSES, Notebook
from . import running
from .gradebook import Gradebook, Key, Result
from .marks import Mark
from .submissions import Student
from .unpacking import File

# The seconds that a cell may take. Each check in lesson 14 runs a whole job several times.
DEFAULT_TIMEOUT, LESSON_14_TIMEOUT = 60, 300
ANY_CHECK = re.compile(r"\.[\s\\]*check\b|\bcheck\s*\(")


@dataclass(frozen=True)
class Copy:
    """A notebook that was handed in."""

    student: Student
    file: File
    notebook: Notebook


class Marking:
    """A class's notebooks, read and ready to be run.

    Creating it runs none of the students' code. `lessons` holds the names that the teacher gave to
    --lessons, or None for all of them.
    """

    def __init__(self, installed: Path, students: list[Student], lessons: list[str] | None) -> None:
        editions = [notebooks.in_folder(notebooks.lessons_in(installed, n)) for n in LANGUAGES]
        self._untouched = [n.code for edition in editions for n in edition.values() if n]
        self._editions = {n.edition for edition in editions for n in edition.values() if n}
        self._asked = [_key(name) for n in editions[0].values() if n for name in n.asked]
        self.students = students
        self.problems: dict[str, list[str]] = {student.label: [] for student in students}
        self._copies = [copy for student in students for copy in self._copies_of(student)]
        self._headings = _headings(self._copies)
        self._lessons = lessons and {self._lesson_called(name) for name in lessons}
        for copy in self._copies:
            if gone := self._removed_exercises(copy):
                self.problems[copy.student.label].append(
                    f"{copy.file} is an older copy. It checks {', '.join(gone)}, which the course "
                    "no longer has. Its other exercises are marked as usual."
                )

    def run(self, limit: float | None, report: Callable[[int, int], None]) -> Gradebook:
        """Run the notebooks and collect the marks.

        `limit` is the number of seconds that a cell may take. `report` is called with the number of
        notebooks that are done, and the number in all.
        """
        due = [(copy, job) for copy in self._copies if (job := self._job(copy, limit))]
        found: dict[str, dict[Key, Mark]] = {student.label: {} for student in self.students}
        for (copy, _), marks in zip(due, _run_all([job for _, job in due], report)):
            best = found[copy.student.label]
            for name, mark in marks.items():
                if self._is_assigned(key := self._key_in(copy, name)):
                    best[key] = max(best.get(key, mark), mark, key=_rank)

        keys = [key for key in self._asked if self._is_assigned(key)]
        keys += [key for marks in found.values() for key in marks]  # the teacher's own
        keys = sorted(dict.fromkeys(keys), key=lambda key: key[0])
        return Gradebook([self._result(s, keys, found[s.label]) for s in self.students])

    def _copies_of(self, student: Student) -> list[Copy]:
        """Read a student's notebooks, and note any problems with their files."""
        problems, copies = self.problems[student.label], []
        for file in student.files:
            if file.problem:
                problems.append(f"{file} {file.problem}.")
            elif file.content and file.is_notebook:
                if notebook := notebooks.read(file.content):
                    copies.append(Copy(student, file, notebook))
                else:
                    problems.append(f"{file} is damaged, and was not marked.")
        if not any(file.is_notebook for file in student.files):
            problems.append("What was handed in holds no notebooks.")
        return copies

    def _removed_exercises(self, copy: Copy) -> list[str]:
        """The exercises that an older copy checks and the course no longer has.

        In a copy of an installed lesson, an unknown name can only be a typing mistake.
        """
        if copy.notebook.copied_from in self._editions:
            return []
        unknown = [name for name in copy.notebook.asked if not notebooks.is_exercise(name)]
        return [name for name in unknown if self._is_assigned(_key(name))]

    def _lesson_called(self, name: str) -> str:
        numbers, own = sorted({key[0] for key in self._asked}), sorted({*self._headings.values()})
        for known in name, name.removesuffix(".ipynb"), name.zfill(2):
            if known in numbers + own:
                return known
        raise InputError(
            f"--lessons has {name!r}, which is no lesson. Give numbers from {numbers[0]} to "
            f"{numbers[-1]}, with commas between them, as in 01,02,03."
            + (f" These notebooks have exercises of their own: {', '.join(own)}." if own else "")
        )

    def _is_assigned(self, key: Key) -> bool:
        return not self._lessons or key[0] in self._lessons

    def _key_in(self, copy: Copy, name: str) -> Key:
        """Return an exercise's row in the gradebook. A teacher's is under its notebook's name."""
        if notebooks.is_exercise(name):
            return _key(name)
        return self._headings.get(copy.notebook.own_exercises.get(name, ""), copy.file.stem), name

    def _job(self, copy: Copy, limit: float | None) -> running.Job | None:
        """Describe how to run a copy, or return None if it has nothing to mark."""
        code = copy.notebook.code
        if code in self._untouched:
            return None
        code = code[: max((n for n, s in enumerate(code, 1) if ANY_CHECK.search(s)), default=0)]
        lessons = set(re.findall(r"lesson(\d\d)", "\n".join(code)))
        own = {self._headings[exercise] for exercise in copy.notebook.own_exercises.values()}
        if not code or (self._lessons and not self._lessons & (lessons | own)):
            return None
        place = copy.file.path[:-1]
        place = place[:-2] if place[-2:-1] == (EARLIER,) else place  # where it was written
        limit = limit or (LESSON_14_TIMEOUT if "14" in lessons else DEFAULT_TIMEOUT)
        return running.Job(code, [*copy.notebook.own_exercises], copy.student.files, place, limit)

    def _result(self, student: Student, keys: list[Key], found: dict[Key, Mark]) -> Result:
        copies = [copy for copy in self._copies if copy.student is student]
        asked = {_key(name) for copy in copies for name in copy.notebook.asked}
        older = {_key(name)[0] for copy in copies for name in self._removed_exercises(copy)}
        marks = {key: found.get(key, Mark()) for key in keys}
        for key in keys:
            if key[0] in older and key not in asked and key not in found:
                marks[key] = Mark(note="This lesson came in an older copy, which doesn't ask this.")
        language = statistics.mode([*(copy.notebook.language for copy in copies), "en"])
        return Result(student, marks, self.problems[student.label], language)


def _run_all(jobs: list[running.Job], report: Callable[[int, int], None]) -> list[dict[str, Mark]]:
    """Run the jobs in parallel, and return their marks in the same order."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    stop = Event()
    with ThreadPoolExecutor(min(cores or 1, 8)) as pool:
        try:
            runs = [pool.submit(running.run, job, stop) for job in jobs]
            report(0, len(runs))
            for done, run in enumerate(as_completed(runs), 1):
                run.result()  # an error stops the marking at once
                report(done, len(runs))
        finally:  # after Ctrl+C, too
            stop.set()
            pool.shutdown(cancel_futures=True)
    return [run.result() for run in runs]


def _headings(copies: list[Copy]) -> dict[str, str]:
    """Map each exercise that a teacher wrote to the name of its notebook.

    Students rename their files, so this takes the commonest name.
    """
    stems = defaultdict(list)
    for copy in copies:
        for definition in copy.notebook.own_exercises.values():
            stems[definition].append(copy.file.stem)
    return {key: statistics.mode(sorted(names, key=len)) for key, names in stems.items()}


def _key(name: str) -> Key:
    lesson, _, exercise = name.partition(".")
    return lesson.removeprefix("lesson"), exercise


def _rank(mark: Mark) -> tuple[int, bool]:
    """Order marks from worst to best, so that a student's best copy can be chosen."""
    return STATUSES.index(mark.status), mark.is_in_doubt
