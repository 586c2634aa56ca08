"""Mark a class: which notebooks to run, and each student's best mark on each exercise."""

import os
import re
import statistics
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from pathlib import Path
from threading import Event

from ..common.errors import InputError
from ..common.language import LANGUAGES
from ..course import notebooks
from ..course.notebooks import EARLIER, STATUSES, Notebook
from . import running
from .copies import Copy, never_checked, problems_in
from .file_names import as_spelled_in
from .gradebook import Gradebook, Result
from .marks import Key, Mark
from .submissions import Student
from .unpacking import File

# The seconds that a cell may take. Each check in lesson 14 runs a whole job several times.
DEFAULT_TIMEOUT, LESSON_14_TIMEOUT = 60, 300
ANY_CHECK = re.compile(r"\.[\s\\]*check\b|\bcheck\s*\(")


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
        self._headings = _headings([file for student in students for file in student.files])
        self._lessons = {self._lesson_called(name) for name in lessons or []}
        self._copies = {
            student.label: [self._copy(f, f.notebook) for f in student.files if f.notebook]
            for student in students
        }
        # An untouched lesson counts as handed in only if it was set, since a zip holds them all.
        counted = (c for cs in self._copies.values() for c in cs if lessons or not c.is_untouched)
        self._handed_in = {lesson for copy in counted for lesson in copy.lessons}
        self._expected = self._lessons or {n for n in self._handed_in if n.isdigit()}
        self.problems = {
            student.label: problems_in(student.files, self._copies[student.label], self._expected)
            for student in students
        }

    def run(self, limit: float | None, report: Callable[[int, int], None]) -> Gradebook:
        """Run the notebooks and collect the marks.

        `limit` is the number of seconds that a cell may take. `report` is called with the number of
        notebooks that are done, and the number in all.
        """
        due = [
            (student, copy, job)
            for student in self.students
            for copy in self._copies[student.label]
            if (job := self._job(copy, student.files, limit))
        ]
        found: dict[str, dict[Key, Mark]] = {student.label: {} for student in self.students}
        for (student, copy, _), marks in zip(due, _run_all([job for *_, job in due], report)):
            best = found[student.label]
            for name, mark in marks.items():
                if self._is_assigned(key := self._key_in(copy, name)):
                    best[key] = max(best.get(key, mark), mark, key=_rank)

        keys = [key for key in self._asked if self._is_assigned(key)]
        keys += [key for marks in found.values() for key in marks]  # the teacher's own
        keys = sorted(dict.fromkeys(keys), key=lambda key: key[0])
        results = [self._result(s, keys, found[s.label]) for s in self.students]
        return Gradebook(results, self._handed_in, is_whole_course=not self._lessons)

    def _copy(self, file: File, notebook: Notebook) -> Copy:
        lessons = set(re.findall(r"lesson(\d\d)", "\n".join(notebook.code)))
        lessons |= {self._headings[exercise] for exercise in notebook.own_exercises.values()}
        removed = []
        if notebook.copied_from not in self._editions:  # or an unknown name is a typing mistake
            unknown = [name for name in notebook.asked if not notebooks.is_exercise(name)]
            removed = [name for name in unknown if self._is_assigned(_key(name))]
        is_older = bool(removed) or notebook.copied_from not in (None, *self._editions)
        return Copy(file, notebook, lessons, removed, is_older, notebook.code in self._untouched)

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

    def _job(self, copy: Copy, files: list[File], limit: float | None) -> running.Job | None:
        """Describe how to run a copy, or return None if it has nothing to mark."""
        code = copy.notebook.code
        code = code[: max((n for n, s in enumerate(code, 1) if ANY_CHECK.search(s)), default=0)]
        if copy.is_untouched or not code or (self._lessons and not self._lessons & copy.lessons):
            return None
        text = "\n".join(code)

        def spelled(path: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(as_spelled_in(text, name) for name in path)

        files = [replace(file, path=spelled(file.path)) for file in files]
        place = copy.file.path[:-1]
        place = place[:-2] if place[-2:-1] == (EARLIER,) else place  # where it was written
        limit = limit or (LESSON_14_TIMEOUT if "14" in copy.lessons else DEFAULT_TIMEOUT)
        return running.Job(code, [*copy.notebook.own_exercises], files, spelled(place), limit)

    def _result(self, student: Student, keys: list[Key], found: dict[Key, Mark]) -> Result:
        copies, problems = self._copies[student.label], self.problems[student.label]
        marks = {key: found.get(key) or never_checked(key, copies, self._expected) for key in keys}
        language = statistics.mode([copy.notebook.language for copy in copies] or ["en"])
        return Result(student, marks, problems, language, [copy.notebook for copy in copies])


def _run_all(jobs: list[running.Job], report: Callable[[int, int], None]) -> list[dict[str, Mark]]:
    """Run the jobs in parallel, and return their marks in the same order."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    stop = Event()
    with ThreadPoolExecutor(min(cores or 1, 8)) as pool:
        try:
            runs = [pool.submit(running.run, job, stop) for job in jobs]
            report(0, len(runs))
            waiting = set(runs)
            while waiting:  # on Windows, Ctrl+C can't interrupt a wait that has no time limit
                for run in wait(waiting, timeout=0.1).done:
                    run.result()  # an error stops the marking at once
                    waiting.remove(run)
                    report(len(runs) - len(waiting), len(runs))
        finally:  # after Ctrl+C, too
            stop.set()
            pool.shutdown(cancel_futures=True)
    return [run.result() for run in runs]


def _headings(files: list[File]) -> dict[str, str]:
    """Map each exercise that a teacher wrote to the name of its notebook.

    Students rename their files, so this takes the commonest name.
    """
    stems = defaultdict(list)
    for file in files:
        for definition in file.notebook.own_exercises.values() if file.notebook else []:
            stems[definition].append(file.stem)
    return {key: statistics.mode(sorted(names, key=len)) for key, names in stems.items()}


def _key(name: str) -> Key:
    lesson, _, exercise = name.partition(".")
    return lesson.removeprefix("lesson"), exercise


def _rank(mark: Mark) -> tuple[int, bool]:
    """Order marks from worst to best, so that a student's best copy can be chosen."""
    return STATUSES.index(mark.status), mark.is_in_doubt
