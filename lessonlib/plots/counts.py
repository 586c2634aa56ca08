"""Pictures of the cases themselves: by cell, by score and by pair."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from ..common.display import shown, shown_count, shown_number
from ..common.errors import InputError
from ..common.language import tr
from ..metrics import inputs
from ..metrics.confusion import Confusion
from ..metrics.multiclass import MulticlassConfusion
from ..metrics.sweep import Sweep, require_sweep
from . import style
from .thinning import binned, few_cases, histogram, ranks_if_crowded, stacked

MAX_WRITTEN_CLASSES = 20
MAX_PAIR_CASES = 60
CLASS_COLOURS = style.POSITIVE, style.NEGATIVE


def confusion_matrix(counts: Confusion | MulticlassConfusion, *, ax: Axes | None = None) -> Axes:
    """The counts as a grid, shaded by their share of each row. Lesson 03.

    Examples
    --------
    >>> from lessonlib import Confusion, plots
    >>> plots.confusion_matrix(Confusion(tp=4, fp=1, fn=2, tn=3)).get_title()
    'Accuracy 0.700'
    """
    if isinstance(counts, MulticlassConfusion):
        cells, tags = counts.matrix.to_numpy(), None
        actual = predicted = [style.as_text(label) for label in counts.matrix.index]
    else:
        inputs.instance(counts, "counts", Confusion, "Confusion.from_predictions(y_true, y_pred)")
        if np.ndim(counts.tp):
            raise InputError("counts holds many thresholds. Pick one with sweep.at(threshold).")
        cells = np.array([[counts.tp, counts.fn], [counts.fp, counts.tn]])
        tags = [["TP", "FN"], ["FP", "TN"]]
        actual, predicted = [tr("positive"), tr("negative")], [tr("flagged"), tr("not flagged")]
    side = np.clip(0.55 * len(cells), 4, 9) if len(cells) <= MAX_WRITTEN_CLASSES else 5
    ax = style.axes(ax, (side + 0.6, side))
    totals = cells.sum(axis=1, keepdims=True)
    shares = cells / np.where(totals, totals, 1)
    ax.imshow(shares, cmap="Greys", vmin=0, vmax=1.9)  # never too dark for black text
    if len(cells) <= MAX_WRITTEN_CLASSES:
        for (row, column), count in np.ndenumerate(cells):
            text = (f"{tags[row][column]}\n" if tags else "") + shown_count(count)
            ax.text(column, row, text, ha="center", va="center", size=9 if len(cells) > 5 else 11)
        ax.set_xticks(range(len(cells)), predicted, rotation=_rotation(predicted))
        ax.set_yticks(range(len(cells)), actual)
    return style.frame(
        ax, f"{tr('Accuracy')} {shown(counts.accuracy)}", tr("Predicted"), tr("Actual")
    )


def score_distribution(
    sweep: Sweep, *, threshold: float | None = None, ax: Axes | None = None
) -> Axes:
    """The scores of the positives above those of the negatives. Lesson 03.

    A few cases are drawn one by one, and more as two histograms, each to its own scale.
    `threshold` cuts the two rows into the four counts. Crowded scores are spaced by rank.

    Examples
    --------
    >>> from lessonlib import Sweep, datasets, plots
    >>> sweep = Sweep.from_scores(*datasets.ten_cases())
    >>> plots.score_distribution(sweep, threshold=0.5).get_title()
    'Threshold 0.5 flags 5 of 10'
    """
    require_sweep(sweep)
    ax = style.axes(ax, (7, 2.9))
    cases = few_cases(sweep)
    by_rank = None if cases else ranks_if_crowded(sweep)
    edges = histogram(sweep)[0] if by_rank is None else by_rank[0]
    pad = (edges[-1] - edges[0]) * 0.03 if by_rank is None else 0
    if by_rank is not None:
        _space_by_rank(ax, *by_rank)
    if cases:
        for scores, side, colour, marker in zip(cases, (1, -1), CLASS_COLOURS, "^o"):
            heights = side * stacked(scores, edges[-1] - edges[0])
            ax.scatter(scores, heights, s=70, color=colour, marker=marker, edgecolors="white")
    else:
        _bars(ax, sweep, edges, threshold)
    ax.axhline(0, color=style.GREY, linewidth=0.8)
    ax.set(xlim=(edges[0] - pad, edges[-1] + pad), ylim=(-1.4, 1.4))
    sizes = shown_count(sweep.confusion.tp[-1]), shown_count(sweep.confusion.fp[-1])
    ax.set_yticks([0.5, -0.5], [f"{sizes[0]}\n{tr('positives')}", f"{sizes[1]}\n{tr('negatives')}"])
    xlabel = tr("Score") if by_rank is None else tr("Score, spaced by rank")
    xlabel += "" if cases else tr(" (each class is drawn to its own height)")
    if threshold is None:
        return style.frame(ax, tr("The scores of each class"), xlabel, "")

    counts = sweep.at(threshold)
    cut = float(np.clip(threshold, edges[0] - pad, edges[-1] + pad))
    ax.vlines(cut, -1.03, 1.03, color=style.INK)  # short of the counts in the corners
    ax.axvspan(cut, edges[-1] + pad, color=style.GREY, alpha=0.12, linewidth=0)
    for cell, x, y in (
        ("fn", 0.02, 0.92),
        ("tp", 0.98, 0.92),
        ("tn", 0.02, 0.07),
        ("fp", 0.98, 0.07),
    ):
        text = f"{cell.upper()} {shown_count(getattr(counts, cell))}"
        side_of = "left" if x < 0.5 else "right"
        ax.text(x, y, text, transform=ax.transAxes, ha=side_of, va="center", weight="bold")
    flagged, total = shown_count(counts.flagged), shown_count(counts.total)
    title = tr(
        "Threshold {at} flags {flagged} of {total}",
        at=sweep._written(threshold),
        flagged=flagged,
        total=total,
    )
    return style.frame(ax, title, xlabel, "")


def _space_by_rank(ax: Axes, scores: np.ndarray, ranks: np.ndarray) -> None:
    there, back = partial(np.interp, xp=scores, fp=ranks), partial(np.interp, xp=ranks, fp=scores)
    ax.set_xscale("function", functions=(there, back))
    ticks = scores[np.unique(np.searchsorted(ranks, [0.1, 0.3, 0.5, 0.7, 0.9]))]
    ax.set_xticks(ticks, [shown_number(tick, 3) for tick in ticks])


def _bars(ax: Axes, sweep: Sweep, edges: np.ndarray, threshold: float | None) -> None:
    """The bar under the threshold is cut in two, so that no case is drawn on the wrong side."""

    def densities(edges: np.ndarray) -> list[np.ndarray]:
        widths = np.diff(ax.xaxis.get_transform().transform(edges))
        return [cases / np.maximum(widths / widths.sum(), 0.005) for cases in binned(sweep, edges)]

    is_inside = threshold is not None and edges[0] < threshold < edges[-1]
    cut = np.union1d(edges, [threshold]) if is_inside else edges
    for whole, parts, side, colour in zip(densities(edges), densities(cut), (1, -1), CLASS_COLOURS):
        ax.stairs(side * np.minimum(parts / whole.max(), 1), cut, fill=True, color=colour)


def pair_grid(sweep: Sweep, *, ax: Axes | None = None) -> Axes:
    """A cell for each positive and negative pair, shaded if the positive is higher. Lesson 05.

    Examples
    --------
    >>> from lessonlib import Sweep, datasets, plots
    >>> sweep = Sweep.from_scores(*datasets.ten_cases())
    >>> plots.pair_grid(sweep).get_title()
    'The positive wins 20 of 24 pairs'
    """
    positives, negatives = paired_cases(sweep)
    ax = style.axes(ax)
    wins = np.greater.outer(positives, negatives) + np.equal.outer(positives, negatives) / 2
    shades = ListedColormap(["white", "#bfe7dc", style.GREEN])
    ax.pcolormesh(wins, cmap=shades, vmin=0, vmax=1, edgecolors="#bbbbbb", linewidth=0.6)
    for row, column in np.argwhere(wins == 0.5):
        ax.text(column + 0.5, row + 0.5, "½", ha="center", va="center")
    across, up = ([sweep._written(score) for score in scores] for scores in (negatives, positives))
    ax.set_xticks(np.arange(len(across)) + 0.5, across, rotation=_rotation(across))
    ax.set_yticks(np.arange(len(up)) + 0.5, up)
    ax.tick_params(labelsize=min(10, 220 / max(wins.shape)))
    ax.set_box_aspect(1)
    title = tr("The positive wins {won:g} of {pairs} pairs", won=wins.sum(), pairs=wins.size)
    title += tr(", a tie counting ½") if (wins == 0.5).any() else ""
    return style.frame(ax, title, tr("Score of the negative"), tr("Score of the positive"))


def paired_cases(sweep: Sweep) -> tuple[np.ndarray, np.ndarray]:
    require_sweep(sweep)
    cases = few_cases(sweep, MAX_PAIR_CASES)
    if cases is None:
        raise InputError(
            f"Pairs can be drawn for at most {MAX_PAIR_CASES} whole cases. Take a sample of the "
            "rows, and leave out fractional weights."
        )
    return cases


def _rotation(labels: list[str]) -> int:
    """Upright, unless the labels would run into each other."""
    return 90 if len(labels) * (max(map(len, labels)) + 1) > 36 else 0
