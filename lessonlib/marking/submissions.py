"""Work out who handed in each file, from the name that Canvas or Moodle gave it or its folder."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..common.errors import InputError
from ..course.notebooks import EARLIER, MY_LESSONS
from .unpacking import File, Unpacker, is_zip

_NAME = r"(?P<name>[^/\\]*?)"
_UPLOAD = r"_(?:[1-9][0-9]*_(?P<file>.+)|text\.html|link\.html)"  # the number is the file's own id
NAMINGS = [
    # Jane Doe_12345_assignsubmission_file, as a folder or at the start of a file's name
    ("Moodle", _NAME + r"(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?"),
    # LATE_anon_x7Kq2_678_03.ipynb, where names are hidden from the marker
    ("Canvas", r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[0-9A-Za-z]{5})" + _UPLOAD),
    # doejane_LATE_12345_678_03.ipynb
    ("Canvas", _NAME + r"(?P<late>_LATE|_late)?_(?P<id>[1-9][0-9]*)" + _UPLOAD),
]
RESUBMITTED = re.compile(r"-[0-9]+(?=\.\w+\Z)")  # Canvas calls a second data.csv data-1.csv
COURSE_FOLDER = re.compile(rf"{MY_LESSONS}(-en|-zh)?(\.zip)?|{EARLIER}")


@dataclass(frozen=True, order=True)
class Owner:
    name: str
    id: str = ""
    platform: str = ""


@dataclass
class Student:
    owner: Owner
    label: str  # their name, and whatever else it takes to tell them from a classmate
    files: list[File] = field(default_factory=list)
    is_late: bool = False
    remarks: list[str] = field(default_factory=list)


@dataclass
class Entry:
    """A file, a folder or an opened zip, with every file in it."""

    name: str
    files: list[File]
    depth: int

    def __post_init__(self) -> None:
        self.is_folder = any(len(file.path) > self.depth + 1 for file in self.files)
        self.has_notebooks = any(file.is_notebook for file in self.files)
        self.may_be_a_student = self.is_folder and not COURSE_FOLDER.fullmatch(self.name)
        self.owner: Owner | None = None
        self.is_late, self.own_name = False, self.name
        matches = [(m, platform) for platform, p in NAMINGS if (m := re.fullmatch(p, self.name))]
        if matches:  # the platform's part comes first, whatever the student called the file
            match, platform = min(matches, key=lambda pair: pair[0].end("name"))
            self.owner = Owner(_normalised(match["name"]), match["id"] or "", platform)
            self.is_late = bool(match.groupdict().get("late"))
            self.own_name = match["file"] or self.name

    @property
    def inside(self) -> list["Entry"]:
        return _entries(self.files, self.depth + 1)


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
    entries = _entries(files, 0)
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
            f"Found no students with notebooks in {source}. Give a download from Canvas or Moodle, "
            "or a folder that holds a folder for each student. One student's folder needs no "
            "--class."
        )
        raise InputError("\n  ".join([cause, *map(_why_left_out, strays[:10])]))
    found = sorted(students.values(), key=lambda s: (s.owner.name.casefold(), s.owner))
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
        student = Student(Owner(name), name, files)
        if others := _several_students(_entries(files, 0), is_alone=len(paths) == 1):
            advice = (
                f"{path} seems to hold several students' work, such as {others[0].name} and "
                f'{others[-1].name}. To mark each of them, write --class "{path}".'
            )
            theirs = {file for entry in others for file in entry.files if file.is_notebook}
            student.files = [file for file in files if file not in theirs]
            if not any(file.is_notebook for file in student.files):
                raise InputError(f"{advice} If it is one student's, give --class the folder above.")
            student.remarks.append(f"{advice} Only the other notebooks were marked.")
        students.append(student)
    return students


def _entries(files: list[File], depth: int) -> list[Entry]:
    """Group files by the part of their path at `depth`."""
    held = defaultdict(list)
    for file in files:
        if len(file.path) > depth and file.path[depth]:
            held[file.path[depth]].append(file)
    entries = [Entry(name, held[name], depth) for name in sorted(held)]
    # Canvas gives its names only to files. A folder with such a name may be a zip from Canvas that
    # was unzipped. It may also be a teacher's own numbering, as in 2026_3_15_jane and
    # 2026_3_16_john, and those two must not be taken for one student with the id 3.
    canvas = [entry for entry in entries if entry.owner and entry.owner.platform == "Canvas"]
    are_folders = all(entry.is_folder and not is_zip(entry.name) for entry in canvas)
    if are_folders and not 1 < len(canvas) == len({entry.owner for entry in canvas}):
        for entry in canvas:
            entry.owner = None
    return entries


def _with_owners(entries: list[Entry]) -> Iterator[tuple[Owner | None, Entry]]:
    """Pair each entry with its owner or None, looking inside folders that hold a whole class."""
    is_from_a_platform = any(entry.owner and entry.has_notebooks for entry in entries)
    for entry in entries:
        if entry.owner:
            yield entry.owner, entry
        elif _is_a_download(entry.inside) or _wraps_a_class(entry, entries):
            yield from _with_owners(entry.inside)
        elif is_from_a_platform and (is_zip(entry.name) or not entry.has_notebooks):
            yield None, entry
        elif entry.may_be_a_student or (is_zip(entry.name) and entry.files[0].problem):
            yield Owner(_normalised(entry.name[:-4] if is_zip(entry.name) else entry.name)), entry
        else:
            yield None, entry


def _is_a_download(entries: list[Entry]) -> bool:
    """Whether most of these notebooks were named by Canvas or Moodle, for more than one person."""
    named = _named_by_a_platform(entries)
    if not named and len(folders := [entry for entry in entries if entry.has_notebooks]) == 1:
        return not folders[0].owner and _is_a_download(folders[0].inside)
    return 2 * len(named) > sum(entry.has_notebooks for entry in entries)


def _named_by_a_platform(entries: list[Entry]) -> list[Entry]:
    named = [entry for entry in entries if entry.owner and entry.has_notebooks]
    return named if len({entry.owner.id for entry in named if entry.owner}) > 1 else []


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
    if entry.is_folder:
        student.files += entry.files
        if not entry.owner and (inner := _several_students(entry.inside, is_alone=False)):
            student.remarks.append(
                f"{inner[0].name} and {inner[-1].name} are both marked as this student's. If "
                f"{entry.name} is a class of its own, give that folder to --class."
            )
        return
    for file in entry.files:  # each gets back the name by which the student's code knows it
        student.files.append(replace(file, path=(*file.path[:-1], entry.own_name)))
        first_name = RESUBMITTED.sub("", entry.own_name)
        if file.content and not file.is_notebook and first_name != entry.own_name:
            # It goes first, so that a file which really has that name is copied over it.
            student.files.insert(0, replace(file, path=(*file.path[:-1], first_name)))


def _give_unique_labels(students: list[Student]) -> None:
    names = Counter(student.owner.name for student in students)
    for student in students:
        name, number = student.owner.name, student.owner.id
        if number and (names[name] > 1 or not name):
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


def _normalised(name: str) -> str:
    """Join each letter to its accent.

    macOS saves é as an e and an accent, which a spreadsheet would not match with é.
    """
    return unicodedata.normalize("NFC", name)
