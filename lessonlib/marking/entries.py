"""The files, folders and zips in a download, and what their names say about who handed them in."""

import itertools
import os
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from ..course.notebooks import EARLIER, MY_LESSONS
from .file_names import composed
from .unpacking import NOTEBOOK, File, is_zip

MOODLE, CANVAS, ANONYMOUS, BLACKBOARD = "Moodle", "Canvas", "Canvas, anonymous", "Blackboard"
_NAME = r"(?P<name>[^/\\]*?)"
_UPLOAD = r"_(?:[1-9][0-9]*_(?P<file>.+)|text\.html|link\.html)"  # the number is the file's own id
NAMINGS = {
    # Jane Doe_12345_assignsubmission_file, as a folder or at the start of a file's name
    MOODLE: _NAME + r"(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?",
    # LATE_anon_x7Kq2_678_03.ipynb, where names are hidden from the marker
    ANONYMOUS: r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[0-9A-Za-z]{5})" + _UPLOAD,
    # doejane_LATE_12345_678_03.ipynb
    CANVAS: _NAME + r"(?P<late>_LATE|_late)?_(?P<id>[1-9][0-9]*)" + _UPLOAD,
}
# Blackboard writes Lab 1_jdoe_attempt_2026-03-15-09-30-00_03.ipynb, with "attempt" in any language.
# Beside it is a receipt, whose name ends with the time and .txt.
ATTEMPT = re.compile(
    r"(?P<name>.+_.+?)_[^\W\d_]+_[0-9]{4}(?:-[0-9]{2}){5}(?:_(?P<file>.+)|\.txt)", re.DOTALL
)
RESUBMITTED = re.compile(r"-[0-9]+(?=\.\w+\Z)")  # Canvas calls a second data.csv data-1.csv
COPIED = re.compile(r"(-Copy[0-9]+| ?\([0-9]+\))+\Z")  # JupyterLab and browsers add these
COURSE_FOLDER = re.compile(rf"{MY_LESSONS}(-en|-zh)?(\.zip)?|{EARLIER}")


@dataclass(frozen=True, order=True)
class Owner:
    name: str
    id: str = ""
    platform: str = ""


@dataclass
class Entry:
    """A file, a folder or an opened zip, with every file in it."""

    name: str
    files: list[File]
    depth: int

    def __post_init__(self) -> None:
        self.is_folder = any(len(file.path) > self.depth + 1 for file in self.files)
        self.has_notebooks = any(file.is_notebook for file in self.files)
        self.is_work = self.has_notebooks or bool(self.files[0].problem)  # or it may be, unopened
        self.is_notebook = self.has_notebooks and not self.is_folder
        self.may_be_a_student = self.is_folder and not COURSE_FOLDER.fullmatch(self.name)
        self.owner: Owner | None = None
        self.is_late, self.own_name = False, self.name
        self.confused: list[Entry] = []  # two entries that a name like this one's may have joined
        matches = [(m, key) for key, p in NAMINGS.items() if (m := re.fullmatch(p, self.name))]
        # The platform's part comes first, whatever the student called the file.
        found = min(matches, key=lambda pair: pair[0].end("name"), default=None)
        if (attempt := ATTEMPT.fullmatch(self.name)) and (not found or found[1] == CANVAS):
            found = attempt, BLACKBOARD
        if found:
            parts, platform = found[0].groupdict(), found[1]
            self.owner = Owner(composed(parts["name"]), parts.get("id") or "", platform)
            self.is_late, self.own_name = bool(parts.get("late")), parts["file"] or self.name

    @cached_property
    def inside(self) -> list["Entry"]:
        return entries_of(self.files, self.depth + 1)

    @cached_property
    def subjects(self) -> set[str]:
        """The lessons, and the teacher's own exercises, that its notebooks hold."""
        notebooks = [file.notebook for file in self.files if file.notebook]
        lessons = {name.partition(".")[0] for notebook in notebooks for name in notebook.asked}
        return lessons.union(*(notebook.own_exercises.values() for notebook in notebooks))

    @property
    def stem(self) -> str:
        """Its name, without the ending of a zip or a notebook."""
        return _stem(self.name)


def entries_of(files: list[File], depth: int) -> list[Entry]:
    """Group files by the part of their path at `depth`, and find the owners that are named."""
    held = defaultdict(list)
    for file in files:
        if len(file.path) > depth and file.path[depth]:
            held[file.path[depth]].append(file)
    entries = [Entry(name, held[name], depth) for name in sorted(held)]
    _find_usernames(_by_owner(entries, BLACKBOARD))
    _forget_what_canvas_did_not_name(entries)
    return entries


def two_peoples(entries: list[Entry]) -> list[Entry]:
    """Find two entries that may be two people's, or return an empty list.

    They hold the same lesson, or are two archives under one name from a platform. Neither is named
    as a copy of the other.
    """
    work = [e for e in entries if (e.is_work if e.owner else e.has_notebooks)]
    for a, b in itertools.combinations(work, 2):
        are_archives = a.owner and not (a.is_notebook or b.is_notebook)
        if (are_archives or a.subjects & b.subjects) and not _are_named_as_copies(a, b):
            return [a, b]
    return []


def are_numbered_titles(owners: set[Owner]) -> bool:
    """Whether these are like lab_3 and lab_4, and so are not students who share a name."""
    are_short = all(owner.platform == CANVAS and len(owner.id) <= 2 for owner in owners)
    return are_short and len(owners) > len({owner.name.lower() for owner in owners}) == 1


def _are_named_as_copies(a: Entry, b: Entry) -> bool:
    """Whether two names are like 03 and 03-Copy1, or like 03 and 03_final."""
    names = [RESUBMITTED.sub("", e.own_name) if e.owner else e.own_name for e in (a, b)]
    short, long = sorted((COPIED.sub("", _stem(name)) for name in names), key=len)
    return a.own_name != b.own_name and bool(re.match(re.escape(short) + r"([\W_]|\Z)", long))


def _forget_what_canvas_did_not_name(entries: list[Entry]) -> None:
    """Take away the owner wherever a name may only look like one of Canvas's.

    People number their own files in the same way. `lab_3_1001_jane.zip` and `lab_3_1002_john.zip`
    must not become one student, who is called "lab" and has the id 3.
    """
    canvas = _by_owner(entries, CANVAS)
    named = [entry for uploads in canvas.values() for entry in uploads]
    doubted = {
        owner.name: pair
        for owner, uploads in canvas.items()
        if len(uploads) > 1 and _may_be_a_title(owner, canvas) and (pair := two_peoples(uploads))
    }
    for entry in named:
        if entry.owner and entry.owner.name in doubted:
            entry.confused, entry.owner = doubted[entry.owner.name], None

    # Canvas names only files, so a folder must be a zip that was unzipped, with one owner to each.
    # Zips are not from Canvas if most beside them aren't, or if they share a title or an id.
    named = [entry for entry in named if entry.owner]
    owners = {entry.owner for entry in named if entry.owner}
    others = [e for e in entries if not e.owner and e.is_work and is_zip(e.name)]
    if any(is_zip(entry.name) for entry in named):
        share_an_id = len({owner.id for owner in owners}) < len(owners)
        is_by_hand = share_an_id or are_numbered_titles(owners) or len(others) >= len(owners)
    else:
        is_by_hand = not 1 < len(named) == len(owners)
    if is_by_hand and all(entry.is_folder or is_zip(entry.name) for entry in named):
        for entry in named:
            entry.owner = None


def _may_be_a_title(owner: Owner, canvas: dict[Owner, list[Entry]]) -> bool:
    """Whether what Canvas would call a name and an id may be a title, such as lab_3 or CS_101."""
    is_numbered = re.fullmatch(r"[0-9]{1,2}|20[0-9]{2}", owner.id)  # such as a week or a year
    is_unlike_canvas = owner.name != owner.name.lower() or " " in owner.name
    others = [other for other in canvas if other != owner]
    return bool(
        is_numbered
        or is_unlike_canvas
        or all(other.name == owner.name for other in others)
        or any(other.id == owner.id for other in others)
        or sum(entry.has_notebooks for entry in canvas[owner]) > len(others) + 1
    )


def _find_usernames(blackboard: dict[Owner, list[Entry]]) -> None:
    """Remove the assignment's title from each name. Both may hold underscores.

    The title is the part that all the names share. Only a receipt makes the username certain, so a
    student with none gets no id.
    """
    shared = os.path.commonprefix([owner.name for owner in blackboard])
    title = shared[: shared.rfind("_") + 1]
    for owner, uploads in blackboard.items():
        receipts = [entry.files[0].content for entry in uploads if entry.own_name == entry.name]
        text = "".join(path.read_text("utf-8", "replace") for path in receipts if path)
        found = re.match(r".*\((.+)\)\s*$", composed(text), re.MULTILINE)  # Name: Jane Doe (jdoe)
        username = found[1] if found and owner.name.endswith(f"_{found[1]}") else ""
        for entry in uploads:
            entry.owner = replace(owner, name=username or owner.name[len(title) :], id=username)


def _by_owner(entries: list[Entry], platform: str) -> dict[Owner, list[Entry]]:
    found = defaultdict(list)
    for entry in entries:
        if entry.owner and entry.owner.platform == platform:
            found[entry.owner].append(entry)
    return dict(found)


def _stem(name: str) -> str:
    return composed(name[:-4] if is_zip(name) else NOTEBOOK.sub("", name))
