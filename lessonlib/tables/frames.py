"""Sources whose columns already have names and types: DataFrames and Parquet files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..common.errors import InputError
from .cells import AS_TEXT, MAX_ROWS, Cells, is_list, within
from .columns import INDEX, Wanted, assemble, locate, to_read
from .roles import HEAD_ROWS
from .rows import empty_rows_are_cases, filled_rows, note_repeated_headers, repeated_headers

PARQUET_INDEX = "__index_level_0__"  # pandas' name for an index that has none
Path = tuple[Any, ...]  # a column's position, and then the fields or items that lead into it


def read_frame(frame: Any, wanted: Wanted, notes: list[str]) -> Cells:
    """A pandas or polars DataFrame. A pandas index that does more than count rows is a column."""
    within(len(frame), MAX_ROWS, "rows")
    header, levels = list(frame.columns), {}
    if isinstance(frame, pd.DataFrame):
        for level, name in enumerate(frame.index.names):
            is_a_count = name is None and isinstance(frame.index, pd.RangeIndex)
            if not is_a_count and (name := INDEX if name is None else name) not in header:
                levels[len(header)] = level
                header.append(name)

    def column(rows: Any, i: int) -> pd.Series:
        if i in levels:
            return _in_native_byte_order(pd.Series(rows.index.get_level_values(levels[i])))
        if isinstance(rows, pd.DataFrame):
            return _in_native_byte_order(rows.iloc[:, i].reset_index(drop=True))
        cells = rows.to_series(i)
        if str(cells.dtype) in ("Object", "Int128", "UInt128"):  # types that Arrow lacks
            return pd.Series(cells.to_list(), dtype=object)
        return _series(cells.to_arrow())

    top = frame.head(HEAD_ROWS)
    table = _select(
        header, lambda i: column(top, i), lambda path: column(frame, path[0]), wanted, notes
    )
    return replace(table, place="the row at position {} (counting from 0)".format)


def read_parquet(source: BinaryIO, name: str, wanted: Wanted, notes: list[str]) -> Cells:
    try:
        with pq.ParquetFile(source, buffer_size=2**20, pre_buffer=False) as file:
            within(file.metadata.num_rows, MAX_ROWS, "rows")
            stored = file.schema_arrow.names
            top = next(file.iter_batches(HEAD_ROWS), file.schema_arrow.empty_table())

            def column(path: Path) -> pd.Series:
                """Of a struct, only the field that is asked for is read."""
                i, *steps = path
                fields = takewhile(lambda step: isinstance(step, str), steps)
                found = file.read([".".join([stored[i], *fields])])
                namesakes = found.schema.get_all_field_indices(stored[i])
                return _series(found[namesakes[stored[:i].count(stored[i])]])

            header = [INDEX if n == PARQUET_INDEX and INDEX not in stored else n for n in stored]
            table = _select(header, lambda i: _series(top[i]), column, wanted, notes)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(
            f"{name} can't be read as a Parquet file ({str(error).strip()}). Export it again."
        ) from None
    return replace(table, place=lambda row: f"row {row + 1}")


def _select(
    stored: list[Any],
    stored_head: Callable[[int], pd.Series],
    stored_column: Callable[[Path], pd.Series],
    wanted: Wanted,
    notes: list[str],
) -> Cells:
    """As in JSON, meta.y names a field of the column meta, and probs.1 an item of a list."""
    heads: dict[int, pd.Series] = {}
    found: list[tuple[Any, Path]] = []
    for i, name in enumerate(stored):
        heads[i] = pd.Series(dtype=object)
        with suppress(pa.ArrowException, ValueError):  # a type that pandas can't hold
            heads[i] = stored_head(i)
        found += _leaves(name, (i,), heads[i], wanted)
    header, paths = [name for name, _ in found], [path for _, path in found]

    def head(i: int) -> pd.Series:
        return _inside(heads[paths[i][0]], paths[i][1:])

    def column(i: int) -> pd.Series:
        return _inside(stored_column(paths[i]), paths[i][1:])

    named = locate(header, wanted, notes)
    read = {i: column(i) for i in to_read(header, named, wanted, head)}
    table = assemble(header, named, read)

    # An index doesn't make a case of an empty row.
    own = [i for i, name in enumerate(header) if name != INDEX or name in named]
    if own and not empty_rows_are_cases([header[i] for i in own], wanted):
        cheapest_first = sorted(own, key=lambda i: i not in read)
        keep = filled_rows(read[i] if i in read else column(i) for i in cheapest_first)
    else:
        keep = np.ones(len(table.rows), dtype=bool)
    if own and all(pd.api.types.is_string_dtype(head(i).dtype) for i in own):
        again = repeated_headers([header[i] for i in own], lambda i: column(own[i]))
        note_repeated_headers(int(again.sum()), notes)
        keep &= ~again
    return table.only(keep)


def _leaves(name: Any, path: Path, head: pd.Series, wanted: Wanted) -> Iterator[tuple[Any, Path]]:
    """The column itself or, if it has fields, each of those. A list's items come only if wanted."""
    steps: Sequence[Any] = _fields(head)
    if not steps:
        yield name, path
        stem = f"{name}."
        asked = (n.removeprefix(stem).split(".")[0] for n in wanted.names if n.startswith(stem))
        if stem == wanted.prefix or any(n.startswith(stem) for n in wanted.names):
            longest = max((len(cell) for cell in head if is_list(cell)), default=0)
            items = {int(step) for step in asked if step.isdecimal()} | set(range(longest))
            steps = sorted(items) if longest else []
    for step in steps:
        yield from _leaves(f"{name}.{step}", (*path, step), _inside(head, [step]), wanted)


def _fields(cells: pd.Series) -> list[Any]:
    if _is_struct(cells):
        return [field.name for field in cells.dtype.pyarrow_dtype]
    records = (cell for cell in cells if isinstance(cell, dict)) if cells.dtype == object else ()
    return list(dict.fromkeys(field for record in records for field in record))


def _inside(cells: pd.Series, steps: Sequence[Any]) -> pd.Series:
    """Follow these fields and items into each cell. Where one is absent, the value is missing."""
    for step in steps:
        if _is_struct(cells):
            cells = _series(pc.struct_field(pa.array(cells), [step]))
        else:
            cells = pd.Series([_item(cell, step) for cell in cells], dtype=object).infer_objects()
    return cells


def _item(cell: Any, step: Any) -> Any:
    if isinstance(cell, dict):
        return cell.get(step)
    return cell[step] if is_list(cell) and isinstance(step, int) and step < len(cell) else None


def _is_struct(cells: pd.Series) -> bool:
    return isinstance(cells.dtype, pd.ArrowDtype) and pa.types.is_struct(cells.dtype.pyarrow_dtype)


def _in_native_byte_order(cells: pd.Series) -> pd.Series:
    """Files such as FITS and NetCDF give big-endian numbers, which pandas and Arrow can't use."""
    if isinstance(cells.dtype, np.dtype) and not cells.dtype.isnative:
        return cells.astype(cells.dtype.newbyteorder("="))
    return cells


def _series(cells: pa.Array | pa.ChunkedArray) -> pd.Series:
    """Integers with gaps stay integers, where pandas would round them to floats."""
    if pa.types.is_dictionary(cells.type):  # polars' unsigned codes are new to older Arrows
        cells = cells.cast(pa.dictionary(pa.int32(), cells.type.value_type, cells.type.ordered))
    kinds = pa.types.is_integer, pa.types.is_boolean, pa.types.is_struct
    stays_in_arrow = any(is_kind(cells.type) for is_kind in kinds)
    return cells.to_pandas(types_mapper=pd.ArrowDtype if stays_in_arrow else AS_TEXT)
