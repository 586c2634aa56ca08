"""Find the header row, and the wanted columns in it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ...common.display import plural
from ...common.errors import InputError
from .cells import cell_text, fold, names

HEADER_ROWS = 100  # how far down the header may be


class Wanted(NamedTuple):
    names: list[str]
    prefix: str | None = None  # and every column whose name starts so

    def has_prefix(self, name: Any) -> bool:
        return self.prefix is not None and fold(name).startswith(fold(self.prefix))


def likeness(row: Sequence[Any], wanted: Wanted) -> tuple[int, int]:
    """How like the header a row is: by the wanted names in it, or failing that by its words."""
    cells = [fold(cell) for cell in row]
    found = sum(fold(name) in cells for name in wanted.names)
    return found, 0 if found == len(wanted.names) else sum(cell[:1].isalpha() for cell in cells)


def find_header(rows: Sequence[Sequence[Any]], wanted: Wanted) -> int:
    """The position of the first row that is most like the header."""
    return max(range(len(rows)), key=lambda i: likeness(rows[i], wanted))


def note_title(above: Sequence[Sequence[Any]], notes: list[str]) -> None:
    if count := sum(any(map(cell_text, row)) for row in above):
        notes.append(f"Skipped {plural(count, 'row')} of text above the header.")


def locate(header: Sequence[Any], wanted: Wanted, notes: list[str]) -> dict[str, int]:
    """The position of each wanted column. The very spelling wins over another letter case."""
    shown = [cell_text(cell) for cell in header]
    positions = {}
    for name in wanted.names:
        alike = [i for i, cell in enumerate(shown) if fold(cell) == fold(name)]
        found = [i for i in alike if shown[i] == cell_text(name)] or alike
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
    more = [(name, i) for i, name in enumerate(shown) if i not in positions.values()]
    for name, i in more:
        if wanted.has_prefix(name) and positions.setdefault(name, i) != i:
            raise InputError(f"Two columns are called {name!r}. Give each its own name.")
    return positions
