"""JSON Lines, or one JSON list of objects. The field "label" within "meta" is called meta.label."""

import io
import json
from collections.abc import Iterator
from typing import Any

import pandas as pd

from ...common.errors import InputError
from .cells import MAX_ROWS, Cells, fold, within
from .header import Wanted, locate


def read_json_lines(data: bytes, wanted: Wanted, notes: list[str]) -> Cells:
    is_list = data[:1000].lstrip().startswith(b"[")
    place = ("object {} of the list" if is_list else "line {}").format
    folded = {fold(name) for name in [*wanted.names, wanted.prefix or ""]}
    # A field's values by row, or None if it is not wanted. Any row may lack any field.
    fields: dict[str, dict[int, Any] | None] = {}

    def take(name: str, value: Any, row: int) -> None:
        is_named_within = isinstance(value, list) and any(
            n.startswith(f"{fold(name)}.") for n in folded
        )
        if isinstance(value, dict) or is_named_within:
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                take(f"{name}.{key}" if name else str(key), item, row)
            return
        if name not in fields:
            fields[name] = {} if fold(name) in folded or wanted.has_prefix(name) else None
        if (values := fields[name]) is not None:
            values[row] = value

    rows = []
    for row, record in _records(data, is_list):
        if not isinstance(record, dict):
            raise InputError(
                f"The JSON in {place(row)} is not an object. Write each case as {{...}}."
            )
        take("", record, row)
        rows.append(row)
    header, columns = list(fields), {}
    for name, position in locate(header, wanted, notes).items():
        values = fields[header[position]] or {}
        columns[name] = pd.Series([values.get(row) for row in rows], rows, dtype=object, name=name)
    return Cells(columns, place, ".")


def _records(data: bytes, is_list: bool) -> Iterator[tuple[int, Any]]:
    within(data.count(b"\n"), MAX_ROWS, "lines")
    number = 1
    try:
        if is_list:
            records = json.loads(data)
            within(len(records), MAX_ROWS, "rows")
            yield from enumerate(records, 1)
        else:
            for number, line in enumerate(io.BytesIO(data), 1):
                if line.strip():
                    yield number, json.loads(line)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        line_number = getattr(error, "lineno", 1) if is_list else number
        raise InputError(
            f"Line {line_number} is not valid JSON "
            f"({getattr(error, 'msg', 'it is too long or deep')}). The file needs one whole object "
            "on each line, or one list of objects."
        ) from None
