"""Choosing one threshold from a sweep: the best or the cheapest, within floors and ceilings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from . import inputs
from .confusion import HIGHER_IS_BETTER, LOWER_IS_BETTER, Confusion, Rate, measure
from .errors import InputError
from .sweep import Sweep, require_sweep

Limits: TypeAlias = Mapping[str, float] | None

ROUNDING = 1e-14  # two values this close differ only by floating-point rounding


@dataclass(frozen=True)
class OperatingPoint:
    """A threshold, and the four counts that it gives. Lesson 07."""

    threshold: float
    confusion: Confusion


def best_threshold(
    sweep: Sweep,
    metric: str | Callable[[Confusion], Rate],
    *,
    at_least: Limits = None,
    at_most: Limits = None,
) -> OperatingPoint:
    """The threshold at which `metric` is best. Lesson 07.

    Parameters
    ----------
    sweep : Sweep
    metric : str or callable
        A measure of `Confusion`, or a function of one to maximise. The measures of error
        ("error_rate", "fpr", "fnr", "fp", "fn") are minimised.
    at_least, at_most : dict, optional
        Floors and ceilings on any measures, such as ``{"recall": 0.9}`` or ``{"flagged": 50}``.

    Examples
    --------
    >>> sweep = Sweep.from_scores([0, 0, 0, 0, 1, 1, 1], [1, 2, 4, 6, 3, 5, 7])
    >>> best_threshold(sweep, "specificity", at_least={"recall": 0.9})
    OperatingPoint(threshold=3.0, confusion=Confusion(tp=3, fp=2, fn=0, tn=2))
    """
    require_sweep(sweep)
    if not callable(metric):
        inputs.choice(metric, "metric", HIGHER_IS_BETTER + LOWER_IS_BETTER)
    merit = np.asarray(measure(sweep.confusion, metric), dtype=float)
    if merit.shape != sweep.thresholds.shape:
        raise InputError("metric must give a value for each threshold, like lambda c: c.fbeta(2).")
    return _choose(sweep, -merit if metric in LOWER_IS_BETTER else merit, at_least, at_most)


def cheapest_threshold(
    sweep: Sweep,
    *,
    fp_cost: float,
    fn_cost: float,
    at_least: Limits = None,
    at_most: Limits = None,
) -> OperatingPoint:
    """The threshold with the least total cost: fp_cost * FP + fn_cost * FN. Lesson 07.

    `at_least` and `at_most` are as in `best_threshold`.

    Examples
    --------
    >>> sweep = Sweep.from_scores([0, 0, 0, 0, 1, 1, 1], [1, 2, 4, 6, 3, 5, 7])
    >>> cheapest_threshold(sweep, fp_cost=1, fn_cost=5, at_most={"flagged": 3}).threshold
    5.0
    """
    require_sweep(sweep)
    fp_cost, fn_cost = inputs.amount(fp_cost, "fp_cost"), inputs.amount(fn_cost, "fn_cost")
    dearer = max(fp_cost, fn_cost)
    if dearer == 0:
        raise InputError("fp_cost and fn_cost are both 0. Give at least one error a cost.")
    cost = fp_cost / dearer * sweep.confusion.fp + fn_cost / dearer * sweep.confusion.fn
    return _choose(sweep, -cost, at_least, at_most)


def _choose(sweep: Sweep, merit: np.ndarray, at_least: Limits, at_most: Limits) -> OperatingPoint:
    rows = _unbeaten(sweep.confusion, np.flatnonzero(_allowed(sweep.confusion, at_least, at_most)))
    rows = rows[~np.isnan(merit[rows])]
    if len(rows) == 0:
        raise InputError(
            "The metric is undefined (0/0) at every allowed threshold worth choosing. "
            "Loosen at_least and at_most, or choose another metric."
        )
    # A difference of two rates is rounded on the scale of 1, but tiny weights have their own.
    scale = min(np.abs(merit[~np.isnan(merit)]).max(), 1)
    best = np.isclose(merit[rows], merit[rows].max(), rtol=ROUNDING, atol=ROUNDING * scale)
    row = rows[best][0]  # the highest of the thresholds that tie
    return OperatingPoint(float(sweep.thresholds[row]), sweep._row(row))


def _allowed(counts: Confusion, at_least: Limits, at_most: Limits) -> np.ndarray:
    """Which thresholds meet every floor and ceiling."""
    allowed = np.ones(len(counts.tp), dtype=bool)
    met: list[str] = []
    for argument, limits, sign in ("at_least", at_least, 1), ("at_most", at_most, -1):
        if limits is not None and not isinstance(limits, Mapping):
            raise InputError(f"{argument} must be a dict, such as {{'recall': 0.9}}.")
        for name, limit in (limits or {}).items():
            limit = inputs.number(limit, f"{argument}[{name!r}]")
            values = sign * measure(counts, name)  # a ceiling is a floor upside down
            wanted = f"{name} {argument.replace('_', ' ')} {limit:g}"
            slack = ROUNDING * abs(limit) if values.dtype.kind == "f" else 0
            meets = allowed & (values >= sign * limit - slack)
            if not meets.any():
                nearest = sign * np.fmax.reduce(values[allowed])
                raise InputError(
                    f"No threshold gives {' together with '.join([wanted, *met])}. The nearest "
                    f"attainable {name} is {'undefined' if np.isnan(nearest) else f'{nearest:g}'}: "
                    "loosen a limit."
                )
            allowed = meets
            met.append(wanted)
    return allowed


def _unbeaten(counts: Confusion, rows: np.ndarray) -> np.ndarray:
    """Drop each row that another matches on one kind of error and beats on the other."""
    # A weight can be too small to change a sum. Of rows with the same counts, keep the highest.
    rows = rows[np.append(True, (np.diff(counts.tp[rows]) > 0) | (np.diff(counts.fp[rows]) > 0))]
    # The counts only grow as the threshold falls, so the one to beat a row is its neighbour.
    finds_more = np.append(True, np.diff(counts.tp[rows]) > 0)
    next_costs_more = np.append(np.diff(counts.fp[rows]) > 0, True)
    return rows[finds_more & next_costs_more]
