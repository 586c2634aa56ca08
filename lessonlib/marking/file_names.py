"""Read the names of files that were zipped on another computer, in that computer's encoding."""

import contextlib
import itertools
import unicodedata
import zipfile

UTF8_FLAG = 0x800
WESTERN = "cp850"  # what Windows writes in western Europe; it has every letter of the zip standard
CODE_PAGES = ["gbk", "big5", "cp932", "cp949", "cp866", "cp852", WESTERN]


def encoding_of(entries: list[zipfile.ZipInfo]) -> str:
    """Choose the encoding of the names that a zip doesn't mark as UTF-8.

    A few names are too little text for chardet, which takes most Chinese ones for western.
    """
    unmarked = [entry.orig_filename for entry in entries if not entry.flag_bits & UTF8_FLAG]
    raw = "/".join(unmarked).encode("cp437")  # this undoes zipfile's own reading
    with contextlib.suppress(UnicodeError):
        raw.decode("utf-8")  # macOS writes UTF-8, and doesn't mark it
        return "utf-8"
    with contextlib.suppress(UnicodeError):
        # A western accent and the letter after it are often valid GBK, but only as a rare
        # character. GB2312 holds the common ones.
        common = raw.decode("gbk").encode("gb2312", errors="ignore").decode("gb2312")
        if any("一" <= character <= "龥" for character in common):
            return "gbk"
    return WESTERN


def as_spelled_in(code: str, name: str) -> str:
    """Return a file's name as a student's code spells it, so that the code can open the file.

    macOS saves é as an e and an accent, and finds the file under either spelling. Linux and Windows
    don't. A name may also have been read in the wrong encoding.
    """
    if name.isascii():
        return name
    spellings = [name, composed(name), unicodedata.normalize("NFD", name)]
    for read_as, written_in in itertools.product(["gbk", WESTERN, "utf-8"], CODE_PAGES):
        with contextlib.suppress(UnicodeError):
            spellings.append(name.encode(read_as, "surrogateescape").decode(written_in))
    return next((spelling for spelling in spellings if spelling in code), composed(name))


def composed(name: str) -> str:
    """Join each letter to its accent, as a keyboard types it."""
    return unicodedata.normalize("NFC", name)
