"""Bytes to text."""

import codecs
from pathlib import Path

import chardet

from ...metrics.errors import InputError
from .table import ask

# What spreadsheets save: Unicode, and the code pages of Windows.
ENCODINGS = [
    *["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "ascii"],
    *["gb18030", "big5", "cp932", "cp949", "cp874"],
    *[f"cp{page}" for page in range(1250, 1258)],
]
GUESSED = "The encoding was guessed to be"


def as_utf8(path: Path, encoding: str | None, notes: list[str]) -> bytes:
    """The file's text in UTF-8, with no byte-order mark."""
    data = path.read_bytes()
    name = (
        encoding
        or chardet.detect(data, max_bytes=len(data), include_encodings=ENCODINGS)["encoding"]
    )
    if name is None:
        raise InputError(f"{path.name} is not a CSV, TSV, xlsx or Parquet file. Save it as one.")
    try:
        text = data.decode(name)
    except (LookupError, ValueError) as error:
        problem = f"There is no text encoding called {name!r}."
        if isinstance(error, UnicodeError):
            problem = f"{path.name} is not written in {name}."
        fix = "Save the file as CSV UTF-8, or name its encoding, as in"
        raise ask(f"{problem} {fix}", "encoding", "gbk" if name != "gbk" else "utf-8") from None
    del data
    if encoding is None and not codecs.lookup(name).name.startswith(("utf", "ascii")):
        notes.append(f"{GUESSED} {name}. If text looks wrong, set the encoding option.")
    return text.removeprefix("\ufeff").encode(errors="replace")
