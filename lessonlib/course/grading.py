"""Mark a class: which notebooks to run, the gradebook, and the commonest mistakes."""

import csv
import io
import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from ..common.errors import InputError
from ..common.files import write_whole
from ..common.language import LANGUAGES
from . import notebooks, running
from .notebooks import STATUSES
from .running import Mark

COLUMNS = ["student", "lesson", "exercise", "status", "mistakes", "note"]
Key = tuple[str, str]  # a lesson and an exercise


@dataclass(frozen=True)
class Gradebook:
    marks: dict[str, dict[Key, Mark]]  # by student; each has the same keys
    problems: list[str]

    def commonest_mistakes(self, most: int) -> list[tuple[tuple[str, str, str], int]]:
        """A lesson, an exercise and a mistake, with the number of students who made it."""
        every = [item for marks in self.marks.values() for item in marks.items()]
        return Counter((*key, m) for key, mark in every for m in mark.mistakes).most_common(most)

    def save(self, path: Path) -> None:
        table = csv.writer(text := io.StringIO())
        table.writerow(COLUMNS)
        for student, marks in self.marks.items():
            for key, mark in marks.items():
                cells = student, *key, mark.status, " | ".join(mark.mistakes), mark.note
                table.writerow(map(_not_a_formula, cells))
        write_whole(path, text.getvalue().encode("utf-8-sig", "backslashreplace"))


def check_target(path: Path) -> None:
    """Refuse now what would fail, or do harm, after the marking."""
    if path.is_dir() or not os.access(path.parent, os.W_OK) or not path.parent.is_dir():
        raise InputError(f"Can't write {path}. Name a file in a folder that you can write to.")
    if path.exists() and path.stat().st_size:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            if file.readline(1000).strip() != ",".join(COLUMNS):
                raise InputError(
                    f"{path} exists, and is not a gradebook as written. Name a new file."
                )


def grade(
    installed: Path, folders: list[Path], limit: float, report: Callable[[int, int], None]
) -> Gradebook:
    """`report` is told how many notebooks are done, and of how many."""
    lessons = list(filter(None, notebooks.in_folder(installed).values()))
    editions = (notebooks.in_folder(notebooks.lessons_in(installed, name)) for name in LANGUAGES)
    untouched = [lesson.code for edition in editions for lesson in edition.values() if lesson]
    students, jobs, problems = _named(folders), [], []
    for student, folder in students.items():
        copies = notebooks.in_folder(folder)
        if not copies:
            problems.append(f"{folder} holds no notebooks. Give one folder for each student.")
        for path, copy in copies.items():
            if copy is None:
                problems.append(f"{path} is damaged, and was not marked.")
            elif copy.code not in untouched and (code := _up_to_the_last_check(copy.code)):
                jobs.append((student, path.stem, code, folder))

    found: dict[str, dict[Key, Mark]] = {student: {} for student in students}
    stop = Event()
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        runs = [pool.submit(running.run, code, folder, limit, stop) for *_, code, folder in jobs]
        try:
            report(0, len(runs))
            for done, _ in enumerate(as_completed(runs), 1):
                report(done, len(runs))
        finally:  # after Ctrl+C, too
            stop.set()
            pool.shutdown(cancel_futures=True)
    for (student, stem, *_), run in zip(jobs, runs):
        for name, mark in run.result().items():
            key = _key(name, stem)
            found[student][key] = max(found[student].get(key, mark), mark, key=_merit)

    keys = [_key(name, "") for lesson in lessons for name in lesson.asked]
    keys += [key for marks in found.values() for key, m in marks.items() if _is_listed(key, m)]
    keys = sorted(dict.fromkeys(keys), key=lambda key: key[0])
    return Gradebook({s: {k: found[s].get(k, Mark()) for k in keys} for s in students}, problems)


def _named(folders: list[Path]) -> dict[str, Path]:
    """A student is known by their folder's name, with its parents' if two names are the same."""
    paths = list(dict.fromkeys(Path(os.path.abspath(folder)) for folder in folders))
    depth = 1
    while len({path.parts[-depth:] for path in paths}) < len(paths):
        depth += 1
    return {"/".join(path.parts[-depth:]): path for path in paths}


def _up_to_the_last_check(code: list[str]) -> list[str]:
    return code[: max((n for n, source in enumerate(code, 1) if ".check(" in source), default=0)]


def _key(name: str, notebook: str) -> Key:
    """A teacher's own exercise is listed under the name of its notebook."""
    lesson, _, exercise = name.rpartition(".")
    return (
        (lesson.removeprefix("lesson"), exercise)
        if notebooks.is_exercise(name)
        else (notebook, name)
    )


def _is_listed(key: Key, mark: Mark) -> bool:
    """An exercise that the lessons no longer ask is listed only if somebody tried it."""
    return mark.status != "not tried" or not notebooks.is_exercise("lesson{}.{}".format(*key))


def _merit(mark: Mark) -> int:
    return STATUSES.index(mark.status)


def _not_a_formula(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
