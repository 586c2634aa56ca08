"""Put the cleaned columns together."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...common.display import plural
from ...common.errors import InputError
from ...metrics.inputs import require_scale
from .cells import Cells, cell_text, fold, names
from .labels import (
    Classes,
    Predicted,
    key,
    read_classes,
    read_clusters,
    read_groups,
    read_predicted,
    rows_that_are,
)
from .numbers import read_numbers
from .options import option
from .request import Request
from .scores import Scores, read_scores
from .sources import read_cells


@dataclass(frozen=True, eq=False)
class Predictions:
    """Checked columns, with one entry for each row that is neither wholly empty nor ignored."""

    classes: Classes
    scores: dict[str, Scores]
    predicted: dict[str, Predicted]
    class_scores: dict[str, np.ndarray]  # by column, in the order of the classes
    groups: dict[str, pd.Categorical]
    cluster: np.ndarray | None
    weight: np.ndarray | None
    choosing: np.ndarray | None  # True in the rows on which thresholds are chosen
    ignored: int
    notes: list[str]  # what was tidied on the way, in plain sentences


def read_predictions(
    source: Any, request: Request, progress: Callable[[str], None] = lambda stage: None
) -> Predictions:
    """Read a file or a DataFrame, by the rules in docs/file-formats.md."""
    notes: list[str] = []
    guesses: list[str] = []
    try:
        table = read_cells(source, request, notes, guesses)
        rows = len(table.columns[request.label])
        if rows == 0:
            raise InputError("The table has a header but no rows. It needs one row for each case.")
        progress(f"Checking {rows:,} rows")
        found = _checked(table, request, notes)
    except InputError as error:
        for guess in guesses:  # a wrongly guessed encoding may be the real cause
            error.add_note(guess)
        raise
    del table
    pa.default_memory_pool().release_unused()
    return replace(found, notes=guesses + notes)


def _checked(table: Cells, request: Request, notes: list[str]) -> Predictions:
    rows = len(table.columns[request.label])
    if request.ignore:
        table = _without_ignored(table, request, notes)
    classes = read_classes(table, request, notes)
    labelled = classes.codes >= 0
    cluster = weight = choosing = None
    if request.cluster is not None:
        cluster = read_clusters(table, request.cluster)
        fix = "Name every row's cluster. A row that stands alone needs a name of its own."
        _refuse(table, request.cluster, labelled & (cluster < 0), fix)
    if (name := request.population_weight) is not None:
        weight = read_numbers(table, [name], request.decimal, notes)[name].astype(float)
        _refuse(table, name, labelled & ~(weight >= 0), "Give every row a weight of 0 or more.")
        require_scale(weight[labelled], f"column {name!r}")
    if request.choose_on is not None:
        choosing = _choosing(table, *request.choose_on)
    return Predictions(
        classes,
        read_scores(table, request, classes, notes),
        {name: read_predicted(table, name, classes, notes) for name in request.predicted},
        _class_scores(table, request, classes, notes),
        {name: read_groups(table, name, notes) for name in request.groups},
        cluster,
        weight,
        choosing,
        rows - len(labelled),
        notes,
    )


def _without_ignored(table: Cells, request: Request, notes: list[str]) -> Cells:
    for value in request.ignore:
        if not rows_that_are(table, request.label, [value]).any():
            notes.append(f"No row is labelled {cell_text(value)!r}, so none is ignored for that.")
    keep = ~rows_that_are(table, request.label, request.ignore)
    if not keep.any():
        raise InputError(f"{option('ignore')} leaves no rows. List only labels that are no class.")
    return replace(table, columns={name: cells[keep] for name, cells in table.columns.items()})


def _refuse(table: Cells, name: str, bad: np.ndarray, fix: str) -> None:
    if bad.any():
        raise InputError(
            f"{table.first(table.columns[name][bad])} ({plural(bad.sum(), 'such row')} in all). "
            f"{fix}"
        )


def _choosing(table: Cells, name: str, value: Any) -> np.ndarray:
    rows = rows_that_are(table, name, [value])
    if rows.all() or not rows.any():
        held = names(map(cell_text, table.columns[name].dropna().unique()), 8)
        raise InputError(
            f"{option('choose_on')} needs some rows with {cell_text(value)!r} in column {name!r} "
            f"to choose on, and some without to report on. The column holds {held}."
        )
    return rows


def _class_scores(
    table: Cells, request: Request, classes: Classes, notes: list[str]
) -> dict[str, np.ndarray]:
    if (prefix := request.class_scores) is None:
        return {}
    fitting = [n for n in table.columns if fold(n).startswith(fold(prefix))]
    columns = {key(fold(name)[len(fold(prefix)) :]): name for name in fitting}
    if absent := [prefix + n for n, k in zip(classes.names, classes.keys) if k not in columns]:
        raise InputError(
            f"There is no column {names(absent, 5)}. {option('class_scores')} needs one for each "
            f"class. The columns that start with {prefix!r} are: {names(fitting) or 'none'}."
        )
    wanted = [columns[k] for k in classes.keys]
    if spare := [name for name in fitting if name not in [*wanted, *request.columns]]:
        notes.append(f"No row belongs to the class of {names(spare, 5)}, so that is not judged.")
    return read_numbers(table, wanted, request.decimal, notes)
