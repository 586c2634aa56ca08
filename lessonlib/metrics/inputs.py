"""The one door for array input: whatever comes in leaves as a checked NumPy array.

Nothing here guesses. Each refusal names the argument, what was found and the fix.
"""

import math
import sys
import warnings
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from .errors import InputError, InputWarning

MAX_CLASSES = 1000
EXACT_INTEGERS = 2**53  # float64 holds every whole number up to here
LARGEST_WEIGHT = 1e50  # so that a product of four counts, as in the MCC, is still a float


# Shapes


def array(values: Any, name: str) -> np.ndarray:
    """`values` as an array of any shape, with no value changed on the way."""
    if np.ma.is_masked(values):
        return np.where(values.mask, np.array(None), values.data)
    if hasattr(values, "to_list") and str(getattr(values, "dtype", "")).endswith("Int128"):
        values = values.to_list()  # a polars type that NumPy lacks
    try:
        found = np.asarray(values)
    except ValueError:
        raise InputError(f"{name} has rows of unequal length. Make them all alike.") from None
    if isinstance(values, list | tuple):
        # NumPy would turn ["a", nan] into two strings, and round huge integers beside a float.
        kind = found.dtype.kind
        if kind in "SU" or (kind == "f" and (np.abs(found) >= np.float64(EXACT_INTEGERS)).any()):
            return np.asarray(values, dtype=object)
    return found if found.dtype.isnative else found.astype(found.dtype.newbyteorder())


def column(values: Any, name: str) -> np.ndarray:
    """One value for each row."""
    found = array(values, name)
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
        fix = (
            "If it is from predict_proba, pass the positive class's column, such as [:, 1]."
            if "score" in name
            else "Pass a single column; for one-hot rows, use .argmax(axis=1)."
        )
        raise InputError(f"{name} has shape {found.shape}, not one value for each row. {fix}")
    return found


def columns(**arguments: Any) -> list[Any]:
    """Several arguments that describe the same rows. One that is None stays None."""
    found = {name: column(values, name) for name, values in arguments.items() if values is not None}
    for name in arguments.keys() - found.keys() - {"sample_weight"}:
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
            raise InputError(
                f"The indexes of {a} and {b} differ, so it is unclear which rows belong together. "
                f"Align them with {b}.loc[{a}.index], or pair by position with {b}.to_numpy()."
            )


def refuse(bad: np.ndarray, name: str, what: str, fix: str) -> None:
    """Raise if any row is `bad`, saying how many are and where the first is."""
    if count := int(np.count_nonzero(bad)):
        raise InputError(
            f"{name} has {plural(count, f'{what} value')}, the first at position "
            f"{np.nonzero(bad)[0][0]} (counting from 0). {fix}"
        )


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


# Numbers


def numbers(values: np.ndarray, name: str) -> np.ndarray:
    """Finite floats. A float32 array stays one, so that `>=` means the same here as to you."""
    if values.dtype.kind not in "biuf":
        refuse(pd.isna(values), name, "missing", "Leave those rows out, or fill them in.")
        for position, value in enumerate(values.flat):
            if values.dtype.kind != "O" or not isinstance(value, Real | Decimal | np.bool_):
                is_text = isinstance(value, str | bytes)
                raise InputError(
                    f"{name} must hold numbers, but position {position} holds "
                    f"{'the text' if is_text else 'the value'} {plain(value)!r}. "
                    "Convert it first, for example with pandas.to_numeric."
                )
    try:
        floats = values if values.dtype in (np.float16, np.float32, float) else values.astype(float)
    except OverflowError:
        raise InputError(f"{name} holds a number too large for float64. Scale it down.") from None
    if not np.isfinite(floats).all():
        refuse(~np.isfinite(floats), name, "missing or infinite", "Leave out or fix those rows.")
    return floats


def scores(values: np.ndarray, name: str = "y_score") -> np.ndarray:
    """Numbers whose order survives the conversion to floats."""
    floats = numbers(values, name)
    exact = floats is values or (
        values.dtype.kind in "biu" and np.abs(floats).max() < EXACT_INTEGERS
    )
    if not exact and len(np.unique(floats)) < len(np.unique(values)):
        raise InputError(
            f"{name} holds scores that differ, but that float64 can't tell apart. "
            "Subtract a common offset, or pass their ranks."
        )
    return floats


def counts(values: np.ndarray, name: str) -> np.ndarray:
    """Weights or counts: integers if they are all whole, else floats."""
    floats = numbers(values, name).astype(float, copy=False)
    refuse(floats < 0, name, "negative", "A weight is a number of copies: use 0 or more.")
    with np.errstate(over="ignore"):
        fits = floats.sum() < 2**61
    whole = fits and (values.dtype.kind in "biu" or (floats == np.floor(floats)).all())
    return values.astype(np.int64) if whole else floats


def require_scale(checked: np.ndarray, name: str) -> None:
    """Refuse weights so large or so small that their products would overflow or vanish."""
    largest = checked.max()
    if largest and not 1 / LARGEST_WEIGHT <= largest <= LARGEST_WEIGHT:
        raise InputError(
            f"The largest value in {name} is {largest:g}, outside {1 / LARGEST_WEIGHT:g} to "
            f"{LARGEST_WEIGHT:g}. Divide all the weights by the largest: no rate changes."
        )


def weights(values: np.ndarray | None) -> np.ndarray | None:
    if values is None:
        return None
    checked = counts(values, "sample_weight")
    if not checked.any():
        raise InputError("sample_weight is 0 in every row, which leaves no rows. Give some weight.")
    require_scale(checked, "sample_weight")
    return checked


def number(value: Any, name: str, low: float = -math.inf, high: float = math.inf) -> float:
    """A single number from `low` to `high`."""
    if isinstance(value, int) and abs(value) > sys.float_info.max:
        raise InputError(f"{name} is too large for float64. Use a smaller number.")
    if not isinstance(value, Real | Decimal) or not low <= float(value) <= high:
        span = f" from {low:g} to {high:g}" if high < math.inf else f" of {low:g} or more"
        raise InputError(
            f"{name} must be a number{span if low > -math.inf else ''}, not {plain(value)!r}."
        )
    return float(value)


def amount(value: Any, name: str) -> float:
    """A finite number that is not negative, such as a cost."""
    if number(value, name, 0) == math.inf:
        raise InputError(f"{name} is infinite. Use a large finite number.")
    return float(value)


def share(value: Any, name: str) -> float:
    """A number strictly between 0 and 1."""
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise InputError(
            f"{name} must lie between 0 and 1, not {plain(value)!r}. Write 95% as 0.95."
        )
    return float(value)


def whole_number(value: Any, name: str, low: int, high: int) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {plain(value)!r}."
        )
    return int(value)


def choice(value: Any, name: str, options: Iterable[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise InputError(f"{name} can't be {value!r}. Choose from: {', '.join(options)}.")
    return value


def instance(value: Any, name: str, kind: type, maker: str) -> None:
    if not isinstance(value, kind):
        raise InputError(
            f"{name} must be a {kind.__name__}, not {type(value).__name__}. Make one with {maker}."
        )


def plain(value: Any) -> Any:
    """A NumPy scalar as the Python value that prints without its type."""
    if isinstance(value, np.datetime64 | np.timedelta64):  # item() can give a bare integer
        return pd.Index([value])[0]
    return value.item() if isinstance(value, np.generic) else value


# Labels


def tally(values: np.ndarray, name: str) -> dict[Any, int]:
    """Each distinct label, in order, with its number of rows."""
    refuse(pd.isna(values), name, "missing", "Leave those rows out, or label them.")
    try:
        codes, distinct = pd.factorize(values)
    except TypeError:
        raise InputError(
            f"{name} holds collections, such as lists, not one label for each row. "
            "Pick one label from each."
        ) from None
    if len(distinct) > 1 or name == "y_pred":
        _refuse_scores_as_labels(distinct[:MAX_CLASSES], name)
    if len(distinct) > MAX_CLASSES:
        raise InputError(
            f"{name} holds {len(distinct):,} different labels; the limit is {MAX_CLASSES:,} "
            "classes. Check that it is the right column and that the arguments aren't swapped."
        )
    rows = dict(zip(map(plain, distinct), np.bincount(codes).tolist()))
    return {label: rows[label] for label in in_order(rows)}


def _refuse_scores_as_labels(distinct: np.ndarray, name: str) -> None:
    floats = (v for v in distinct if isinstance(v, float | np.floating))
    fraction = next((v for v in floats if not float(v).is_integer()), None)
    if fraction is not None and name in ("y_true", "y_pred"):
        fix = (
            "Apply a threshold first, as in y_score >= 0.5."
            if name == "y_pred"
            else "The arguments look swapped: the true labels come first."
        )
        raise InputError(f"{name} holds scores such as {fraction:g}, not labels. {fix}")


def in_order(labels: Iterable[Any]) -> list[Any]:
    """Sorted, numbers before text."""
    listed = list(labels)
    try:
        return sorted(listed)
    except TypeError:  # a mixture of kinds
        return sorted(listed, key=lambda v: (0, v, "") if isinstance(v, Real) else (1, 0, str(v)))


def listing(rows: Mapping[Any, int], most: int = 8) -> str:
    """Labels with their counts, as in: 'fraud' (12 rows) and 'ok' (488 rows)."""
    parts = [f"{label!r} ({plural(n, 'row')})" for label, n in list(rows.items())[:most]]
    if len(rows) > most:
        parts.append(f"{len(rows) - most:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def positive_label(labels: Mapping[str, Mapping[Any, int]], pos_label: Any) -> Any:
    """The label to detect, given the tally of each argument that holds labels."""
    seen = {label for rows in labels.values() for label in rows}
    found = "; ".join(f"{name} holds {listing(rows)}" for name, rows in labels.items())
    if len(seen) > 2:
        raise InputError(
            f"{found}. That is {len(seen)} labels where two are needed. Merge the spellings of "
            "one label, or pick a class with y_true == label. If these are scores, the arguments "
            "look swapped."
        )
    pair = next((pair for pair in ({0, 1}, {-1, 1}) if seen <= pair), None)
    if pos_label is None:
        if pair is None:
            rows = labels["y_true"]
            rarer = min(rows, key=rows.__getitem__)
            raise InputError(f"{found}. Say which one to detect: pos_label={rarer!r}.")
        return 1
    if not isinstance(pos_label, Hashable) or pos_label not in seen | (pair or set()):
        raise InputError(
            f"pos_label={plain(pos_label)!r} is absent from the labels: {found}. Pass one of those."
        )
    return pos_label


def matches(values: np.ndarray, label: Any) -> np.ndarray:
    return np.asarray(values == label, dtype=bool)


def is_positive(y_true: np.ndarray, pos_label: Any) -> np.ndarray:
    """True for each row of the class to detect."""
    if pos_label is None and y_true.dtype.kind in "biuf":  # the usual case needs no tally
        ones = y_true == 1
        if np.count_nonzero(ones) == np.count_nonzero(y_true != 0):
            return ones
    return matches(y_true, positive_label({"y_true": tally(y_true, "y_true")}, pos_label))


def positive_and_flagged(
    y_true: np.ndarray, y_pred: np.ndarray, pos_label: Any
) -> tuple[np.ndarray, np.ndarray]:
    """For each row: is it positive, and was it predicted to be?"""
    labels = {"y_true": tally(y_true, "y_true"), "y_pred": tally(y_pred, "y_pred")}
    yes_or_no = all(isinstance(label, bool) for label in labels["y_pred"])
    if yes_or_no and not labels["y_true"].keys() <= {0, 1}:  # as from y_score >= threshold
        return is_positive(y_true, pos_label), y_pred.astype(bool)
    label = positive_label(labels, pos_label)
    return matches(y_true, label), matches(y_pred, label)


def warn_if_labels(distinct: np.ndarray, y_true: np.ndarray, where: str = "") -> None:
    """Warn if the `distinct` scores are just what `predict` would have given."""
    if len(distinct) != 2:
        return
    pair = set(distinct.tolist())
    if pair in ({0, 1}, {-1, 1}) or pair == tally(y_true, "y_true").keys():
        warnings.warn(
            f"The scores{where} look like predicted labels, which leave only one threshold to try. "
            "Pass predict_proba(X)[:, 1] or decision_function(X), not predict(X).",
            InputWarning,
            stacklevel=3,
        )


def class_list(labels: Any) -> list[Any]:
    """The `labels` argument: each class once, in the caller's order."""
    values = column(labels, "labels")
    repeated = {label: n for label, n in tally(values, "labels").items() if n > 1}
    if repeated:
        raise InputError(f"labels repeats {listing(repeated)}. List each class once.")
    return [plain(label) for label in values]


def class_codes(values: np.ndarray, name: str, labels: list[Any]) -> np.ndarray:
    """Each row's position in `labels`."""
    position = {label: i for i, label in enumerate(labels)}
    left_out = {label: n for label, n in tally(values, name).items() if label not in position}
    if left_out:
        raise InputError(f"{name} holds {listing(left_out)}, which labels leaves out. Add it.")
    codes, distinct = pd.factorize(values)
    return np.array([position[plain(label)] for label in distinct])[codes]
