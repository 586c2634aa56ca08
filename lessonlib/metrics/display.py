"""How results read on the page: 0/0 is "undefined", and users' text stays text."""

import math
from typing import Any

import pandas as pd

# These classes stop a notebook from typesetting whatever stands between two dollar signs.
NO_MATH = "tex2jax_ignore mathjax_ignore"


def shown(value: float, digits: int = 3) -> str:
    """A rate, rounded for reading."""
    return "undefined" if math.isnan(value) else f"{value:z.{digits}f}"


def shown_count(count: float) -> str:
    """A count, which weights can make fractional."""
    return f"{count:,.0f}" if count % 1 == 0 or count >= 1e5 else f"{count:,.6g}"


class Table(pd.DataFrame):
    """A DataFrame that shows NaN as "undefined". The values themselves stay numbers."""

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def _format(self) -> dict[str, Any]:
        return {"na_rep": "undefined", "float_format": "{:.4g}".format, "max_rows": 60}

    def __repr__(self) -> str:
        return self.to_string(**self._format())

    def _repr_html_(self) -> str:
        return f'<div class="{NO_MATH}">{self.to_html(border=0, **self._format())}</div>'
