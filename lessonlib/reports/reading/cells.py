"""Raw cells, and what every kind of source needs to know about them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...common.errors import InputError
from ...metrics.inputs import EXACT_INTEGERS

MAX_ROWS = 50_000_000
MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"})
# Text held by Arrow, with NaN for a gap. It is pandas 3's "str", which 2.2 spells differently.
TEXT = (
    pd.StringDtype("pyarrow_numpy")
    if pd.__version__.startswith("2.2")
    else pd.StringDtype("pyarrow", na_value=np.nan)
)
AS_TEXT = {pa.string(): TEXT, pa.large_string(): TEXT}.get  # a types_mapper for `to_pandas`


@dataclass(frozen=True)
class Cells:
    """The wanted columns, indexed by row number, without the wholly empty rows."""

    columns: dict[str, pd.Series]
    place: Callable[[int], str] = "row {}".format  # a row number, as the user would look for it
    usual_decimal: str | None = None  # the mark that goes with the file's separator

    def first(self, cells: pd.Series) -> str:
        """The first of these cells before any tidying, as in: Column 'a' holds 'old' in row 7."""
        row = cells.index[0]
        text = shorten(cell_text(self.columns[cells.name].loc[row]))
        return f"Column {cells.name!r} holds {text!r} in {self.place(row)}"


def within(found: int, limit: int, what: str) -> None:
    if found > limit:
        raise InputError(
            f"The table has {found:,} {what}; the limit is {limit:,}. "
            "Keep only the columns that you need, or take a random sample of the rows."
        )


def cell_text(value: Any) -> str:
    """A cell as a spreadsheet shows it: 1.0 is 1, and spaces are plain and single."""
    if isinstance(value, float | np.floating) and value.is_integer():
        value = int(value) if abs(float(value)) < EXACT_INTEGERS else value
    visible = re.sub("[\0\u200b\ufeff]", "", str(value))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def fold(value: Any) -> str:
    """What is left of a name when letter case, character width and stray spaces are ignored."""
    return unicodedata.normalize("NFKC", cell_text(value)).casefold()


def shorten(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[:most] + "…"


def names(values: Iterable[str], most: int = 40) -> str:
    shown = [repr(shorten(value)) for value in values]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if shown[most:] else "")


def filled_rows(wanted: Iterable[pd.Series], others: Iterable[pd.Series]) -> np.ndarray:
    """True for each row that holds anything. `others` is read only while a row is in doubt."""
    first, *rest = wanted
    empty = _blank(first)
    columns = chain(rest, others)
    while empty.any() and (cells := next(columns, None)) is not None:
        empty[empty] = _blank(cells[empty])
    return ~empty


def _blank(cells: pd.Series) -> np.ndarray:
    blank = cells.isna().to_numpy(dtype=bool, copy=True)
    if isinstance(cells.dtype, pd.StringDtype):
        blank |= (cells.str.strip() == "").to_numpy(dtype=bool, na_value=True)
    elif cells.dtype.kind in "OU":
        blank |= np.array([isinstance(v, str) and not v.strip() for v in cells.tolist()], bool)
    return blank
