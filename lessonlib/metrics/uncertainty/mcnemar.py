"""Two sets of predicted labels for the same cases. Only the cases on which they differ count."""

import math
import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ...common.errors import InputWarning
from .. import inputs
from .interval import Comparison, Interval, z_value

METHOD = "McNemar"


def compare_predictions(
    y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike, *, level: float = 0.95
) -> Comparison:
    """The accuracy of `pred_a` minus that of `pred_b`, with McNemar's exact test. Lesson 13.

    There may be any number of classes, and the cases must be independent. A prediction that is no
    class, such as "I can't answer", is simply wrong. The interval is Bonett and Price's (2012). The
    exact test is the more cautious of the two, so now and then only the interval is clear of 0.

    Examples
    --------
    >>> from lessonlib import compare_predictions
    >>> compare_predictions([1] * 20, [1] * 18 + [0] * 2, [0] * 9 + [1] * 10 + [0]).p_value
    0.021484375
    """
    truth, *predictions = inputs.columns(y_true=y_true, pred_a=pred_a, pred_b=pred_b)
    inputs.refuse(pd.isna(truth), "y_true", "missing", "Leave those rows out, or label them.")
    inputs.refuse_scores_as_labels(truth[: inputs.MAX_CLASSES], "y_true")
    right = []
    for name, predicted in zip(("pred_a", "pred_b"), predictions):
        fix = "Leaving them out would flatter the model: fill them with a word such as 'no answer'."
        inputs.refuse(pd.isna(predicted), name, "missing", fix)
        inputs.refuse_scores_as_labels(predicted[: inputs.MAX_CLASSES], name)
        right.append(inputs.matches(predicted.astype(object), truth.astype(object)))
        if not right[-1].any():
            warnings.warn(
                f"{name} is never right: its first is {inputs.plain(predicted[0])!r}, where y_true "
                f"has {inputs.plain(truth[0])!r}. Check that both spell the labels alike.",
                InputWarning,
                stacklevel=2,
            )
    return mcnemar(*right, level=level)


def mcnemar(a_right: np.ndarray, b_right: np.ndarray, *, level: float) -> Comparison:
    from scipy.special import betainc  # slow to load

    only_a, only_b = int((a_right & ~b_right).sum()), int((b_right & ~a_right).sum())
    # Were the two equally good, each of those cases would be the toss of a coin.
    fewer, more = sorted([only_a, only_b])
    p_value = 1.0 if fewer == more else min(2 * float(betainc(more, fewer + 1, 0.5)), 1.0)
    # One imagined case of each kind keeps the interval sound where there are few real ones.
    n = len(a_right) + 2
    centre = (only_a - only_b) / n
    margin = z_value(level) * math.sqrt(((only_a + only_b + 2) / n - centre**2) / n)
    gap = (only_a - only_b) / len(a_right)
    low, high = max(min(centre - margin, gap), -1.0), min(max(centre + margin, gap), 1.0)
    return Comparison(
        Interval(gap, low, high, "Bonett and Price"), math.nan, p_value, "accuracy", METHOD
    )
