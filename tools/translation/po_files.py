"""Read and write a gettext catalogue, with the old English above each fuzzy translation.

Babel does all but those `#|` lines. It reads them as a translator's comments, and writes them
wrapped in the middle of a string, which GNU gettext rejects.
"""

import re
from io import BytesIO
from itertools import takewhile
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import denormalize, normalize, read_po, write_po

HEADER = "# Simplified Chinese. Model-translated, and not yet reviewed by a native speaker."
WIDTH = 100


def read(path: Path) -> Catalog:
    if not path.exists():
        nobody = dict.fromkeys(["last_translator", "language_team", "msgid_bugs_address"], "none")
        return Catalog("zh_Hans", None, HEADER, "lessonlib", "1", fuzzy=False, **nobody)
    with path.open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    for message in catalogue:
        comments = message.user_comments
        message.user_comments = list(takewhile(lambda c: not c.startswith("| msg"), comments))
        previous = "\n".join(c.removeprefix("| ") for c in comments[len(message.user_comments) :])
        if found := re.search(r"^msgid (.*)", previous, re.MULTILINE | re.DOTALL):
            message.previous_id = [denormalize(found[1])]
    return catalogue


def write(path: Path, catalogue: Catalog) -> None:
    previous: list[str] = []
    for message in catalogue:
        message.flags &= {"fuzzy"}  # or "99% of" would be taken for a format
        if message.fuzzy and message.previous_id:
            previous.append(message.previous_id[0])
            message.previous_id = [str(len(previous) - 1)]  # Babel writes a number in its place
        else:
            message.previous_id = []

    def old_english(number: re.Match[str]) -> str:
        lines = f"msgid {normalize(previous[int(number[1])], width=WIDTH - 3)}".split("\n")
        return "\n".join(f"#| {line}" for line in lines)

    file = BytesIO()
    write_po(
        file, catalogue, WIDTH, ignore_obsolete=True, include_previous=True, include_lineno=False
    )
    text = re.sub(r'^#\| msgid "(\d+)"$', old_english, file.getvalue().decode(), flags=re.MULTILINE)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
