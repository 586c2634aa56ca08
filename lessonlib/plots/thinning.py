"""Few enough of a sweep's rows to draw quickly, and still in the right places."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from ..common.errors import InputError
from ..metrics.sweep import Sweep

FEW_CASES = 60  # up to here, each case is drawn as itself
CROWDED = 0.15  # of an even axis: the middle 80% of the cases should fill more than this
LARGEST_SCORE = 1e305  # beyond this, the length of an axis overflows


def thinned(sweep: Sweep, most: int = 4000) -> np.ndarray:
    """The positions of at most about `most` rows, the first and the last among them."""
    tp, fp, last = sweep.confusion.tp, sweep.confusion.fp, len(sweep.thresholds) - 1
    if last < most:
        return np.arange(last + 1)
    shares = np.linspace(0, 1, most // 6)
    # Even steps along both ROC axes, with the row before each in case a tie jumps past it ...
    steps = np.concatenate([np.searchsorted(n, (shares * n[-1]).astype(n.dtype)) for n in (tp, fp)])
    # ... and extra ones among the top scores, where precision moves fastest.
    top = np.geomspace(1, last, most // 6).astype(int)
    on_axis = positions(sweep, np.linspace(sweep.thresholds[-1], sweep.thresholds[1], most // 6))
    return np.unique(np.concatenate([[0, last], steps, steps - 1, top, on_axis]).clip(0, last))


def pr_steps(sweep: Sweep) -> tuple[np.ndarray, np.ndarray]:
    """Recall and precision to draw as steps. The first precision holds back to a recall of 0."""
    counts = sweep._row(thinned(sweep)[1:])
    return np.append(0, counts.recall), np.append(counts.precision[0], counts.precision)


def positions(sweep: Sweep, thresholds: np.ndarray) -> np.ndarray:
    """The row of the sweep that holds the counts at each of `thresholds`."""
    return np.array([sweep._position(threshold) for threshold in thresholds.tolist()])


def score_range(sweep: Sweep) -> tuple[float, float]:
    """The lowest score and the highest, if an axis can hold them."""
    low, high = float(sweep.thresholds[-1]), float(sweep.thresholds[1])
    if max(-low, high) > LARGEST_SCORE:
        raise InputError(
            f"The scores run from {low:.3g} to {high:.3g}, but an axis can't reach beyond "
            f"±{LARGEST_SCORE:g}. If they stand for infinity, use a number just past the rest."
        )
    return low, high


def score_ticks(sweep: Sweep) -> np.ndarray:
    """Round numbers from below the lowest score to above the highest."""
    low, high = score_range(sweep)
    if low >= 0 and high <= 1 and (high - low > 0.4 or high == low):
        low, high = 0, 1
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)
    return np.array([float(f"{tick:.15g}") for tick in ticks])


def histogram(sweep: Sweep, bins: int = 40) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Bin edges, and the positives and negatives in each bin."""
    ticks = score_ticks(sweep)
    edges = np.array([float(f"{e:.15g}") for e in np.linspace(ticks[0], ticks[-1], bins + 1)])
    return edges, *binned(sweep, edges)


def binned(sweep: Sweep, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows = np.concatenate([[len(sweep.thresholds) - 1], positions(sweep, edges[1:-1]), [0]])
    return -np.diff(sweep.confusion.tp[rows]), -np.diff(sweep.confusion.fp[rows])


def ranks_if_crowded(sweep: Sweep, bins: int = 40) -> tuple[np.ndarray, np.ndarray] | None:
    """Where an even axis would heap most cases together: bin edges, and a place from 0 to 1 for
    each, with the two classes counting alike. widgets/static/axis.js does the same."""
    rows = thinned(sweep)[:0:-1]
    counts, scores = sweep._row(rows), sweep.thresholds[rows].astype(float)
    low, high = np.interp([0.1, 0.9], 1 - counts.flagged / counts.total, scores)
    span = np.ptp(score_ticks(sweep))
    if high - low >= CROWDED * span or len(rows) < 3:
        return None
    ranks = 1 - (counts.recall + counts.fpr) / 2
    kept = np.unique(np.searchsorted(ranks, np.arange(bins) / bins).clip(max=len(rows) - 1))
    return np.append(scores[kept], scores[-1] + span / 1000), np.append(ranks[kept], 1)


def few_cases(sweep: Sweep, most: int = FEW_CASES) -> tuple[np.ndarray, np.ndarray] | None:
    """The scores of the positives and of the negatives, descending, if there are few."""
    tp, fp = sweep.confusion.tp, sweep.confusion.fp
    if tp.dtype.kind == "f" or tp[-1] + fp[-1] > most:
        return None
    scores = sweep.thresholds[1:]
    return np.repeat(scores, np.diff(tp)), np.repeat(scores, np.diff(fp))


def stacked(scores: np.ndarray, span: float) -> np.ndarray:
    """A height from 0 to 1 for each descending score, that keeps close ones apart on the axis."""
    last_in_lane: dict[int, float] = {}
    lanes = []
    for score in scores.tolist():
        free = (lane for lane, last in last_in_lane.items() if last - score > span / 45)
        lanes.append(next(free, len(last_in_lane)))
        last_in_lane[lanes[-1]] = score
    return (np.array(lanes) + 1) / (len(last_in_lane) + 1)
