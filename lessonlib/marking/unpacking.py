"""List the files in a folder or a zip, and in the zips of notebooks inside it, and copy them."""

import errno
import lzma
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..common.errors import InputError
from ..course import notebooks
from .file_names import UTF8_FLAG, encoding_of

# These limit what may be unpacked. Each is a number of bytes and a number of files.
CLASS_LIMIT = 2_000_000_000, 100_000
STUDENT_LIMIT = 200_000_000, 10_000
MAX_ZIP_DEPTH = 3  # zips within zips, not counting the download itself
MAX_FOLDER_DEPTH = 50
IGNORED_NAMES = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv"}
NOTEBOOK = re.compile(r"\.ipynb(\.json|\.txt)?\Z", re.IGNORECASE)  # a browser may add an ending
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".tar.gz", ".tgz")
BAD_NAMES = (
    errno.ENAMETOOLONG,
    errno.EINVAL,
    errno.EILSEQ,
    errno.EEXIST,
    errno.EISDIR,
    errno.ENOTDIR,
)
# Reading a damaged zip can raise any of these. One with a password raises RuntimeError.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class File:
    """A file that was handed in. With no `content`, it stands for a folder or has a `problem`."""

    path: tuple[str, ...]  # a zip that was opened counts as a folder
    content: Path | None = None
    problem: str = ""  # it completes a sentence that begins with the path

    def __str__(self) -> str:
        return "/".join(self.path).rstrip("/")

    @property
    def is_notebook(self) -> bool:
        return self.content is not None and bool(NOTEBOOK.search(self.path[-1]))

    @cached_property
    def notebook(self) -> notebooks.Notebook | None:
        """What it holds, or None if it is damaged or is not a notebook."""
        return notebooks.read(self.content) if self.content and self.is_notebook else None

    @property
    def stem(self) -> str:
        return NOTEBOOK.sub("", self.path[-1])


class Refused(Exception):
    """A zip that can't be opened. The message is a File's `problem`."""


class Unpacker:
    """Unpacks zips into the folder `scratch`.

    Each file gets a temporary name, so a name inside a zip never decides where a file is written.
    """

    def __init__(self, scratch: Path) -> None:
        self.remarks: list[str] = []
        self._scratch, self._room = scratch, list(CLASS_LIMIT)

    def files_in(self, source: Path) -> list[File]:
        if source.is_dir():
            outer = list(_walk(source, (), ()))
        else:
            try:
                archive, encoding = _open(source)
                with archive:
                    outer = self._unzip(archive, encoding, list(CLASS_LIMIT))
            except Refused as refusal:
                raise InputError(
                    f"{source} {refusal}. Give a zip as it was downloaded, or unzip it yourself "
                    "and give the folder."
                ) from None
            if encoding != "utf-8":
                self.remarks.append(
                    f"The names in {source} are not in UTF-8, and were read as {encoding}. If they "
                    "look wrong, unzip it on the computer that made it, and give the folder."
                )
        return [
            inner
            for file in outer
            for inner in self._opened(file, list(STUDENT_LIMIT), MAX_ZIP_DEPTH)
        ]

    def _opened(self, file: File, room: list[int], depth: int) -> list[File]:
        """Return the files in a zip that may hold notebooks, or else the file itself."""
        if file.content and file.path[-1].lower().endswith(OTHER_ARCHIVES):
            return [replace(file, problem="was not opened, since it is not a zip")]
        if not (file.content and is_zip(file.path[-1])):
            return [file]
        try:
            archive, encoding = _open(file.content)
            with archive:
                names = archive.namelist()
                if not any(NOTEBOOK.search(name) or is_zip(name) for name in names):
                    return [file]
                if depth == 0:
                    raise Refused(f"lies inside {MAX_ZIP_DEPTH} other zips, so it was not opened")
                held = self._unzip(archive, encoding, room)
        except Refused as refusal:
            return [File(file.path, problem=str(refusal))]
        below = [replace(each, path=file.path + each.path) for each in held]
        return [inner for each in below for inner in self._opened(each, room, depth - 1)] or [file]

    def _unzip(self, archive: zipfile.ZipFile, encoding: str, room: list[int]) -> list[File]:
        """Unpack one zip, and subtract what it takes from `room`, the bytes and files allowed."""
        named = [(entry, _path_of(entry, encoding == "utf-8")) for entry in archive.infolist()]
        wanted = [(entry, parts) for entry, parts in named if not any(map(_is_ignored, parts))]
        size = sum(entry.file_size for entry, _ in wanted)  # zipfile reads no more
        self._make_room((size, len(wanted)), room)
        return [self._extracted(archive, entry, parts) for entry, parts in wanted]

    def _make_room(self, needs: tuple[int, int], room: list[int]) -> None:
        if not _reserve(needs, room):
            raise Refused(
                f"is too large: the limit is {_in_words(STUDENT_LIMIT)} for a student's zip, and "
                f"{_in_words(CLASS_LIMIT)} for a class's, when unpacked"
            )
        if not _reserve(needs, self._room):
            raise InputError(
                f"The zips hold more than the limit of {_in_words(CLASS_LIMIT)} in all. Mark the "
                "class in parts."
            )

    def _extracted(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, parts: tuple[str, ...]
    ) -> File:
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:", entry.orig_filename):
            return File((entry.filename,), problem="points outside its zip, so it was left out")
        if len(parts) > MAX_FOLDER_DEPTH:
            raise Refused(f"has folders more than {MAX_FOLDER_DEPTH} deep")
        if parts[-1] == "":
            return File(parts)
        handle, name = tempfile.mkstemp(dir=self._scratch)
        with (
            _reading("/".join(parts), "is damaged, or needs a password"),
            open(handle, "wb") as copy,
            archive.open(entry) as original,
        ):
            shutil.copyfileobj(original, copy)
        return File(parts, Path(name))


def copy_into(folder: Path, files: list[File]) -> list[File]:
    """Copy the files, and return those left out because of a problem or an unusable name.

    Any other failure raises an error, since marks that were made without a file could be wrong.
    """
    left_out = [file for file in files if file.problem]
    for file in (file for file in files if not file.problem):
        target = Path(os.path.abspath(folder.joinpath(*file.path)))
        try:
            if not target.is_relative_to(folder):
                raise OSError(errno.EINVAL, "The name points outside the folder")
            (target.parent if file.path[-1] else target).mkdir(parents=True, exist_ok=True)
            if file.content:
                shutil.copyfile(file.content, target)
        except OSError as error:
            if error.errno not in BAD_NAMES:
                raise cannot_copy(file, error.strerror or error) from None
            left_out.append(File(file.path, problem="has a name that can't be used here"))
    return left_out


def cannot_copy(name: object, cause: object) -> InputError:
    return InputError(
        f"Can't copy {name}: {cause}. No marks were written, since they could be wrong "
        f"without it. Check that it can be read, and that {tempfile.gettempdir()} has room."
    )


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _walk(folder: Path, path: tuple[str, ...], above: tuple[Path, ...]) -> Iterator[File]:
    """List a folder's files at every depth.

    Links are followed, so that a student's code gets a copy and can't write through a link.
    """
    above += (folder.resolve(),)
    if path:
        yield File((*path, ""))
    try:
        entries = sorted(entry for entry in folder.iterdir() if not _is_ignored(entry.name))
    except OSError as error:
        raise cannot_copy(folder, error.strerror or error) from None
    for entry in entries:
        here = (*path, entry.name)
        if entry.is_file():
            if not os.access(entry, os.R_OK):
                raise cannot_copy(entry, "Permission denied")
            yield File(here, entry)
        elif entry.is_dir() and not any(a.is_relative_to(entry.resolve()) for a in above):
            yield from _walk(entry, here, above)
        else:
            yield File(here, problem="is a broken link, a loop or a device, so it was left out")


def _open(path: Path) -> tuple[zipfile.ZipFile, str]:
    """Open a zip once to see how its names are encoded, and then again to read it."""
    with _reading(path, "is damaged, or is not a zip"):
        with zipfile.ZipFile(path) as archive:
            encoding = encoding_of(archive.infolist())
        return zipfile.ZipFile(path, metadata_encoding=encoding), encoding


@contextmanager
def _reading(name: object, problem: str) -> Iterator[None]:
    """Tell a fault in a zip, which is the student's, from a fault of the disk, which is not."""
    try:
        yield
    except (*ZIP_ERRORS, OSError) as error:
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise cannot_copy(name, error.strerror) from None
        raise Refused(problem) from None


def _path_of(entry: zipfile.ZipInfo, is_utf8: bool) -> tuple[str, ...]:
    """Split an entry's name into its parts. A folder's path ends with an empty name."""
    name = entry.filename.replace("\\", "/")  # PowerShell writes backslashes
    is_guessed = not (is_utf8 or entry.flag_bits & UTF8_FLAG)
    if is_guessed and "/" in entry.orig_filename and "\\" in entry.orig_filename:
        name = entry.orig_filename  # this backslash is half of a character that we have misread
    *folders, last = name.split("/")
    return (*(folder for folder in folders if folder not in ("", ".")), last)


def _is_ignored(name: str) -> bool:
    """Whether a file is hidden, or was made by a tool.

    A Moodle name that starts with a dot is not hidden: a student who has only one name often has
    "." for the other.
    """
    is_hidden = name.startswith(".") and name != ".." and "_assignsubmission_" not in name
    return is_hidden or name.startswith("._") or name in IGNORED_NAMES


def _reserve(needs: tuple[int, int], room: list[int]) -> bool:
    """Subtract `needs` from `room` if they fit, and return whether they did."""
    if fits := all(need <= left for need, left in zip(needs, room)):
        room[:] = (left - need for need, left in zip(needs, room))
    return fits


def _in_words(limit: tuple[int, int]) -> str:
    return f"{limit[0] // 10**6:,} MB and {limit[1]:,} files"
