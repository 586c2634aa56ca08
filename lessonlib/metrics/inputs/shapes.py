"""Whatever holds the values, make an array of it, with one value for each row."""

from typing import Any

import numpy as np
import pandas as pd

from ...common.display import plural
from ...common.errors import InputError

EXACT_INTEGERS = 2**53  # float64 holds every whole number up to here
OPTIONAL = {"sample_weight", "population_weight", "cluster"}


def array(values: Any, name: str) -> np.ndarray:
    """`values` as an array of any shape, with no value changed on the way."""
    if np.ma.is_masked(values):
        return np.where(values.mask, np.array(None), values.data)
    if hasattr(values, "to_list") and str(getattr(values, "dtype", "")).endswith("Int128"):
        values = values.to_list()  # a polars type that NumPy lacks
    if hasattr(values, "detach"):  # a PyTorch tensor, which may have a gradient or be on a GPU
        values = values.detach().cpu()
        values = values.float() if str(values.dtype).endswith("bfloat16") else values
    try:
        found = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} has rows of unequal length. Make them all alike.") from None
    except (TypeError, RuntimeError):
        raise InputError(
            f"{name} can't be read as an array. If it is a list of tensors, join them into one "
            "with torch.stack or, for batches, torch.cat."
        ) from None
    if found.dtype.name == "bfloat16":  # as from JAX; float32 holds each value exactly
        return found.astype(np.float32)
    if isinstance(values, list | tuple):
        # NumPy would turn ["a", nan] into two strings, and round huge integers beside a float.
        kind = found.dtype.kind
        if kind in "SU" or (kind == "f" and (np.abs(found) >= np.float64(EXACT_INTEGERS)).any()):
            return np.asarray(values, dtype=object)
    return found if found.dtype.isnative else found.astype(found.dtype.newbyteorder())


def column(values: Any, name: str) -> np.ndarray:
    """One value for each row."""
    found = array(_grades_as_numbers(values) if "score" in name else values, name)
    if found.ndim == 2 and found.shape[1] == 1:
        found = found[:, 0]
    if found.ndim == 0:
        raise InputError(
            f"{name} is a single {type(values).__name__}. "
            "Pass a list, an array or a Series with one value for each row."
        )
    if len(found) == 0:
        raise InputError(f"{name} has no rows. Check the filter or the split that produced it.")
    if found.ndim > 1:
        fix = _how_to_flatten(found, name)
        raise InputError(f"{name} has shape {found.shape}, not one value for each row. {fix}")
    return found


def _how_to_flatten(table: np.ndarray, name: str) -> str:
    if len(table) == 1:
        return "If that is one value for each case, laid out as a row, pass numpy.ravel of it."
    if "score" in name:
        return (
            "If it is from predict_proba, pass the positive class's column, such as [:, 1]. "
            "Of two logits, pass the positive class's minus the other's."
        )
    ticks = table.ndim == 2 and table.dtype.kind in "biuf" and np.isin(table, (0, 1)).all()
    if ticks and (table.sum(axis=1) != 1).any():
        return (
            "A row can have several labels, or none (multilabel), so these are several two-class "
            "tasks. Judge one column at a time: [:, 0], [:, 1] and so on."
        )
    return "Pass a single column; for one-hot rows, use .argmax(axis=1)."


def stated_order(values: Any) -> list[Any]:
    """The categories of an ordered pandas Categorical or a polars Enum. Otherwise, none."""
    dtype: Any = getattr(values, "dtype", None)
    is_ordered = getattr(dtype, "ordered", False) or type(dtype).__name__ == "Enum"
    return list(dtype.categories) if is_ordered else []


def _grades_as_numbers(values: Any) -> Any:
    """Ordered categories, such as low, mid and high, as the scores 0, 1 and 2."""
    order = pd.Index(stated_order(values))
    if order.empty or (order.dtype.kind in "biuf" and order.is_monotonic_increasing):
        return values
    positions = order.get_indexer(np.asarray(values))
    return np.where(positions < 0, np.nan, positions)


def columns(**arguments: Any) -> list[Any]:
    """Several arguments that describe the same rows. One that is None stays None."""
    found = {name: column(values, name) for name, values in arguments.items() if values is not None}
    for name in arguments.keys() - found.keys() - OPTIONAL:
        raise InputError(f"{name} is None. Pass one value for each row.")
    same_rows(**{name: arguments[name] for name in found})
    return [found.get(name) for name in arguments]


def same_rows(**arguments: Any) -> None:
    """Refuse arguments whose rows can't be paired up with certainty."""
    (first, reference), *others = arguments.items()
    for name, values in others:
        if len(values) != len(reference):
            raise InputError(
                f"{first} and {name} have different lengths: {len(reference):,} and "
                f"{len(values):,} rows. Pass the same rows in both."
            )
    indexed = [
        (n, v.index) for n, v in arguments.items() if isinstance(v, pd.Series | pd.DataFrame)
    ]
    for (a, index), (b, other) in zip(indexed, indexed[1:]):
        if not index.equals(other):
            can_align = other.is_unique and index.isin(other).all()
            align = f"If they name the same cases, pass {b}.loc[{a}.index]. " if can_align else ""
            raise InputError(
                f"The indexes of {a} and {b} differ, so it is unclear which rows belong together. "
                f"{align}If the rows are in the same order, pair by position with {b}.to_numpy()."
            )


def only_rows(keep: np.ndarray, **found: np.ndarray) -> list[np.ndarray]:
    """Some rows of each column. Gaps are refused first, while the rows still have their places."""
    for name, values in found.items():
        gaps = ~np.isfinite(values) if values.dtype.kind == "f" else pd.isna(values)
        refuse(gaps & keep, name, "missing or infinite", "Give those rows a finite value.")
    return [values[keep] for values in found.values()]


def refuse(bad: np.ndarray, name: str, what: str, fix: str) -> None:
    """Raise if any row is `bad`, saying how many are and where the first is."""
    if count := int(np.count_nonzero(bad)):
        raise InputError(
            f"{name} has {plural(count, f'{what} value')}, the first at position "
            f"{np.nonzero(bad)[0][0]} (counting from 0). {fix}"
        )


def plain(value: Any) -> Any:
    """A NumPy scalar as the Python value that prints without its type."""
    if isinstance(value, np.datetime64 | np.timedelta64):  # item() can give a bare integer
        return pd.Index([value])[0]
    return value.item() if isinstance(value, np.generic) else value
