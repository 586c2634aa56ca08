"""The rules that decide, one world at a time, whether an answer meets a standard.

Each returns True or False, or None while it needs more worlds to tell.
"""

import numpy as np

from .world import Run

ENOUGH_WORLDS = 20  # with this many worlds a mean decides, however close to its limit it is
PASSES_AT, FAILS_AT, MOST_WORLDS = 9, -14, 60


def mean_is_at_least(values: list[float], least: float) -> bool | None:
    gap, error = np.mean(values) - least, np.std(values, ddof=1) / np.sqrt(len(values))
    is_near = -3 * error < gap < 1.5 * error  # failing takes more evidence than passing
    return None if is_near and len(values) < ENOUGH_WORLDS else bool(gap >= 0)


def is_centred(runs: list[Run], most_bias: float) -> bool | None:
    """Whether the middle of the promise is close to the outcome, on average.

    The promise's width plays no part, so widening a promise can't hide a bias.
    """
    sides = [mean_is_at_least([sign * run.error for run in runs], -most_bias) for sign in (1, -1)]
    return False if False in sides else None if None in sides else True


def points(run: Run) -> int:
    """Score one world by where its outcome landed.

    The points are roughly in proportion to the log of a likelihood ratio: how much likelier that
    place is for a correct 95% interval than for one that is half as wide as it should be.
    """
    if abs(run.error) <= run.width / 4:  # in the middle half of the promise
        return 1
    if run.held:
        return 0
    return -2 if abs(run.error) <= 0.75 * run.width else -5


def promises_hold(runs: list[Run]) -> bool | None:
    """Add up the points until the total reaches either limit, as in Wald's sequential test."""
    total = 0
    for run in runs:
        total += points(run)
        if not FAILS_AT < total < PASSES_AT:
            return total > 0
    return total > 0 if len(runs) >= MOST_WORLDS else None
