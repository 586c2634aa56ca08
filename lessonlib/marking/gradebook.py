"""A class's marks, and the two tables that are written from them."""

import csv
import io
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..common.display import plural
from ..common.errors import InputError
from ..common.files import write_whole
from .marks import Mark
from .submissions import Student

COLUMNS = ["student", "lesson", "exercise", "status", "mistakes", "note"]
TOTALS = ["student", "id", "right", "out_of", "late", "note"]
Key = tuple[str, str]  # a lesson and an exercise


@dataclass(frozen=True)
class Result:
    """One student's marks."""

    student: Student
    marks: dict[Key, Mark]  # every student has the same keys
    problems: list[str]  # sentences about the files that they handed in
    language: str

    @property
    def right(self) -> int:
        return sum(mark.status == "right" for mark in self.marks.values())

    @property
    def in_doubt(self) -> list[Key]:
        return [key for key, mark in self.marks.items() if mark.is_in_doubt]

    @property
    def note(self) -> str:
        notes = [*self.problems, *self.student.remarks]
        if self.in_doubt:
            marks = plural(len(self.in_doubt), "mark")
            notes.append(f"{marks} may be due to this run: see the gradebook's notes.")
        return " ".join(notes)


@dataclass(frozen=True)
class Gradebook:
    results: list[Result]

    def commonest_mistakes(self, most: int) -> list[tuple[tuple[str, str, str], int]]:
        """Count the students who made each mistake. A key is (lesson, exercise, mistake)."""
        every = [item for result in self.results for item in result.marks.items()]
        return Counter((*key, m) for key, mark in every for m in mark.mistakes).most_common(most)

    def save(self, path: Path) -> None:
        rows = (
            (result.student.label, *key, mark.status, " | ".join(mark.mistakes), mark.note)
            for result in self.results
            for key, mark in result.marks.items()
        )
        _write(path, COLUMNS, rows)

    def save_totals(self, path: Path) -> None:
        rows = []
        for result in self.results:
            student, late = result.student, "late" if result.student.is_late else ""
            total = str(result.right), str(len(result.marks))
            rows.append((student.label, student.owner.id, *total, late, result.note))
        _write(path, TOTALS, rows)


def check_target(path: Path, kind: str, first_line: str) -> None:
    """Check, before the marking starts, that an output can be written.

    An existing file may be replaced only if it begins with `first_line`, which shows that `grade`
    wrote it.
    """
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
        if not path.exists():
            return
        if not path.is_file():
            raise OSError("It is a folder or a device")
        with path.open("r+", encoding="utf-8-sig", errors="replace") as file:
            if (found := file.readline(1000)) and found.strip() != first_line:
                raise InputError(f"{path} exists, and is not {kind} as written. Use another name.")
    except OSError as error:
        raise InputError(
            f"Can't write {path}: {error.strerror or error}. Name a file in a folder that you can "
            "write to, and close it if it is open."
        ) from None


def _write(path: Path, columns: list[str], rows: Iterable[tuple[str, ...]]) -> None:
    table = csv.writer(text := io.StringIO())
    table.writerow(columns)
    table.writerows(map(_escape_formula, row) for row in rows)
    write_whole(path, text.getvalue().encode("utf-8-sig", "backslashreplace"))


def _escape_formula(cell: str) -> str:
    """Put a quote before text that a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
