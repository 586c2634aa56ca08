"""CSV, TSV and their relatives."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv as arrow_csv

from ...metrics.errors import InputError
from ...metrics.inputs import plural
from .header import HEADER_ROWS, find_header, likeness, locate, note_title
from .table import MAX_ROWS, Table, as_text, filled_rows, shorten, within

SEPARATORS = ",;\t|"
USUAL_DECIMAL = {",": ".", ";": ","}
SEPARATOR_LINE = re.compile(rb'"?sep=([!#-~\t ])"?[,;\t]*\r?\n', re.IGNORECASE)
BLOCK_BYTES = 2**24


def read_delimited(data: bytes, wanted: Sequence[str], notes: list[str]) -> Table:
    """`data` is UTF-8. Row numbers count the records, empty ones included, from 1."""
    if b"\r" in data and data.count(b"\r") != data.count(b"\r\n"):
        data = re.sub(rb"\r+\n|\r", b"\n", data)
    lines = data.count(b"\n") + (not data.endswith(b"\n"))
    within(lines - 1, MAX_ROWS, "rows")
    declared = SEPARATOR_LINE.match(data)
    heads = {s: _head(data, s) for s in (declared[1].decode() if declared else SEPARATORS)}
    if not any(as_text(cell) for head in heads.values() for row in head for cell in row):
        raise InputError("The file is empty. It needs a header row, and one row for each case.")
    separator = max(heads, key=lambda s: max(likeness(row, wanted) for row in heads[s]))
    head = heads[separator]
    top = find_header(head, wanted)
    note_title(head[bool(declared) : top], notes)
    positions = locate(head[top], wanted, notes)

    width = _width(head[top], head[top + 1 :], max(positions.values()) + 1)
    columns, records = _body(data, separator, top + 1, width, positions)
    # Fewer records than lines: a quoted cell has line breaks, or a stray quote swallowed rows.
    starts = _first_lines(data, separator) if records < lines else None

    def place(row: int) -> str:
        line = row if starts is None else starts[row - 1]
        return f"row {row}" + (f" (line {line} in a text editor)" if line != row else "")

    return Table(columns, place, USUAL_DECIMAL.get(separator))


def _records(data: bytes, separator: str, strict: bool = False) -> Any:
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")
    return csv.reader(text, delimiter=separator, strict=strict)


def _head(data: bytes, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):  # an endless cell: the wrong separator, or reported later
        rows.extend(islice(_records(data, separator), HEADER_ROWS))
    return rows or [[]]


def _width(header: list[str], below: list[list[str]], least: int) -> int:
    """Cells in a data row. The header or the data may have a spare separator at the end."""
    rows = [row for row in below if any(map(as_text, row))]
    widths = {len(row) for row in rows}
    if len(widths) != 1 or min(widths) < least:
        return len(header)
    shared = min(len(header), *widths)
    spare = any(as_text(cell) for row in [header, *rows] for cell in row[shared:])
    return len(header) if spare else widths.pop()


def _body(
    data: bytes, separator: str, above: int, width: int, positions: dict[str, int]
) -> tuple[dict[str, pd.Series], int]:
    """The wanted columns as text, and the number of records in the file."""
    skipped: list[int] = []
    ragged: list[Any] = []

    def on_other_width(row: Any) -> str:
        if row.number <= above or not as_text(re.sub(f'["{SEPARATORS}]', "", row.text)):
            skipped.append(row.number - 1)
            return "skip"
        ragged.append(row)
        return "error"

    every = [str(i) for i in range(width)]
    kept, filled = [], [np.zeros(0, dtype=bool)]
    try:
        for batch in arrow_csv.open_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(column_names=every, block_size=BLOCK_BYTES, use_threads=False),
            arrow_csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=on_other_width,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(every, pa.large_string())),
        ):
            kept.append(batch.select(list(positions.values())).rename_columns(list(positions)))
            filled.append(
                filled_rows([batch[0].to_pandas()], (c.to_pandas() for c in batch.columns))
            )
    except pa.ArrowInvalid as error:
        if ragged and "\n" not in ragged[0].text:
            raise _ragged(ragged[0], separator) from None
        _first_lines(data, separator)
        problem = InputError(f"The file can't be read as a table ({shorten(str(error), 200)}).")
        raise (_ragged(ragged[0], separator) if ragged else problem) from None
    keep = np.concatenate(filled)
    records = len(keep) + len(skipped)
    numbers = np.delete(np.arange(1, records + 1), skipped)
    frame = pa.Table.from_batches(kept).to_pandas().set_axis(numbers)
    kept.clear()
    keep &= numbers > above
    return {name: frame.pop(name)[keep] for name in positions}, records


def _ragged(row: Any, separator: str) -> InputError:
    return InputError(
        f"Row {row.number} has {plural(row.actual_columns, 'cell')} where {row.expected_columns} "
        f"are expected: {shorten(row.text)!r}. Give it a cell for every column, put quotes around "
        f"any cell that holds {separator!r}, or delete the row if it is not a case."
    )


def _first_lines(data: bytes, separator: str) -> list[int]:
    """The line on which each record starts. Refuses quotes that don't pair up."""
    reader, starts = _records(data, separator, strict=True), [1]
    try:
        starts.extend(reader.line_num + 1 for _ in reader)
    except csv.Error:
        raise InputError(
            f'A quote (") on line {starts[-1]} is not closed at the end of its cell, or the cell '
            f"has over {csv.field_size_limit():,} characters. Close the quote, or remove it."
        ) from None
    return starts
