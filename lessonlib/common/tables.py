"""The tables that the library returns."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from .display import NO_MATH, shown_number


class Table(pd.DataFrame):
    """A DataFrame that shows NaN as "undefined". The values themselves stay numbers."""

    _metadata = ["_formatters"]  # pandas passes these attributes on to a slice
    _formatters: dict[str, Callable[[float], str]] | None = None

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def _format(self) -> dict[str, Any]:
        numbers = {"float_format": shown_number, "formatters": self._formatters}
        return numbers | {"na_rep": "undefined", "max_rows": 60}

    def __repr__(self) -> str:
        return self.to_string(**self._format())

    def _repr_html_(self) -> str:
        return f'<div class="{NO_MATH}">{self.to_html(border=0, **self._format())}</div>'
