"""Labels, scores and weights of many shapes, for the rule that every axis of scores must keep."""

import numpy as np
from scipy.special import expit

from lessonlib import Sweep


def _with(scores, where, value):
    return np.where(where, value, scores)


# Each takes a bell in which the positives are higher, the labels and a random generator.
SHAPES = {
    "long tail": lambda z, y, rng: np.exp(rng.uniform(1, 4) * z),
    "long tail in the positives": lambda z, y, rng: np.exp(z * _with(0.4, y, 3)) * 12,
    "long tail in the negatives": lambda z, y, rng: -np.exp(-z * _with(3, y, 0.4)),
    "long tails both ways": lambda z, y, rng: z / rng.chisquare(1, len(z)),
    "ceiling": lambda z, y, rng: np.minimum(9 * np.exp(z * _with(0.7, y, 3)), 10_000).round(1),
    "floor and ceiling": lambda z, y, rng: np.exp(3 * z).clip(0.5, 2000),
    "many zeros": lambda z, y, rng: _with(np.exp(2 * z), rng.random(len(z)) < 0.9 - 0.4 * y, 0),
    "nearly all zeros": lambda z, y, rng: _with(np.exp(3 * z), rng.random(len(z)) < 0.98, 0),
    "whole numbers": lambda z, y, rng: np.exp(2 * z).round(),
    "an outlier": lambda z, y, rng: np.append(z[:-1], 10 ** rng.uniform(2, 9)),
    "a code for missing": lambda z, y, rng: _with(z, rng.random(len(z)) < 0.2, -999),
    "ratings and a code": lambda z, y, rng: np.append(z[:-1].round().clip(-1, 3) + 2, 999),
    "confident": lambda z, y, rng: expit(rng.uniform(4, 40) * (z - 0.7)),
    "rare event": lambda z, y, rng: expit(2 * z - 9).astype(np.float32),
    "two heaps": lambda z, y, rng: z + 10_000 * (rng.random(len(z)) < 0.2 + 0.5 * y),
    "a narrow class": lambda z, y, rng: _with(z / 500, y, z),
}


def bell(rows, rng):
    y = rng.random(rows) < rng.choice([0.03, 0.2, 0.5, 0.9])
    y[:2] = True, False
    return y, rng.normal(rng.uniform(0.5, 3) * y)


def generated(shape, rows, seed):
    """Labels, scores, weights and their sweep. Every third seed has fractions for weights."""
    rng = np.random.default_rng([seed, rows, list(SHAPES).index(shape)])
    y, z = bell(rows, rng)
    scores = SHAPES[shape](z, y, rng)
    weight = rng.uniform(0.5, 2, rows) if seed % 3 == 2 else np.ones(rows, dtype=int)
    distinct, which = np.unique(scores, return_inverse=True)
    counts = (np.bincount(which, weight * members).astype(weight.dtype) for members in (y, ~y))
    return y, scores, weight, Sweep.from_counts(distinct, *counts)


def most_within(places, scores, weight, width):
    """The largest share of these cases in any stretch of the axis so wide, apart from the largest
    tie there, and from two cases that may be there by luck."""
    _, first, which = np.unique(scores, return_index=True, return_inverse=True)
    places, held = places[first], np.bincount(which, weight)
    running = np.append(0, np.cumsum(held))
    ends = np.searchsorted(places, places + width)
    starts = np.argsort(running[ends] - running[:-1])[-50:]
    most = max(running[ends[i]] - running[i] - held[i : ends[i]].max() for i in starts)
    return (most - 2 * weight.max()) / weight.sum()
