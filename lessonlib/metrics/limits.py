"""Floors and ceilings on the measures, and the thresholds that keep to them."""

import math
from collections.abc import Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any, TypeAlias

import numpy as np

from ..common.display import typed
from ..common.errors import InputError
from . import inputs
from .confusion import CAN_BE_NEGATIVE, COUNTS, Confusion, measure, measure_name

Limits: TypeAlias = Mapping[str, float] | None

ROUNDING = 1e-14  # two values this close differ only by floating-point rounding


def checked_limits(limits: Any, argument: str, *, whole_counts: bool = True) -> dict[Any, float]:
    """Each measure by its usual name, with a limit that is on that measure's scale."""
    if limits is not None and not isinstance(limits, Mapping):
        raise InputError(f"{argument} must be a dict, such as {{'recall': 0.9}}.")
    checked = {}
    for given, value in (limits or {}).items():
        name = given if callable(given) else measure_name(given, f"The measure in {argument}")
        if name in checked:
            raise InputError(f"{argument} limits {name} twice. Give it one limit.")
        checked[name] = limit = inputs.number(value, f"The limit on {name} in {argument}")
        found = f"{argument} limits {name} to {typed(limit)}, but {name} is"
        lowest = -1 if name in CAN_BE_NEGATIVE else 0
        if name in COUNTS:
            if limit < 0 or (whole_counts and 0 < limit < 1):
                raise InputError(
                    f"{found} a count: a number of rows, such as 500. For a share of the rows, "
                    "multiply it by their number."
                )
        elif not (callable(name) or math.isinf(limit) or lowest <= limit <= 1):
            example = typed(limit if 1 < limit <= 100 else 90.0)
            raise InputError(
                f"{found} between {lowest} and 1. Write {example}% as {float(example) / 100:g}."
            )
    return checked


def allowed_by(counts: Confusion, at_least: Limits, at_most: Limits) -> np.ndarray:
    """Which thresholds meet every limit. If none does, the error offers limits that work."""
    allowed, is_whole = np.ones(len(counts.tp), dtype=bool), counts.tp.dtype.kind != "f"
    met: list[str] = []
    offers: list[str] = []
    for argument, limits, sign in ("at_least", at_least, 1), ("at_most", at_most, -1):
        for name, limit in checked_limits(limits, argument, whole_counts=is_whole).items():
            values = sign * measure(counts, name)  # a ceiling is a floor upside down
            side = f"{name} {argument.replace('_', ' ')}"
            if not (allowed & _reaches(values, sign * limit)).any():
                wanted = " together with ".join([f"{side} {typed(limit)}", *met])
                limit = _offer(sign * np.fmax.reduce(values[allowed]), sign)
                nearest = "undefined" if math.isnan(limit) else typed(limit)
                fix = "leave that limit out" if math.isnan(limit) else "use that, or loosen another"
                offers.append(
                    f"No threshold gives {wanted}. The nearest attainable {name} is {nearest}: "
                    f"{fix}."
                )
            if not math.isnan(limit):
                allowed &= _reaches(values, sign * limit)
                met.append(f"{side} {typed(limit)}")
    if offers:
        raise InputError(" ".join(offers))
    return allowed


def _reaches(values: np.ndarray, floor: float) -> np.ndarray:
    is_exact = values.dtype.kind != "f" or math.isinf(floor)
    return values >= floor - (0 if is_exact else ROUNDING * abs(floor))


def _offer(nearest: float, sign: int) -> float:
    """`nearest` to six figures, rounded to the side on which it can still be reached."""
    if math.isnan(nearest) or float(nearest).is_integer():
        return float(nearest)
    way = ROUND_FLOOR if sign > 0 else ROUND_CEILING
    return float(Context(6, way).create_decimal(f"{nearest:.15g}"))
