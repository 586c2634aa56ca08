"""Bytes to text."""

import codecs
import contextlib
from functools import reduce

import chardet

from ..common.errors import InputError
from .request import Request

# What spreadsheets save: Unicode, and the code pages of Windows.
ENCODINGS = [
    *["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "ascii"],
    *["gb18030", "big5", "cp932", "cp949", "cp874"],
    *[f"cp{page}" for page in range(1250, 1258)],
]
TERMINAL_CODES = (b"\x1b", b"\x08", b"\x07")  # logs hold these, and chardet takes them for binary


def as_utf8(data: bytes, file: str, request: Request, guesses: list[str]) -> bytes:
    """The text in UTF-8, with no byte-order mark, even where files were put end to end."""
    encoding = request.encoding
    if encoding is None and data.isascii() and b"\0" not in data:  # UTF-8 already
        return data
    name = _guessed(data) if encoding is None else encoding
    if name is None:
        raise InputError(f"{file} is not a CSV, JSON, Parquet or spreadsheet file. Save it as one.")
    try:
        text = data.decode(name)
    except (LookupError, ValueError) as error:
        problem = f"There is no text encoding called {name!r}."
        if isinstance(error, UnicodeError):
            problem = f"{file} is not written in {name}."
        fix = "Save the file as CSV UTF-8, or name its encoding, as in"
        raise request.naming.ask(
            f"{problem} {fix}", "encoding", "gbk" if name != "gbk" else "utf-8"
        ) from None
    if encoding is None and not codecs.lookup(name).name.startswith(("utf", "ascii")):
        guesses.append(f"The encoding was guessed to be {name}. If text looks wrong, name another.")
    return text.removeprefix("\ufeff").replace("\n\ufeff", "\n").encode(errors="replace")


def _guessed(data: bytes) -> str | None:
    text = reduce(lambda kept, code: kept.replace(code, b" "), TERMINAL_CODES, data)
    if not chardet.__version__.startswith("5."):
        return chardet.detect(text, max_bytes=len(text), include_encodings=ENCODINGS)["encoding"]
    # Colab has chardet 5, and installing the course must not replace it. That version takes no
    # list of encodings, and it may take UTF-8 with few accents, or a picture, for a code page.
    with contextlib.suppress(UnicodeError):
        if "\0" not in data.decode():
            return "utf-8"
    name = chardet.detect(text, should_rename_legacy=True)["encoding"]
    return name if b"\0" not in data or str(name).lower().startswith("utf") else None
