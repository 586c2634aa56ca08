"""Mark a class's notebooks. This runs the students' code, with your permissions."""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.display import plural
from ..common.errors import InputError
from ..common.files import NOTEBOOKS
from .terminal import clean_up_on_signals, say, tell

if TYPE_CHECKING:
    from ..marking.gradebook import Gradebook
    from ..marking.grading import Marking

BAR_WIDTH = 30  # characters in the progress bar
MAX_MISTAKES_LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", nargs="*", metavar="FOLDER", help="one for each student, in place of --class")
    add(
        "--class",
        dest="download",
        metavar="ZIP_OR_FOLDER",
        help="a download from Canvas, Moodle or Blackboard, or a folder with each student's in it",
    )
    add("--csv", required=True, metavar="OUT", help="where the gradebook goes")
    add("--lessons", metavar="01,02,03", help="the lessons that were set (default: all)")
    add("--totals", metavar="OUT", help="also write a CSV file with one row for each student")
    add("--feedback", metavar="FOLDER", help="also write each student a page, in this folder")
    add(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="how long one cell may run (default: 60, and 300 in lesson 14)",
    )


def run(options: argparse.Namespace) -> None:
    from ..marking import feedback, gradebook, outputs, submissions  # late, for a fast start
    from ..marking.grading import Marking
    from ..marking.unpacking import Unpacker

    _check(options)
    table = outputs.Table(_real_path(options.csv), "a gradebook", gradebook.COLUMNS)
    table.check()
    if totals := options.totals:
        totals = outputs.Table(_real_path(totals), "a table of totals", gradebook.TOTALS)
        totals.check()
    folder = _real_path(options.feedback) if options.feedback else None
    ours = [_real_path(name) for name in (options.csv, options.totals, options.feedback) if name]

    def is_ours(path: Path) -> bool:
        place = path.parent if path.name.endswith(feedback.ENDING) else path
        return any(outputs.is_or_replaced(output, place) for output in ours)

    with clean_up_on_signals(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        unpacker, unplaced = Unpacker(Path(scratch)), list[str]()
        if options.download is None:
            students = submissions.in_folders([_path(n) for n in options.folders], unpacker)
        else:
            students, unplaced = submissions.in_a_download(
                _path(options.download), unpacker, is_ours
            )
        marking = Marking(NOTEBOOKS, students, _lessons(options.lessons))
        if pages := folder and outputs.Pages(folder, feedback.page_names(students)):
            pages.check()
        _list_students(marking, unplaced)
        say(*unpacker.remarks)
        tell("This runs the students' code on this computer, with your permissions.")
        book = marking.run(options.timeout, _draw_bar)
        _say_where_kept(table.write(book.marks_as_csv()))
        say(f"Wrote the marks of {plural(len(students), 'student')} to {options.csv}.")
        if totals:
            _say_where_kept(totals.write(book.totals_as_csv()))
            scope = "" if options.lessons else " That is every lesson: --lessons picks some."
            out_of = len(book.results[0].marks)
            say(f"Wrote their totals, out of {out_of}, to {options.totals}.{scope}")
        if pages:
            if moved := pages.write(feedback.pages(book, NOTEBOOKS)):
                say(f"Moved the pages of an earlier marking to {moved}. Don't upload those.")
            say(f"Wrote {plural(len(students), 'feedback page')} to {options.feedback}.")
    _print_summary(book)


def _check(options: argparse.Namespace) -> None:
    """Refuse flags that are missing or that contradict each other."""
    if bool(options.folders) == (options.download is not None):
        raise InputError("Give either --class ZIP_OR_FOLDER, or one FOLDER for each student.")
    if options.timeout is not None and not options.timeout > 0:
        raise InputError(f"--timeout can't be {options.timeout:g}. Give seconds, such as 60.")
    names = options.csv, options.totals, options.feedback
    if "" in (*names, options.download):
        raise InputError("An empty name was given for a file or a folder. Name it.")
    places = [_real_path(name) for name in names if name]
    if any(a.is_relative_to(b) for n, a in enumerate(places) for b in places[:n]):
        raise InputError("--csv, --totals and --feedback each need a name of their own.")


def _path(name: str) -> Path:
    return Path(os.path.expanduser(name))


def _real_path(name: str) -> Path:
    return Path(os.path.realpath(_path(name)))


def _lessons(typed: str | None) -> list[str] | None:
    """Split the value of --lessons at its commas, which may be Chinese ones."""
    if typed is None:
        return None
    return [name.strip() for name in re.split("[,，、]", typed) if name.strip()] or [typed]


def _say_where_kept(kept: Path | None) -> None:
    if kept:
        say(f"The table that was there may hold your own changes, so it is kept as {kept}.")


def _list_students(marking: "Marking", unplaced: list[str]) -> None:
    say(f"Found {plural(len(marking.students), 'student')}:")
    for student in marking.students:
        facts = [f"id {student.id}"] if student.id else []
        facts += [plural(sum(file.is_notebook for file in student.files), "notebook")]
        say(f"  {student.label}: {', '.join(facts)}{', late' if student.is_late else ''}")
        say(*(f"    {line}" for line in marking.problems[student.label] + student.remarks))
    if unplaced:
        say(f"Could not place {plural(len(unplaced), 'file')}:", *(f"  {n}" for n in unplaced))


def _print_summary(book: "Gradebook") -> None:
    if unchecked := [result for result in book.results if result.unchecked]:
        say("Some answers were not marked, since the line that checks them is missing.")
        say(*(f"  {result.student.label}: {result.unchecked}" for result in unchecked))
    if doubtful := [result for result in book.results if result.in_doubt]:
        say("Some marks may be due to this run, and not the answer. A slow cell needs --timeout.")
        for result in doubtful:
            key = result.in_doubt[0]
            more = f" (and {len(result.in_doubt) - 1} more)" if result.in_doubt[1:] else ""
            say(f"  {result.student.label}, {' '.join(key)}{more}: {result.marks[key].note}")
    mistakes = book.commonest_mistakes(MAX_MISTAKES_LISTED)
    say("The commonest mistakes:" if mistakes else "Nobody made a mistake that has a name.")
    for (lesson, exercise, mistake), students in mistakes:
        say(f"  {plural(students, 'student')}, {lesson} {exercise}: {mistake}")


def _draw_bar(done: int, total: int) -> None:
    bar = "#" * (BAR_WIDTH * done // total if total else BAR_WIDTH)
    end = "\r" if sys.stderr.isatty() and done < total else "\n"
    print(f"[{bar:<{BAR_WIDTH}}] {done}/{total} notebooks", end=end, file=sys.stderr, flush=True)
