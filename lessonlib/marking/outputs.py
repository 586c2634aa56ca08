"""Write `grade`'s tables and pages, without ever losing what a teacher has typed in one.

Each gets a checksum, which shows later whether it is still as `grade` wrote it.
"""

import contextlib
import hashlib
import itertools
import re
import stat
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..common.errors import InputError
from ..common.files import write_whole

FIRST_LINE = "<!doctype html><!-- Written by lessonlib grade, which may replace it. -->"
CHECKSUM_LINE = re.compile(rb"<!-- checksum ([0-9a-f]{64}) -->\n?")


@dataclass(frozen=True)
class Table:
    """A CSV file. It has no room for its checksum, so that goes in a hidden file beside it."""

    path: Path
    kind: str  # such as "a gradebook"
    columns: list[str]

    def check(self) -> None:
        """Refuse, before the marking starts, a file that can't or mustn't be replaced."""
        _check(self.path, self.kind, ",".join(self.columns))
        _check(self._record, "a checksum", None)
        if self._record.exists() and not self._can_be_replaced():
            raise _changed(self.path, "Give the new table another name")

    def write(self, content: bytes) -> Path | None:
        """Write the table. If the old one may hold a teacher's work, return where that now is.

        That is a table with no checksum, or one that was changed during the marking.
        """
        kept = None
        if not self._can_be_replaced() and self.path.read_bytes() != content:
            kept = _unused_name(self.path, self.path.suffix)
            write_whole(kept, self.path.read_bytes())
        write_whole(self.path, content)
        write_whole(self._record, _checksum(content))
        return kept

    @property
    def _record(self) -> Path:
        return self.path.with_name(f".{self.path.name}.checksum")

    def _can_be_replaced(self) -> bool:
        content = self.path.read_bytes() if self.path.exists() else b""
        recorded = self._record.read_bytes() if self._record.exists() else None
        return not content or _checksum(content) == recorded


@dataclass(frozen=True)
class Pages:
    """A folder of feedback pages. Each holds its own checksum, in its last line."""

    folder: Path
    names: list[str]  # of the pages that this marking will write

    def check(self) -> None:
        """Make the folder, and refuse any page in it that can't or mustn't be replaced."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Can't make the folder {self.folder}: {error.strerror}. Give --feedback another."
            ) from None
        for page in (self.folder / name for name in self.names):
            _check(page, "a feedback page", FIRST_LINE)
            if page.exists() and CHECKSUM_LINE.search(page.read_bytes()) and not _is_intact(page):
                raise _changed(page, "Give --feedback another folder")

    def write(self, texts: list[str]) -> Path | None:
        """Write the pages. If any old ones were moved out first, return the folder that has them.

        Those are the pages of other students, and any that may hold a teacher's work. They go
        beside this folder and not into it, because a teacher uploads all of it.
        """
        old = [page for page in self.folder.glob("*.html") if _first_line(page) == FIRST_LINE]
        moved = [page for page in old if page.name not in self.names or not _is_intact(page)]
        for page in moved:
            self._earlier.mkdir(exist_ok=True)
            page.rename(self._earlier / page.name)
        for name, text in zip(self.names, texts):
            content = f"{FIRST_LINE}\n{text}\n".encode(errors="backslashreplace")
            write_whole(
                self.folder / name, content + b"<!-- checksum %s -->\n" % _checksum(content)
            )
        return self._earlier if moved else None

    @cached_property
    def _earlier(self) -> Path:
        return _unused_name(self.folder, "")


def is_or_replaced(output: Path, path: Path) -> bool:
    """Whether `path` is this table or folder, or is where an earlier one of it was kept."""
    name = re.sub(r"-earlier-[0-9]+(?=(\.[^.]*)?\Z)", "", path.name)
    return output in (path, path.parent / name)


def _check(path: Path, kind: str, first_line: str | None) -> None:
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
        with contextlib.suppress(FileNotFoundError):
            if not stat.S_ISREG(path.stat().st_mode):
                raise OSError("It is a folder or a device")
            path.open("r+b").close()  # on Windows, this fails while a spreadsheet has it open
            if first_line and path.stat().st_size and _first_line(path) != first_line:
                raise InputError(f"{path} exists, and is not {kind} as written. Use another name.")
    except OSError as error:
        raise InputError(
            f"Can't write {path}: {error.strerror or error}. Name a file in a folder that you can "
            "write to, and close it if it is open."
        ) from None


def _changed(path: Path, advice: str) -> InputError:
    return InputError(
        f"{path} has been changed since `grade` wrote it, so nothing was marked or replaced. "
        f"{advice}, or delete this file if you don't need your changes."
    )


def _first_line(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline(1000).strip()


def _is_intact(page: Path) -> bool:
    content = page.read_bytes()
    return CHECKSUM_LINE.findall(content) == [_checksum(CHECKSUM_LINE.sub(b"", content))]


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _unused_name(path: Path, ending: str) -> Path:
    names = (f"{path.name.removesuffix(ending)}-earlier-{n}{ending}" for n in itertools.count(1))
    return next(path.parent / name for name in names if not (path.parent / name).exists())
