"""Figures for a paper: every score on one pair of axes, with the numbers in a key below."""

import io
import math
import textwrap
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..plots import style
from ..plots.thinning import pr_steps, thinned
from .findings import Findings, Score
from .fonts import families_for
from .reading.table import shorten
from .text import display_width
from .wording import cut_off, interval, percent, rate, visible

WIDTH, SIDE, MARGIN = 5, 4.1, 0.65  # in inches: the figure, its square of axes, room for labels
NO_FONT = "Names that no installed font can draw are left out. Scores are in the order given."


class ReportFigure(Figure):
    """Unknown to pyplot, so a notebook shows it once: where it ends a cell."""

    def __repr__(self) -> str:
        return f"<Figure: {self.axes[0].get_title()}>"  # its size would vary with the fonts

    def _repr_png_(self) -> bytes:
        return image(self, "png", dpi=100)


def image(figure: Figure, kind: str, dpi: int = 300) -> bytes:
    """A "png" or an "svg" file, the same bytes each time."""
    buffer = io.BytesIO()
    with rc_context({"svg.hashsalt": "lessonlib"}):
        figure.savefig(buffer, format=kind, dpi=dpi, metadata={"Date": None})
    return buffer.getvalue()


def roc_figure(findings: Findings) -> Figure:
    ax, key = _axes(), []
    for number, score in enumerate(findings.scores):
        counts = score.sweep._row(thinned(score.sweep))
        look = style.next_curve(ax)
        ax.plot(counts.fpr, counts.recall, **look)
        numbers = f"AUC {interval(score.auc)}"
        key.append(_mark(ax, score, number, ("fpr", "recall"), look, numbers))
    ax.plot([0, 1], [0, 1], ":", color=style.GREY, linewidth=1.2, zorder=1)
    style.frame(ax, "", "False positive rate (1 − specificity)", "Recall (sensitivity)")
    level = percent(findings.settings.level)
    note = f"Brackets: {level} confidence interval (DeLong). Dotted: guessing."
    return _finish(ax, "ROC", findings, key, note)


def pr_figure(findings: Findings) -> Figure:
    ax, key = _axes(), []
    for number, score in enumerate(findings.scores):
        look = style.next_curve(ax)
        ax.plot(*pr_steps(score.sweep), drawstyle="steps-pre", **look)
        ax.plot([0, 1], [score.baseline] * 2, ":", color=look["color"], linewidth=1.2, zorder=1)
        numbers = f"AP {rate(score.sweep.average_precision)}, baseline {rate(score.baseline)}"
        key.append(_mark(ax, score, number, ("recall", "precision"), look, numbers))
    style.frame(ax, "", "Recall (sensitivity)", "Precision (PPV)")
    return _finish(ax, "Precision-recall", findings, key, "Dotted: the baseline, for guessing.")


def _axes() -> Axes:
    ax = ReportFigure().add_axes((0, 0, 1, 1))  # placed by `_finish`
    ax.set(xlim=style.UNIT, ylim=style.UNIT, aspect="equal")
    return ax


def _mark(
    ax: Axes, score: Score, number: int, rates: tuple[str, str], look: dict[str, Any], numbers: str
) -> Line2D:
    """Mark the score's threshold on its curve, and return its entry for the key."""
    name = _drawable(score.name) or f"Score {number + 1}"
    numbers = f"{numbers}, n = {score.rows:,}"
    if score.decision is None:
        return Line2D([], [], label=f"{_wrapped(name)}\n{numbers}", **look)
    point = score.decision.point
    marker = style.CLASS_MARKERS[number % len(style.CLASS_MARKERS)]
    look = look | {"marker": marker, "markersize": 8, "markeredgecolor": "white", "gid": "point"}
    ax.plot(*(getattr(point.confusion, name) for name in rates), zorder=4, **look)
    flags = f"threshold\N{NBSP}≥\N{NBSP}{cut_off(score.sweep, point.threshold)}"
    heading = f"{name}: {'flag nothing' if point.threshold == math.inf else flags}"
    return Line2D([], [], label=f"{_wrapped(heading)}\n{numbers}", **look)


def _finish(ax: Axes, curve: str, findings: Findings, key: list[Line2D], note: str) -> Figure:
    """Add the title and the key, and make the figure as tall as they need."""
    target = f"{findings.settings.label} = {findings.positive_label}"
    curves = f"{curve} curve{'s' if len(key) > 1 else ''}"
    title = _wrapped(f"{curves} for {_drawable(target) or 'the positive class'}")
    notes = [f"{note} Symbol: the threshold."]
    if not all(map(_drawable, [target, *(score.name for score in findings.scores)])):
        notes.append(NO_FONT)
    note = "\n".join(textwrap.fill(line, 62) for line in notes)

    figure = ax.get_figure(root=True)
    assert figure is not None
    ax.set_title(title, fontsize=11)
    key = [*key, Line2D([], [], linestyle="none", label=note)]
    legend = figure.legend(
        handles=key, loc="lower center", fontsize=8.5, frameon=False, handlelength=3.5
    )
    for text in ax.title, *legend.get_texts():
        text.set_fontfamily(families_for(text.get_text().replace("\n", "")) or "sans-serif")
    above, below = (part.get_window_extent().height / figure.dpi for part in (ax.title, legend))
    height = below + MARGIN + SIDE + above + MARGIN / 3
    figure.set_size_inches(WIDTH, height)
    ax.set_position((MARGIN / WIDTH, (below + MARGIN) / height, SIDE / WIDTH, SIDE / height))
    return figure


def _drawable(name: str) -> str | None:
    name = shorten(visible(name), 120)
    return name if families_for(name) else None


def _wrapped(text: str) -> str:
    lines = textwrap.wrap(text, 46 if display_width(text) <= len(text) else 26)
    return "\n".join(style.as_text(line) for line in lines)
