"""Cells to classes, predicted classes, groups and clusters."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from ...common.display import plural
from ...common.errors import InputError
from ...metrics.inputs import MAX_CLASSES, in_order, listing, stated_order
from .cells import MISSING, TEXT, Cells, cell_text, fold, names, shorten
from .options import ask, option, setting
from .request import Request

BLANK = "(blank)"
BLANKS = MISSING - {"na", "none"} | {BLANK}
MAX_SPELLINGS = 20 * MAX_CLASSES
TRUTH = {"true": 1, "false": 0}
# No leading zeros, and only whole numbers: the codes 01 and 1, or 2.1 and 2.10, are not the same.
WHOLE = re.compile(r"[+-]?(0|[1-9][0-9]{0,30})([.,]0+)?(e[+-]0+)?")

Key = int | str


@dataclass(frozen=True)
class Kind:
    """All the spellings of one label."""

    codes: list[int]
    spellings: Counter[str]

    @property
    def name(self) -> str:
        return cell_text(self.spellings.most_common(1)[0][0])


def key(value: Any) -> Key:
    """What the spellings of one label share: 'Poor ' is 'poor'; TRUE, 1.0 and '1,0' are 1."""
    text = fold(value).replace("\u2212", "-")
    if WHOLE.fullmatch(text):
        return int(Decimal(text.replace(",", ".")))
    return TRUTH.get(text, text)


@dataclass(frozen=True, eq=False)
class Classes:
    names: list[str]
    keys: list[Key]
    codes: np.ndarray  # each row's place in `names`, or -1 where the label is missing
    positive: int | None  # the class to detect, where there are two and it is known


@dataclass(frozen=True, eq=False)
class Predicted:
    codes: np.ndarray  # as in `Classes`, with -1 for whatever is not a class
    spellings: list[str]  # of each row, by `spelt`
    spelt: np.ndarray


def rows_that_are(table: Cells, name: str, values: Sequence[Any]) -> np.ndarray:
    """True where the column holds any of `values`, in any spelling."""
    codes, kinds = _kinds(table.columns[name], key)
    return np.isin(codes, [c for k in map(key, values) if k in kinds for c in kinds[k].codes])


def read_classes(table: Cells, request: Request, notes: list[str]) -> Classes:
    name, cells = request.label, table.columns[request.label]
    codes, kinds = _kinds(cells, key)
    wanted = None if request.pos_label is None else key(request.pos_label)
    classes = _classes(kinds, wanted)
    if not classes:
        raise InputError(f"Column {name!r} holds no labels. Check that it is the right one.")
    if len(classes) > MAX_CLASSES:
        raise _too_many(name, len(classes))
    shown = {k: _label(k, kind) for k, kind in classes.items()}
    rows = {k: kind.spellings.total() for k, kind in classes.items()}
    ranked = sorted(rows, key=lambda k: (-rows[k], shown[k]))
    found = f"Column {name!r} holds {listing({shorten(shown[k]): rows[k] for k in ranked})}"
    if len(classes) == 1:
        raise InputError(f"{found} and no other label. Judging a model needs two classes or more.")
    if len(classes) > 2 and (request.scores or wanted is not None):
        # A draw, such as 0.5 beside 0 and 1, is the odd one out however common it is.
        odd = max(ranked[::-1], key=lambda k: {0, 1} <= classes.keys() and k not in (0, 1))
        row = cells.index[np.isin(codes, classes[odd].codes).argmax()]
        column = [*request.scores, *request.predicted, "COLUMN"][0]
        raise InputError(
            f"{found}. That is {len(classes):,} labels, but {option('scores')} and "
            f"{option('pos_label')} are for two. The first {shorten(shown[odd])!r} is in "
            f"{table.place(row)}. If it is misspelt, correct it.\nIf it is a draw, or has no true "
            f"class, leave those rows out: {setting('ignore', shown[odd])}\nIf there are more "
            f"classes, judge predicted labels instead: {setting('predicted', column)}"
        )
    if wanted is None and set(classes) in ({0, 1}, {-1, 1}):
        wanted = 1
    if (request.scores or wanted is not None) and wanted not in classes:
        absent = "" if wanted is None else f", but no {cell_text(request.pos_label)!r}"
        raise ask(f"{found}{absent}. Say which one to detect:", "pos_label", shown[ranked[1]])

    _note_merges(name, classes, notes)
    for k in sorted(MISSING.intersection(kinds) - {""}):
        role = "a class, not as a missing label" if k in classes else "a missing label"
        count = plural(kinds[k].spellings.total(), "row")
        notes.append(f"In column {name!r}, {kinds[k].name!r} ({count}) is read as {role}.")
    keys = _in_order(classes, cells)
    positive = None if wanted is None else keys.index(wanted)
    return Classes([shown[k] for k in keys], keys, _recoded(codes, kinds, keys, -1), positive)


def read_predicted(table: Cells, name: str, classes: Classes, notes: list[str]) -> Predicted:
    """A prediction that is no class, or is empty, is kept: it is simply wrong."""
    codes, kinds = _kinds(table.columns[name], key, most=None)
    keys, said = classes.keys, kinds.keys() - MISSING
    if classes.positive is not None and said <= {0, 1} and not said <= set(keys):
        keys = [1, 0] if classes.positive == 0 else [0, 1]
        notes.append(
            f"In column {name!r}, 1 or TRUE is read as {classes.names[classes.positive]!r}."
        )
    if not kinds.keys() & set(keys):
        raise InputError(
            f"Column {name!r} holds {names((k.name for k in kinds.values()), 5) or 'nothing'}, and "
            f"never one of the labels {names(classes.names, 5)}. Spell the predictions as the "
            f"labels are. For flags such as 0 and 1, give {option('pos_label')}; for scores, use "
            f"{option('scores')}."
        )
    spellings = [kind.name or BLANK for kind in kinds.values()]
    spelt = _recoded(codes, kinds, list(kinds), len(kinds))
    return Predicted(_recoded(codes, kinds, keys, -1), [*spellings, BLANK], spelt)


def read_clusters(table: Cells, name: str) -> np.ndarray:
    """A number for each cluster, and -1 where none is named. Identifiers keep their letter case."""
    cells = table.columns[name]
    try:
        codes, distinct = pd.factorize(cells)
    except (TypeError, NotImplementedError):
        raise InputError(f"Column {name!r} needs a single value in each cell.") from None
    is_text = isinstance(distinct.dtype, pd.StringDtype)
    if distinct.dtype.kind in "biuf":
        return codes
    text = pd.Series(distinct if is_text else [*map(cell_text, distinct)], dtype=TEXT).str.strip()
    merged = pd.factorize(text.mask(text.str.lower().isin(BLANKS)))[0]
    return np.append(merged, -1)[codes]


def read_groups(table: Cells, name: str, notes: list[str]) -> pd.Categorical:
    """'NA' and 'None' stay groups: they may be North America, or no treatment."""
    codes, kinds = _kinds(table.columns[name], _group_key)
    groups = {k: kinds[k] for k in _in_order(kinds, table.columns[name]) if k not in BLANKS}
    _note_merges(name, groups, notes)
    for k in sorted(BLANKS.intersection(kinds) - {"", BLANK}):
        count = plural(kinds[k].spellings.total(), "row")
        notes.append(f"In column {name!r}, {kinds[k].name!r} ({count}) is read as {BLANK}.")
    places = _recoded(codes, kinds, list(groups), len(groups))
    listed = [*(group.name for group in groups.values()), *[BLANK][: int(len(groups) in places)]]
    if len(listed) > MAX_CLASSES:
        raise _too_many(name, len(listed))
    return pd.Categorical.from_codes(places, listed)


def _recoded(codes: np.ndarray, kinds: dict[Key, Kind], keys: list[Key], other: int) -> np.ndarray:
    """Each row's place in `keys`. The spare last entry serves the code -1, which marks a null."""
    place = np.full(codes.max() + 2, other, dtype=np.min_scalar_type(-len(keys) - 1))
    for i, k in enumerate(keys):
        place[kinds[k].codes if k in kinds else []] = i
    return place[codes]


def _group_key(value: Any) -> Key:
    """The group 5,000 may be five thousand, so it is kept apart from the group 5."""
    return fold(value) if re.fullmatch("[1-9][0-9]*[.,]000", fold(value)) else key(value)


def _kinds(
    cells: pd.Series, key: Callable[[Any], Key], most: int | None = MAX_SPELLINGS
) -> tuple[np.ndarray, dict[Key, Kind]]:
    """A code for each row's spelling, and the spellings gathered by key."""
    try:
        codes, distinct = pd.factorize(cells)
    except (TypeError, NotImplementedError):
        raise InputError(f"Column {cells.name!r} needs a single value in each cell.") from None
    if most is not None and len(distinct) > most:
        raise _too_many(str(cells.name), len(distinct))
    kinds: dict[Key, Kind] = {}
    for code, (value, rows) in enumerate(zip(distinct, np.bincount(codes + 1)[1:].tolist())):
        kind = kinds.setdefault(key(value), Kind([], Counter()))
        kind.codes.append(code)
        kind.spellings[value if isinstance(value, str) else cell_text(value)] += rows
    return codes, kinds


def _classes(kinds: dict[Key, Kind], wanted: Key | None) -> dict[Key, Kind]:
    """Without the words for a gap, except where such a word is plausibly a class."""
    real = {k for k in kinds if k not in MISSING or (k == wanted and k != "")}
    if any(isinstance(k, str) for k in real):
        real |= {"none"} & kinds.keys()  # as in None, Mild and Severe
        if len(real) == 1:
            real |= {"na"} & kinds.keys()  # as in EU and NA
    return {k: kind for k, kind in kinds.items() if k in real}


def _label(k: Key, kind: Kind) -> str:
    return str(k) if isinstance(k, int) and fold(kind.name) not in TRUTH else kind.name


def _in_order(kinds: dict[Key, Kind], cells: pd.Series) -> list[Key]:
    stated = [k for k in map(_group_key, stated_order(cells)) if k in kinds]
    return list(dict.fromkeys([*stated, *in_order(kinds)]))


def _note_merges(column: str, kinds: dict[Key, Kind], notes: list[str], most: int = 5) -> None:
    merged = [kind for kind in kinds.values() if len(kind.spellings) > 1]
    for kind in merged[:most]:
        spellings = names(kind.spellings, most)
        notes.append(f"In column {column!r}, merged {spellings} as {kind.name!r}.")
    if rest := merged[most:]:
        notes.append(f"In column {column!r}, merged the spellings of {len(rest):,} more values.")


def _too_many(column: str, count: int) -> InputError:
    return InputError(
        f"Column {column!r} holds {count:,} different values. There can be at "
        f"most {MAX_CLASSES:,} classes or groups. Check that it is the right column."
    )
