"""Floors and ceilings on the measures, and the thresholds that keep to them."""

import math
import re
from collections.abc import Collection, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..common.display import typed
from ..common.errors import InputError
from . import inputs
from .confusion import Confusion
from .measures import Measure, measure, named, usual_name

Limits: TypeAlias = Mapping[str, float] | None

ROUNDING = 1e-14  # two values this close differ only by floating-point rounding


class Limited(NamedTuple):
    """What a limit is on. "recall_difference_low" is the low end of a difference in recall."""

    measure: str
    is_difference: bool = False
    end: str = ""  # "low" or "high" for an end of its interval

    @classmethod
    def parse(cls, name: Any) -> "Limited":
        found = re.fullmatch("(.*?)(_difference)?(?:_(low|high))?", str(name).lower(), re.DOTALL)
        assert found  # any text matches
        return cls(usual_name(found[1]), bool(found[2]), found[3] or "")

    def __str__(self) -> str:
        return "_".join(filter(None, [self.measure, "difference" * self.is_difference, self.end]))


def checked_limits(
    limits: Any, argument: str, offered: Collection[str] | None = None, *, whole_counts: bool = True
) -> dict[Any, float]:
    """Each measure by its usual name, with a limit that is on that measure's scale.

    A threshold's limits are on the four counts. A report's requirements are on any measure that is
    `offered`, and may name a difference or an end of an interval.
    """
    if limits is not None and not isinstance(limits, Mapping):
        raise InputError(f"{argument} must be a dict, such as {{'recall': 0.9}}.")
    checked: dict[Any, float] = {}
    for given, value in (limits or {}).items():
        if callable(given) and offered is None:
            checked[given] = inputs.number(value, f"The limit on {given} in {argument}")
            continue
        on = Limited(given) if offered is None else Limited.parse(given)
        row = named(on.measure, f"The measure in {argument}", offered)
        name = str(on._replace(measure=row.name))
        if name in checked:
            raise InputError(f"{argument} limits {name} twice. Give it one limit.")
        checked[name] = limit = inputs.number(value, f"The limit on {name} in {argument}")
        if offered is not None and math.isinf(limit):
            raise InputError(f"{name} can't be {limit:g}, as {argument} has it. Give a number.")
        if fault := _off_the_scale(row, limit, on.is_difference, whole_counts):
            raise InputError(f"{argument} limits {name} to {typed(limit)}, but {name} is {fault}")
    return checked


def _off_the_scale(row: Measure, limit: float, is_difference: bool, whole_counts: bool) -> str:
    lowest, highest = row.range
    if is_difference:
        lowest, highest = lowest - highest, highest - lowest
    if row.is_count and (limit < lowest or (whole_counts and 0 < abs(limit) < 1)):
        return (
            "a count: a number of rows, such as 500. For a share of the rows, multiply it by their "
            "number."
        )
    if math.isinf(limit) or lowest <= limit <= highest:
        return ""
    if math.isinf(highest):
        return f"never below {lowest:g}. Give a limit that it can reach."
    example = limit if 1 < abs(limit) <= 100 else 90.0
    return f"between {lowest:g} and {highest:g}. Write {typed(example)}% as {example / 100:g}."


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
