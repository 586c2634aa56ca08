"""Recognise mistakes in the use of Python itself, which can spoil the answer to any exercise."""

import copy
import dis
import re
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import CodeType
from typing import Any

import numpy as np
import pandas as pd

from ...common.language import N_, tr

# This maps words in an error from Python or NumPy to an explanation of the likely mistake.
ERROR_EXPLANATIONS = {
    r"for \^|bitwise_xor": N_("In Python, `^` is not a power. Write `**`, as in `beta**2`."),
    r"for [&|]|bitwise_(and|or)": N_(
        "`&` and `|` need True or False on each side, and here one side holds other values. They "
        "are worked out before `>=` and `<`. Put brackets round each comparison, as in "
        "`(p >= a) & (p < b)`."
    ),
    r"truth value of": N_(
        "`if`, `and`, `or` and `a <= p < b` need a single True or False, but got a whole array. "
        "To choose for each element, use `np.where`. To combine comparisons, use `&` with "
        "brackets round each one: `(p >= a) & (p < b)`."
    ),
}
TILDE = N_(
    '`~` means "not" only for True and False. On integers, `~1` is −2 and `~0` is −1. '
    "Write `y == 0`, or make the array boolean first."
)
ONE_LABEL = N_(
    "When the labels and the predictions hold only one class, `confusion_matrix` returns a single "
    "count. Name both classes, as in `labels=[0, 1]`, and it always returns four."
)
LIBRARIES = ("sklearn", "scipy", "numpy", "pandas")


def explain_error(result: Any) -> str | None:
    """Explain the error that a function raised, if it comes from a common mistake."""
    if not isinstance(result, TypeError | ValueError):
        return None
    explanations = (
        text for words, text in ERROR_EXPLANATIONS.items() if re.search(words, str(result))
    )
    return next(map(tr, explanations), None)


def same_error(a: Any, b: Any) -> bool:
    """Whether two results are the same error, from the same calls to a library.

    The calls matter because several functions can raise an error with the same words.
    """
    is_alike = isinstance(a, Exception) and type(a) is type(b) and str(a) == str(b)
    return is_alike and _library_calls(a) == _library_calls(b)


def _library_calls(error: Exception) -> list[CodeType]:
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    return [f.f_code for f in frames if f.f_globals.get("__name__", "").startswith(LIBRARIES)]


def lacks_labels(function: Callable[..., Any], arguments: Sequence[Any]) -> bool:
    """Whether scikit-learn warns that this call makes a confusion matrix with only one cell."""
    with (
        warnings.catch_warnings(record=True, action="always") as caught,
        suppress(Exception, SystemExit),
    ):
        function(*copy.deepcopy(arguments))
    return any("A single label was found" in str(warning.message) for warning in caught or ())


def does_something(code: Any) -> bool:
    """Is there a call, a comparison or any arithmetic in this compiled function?"""
    steps = dis.get_instructions(code) if isinstance(code, CodeType) else ()
    return any(step.opname.startswith(("CALL", "COMPARE", "BINARY")) for step in steps)


def uses_tilde(code: Any) -> bool:
    """Is there a `~` in this compiled function, or in a comprehension inside it?"""
    if not isinstance(code, CodeType):
        return False
    steps = dis.get_instructions(code)
    return any(step.opname == "UNARY_INVERT" or uses_tilde(step.argval) for step in steps)


def as_booleans(value: Any) -> Any:
    """Convert an array of 0s and 1s to False and True. Anything else is returned unchanged."""
    is_whole = isinstance(value, np.ndarray | pd.Series) and value.dtype.kind in "iu"
    return value == 1 if is_whole and np.isin(value, [0, 1]).all() else value
