"""From unsorted scores to running counts: the one sort beneath every curve.

Each `rank_` function returns the thresholds (infinity, then each distinct score, descending) with
the numbers of positives and of negatives that score at least that much. Read `rank_counts` first:
the others give the same answer sooner.
"""

from typing import TypeAlias

import numpy as np

Ranking: TypeAlias = tuple[np.ndarray, np.ndarray, np.ndarray]

RARE = 0.2  # below this share of the rows, looking a class up is quicker than merging it in


def rank_counts(scores: np.ndarray, positives: np.ndarray, negatives: np.ndarray) -> Ranking:
    """The general case, as in lesson 05: sort the rows, then add up as you walk down."""
    thresholds, tp, fp = _sort_together(scores, positives, negatives)
    return join_ties(thresholds, np.cumsum(tp, out=tp), np.cumsum(fp, out=fp))


def _rank_weighted(scores: np.ndarray, positive: np.ndarray, weight: np.ndarray) -> Ranking:
    """The same for rows that each belong to one class, so only one weight has to be moved."""
    thresholds, positive, weight = _sort_together(scores, positive, weight)
    tp = weight * positive
    fp = np.subtract(weight, tp, out=weight)
    return join_ties(thresholds, np.cumsum(tp, out=tp), np.cumsum(fp, out=fp))


def rank_rows(
    scores: np.ndarray, positive: np.ndarray, weight: np.ndarray | None = None
) -> Ranking:
    """The same for rows with a label each.

    NumPy sorts values several times faster than it finds the order that sorts them. So without
    weights, sort the scores alone, and afterwards find where the rarer class has landed.
    """
    if weight is not None:
        return _rank_weighted(scores, positive, weight)
    rare_is_positive = 2 * np.count_nonzero(positive) <= len(positive)
    rare = positive if rare_is_positive else ~positive
    place = _look_up if np.count_nonzero(rare) < RARE * len(rare) else _merge
    ascending, landed = place(scores, rare)

    thresholds, rare_flagged = ascending[::-1], landed[::-1]
    np.cumsum(rare_flagged, out=rare_flagged)
    others_flagged = np.arange(len(thresholds))
    others_flagged -= rare_flagged
    if rare_is_positive:
        return join_ties(thresholds, rare_flagged, others_flagged)
    return join_ties(thresholds, others_flagged, rare_flagged)


def _look_up(scores: np.ndarray, rare: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted scores and infinity, with the number of rare rows at each place."""
    ascending = np.append(scores, scores.dtype.type(np.inf))
    ascending.sort()
    # searchsorted puts all the members of a tie at one end of it: the end that join_ties keeps.
    places = np.searchsorted(ascending, np.sort(scores.compress(rare)))
    return ascending, np.bincount(places, minlength=len(ascending))


def _merge(scores: np.ndarray, rare: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The same, by sorting each class apart and then merging the two."""
    split = np.count_nonzero(rare)
    both = np.full(len(scores) + 1, np.inf, dtype=scores.dtype)
    for members, run in (rare, both[:split]), (~rare, both[split:-1]):
        _take_into(run, scores, np.flatnonzero(members))
        run.sort()
    order = np.argsort(both, kind="stable")  # this sort notices the two runs and only merges them
    ascending = both.take(order)
    return ascending, np.less(order, split, out=order)  # 1 where the row came from the first run


def _sort_together(scores: np.ndarray, *others: np.ndarray) -> list[np.ndarray]:
    """The columns from the highest score down, below a row of zeros whose score is infinity.

    Sorting a quarter of the rows at a time keeps more of the work in the processor's cache.
    """
    n = len(scores)
    columns = [np.zeros(n + 1, dtype=values.dtype) for values in (scores, *others)]
    columns[0][-1] = np.inf
    for quarter in (slice(i * n // 4, (i + 1) * n // 4) for i in range(4)):
        order = np.argsort(scores[quarter])
        for column, values in zip(columns, (scores, *others)):
            _take_into(column[quarter], values[quarter], order)
    order = np.argsort(columns[0], kind="stable")  # merges the four runs
    for i in range(len(columns)):  # one at a time, so that each old column is freed
        columns[i] = columns[i].take(order)[::-1]
    return columns


def _take_into(target: np.ndarray, values: np.ndarray, rows: np.ndarray) -> None:
    """target[:] = values[rows], without the array in between: fresh memory is slow to get."""
    values.take(rows, out=target, mode="clip")  # nothing is clipped, but the default mode copies


def corners(tp: np.ndarray, fp: np.ndarray) -> np.ndarray:
    """The rows left when each run of only positives, or only negatives, becomes one step."""
    inside_a_run = (tp[:-2] == tp[2:]) | (fp[:-2] == fp[2:])
    return np.flatnonzero(np.concatenate([[True], ~inside_a_run, [True]]))


def join_ties(thresholds: np.ndarray, tp: np.ndarray, fp: np.ndarray) -> Ranking:
    """No threshold separates equal scores, so keep only the last row of each tie."""
    last = np.append(thresholds[:-1] != thresholds[1:], True)
    if last.all():
        return thresholds, tp, fp
    return thresholds[last], tp[last], fp[last]
