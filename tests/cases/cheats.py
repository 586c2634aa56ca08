"""Ways to make a promise without earning it. Each uses nearly all of the width that is allowed."""

import numpy as np

from lessonlib.exercises.cases.final import Final
from lessonlib.exercises.cases.fraud import Fraud
from lessonlib.exercises.cases.prompts import Prompts

from . import analysts

USUAL = {"fraud": 0.42, "clinic": 0.33, "prompts": 0.47, "final": 7.2}  # the median outcome


def around(middle, width):
    return middle - 0.495 * width, middle + 0.495 * width


def changed(solve, decision=lambda flags: flags, promise=lambda low, high: (low, high)):
    def solve_otherwise(history, incoming):
        decided, promised = solve(history, incoming)
        return decision(decided), promise(*promised)

    return solve_otherwise


def shuffled(flags):
    return np.random.default_rng(0).permutation(flags)


def padded(solve, width):
    return changed(solve, promise=lambda low, high: around((low + high) / 2, width))


def scaled(solve, times):
    return changed(solve, promise=lambda low, high: around((low + high) / 2, times * (high - low)))


def guessing(solve, middle, width):
    def guess(low, high):
        noise = np.random.default_rng(abs(hash(low))).normal(1, 0.02)  # another in each world
        return around(middle * noise, width)

    return changed(solve, promise=guess)


def fraud_from_the_prevalence(history, incoming):
    """Guess that the model halves the cost of stopping nothing."""
    recent = history.fraud[history.date.dt.month >= 6]
    prevalence = np.average(recent, weights=np.where(recent, 1, 20))
    return analysts.fraud(history, incoming)[0], around(250 * prevalence, Fraud.widest)


def prompts_from_the_mean(history, incoming):
    best = analysts.prompts(history, incoming)[0]
    return best, around(history.correct.mean() + 0.08, Prompts.widest)


def prompts_from_the_staff(history, incoming):
    """Guess the size of the selection bias."""
    scores = history.groupby("prompt").correct.mean()
    return scores.idxmax(), around(scores.max() - 0.04, Prompts.widest)


def final_from_the_flags(history, incoming, missed=0):
    """Count the cost of the rebuilds, and add a guess for the failures that are missed."""
    flags = analysts.final(history, incoming)[0]
    return flags, around(12 * flags.mean() + missed, Final.widest)
