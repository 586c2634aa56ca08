"""What rounding ten million distinct scores does to the areas, beside the documented bound."""

from collections.abc import Iterator

from lessonlib import Sweep

from .recipes import blocks, execute
from .samples import predictions
from .timing import Row


def run() -> Iterator[Row]:
    auc_error_bound = execute(blocks("Rounding")[0])["auc_error_bound"]
    y, spread = predictions(10_000_000, 0.01)
    for name, scores in ("Spread from 0 to 1", spread), ("Crowded below 0.01", spread / 100):
        exact = Sweep.from_scores(y, scores)
        for decimals in 3, 4, 6:
            rounded = Sweep.from_scores(y, scores.round(decimals))
            error, bound = abs(rounded.auc - exact.auc), auc_error_bound(rounded)
            if error > bound:
                raise AssertionError(f"{name}: an error of {error} exceeds its bound, {bound}")
            errors = error, bound, abs(rounded.average_precision - exact.average_precision)
            distinct = f"{len(rounded.thresholds) - 1:,}"
            yield name, str(decimals), distinct, *(f"{value:.1e}" for value in errors)
