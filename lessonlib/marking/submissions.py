"""Find the students in a download or in the folders that were named, and give each their files."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..common.errors import InputError
from .entries import (
    ANONYMOUS,
    RESUBMITTED,
    Entry,
    Owner,
    are_numbered_titles,
    entries_of,
    two_peoples,
)
from .unpacking import File, Unpacker, is_zip

MAX_VERSIONS = 3  # of their work, that every student may have been asked for
# No platform marks a group's work as such, so this goes by the words that groups are named with.
GROUP = re.compile(
    r"(team|group|groupe|gruppe|grupo|gruppo|groep|equipo|équipe|группа)"
    r"\w?(?![^\W\d_])|[组組]|团队|グループ",
    re.IGNORECASE,
)


@dataclass
class Student:
    owner: Owner
    label: str  # their name, and whatever else it takes to tell them from a classmate
    id: str = ""  # empty, unless it should find this same person in the platform's gradebook
    files: list[File] = field(default_factory=list)
    is_late: bool = False
    remarks: list[str] = field(default_factory=list)


def in_a_download(
    source: Path, unpacker: Unpacker, is_ours: Callable[[Path], bool]
) -> tuple[list[Student], list[str]]:
    """Find the students in a class's download, and describe the files that belong to nobody.

    `is_ours` recognises the files that `grade` itself wrote, which are skipped.
    """
    if not (source.is_dir() or source.is_file()):
        raise InputError(f"There is no zip or folder {source}. Name the class's download.")
    source = source.resolve()
    files = [file for file in unpacker.files_in(source) if not is_ours(source.joinpath(*file.path))]
    entries = entries_of(files, 0)
    is_zipped_whole = source.is_file() and [entry.name for entry in entries] == [source.stem]
    if is_zipped_whole and any(e.owner or e.may_be_a_student for e in entries[0].inside):
        entries = entries[0].inside

    students: dict[Owner, Student] = {}
    strays: list[File] = []
    for owner, entry in _with_owners(entries):
        if owner is None:
            strays += [file for file in entry.files if file.content or file.problem]
        else:
            _add_files(students.setdefault(owner, Student(owner, owner.name)), entry)
    if not any(file.is_notebook for student in students.values() for file in student.files):
        strays += [file for student in students.values() for file in student.files if file.problem]
        cause = (
            f"Found no students with notebooks in {source}. Give a download from Canvas, Moodle or "
            "Blackboard, or a folder that holds a folder or a zip for each student. One student's "
            "folder needs no --class."
        )
        raise InputError("\n  ".join([cause, *map(_why_left_out, strays[:10])]))
    found = sorted(students.values(), key=lambda s: (s.owner.name.casefold(), s.owner))
    _give_ids(found)
    _give_unique_labels(found)
    _leave_out_links_to_classmates(found)
    return found, list(map(_why_left_out, strays))


def in_folders(folders: list[Path], unpacker: Unpacker) -> list[Student]:
    """Make a student of each folder.

    A student is named after their folder. If two names are the same, the parent folders are added.
    """
    paths = list(dict.fromkeys(Path(os.path.abspath(folder)) for folder in folders))
    depth = 1
    while len({path.parts[-depth:] for path in paths}) < len(paths):
        depth += 1
    students = []
    for path in paths:
        if not path.is_dir():
            raise InputError(
                f"There is no folder {path}. Give one folder for each student, or the whole "
                "class's zip or folder with --class."
            )
        name, files = "/".join(path.parts[-depth:]), unpacker.files_in(path)
        student = Student(Owner(name), name, files=files)
        entries = entries_of(files, 0)
        if others := _several_students(entries, is_alone=len(paths) == 1):
            advice = (
                f"{path} seems to hold several students' work, such as {others[0].name} and "
                f'{others[-1].name}. To mark each of them, write --class "{path}".'
            )
            theirs = {file for entry in others for file in entry.files if file.is_notebook}
            student.files = [file for file in files if file not in theirs]
            if not any(file.is_notebook for file in student.files):
                raise InputError(f"{advice} If it is one student's, give --class the folder above.")
            student.remarks.append(f"{advice} Only the other notebooks were marked.")
        elif pair := _in_doubt(entries):
            student.remarks.append(_both_marked(pair))
        students.append(student)
    return students


def _with_owners(entries: list[Entry], section: str = "") -> Iterator[tuple[Owner | None, Entry]]:
    """Pair each entry with its owner or None, looking inside folders that hold a whole class."""
    is_from_a_platform = any(entry.owner and entry.has_notebooks for entry in entries)
    sections = [] if is_from_a_platform else _sections(entries)
    for entry in entries:
        if entry.owner:
            yield entry.owner, entry
        elif entry.confused and entry.is_notebook:
            raise _cannot_tell(entry.confused)
        elif _is_a_download(entry.inside) or _wraps_a_class(entry, entries):
            yield from _with_owners(entry.inside, section)
        elif any(entry is each for each in sections):
            if (pair := _in_doubt(entry.inside))[0].is_notebook:
                raise _cannot_tell(pair)
            yield from _with_owners(entry.inside, f"{section}{entry.stem}/")
        elif is_from_a_platform and not (entry.confused or _is_a_plain_folder(entry)):
            yield None, entry
        elif entry.may_be_a_student or (is_zip(entry.name) and entry.files[0].problem):
            yield Owner(section + entry.stem), entry
        else:
            yield None, entry


def _is_a_plain_folder(entry: Entry) -> bool:
    """Whether a teacher may have added this to a download, for work that came another way."""
    return entry.has_notebooks and not is_zip(entry.name)


def _sections(entries: list[Entry]) -> list[Entry]:
    """Find the folders that each hold part of a class, if most of the folders here seem to.

    Folders that all hold the same few names, such as `draft` and `final`, are each one student's.
    """
    folders = [entry for entry in entries if entry.may_be_a_student and entry.has_notebooks]
    pairs = [(folder, pair) for folder in folders if (pair := _in_doubt(folder.inside))]
    names = {tuple(e.name for e in folder.inside if e.has_notebooks) for folder, _ in pairs}
    are_versions = len(pairs) > 1 == len(names) and len(min(names)) <= MAX_VERSIONS
    return [] if are_versions or 2 * len(pairs) <= len(folders) else [folder for folder, _ in pairs]


def _in_doubt(entries: list[Entry]) -> list[Entry]:
    """Find two folders or notebooks that may be two people's, in what seems to be one person's."""
    held = [entry for entry in entries if entry.has_notebooks]
    if len(held) == 1:
        return _in_doubt(held[0].inside) if held[0].may_be_a_student else []
    return (
        _several_students(held, is_alone=False)[:2]
        or two_peoples([entry for entry in held if entry.may_be_a_student])
        or two_peoples([entry for entry in held if entry.is_notebook])
    )


def _cannot_tell(pair: list[Entry]) -> InputError:
    first, second = ("/".join(entry.files[0].path[: entry.depth + 1]) for entry in pair)
    return InputError(
        f"Can't tell whether {first} and {second} are one student's work or two students', so "
        "nothing was marked. Put each student's files in a folder with that student's name, and "
        "give --class the folder that holds them all. One student's folder needs no --class."
    )


def _both_marked(pair: list[Entry]) -> str:
    return (
        f"{pair[0].name} and {pair[1].name} are both marked as this student's. If they are two "
        "students' work, make a folder that holds a folder for each student, and give that folder "
        "to --class."
    )


def _is_a_download(entries: list[Entry]) -> bool:
    """Whether most of these notebooks were named by a platform, for more than one person."""
    named = _named_by_a_platform(entries)
    if not named and len(folders := [entry for entry in entries if entry.has_notebooks]) == 1:
        return not folders[0].owner and _is_a_download(folders[0].inside)
    return 2 * len(named) > sum(entry.has_notebooks for entry in entries)


def _named_by_a_platform(entries: list[Entry]) -> list[Entry]:
    named = [entry for entry in entries if entry.owner and entry.has_notebooks]
    owners = {entry.owner for entry in named if entry.owner}
    are_several = len({owner.id or owner.name for owner in owners}) > 1
    return named if are_several and not are_numbered_titles(owners) else []


def _wraps_a_class(entry: Entry, beside: list[Entry]) -> bool:
    """Whether this is the only folder here and holds students, as in a zip of a class's folder."""
    if not entry.may_be_a_student or any(e.owner or e.is_folder for e in beside if e is not entry):
        return False
    inside = entry.inside
    folders = [each for each in inside if each.may_be_a_student]
    has_its_own = any(each.has_notebooks and not each.may_be_a_student for each in inside)
    return (
        sum(folder.has_notebooks or not has_its_own for folder in folders) > 1
        or (any(e.owner for e in inside) and all(e.owner for e in inside if e.has_notebooks))
        or (len(folders) == 1 and not has_its_own and _wraps_a_class(folders[0], inside))
    )


def _several_students(entries: list[Entry], is_alone: bool) -> list[Entry]:
    """Find entries that seem to be different people's, in a folder given as one student's."""
    if named := _named_by_a_platform(entries):
        return named
    folders = [entry for entry in entries if entry.may_be_a_student and entry.has_notebooks]
    if len(folders) == 1:
        return _several_students(folders[0].inside, is_alone)
    stems = [stem for e in folders for stem in {f.stem for f in e.files if f.is_notebook}]
    return folders if is_alone or len(set(stems)) < len(stems) else []


def _add_files(student: Student, entry: Entry) -> None:
    student.is_late |= entry.is_late
    if any(entry is each for each in entry.confused):
        first, second = (each.name for each in entry.confused)
        student.remarks.append(f"{first} and {second} were taken for two students' work.")
    if entry.is_folder:
        student.files += entry.files
        if not entry.owner and (pair := _in_doubt(entry.inside)):
            student.remarks.append(_both_marked(pair))
        return
    for file in entry.files:  # each gets back the name by which the student's code knows it
        student.files.append(replace(file, path=(*file.path[:-1], entry.own_name)))
        first_name = RESUBMITTED.sub("", entry.own_name)
        if file.content and not file.is_notebook and first_name != entry.own_name:
            # It goes first, so that a file which really has that name is copied over it.
            student.files.insert(0, replace(file, path=(*file.path[:-1], first_name)))


def _give_ids(students: list[Student]) -> None:
    """Give an id only where it can't be matched with another person's in a gradebook.

    Moodle numbers its groups apart from its participants, so group 7 is not participant 7. Canvas's
    anonymous ids are not in its gradebook, and some look like real ones.
    """
    named = [student for student in students if student.owner.platform]
    groups = {student.owner for student in named if GROUP.search(student.owner.name)}
    for student in named:
        if student.owner in groups or 2 * len(groups) >= len(named) > 2:
            student.remarks.append("This seems to be a group. Enter each member's mark by hand.")
        elif student.owner.platform == ANONYMOUS:
            student.remarks.append("Canvas has hidden this name. Enter the mark in SpeedGrader.")
        else:
            student.id = student.owner.id


def _give_unique_labels(students: list[Student]) -> None:
    names = Counter(student.owner.name for student in students)
    for student in students:
        name, number = student.owner.name, student.owner.id
        if number and (names[name] > 1 or not name or student.owner.platform == ANONYMOUS):
            student.label = f"{name} ({number})".lstrip()
    taken = set()
    for student in students:
        while student.label in taken:
            student.label += " (another)"
        taken.add(student.label)


def _leave_out_links_to_classmates(students: list[Student]) -> None:
    owners = {file.content: student for student in students for file in student.files}
    for student in students:
        for n, file in enumerate(student.files):
            target = file.content and file.content.resolve()
            if file.is_notebook and owners.get(target, student) is not student:
                student.files[n] = File(file.path, problem="is a link to a classmate's notebook")


def _why_left_out(file: File) -> str:
    return f"{file} {file.problem or 'is under no name, so it was left out'}."
