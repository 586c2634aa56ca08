"""Read how far a learner has got from their saved notebooks, without running or changing them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import notebooks
from .notebooks import EARLIER, MY_LESSONS, STATUSES, Notebook


@dataclass(frozen=True)
class Lesson:
    file: str
    exercises: dict[str, str]  # the status of each, by its own name, such as "by_hand"
    asked: list[str]  # those in the learner's copy; the rest were tried in another edition

    @property
    def unfinished(self) -> list[str]:
        """The exercises left to do. One that the course no longer has can't be done."""
        return [
            name
            for name in self.asked
            if self.exercises.get(name) != "right"
            and notebooks.is_exercise(f"lesson{self.file[:2]}.{name}")
        ]

    @property
    def finished(self) -> list[str]:
        return [name for name in self.asked if self.exercises.get(name) == "right"]


@dataclass(frozen=True)
class Progress:
    lessons: dict[str, Lesson]  # by number, such as "03"
    older: list[str]  # the copies that are older than the installed lessons
    damaged: list[str]
    last_worked: tuple[float, str]  # when work was last saved, and in which lesson

    @property
    def next_lesson(self) -> Lesson | None:
        """The lesson last worked in or, if that is finished, the next unfinished one."""
        onwards = sorted(self.lessons, key=lambda number: number < self.last_worked[1])
        return next((self.lessons[n] for n in onwards if self.lessons[n].unfinished), None)

    @property
    def is_begun(self) -> bool:
        return any(s != "not tried" for n in self.lessons.values() for s in n.exercises.values())

    def summary(self) -> str:
        right = sum(len(lesson.finished) for lesson in self.lessons.values())
        left = sum(len(lesson.unfinished) for lesson in self.lessons.values())
        done = f"{right} of {right + left} exercises right."
        if (lesson := self.next_lesson) is None:
            return done
        name = lesson.unfinished[0]
        return f"{done} Next: {lesson.file}, exercise {lesson.asked.index(name) + 1} ({name})."

    def to_dict(self) -> dict[str, Any]:
        lessons = {k: {"file": n.file, "exercises": n.exercises} for k, n in self.lessons.items()}
        return {"lessons": lessons, "older": self.older, "damaged": self.damaged}


def progress(installed: Path, folder: Path) -> Progress:
    """Read a learner's folder. Each exercise gets the best status that it has in any copy."""
    copies, best = notebooks.in_folder(folder), dict[str, str]()
    for copy in filter(None, copies.values()):
        for name, status in copy.verdicts.items():
            best[name] = max(status, best.get(name, status), key=STATUSES.index)

    lessons, older = {}, []
    for path, latest in notebooks.in_folder(installed).items():
        own = copies.get(folder / path.name)
        if own and own.language != "en":
            latest = notebooks.read(notebooks.lessons_in(installed, own.language) / path.name)
        if latest is None:
            continue
        asked = latest.asked
        if own and own.is_older_than(latest):
            older.append(path.name)
            asked = own.asked or asked
        if asked:
            prefix = f"lesson{path.name[:2]}."
            tried = [name for name, status in best.items() if status != "not tried"]
            shown = [name for name in asked if notebooks.is_exercise(name) or name in tried]
            names = [name for name in [*shown, *tried] if name.startswith(prefix)]
            found = {name.removeprefix(prefix): best.get(name, "not tried") for name in names}
            own_names = [name.removeprefix(prefix) for name in asked if name.startswith(prefix)]
            lessons[path.name[:2]] = Lesson(path.name, found, own_names)
    damaged = [path.relative_to(folder).as_posix() for path, copy in copies.items() if copy is None]
    return Progress(lessons, older, damaged, max(_work_in(copies), default=(0, "")))


def default_folder(installed: Path) -> Path:
    """Return my-lessons, unless the command was typed inside a folder of lessons."""
    here, inner = Path.cwd(), Path(MY_LESSONS)
    if here.is_relative_to(installed.resolve()):
        return inner
    if inner.is_dir():
        if not _holds_the_course(here, installed):
            return inner
        return max(here, inner, key=lambda folder: progress(installed, folder).last_worked)
    if here.name == MY_LESSONS or _holds_the_course(here, installed):
        return here
    for above in here.parents:
        is_part = above.name.startswith(MY_LESSONS) or here.is_relative_to(above / EARLIER)
        if is_part and _holds_the_course(above, installed):
            return above
    return inner


def _holds_the_course(folder: Path, installed: Path) -> bool:
    """Whether this is a learner's folder of lessons.

    A few lessons that were saved from the site to Downloads are not enough to make it one.
    """
    held = [(folder / lesson.name).is_file() for lesson in installed.glob("[0-9]*.ipynb")]
    is_kept = folder.parent.name == EARLIER
    return any(held) and not is_kept and (folder.name == MY_LESSONS or 2 * sum(held) > len(held))


def _work_in(copies: dict[Path, Notebook | None]) -> Iterator[tuple[float, str]]:
    """Yield the time of saving and the lesson number of each copy that has an answer or an edit."""
    for path, copy in copies.items():
        if copy is not None:
            tried = [name for name, status in copy.verdicts.items() if status != "not tried"]
            is_edited = copy.copied_from not in (None, copy.edition)
            is_answered = any(cell.has_quiz_answers for cell in copy.cells)
            for name in tried or (copy.asked if is_edited or is_answered else []):
                yield path.stat().st_mtime, name.partition(".")[0].removeprefix("lesson")
