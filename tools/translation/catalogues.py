"""Read the catalogues, and keep them in step with the English."""

import re
from functools import partial
from pathlib import Path

from babel.messages import Catalog, Message

from .messages import CATALOGUES, CODE, catalogue_of
from .passages import Say
from .po_files import read, write

ALIKE = 0.4  # the share of words in common at which a passage is taken for an edit of another
FIX = "Run `python tools/update_translations.py`, and translate what it lists."


class Untranslated(Exception):
    pass


def update(path: Path) -> None:
    """A changed passage keeps its old translation, marked fuzzy, with the old English above it."""
    catalogue, template = read(path), Catalog()
    for text, context, place in CATALOGUES[path]():
        template.add(text, locations=[(place, None)], context=context)
    before = {(m.id, m.context): m for m in catalogue if m.id}
    dropped = [
        (_words(m), m) for m in before.values() if m.string and not template.get(m.id, m.context)
    ]
    # Babel's own search for an earlier wording goes letter by letter, which is slow on paragraphs.
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        if kept := before.get((message.id, message.context)):
            message.previous_id = kept.previous_id
        elif message.id and (old := _most_like(message, dropped)):
            message.string, message.user_comments = old.string, old.user_comments
            message.previous_id = old.previous_id if old.fuzzy else [str(old.id)]
            message.flags.add("fuzzy")
    write(path, catalogue)


def _words(message: Message) -> set[str]:
    return set(re.findall(r"\w+", str(message.id).lower()))


def _most_like(message: Message, dropped: list[tuple[set[str], Message]]) -> Message | None:
    """The dropped passage that shares most of its words with this one, if any shares enough."""
    words = _words(message)
    shares = [2 * len(words & old) / (len(words) + len(old) or 1) for old, _ in dropped]
    best = max(shares, default=0)
    return dropped[shares.index(best)][1] if best >= ALIKE else None


def lacking(path: Path) -> list[str]:
    """The English that has no translation, or only that of an earlier wording."""
    catalogue = read(path)
    return [text for text, context, _ in CATALOGUES[path]() if not _find(catalogue, context, text)]


def translators(source: Path) -> tuple[Say, Say]:
    """For a page's prose, and for its code."""
    catalogue = read(catalogue_of(source))

    def say(context: str | None, text: str) -> str:
        if found := _find(catalogue, context, text):
            return found
        raise Untranslated(f"{source.name} has no Chinese for {text!r}. {FIX}")

    return partial(say, None), partial(say, CODE)


def _find(catalogue: Catalog, context: str | None, text: str) -> str:
    message = catalogue.get(text, context)
    return "" if message is None or message.fuzzy else str(message.string)
