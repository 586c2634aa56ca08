"""A class's marks, and the two tables that are written from them."""

import csv
import io
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ..common.display import plural
from ..course.notebooks import Notebook
from .copies import NOT_CHECKED
from .marks import Key, Mark
from .submissions import Student

COLUMNS = ["student", "lesson", "exercise", "status", "mistakes", "note"]
TOTALS = ["student", "id", "right", "out_of", "late", "note"]


@dataclass(frozen=True)
class Result:
    """One student's marks."""

    student: Student
    marks: dict[Key, Mark]  # every student has the same keys
    problems: list[str]  # sentences about the files that they handed in
    language: str
    notebooks: list[Notebook]

    @property
    def right(self) -> int:
        return sum(mark.status == "right" for mark in self.marks.values())

    @property
    def in_doubt(self) -> list[Key]:
        return [key for key, mark in self.marks.items() if mark.is_in_doubt]

    @property
    def unchecked(self) -> str:
        """A list of the exercises whose line with `.check` is missing."""
        return ", ".join(" ".join(key) for key, m in self.marks.items() if m.note == NOT_CHECKED)

    @property
    def note(self) -> str:
        notes = [*self.problems, *self.student.remarks]
        if self.unchecked:
            notes.append(f"The line that checks the answer is missing in {self.unchecked}.")
        if self.in_doubt:
            marks = plural(len(self.in_doubt), "mark")
            notes.append(f"{marks} may be due to this run: see the gradebook's notes.")
        return " ".join(notes)


@dataclass(frozen=True)
class Gradebook:
    results: list[Result]
    handed_in: set[str]  # the lessons that at least one student handed in
    is_whole_course: bool  # the teacher didn't say which lessons were set

    def commonest_mistakes(self, most: int) -> list[tuple[tuple[str, str, str], int]]:
        """Count the students who made each mistake. A key is (lesson, exercise, mistake)."""
        every = [item for result in self.results for item in result.marks.items()]
        return Counter((*key, m) for key, mark in every for m in mark.mistakes).most_common(most)

    def marks_as_csv(self) -> bytes:
        rows = []
        for result in self.results:
            for key, mark in result.marks.items():
                status, note = mark.status, mark.note
                if status == "unfinished":  # teachers' formulas rely on there being three statuses
                    status, note = "not tried", f"It was begun, but not finished. {note}".strip()
                rows.append((result.student.label, *key, status, " | ".join(mark.mistakes), note))
        return _as_csv(COLUMNS, rows)

    def totals_as_csv(self) -> bytes:
        rows = []
        for result in self.results:
            student, late = result.student, "late" if result.student.is_late else ""
            total = str(result.right), str(len(result.marks))
            rows.append((student.label, student.id, *total, late, result.note))
        return _as_csv(TOTALS, rows)


def _as_csv(columns: list[str], rows: Iterable[tuple[str, ...]]) -> bytes:
    table = csv.writer(text := io.StringIO())
    table.writerow(columns)
    table.writerows(map(_escape_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _escape_formula(cell: str) -> str:
    """Put a quote before text that a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
