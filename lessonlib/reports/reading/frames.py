"""Sources whose columns already have names and types: DataFrames and Parquet files."""

from collections.abc import Callable
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ...common.errors import InputError
from .cells import AS_TEXT, MAX_ROWS, Cells, filled_rows, within
from .header import Wanted, locate


def read_frame(frame: Any, wanted: Wanted, notes: list[str]) -> Cells:
    """A pandas or polars DataFrame."""
    within(len(frame), MAX_ROWS, "rows")

    def column(i: int) -> pd.Series:
        if isinstance(frame, pd.DataFrame):
            return frame.iloc[:, i].reset_index(drop=True)
        cells = frame.to_series(i)
        if str(cells.dtype) in ("Object", "Int128", "UInt128"):  # types that Arrow lacks
            return pd.Series(cells.to_list(), dtype=object)
        return _series(cells.to_arrow())

    columns = _select(list(frame.columns), column, wanted, notes)
    return Cells(columns, "the row at position {} (counting from 0)".format)


def read_parquet(source: BinaryIO, name: str, wanted: Wanted, notes: list[str]) -> Cells:
    try:
        with pq.ParquetFile(source) as file:
            within(file.metadata.num_rows, MAX_ROWS, "rows")
            header = file.schema_arrow.names
            columns = _select(header, lambda i: _series(file.read([header[i]])[0]), wanted, notes)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(
            f"{name} can't be read as a Parquet file ({str(error).strip()}). Export it again."
        ) from None
    return Cells(columns, lambda position: f"row {position + 1}")


def _select(
    header: list[Any], column: Callable[[int], pd.Series], wanted: Wanted, notes: list[str]
) -> dict[str, pd.Series]:
    positions = locate(header, wanted, notes)
    columns = {name: column(i).rename(name) for name, i in positions.items()}
    others = (column(i) for i in range(len(header)) if i not in positions.values())
    filled = filled_rows(columns.values(), others)
    return columns if filled.all() else {name: cells[filled] for name, cells in columns.items()}


def _series(cells: pa.Array | pa.ChunkedArray) -> pd.Series:
    """Integers with gaps stay integers, where pandas would round them to floats."""
    if pa.types.is_dictionary(cells.type):  # polars' unsigned codes are new to older Arrows
        cells = cells.cast(pa.dictionary(pa.int32(), cells.type.value_type, cells.type.ordered))
    keep = pa.types.is_integer(cells.type) or pa.types.is_boolean(cells.type)
    return cells.to_pandas(types_mapper=pd.ArrowDtype if keep else AS_TEXT)
