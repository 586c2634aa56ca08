"""Compare two answers, allowing for any container and any sensible rounding."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ...intervals.interval import Interval
from ...metrics.confusion import Confusion
from .writing import is_model

MAX_VALUES = 10_000  # no answer has more values, and an endless generator must not hang the check
# The full-width forms that a Chinese keyboard gives, and a typeset minus sign.
AS_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}
# Other ways to write a number, and what stands for each. "1,650" could be 1650 or 1.65, so it is
# left unread. The site's checker is sent these patterns, so they must mean the same in JavaScript.
IN_NUMBERS = {
    r"(?<=\d)\s+(?=\d{1,2}\s*/)": "+",  # this keeps "6 1/2" from being read as 61/2
    r"\s": "",
    r"^[$£€¥￥]|([$£€元封个只条例人行次倍件台]|个月)$": "",
    r"。$": "",
    r"。|(?<=^0),|(?<=^-0),|,(?=(\d{1,2}|\d{4,})%?$)": ".",
    r"%": "/100",
}


def is_blank(answer: Any) -> bool:
    """Is this still the `...` that the exercise came with?"""
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, list | tuple):
        return bool(answer) and all(map(is_blank, answer))
    return answer is ... or answer is None


def plain(answer: Any, names: Sequence[str] = ()) -> Any:
    """Convert an answer to nested lists of floats and lower-case words.

    Values that have names are put in the order of `names`.
    """
    if callable(answer) or is_model(answer):
        return answer
    if hasattr(answer, "toarray"):  # a sparse matrix
        answer = answer.toarray()
    if isinstance(answer, Confusion):
        answer = {cell: getattr(answer, cell) for cell in ("tp", "fp", "fn", "tn")}
    if isinstance(answer, Interval) and tuple(names) == ("low", "high"):
        answer = answer.low, answer.high
    if isinstance(answer, Mapping | pd.Series | pd.DataFrame) or hasattr(answer, "_asdict"):
        named = by_name(answer)
        if names and set(names) <= set(named):
            return [plain(named[name]) for name in names]
        answer = answer if isinstance(answer, pd.Series | pd.DataFrame) else named.values()
    if hasattr(answer, "__array__"):
        answer = np.asarray(answer).tolist()
    if isinstance(answer, str):
        return _read(answer)
    if isinstance(answer, Iterable):
        return [plain(value) for value in islice(answer, MAX_VALUES)]
    if isinstance(answer, float):
        return float(answer)
    return _read(str(answer + 0)) if isinstance(answer, Real | Decimal) else answer


def by_name(answer: Any) -> dict[str, Any]:
    """Convert a dict, a Series or a named tuple to a dict with lower-case keys."""
    named = answer._asdict() if hasattr(answer, "_asdict") else answer
    return {_word(str(name)): value for name, value in named.items()}


def flat(answer: Any) -> list[Any]:
    """Flatten nested lists into one list."""
    return [v for part in answer for v in flat(part)] if isinstance(answer, list) else [answer]


def same(expected: Any, actual: Any) -> bool:
    """Do two `plain` answers hold the same values in the same order?"""
    wanted, given = flat(expected), flat(actual)
    return len(wanted) == len(given) and all(map(_same_value, wanted, given))


def holds(test: Callable[..., Any], *values: Any) -> bool:
    """Apply a test to a learner's result, which may be anything. An error counts as False."""
    try:
        return bool(test(*values))
    except Exception:
        return False


def _word(text: str) -> str:
    return "_".join(text.casefold().replace("’", "'").split())


def _read(text: str) -> float | str:
    """Read text such as "4/6", "67%" or "undefined" as a number, and other text as a word."""
    digits = text = text.translate(AS_ASCII)
    for pattern, standard in IN_NUMBERS.items():
        digits = re.sub(pattern, standard, digits)
    above, _, below = digits.partition("/")
    try:
        return float(above) / float(below or 1)
    except (ValueError, ZeroDivisionError):
        return math.nan if digits.casefold() in ("undefined", "无定义", "0/0") else _word(text)


def _same_value(expected: Any, actual: Any) -> bool:
    if not (isinstance(expected, float) and isinstance(actual, float)):
        return type(expected) is type(actual) and expected == actual
    if expected == actual:
        return True
    if not math.isfinite(expected) or abs(expected - round(expected)) < 1e-9:
        return bool(np.isclose(expected, actual, rtol=1e-6, atol=1e-9, equal_nan=True))
    # The answer may be rounded or truncated, if at least two significant digits are left.
    fewest = max(0, 1 - math.floor(math.log10(abs(expected))))
    return is_rounding(expected, actual, fewest)


def is_rounding(exact: float, given: float, fewest: int = 0) -> bool:
    """Whether `given` is `exact`, rounded or truncated to at least `fewest` decimals."""
    allowed = [exact]
    for scale in (10**digits for digits in range(fewest, fewest + 8)):
        scaled = round(exact * scale, 6)
        allowed += [whole / scale for whole in (round(scaled), math.trunc(scaled))]
        allowed.append(math.trunc(scaled + math.copysign(0.5, scaled)) / scale)  # a half goes up
    return any(math.isclose(value, given, rel_tol=1e-6) for value in allowed)
