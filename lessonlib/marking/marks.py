"""Turn the log of a notebook's run into a mark for each exercise, with a note on any failure."""

from dataclasses import dataclass, replace
from typing import Any

from ..course.notebooks import after_an_error, checked_in, has_a_blank
from .questions import answer_in
from .unpacking import File

Key = tuple[str, str]  # a lesson and an exercise
Events = list[dict[str, Any]]  # what the worker logged
# A cell that stops with one of these may well have worked on the student's own computer.
ENVIRONMENT_ERRORS = {"ModuleNotFoundError", "FileNotFoundError", "EOFError", "MemoryError"}


@dataclass(frozen=True)
class Mark:
    status: str = "not tried"
    mistakes: tuple[str, ...] = ()
    note: str = ""
    message: str = ""  # what the checker said
    code: str = ""  # the trial that it showed, or else the cell's error
    is_in_doubt: bool = False  # the cause may lie in our run, and not in the answer
    answer: str = ""  # the student's own code
    hint: str = ""


@dataclass(frozen=True)
class Failure:
    """The reason why a cell did not run to its end."""

    cause: str  # such as "crashed Python"
    is_in_doubt: bool = True
    error: str = ""
    message: str = ""


def marks_from(
    code: list[str],
    own: list[str],
    logged: dict[int, Events],
    lost: dict[int, str],
    left_out: list[File],
) -> dict[str, Mark]:
    """Work out the mark for each exercise that a notebook checks.

    `code` holds the cells, and `own` names the exercises that a teacher wrote. `logged` maps a
    cell's number to its events, and `lost` maps it to the reason why it never finished. `left_out`
    lists the student's files that could not be copied.
    """
    marks: dict[str, Mark] = {}
    doubts: list[str] = []
    errors: list[str] = []
    for number, source in enumerate(code):
        verdicts = [(e["exercise"], _verdict(e)) for e in logged[number] if "exercise" in e]
        failure = Failure(lost[number]) if number in lost else _failure(logged[number])
        checked = checked_in(source, own)
        if failure:
            unjudged = [name for name in checked if name not in dict(verdicts)]
            stopped = _stopped(source, failure, has_a_cause=bool(doubts))
            verdicts += [(name, stopped) for name in unjudged if not _is_tried(marks.get(name))]
        for name, verdict in verdicts:
            mark = replace(verdict, answer=answer_in(code, number))
            if _is_tried(mark):
                marks[name] = _with_causes(mark, doubts, errors, left_out)
            elif not _is_tried(marks.get(name)):  # a blank copy of a cell undoes nothing
                marks[name] = mark if has_a_blank(source) else _with_causes(mark, doubts, [], [])
        if failure and failure.is_in_doubt:
            doubts.append(f"Earlier, code cell {number + 1} {failure.cause}.")
        elif failure and not checked:
            errors.append(f"Earlier, code cell {number + 1} {failure.cause}.")
    return marks


def _verdict(event: dict[str, Any]) -> Mark:
    words = {key: event[key] for key in ("message", "code", "hint")}
    return Mark(event["status"], tuple(event["mistakes"]), **words)


def _failure(events: Events) -> Failure | None:
    for event in events:
        if error := event.get("error"):
            return Failure(
                f"stopped with {error}", error in ENVIRONMENT_ERRORS, error, event["message"]
            )
    return None


def _stopped(source: str, failure: Failure, has_a_cause: bool) -> Mark:
    """Mark an exercise whose cell stopped before it reached the check."""
    note = f"Its cell {failure.cause}."
    if failure.error == "NameError" and has_a_cause:
        note = "Its cell needs a name that was never set."
    error = failure.error and f"{failure.error}: {failure.message}"
    return Mark(after_an_error(source), note=note, code=error, is_in_doubt=failure.is_in_doubt)


def _with_causes(mark: Mark, doubts: list[str], errors: list[str], left_out: list[File]) -> Mark:
    """Add a note on earlier failures that may explain a mark, unless the answer is right."""
    if mark.status == "right":
        return mark
    doubts = [*doubts[:3], *(f"{file} {file.problem}." for file in left_out[:3])]
    causes = doubts or ([] if mark.mistakes else errors[:1])
    note = " ".join([mark.note, *causes]).strip()
    return replace(mark, note=note, is_in_doubt=mark.is_in_doubt or bool(doubts))


def _is_tried(mark: Mark | None) -> bool:
    return mark is not None and mark.status != "not tried"
