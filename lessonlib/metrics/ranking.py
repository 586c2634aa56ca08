"""From unsorted scores to running counts: the one sort beneath every curve.

Each function returns the thresholds (infinity, then each distinct score, descending) with the
numbers of positives and of negatives that score at least that much.
"""

from typing import TypeAlias

import numpy as np

Ranking: TypeAlias = tuple[np.ndarray, np.ndarray, np.ndarray]


def rank_counts(scores: np.ndarray, positives: np.ndarray, negatives: np.ndarray) -> Ranking:
    """The general case, as in lesson 05: sort the rows, then add up as you walk down."""
    order = np.argsort(scores)[::-1]
    thresholds = _after(np.inf, scores[order])
    tp, fp = _after(0, positives[order]), _after(0, negatives[order])
    return _join_ties(thresholds, np.cumsum(tp, out=tp), np.cumsum(fp, out=fp))


def rank_rows(scores: np.ndarray, positive: np.ndarray) -> Ranking:
    """The same for rows that each count once, a few times faster.

    NumPy sorts values much faster than it finds the order that sorts them. So sort the scores
    alone, and afterwards find where the members of the rarer class have landed.
    """
    rare_is_positive = 2 * np.count_nonzero(positive) <= len(positive)
    rare = np.sort(scores.compress(positive if rare_is_positive else ~positive))
    ascending = np.append(scores, scores.dtype.type(np.inf))
    ascending.sort()
    thresholds = ascending[::-1]

    # searchsorted puts all the members of a tie at one end of it: the end that is kept below.
    landed = np.bincount(np.searchsorted(ascending, rare), minlength=len(ascending))[::-1]
    rare_flagged = np.cumsum(landed, out=landed)
    others_flagged = np.arange(len(thresholds))
    others_flagged -= rare_flagged
    if rare_is_positive:
        return _join_ties(thresholds, rare_flagged, others_flagged)
    return _join_ties(thresholds, others_flagged, rare_flagged)


def _after(first: float, values: np.ndarray) -> np.ndarray:
    return np.concatenate([np.array([first], dtype=values.dtype), values])


def _join_ties(thresholds: np.ndarray, tp: np.ndarray, fp: np.ndarray) -> Ranking:
    """No threshold separates equal scores, so keep only the last row of each tie."""
    last = np.append(thresholds[:-1] != thresholds[1:], True)
    if last.all():
        return thresholds, tp, fp
    return thresholds.compress(last), tp.compress(last), fp.compress(last)
