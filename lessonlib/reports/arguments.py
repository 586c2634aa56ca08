"""`Report`'s arguments, in whatever form they come, as the stages need them."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from ..common.errors import InputError
from .measuring.rule import Rule
from .reading.options import ask, option
from .reading.request import Request


def listed(values: Any) -> list[Any]:
    """Values come singly or in any collection."""
    is_several = isinstance(values, Iterable) and not isinstance(values, str)
    return [] if values is None else list(values) if is_several else [values]


def columns(names: Any, argument: str) -> list[str]:
    is_numbers = (
        getattr(getattr(names, "dtype", None), "kind", "O") in "biuf"
    )  # the values themselves
    return list(
        dict.fromkeys(column(name, argument) for name in ([names] if is_numbers else listed(names)))
    )


def column(name: Any, argument: str) -> str:
    if not isinstance(name, str | Integral):
        raise InputError(
            f"{option(argument)} takes the name of a column, not a {type(name).__name__}. Put the "
            "values in the DataFrame, and pass their column's name."
        )
    return str(name)


def column_or_none(name: Any, argument: str) -> str | None:
    return None if name is None else column(name, argument)


def column_and_value(given: Any) -> tuple[str, Any] | None:
    """From "split=validation", ("split", "validation") or {"split": "validation"}."""
    if given is None:
        return None
    parts = given.split("=", 1) if isinstance(given, str) else listed(given)
    if isinstance(given, Mapping):
        parts = [part for item in given.items() for part in item]
    if len(parts) != 2:
        raise ask(
            "To choose on some rows, give one column and one value:",
            "choose_on",
            "split=validation",
        )
    return column(parts[0], "choose_on"), parts[1]


def refuse_idle_options(request: Request, rule: Rule, prevalence: Any) -> None:
    """An option that could do nothing is a sign of a misunderstanding."""
    if request.choose_on and rule.threshold is not None:
        raise InputError(
            f"{option('threshold')} fixes the threshold, so {option('choose_on')} has nothing to "
            "choose. Leave one of them out."
        )
    for_scores = {
        "threshold": rule.threshold is not None,
        "fp_cost": rule.costs,
        "best": not rule.is_default,
        "at_least": rule.at_least,
        "at_most": rule.at_most,
        "choose_on": request.choose_on,
        "prevalence": prevalence is not None,
    }
    if not request.scores and (idle := [name for name, given in for_scores.items() if given]):
        raise InputError(
            f"{option(idle[0])} is about the threshold of a score, and {option('scores')} names "
            "none. Leave it out."
        )
