"""Find the header row, and the wanted columns in it."""

from collections.abc import Sequence
from typing import Any

from ...metrics.errors import InputError
from ...metrics.inputs import plural
from .table import as_text, fold, names

HEADER_ROWS = 100  # how far down the header may be


def likeness(row: Sequence[Any], wanted: Sequence[str]) -> tuple[int, int]:
    """How like the header a row is: by the wanted names in it, or failing that by its words."""
    cells = [fold(cell) for cell in row]
    found = sum(fold(name) in cells for name in wanted)
    return found, 0 if found == len(wanted) else sum(cell[:1].isalpha() for cell in cells)


def find_header(rows: Sequence[Sequence[Any]], wanted: Sequence[str]) -> int:
    """The position of the first row that is most like the header."""
    return max(range(len(rows)), key=lambda i: likeness(rows[i], wanted))


def note_title(above: Sequence[Sequence[Any]], notes: list[str]) -> None:
    if count := sum(any(map(as_text, row)) for row in above):
        notes.append(f"Skipped {plural(count, 'row')} of text above the header.")


def locate(header: Sequence[Any], wanted: Sequence[str], notes: list[str]) -> dict[str, int]:
    """The position of each wanted column. The very spelling wins over another letter case."""
    shown = [as_text(cell) for cell in header]
    positions = {}
    for name in wanted:
        alike = [i for i, cell in enumerate(shown) if fold(cell) == fold(name)]
        found = [i for i in alike if shown[i] == as_text(name)] or alike
        if not found:
            real = names(filter(None, shown)) or "none"
            raise InputError(f"There is no column {name!r}. The columns are: {real}.")
        if len(found) > 1:
            raise InputError(
                f"{name!r} could be any of {len(found)} columns: numbers "
                f"{', '.join(str(i + 1) for i in found)} from the left. Give each its own name."
            )
        positions[name] = found[0]
        if isinstance(spelt := header[found[0]], str) and spelt != name:
            notes.append(f"Took the column {spelt!r} for {name!r}.")
    return positions
