"""Read the catalogues, and keep them in step with the English."""

from functools import partial
from itertools import takewhile
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from .messages import CATALOGUES, CODE, catalogue_of
from .passages import Say

HEADER = "# Simplified Chinese. Model-translated, and not yet reviewed by a native speaker."
FIX = "Run `python tools/update_translations.py`, and translate what it lists."


class Untranslated(Exception):
    pass


def read(path: Path) -> Catalog:
    if not path.exists():
        nobody = dict.fromkeys(["last_translator", "language_team", "msgid_bugs_address"], "none")
        return Catalog("zh_Hans", None, HEADER, "lessonlib", "1", fuzzy=False, **nobody)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # or "99% of" would be taken for a format
        if not message.fuzzy:  # drop the old English, which Babel reads back as a comment
            message.previous_id = []
            message.user_comments = list(takewhile(lambda c: c[:1] != "|", message.user_comments))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(
            file, catalogue, 100, ignore_obsolete=True, include_previous=True, include_lineno=False
        )


def update(path: Path) -> None:
    """A changed passage keeps its old translation, marked fuzzy, with the old English above it."""
    catalogue, template = read(path), Catalog()
    for text, context, place in CATALOGUES[path]():
        template.add(text, locations=[(place, None)], context=context)
    catalogue.update(template, update_creation_date=False)
    write(path, catalogue)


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
