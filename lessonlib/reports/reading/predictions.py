"""Choose the reader for a source, and put the cleaned columns together."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...metrics.errors import InputError
from .delimited import read_delimited
from .encoding import GUESSED, as_utf8
from .frames import read_frame, read_parquet
from .labels import read_groups, read_labels
from .numbers import read_scores
from .table import Table, ask, within
from .workbook import read_workbook

MAX_BYTES = 4_000_000_000


@dataclass(frozen=True, eq=False)
class Predictions:
    """Checked columns, with one entry for each row that is not wholly empty."""

    positive_label: str
    negative_label: str
    labelled: np.ndarray  # False where the label is missing
    positive: np.ndarray
    scores: dict[str, np.ndarray]  # NaN where the score is missing
    groups: pd.Categorical | None
    notes: list[str]  # what was tidied on the way, in plain sentences


def read_predictions(
    source: Any,
    *,
    label: str,
    scores: Sequence[str],
    pos_label: Any = None,
    group: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    progress: Callable[[str], None] = lambda stage: None,
) -> Predictions:
    """Read a CSV, TSV, xlsx or Parquet file, or a pandas or polars DataFrame.

    The rules are in docs/file-formats.md. Every refusal is an `InputError`. One that an option
    would settle names that option, and has it as `.option`, such as `("sheet", "Data")`.
    """
    scores = list(dict.fromkeys([scores] if isinstance(scores, str) else scores))
    if not scores:
        raise InputError("Name at least one column of scores.")
    if decimal not in (None, ".", ","):
        raise ask(f"The decimal mark can't be {decimal!r}. Use '.' or", "decimal", ",")
    wanted = list(dict.fromkeys([label, *scores, *([] if group is None else [group])]))
    notes: list[str] = []
    try:
        table = _read(source, wanted, encoding, sheet, notes, progress)
        rows = len(table.columns[label])
        if rows == 0:
            raise InputError("The table has a header but no rows. It needs one row for each case.")
        progress(f"Checking {rows:,} rows")
        labels = read_labels(table, label, pos_label, notes)
        groups = None if group is None else read_groups(table, group, notes)
        return Predictions(*labels, read_scores(table, scores, decimal, notes), groups, notes)
    except InputError as error:
        if not str(error).isascii():  # a wrongly guessed encoding may be the real cause
            error.args = (" ".join([str(error), *(n for n in notes if n.startswith(GUESSED))]),)
        raise


def _read(
    source: Any,
    wanted: list[str],
    encoding: str | None,
    sheet: str | None,
    notes: list[str],
    progress: Callable[[str], None],
) -> Table:
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source))
        progress(f"Reading {path.name}")
        try:
            return _read_file(path, wanted, encoding, sheet, notes)
        except OSError as error:
            raise InputError(f"Can't read {path}: {error.strerror or error}.") from None
    if isinstance(source, pd.DataFrame) or hasattr(source, "get_columns"):
        return read_frame(source, wanted, notes)
    raise InputError(
        f"Pass a file's path, or a pandas or polars DataFrame, not {type(source).__name__}."
    )


def _read_file(
    path: Path, wanted: list[str], encoding: str | None, sheet: str | None, notes: list[str]
) -> Table:
    """The first bytes decide the format, since names often mislead."""
    if not path.is_file():
        problem = "is a folder or a device, not a file" if path.exists() else "does not exist"
        raise InputError(f"{path} {problem}. Give the path of a CSV, TSV, xlsx or Parquet file.")
    with path.open("rb") as file:
        start = file.read(4)
    if not start:
        raise InputError(f"{path.name} is empty. It needs a header row, and one row for each case.")
    if start == b"\xd0\xcf\x11\xe0":
        raise InputError(
            f"{path.name} is an old .xls workbook, or has a password. "
            "Save it as .xlsx without a password, or as CSV."
        )
    if start == b"PK\x03\x04" or path.suffix.lower() == ".xlsx":
        return read_workbook(path, wanted, sheet, notes)
    if sheet is not None:
        raise InputError(f"{path.name} is not a workbook, so it has no sheet {sheet!r}.")
    if start == b"PAR1" or path.suffix.lower() == ".parquet":
        return read_parquet(path, wanted, notes)
    within(path.stat().st_size, MAX_BYTES, "bytes")
    return read_delimited(as_utf8(path, encoding, notes), wanted, notes)
