"""Draw each of a learner's promises beside what then happened."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ...common.language import tr
from ...plots import style
from .world import Run

SIZE = (5.6, 3.6)
PROMISE = "#b8b8b8"


def promises(runs: list[Run], quantity: str, ax: Axes) -> Axes:
    """Draw a bar for the promise in each simulated world."""
    worlds = range(1, len(runs) + 1)
    lows, highs = [run.low for run in runs], [run.high for run in runs]
    thickness = min(12, 180 / len(runs))
    ax.vlines(worlds, lows, highs, color=PROMISE, linewidth=thickness, label=tr("promise"))
    for ends in lows, highs:  # so that a promise with no width shows too
        ax.plot(worlds, ends, "_", color=style.GREY, markersize=thickness)
    outcomes = pd.Series([run.happened for run in runs], worlds)
    held = _outcomes(outcomes, outcomes.between(lows, highs), min(8, 2 + thickness), ax)
    title = tr("The promise held in {held} of {worlds} worlds", held=held, worlds=len(runs))
    return style.frame(ax, title, tr("Simulated world"), tr(quantity))


def weeks(outcomes: pd.Series, low: float, high: float, quantity: str, ax: Axes) -> Axes:
    """Draw one promise as a band, with a mark for each real week."""
    ax.axhspan(low, high, facecolor=PROMISE, edgecolor=style.GREY, alpha=0.6, label=tr("promise"))
    held = _outcomes(outcomes, outcomes.between(low, high), 7, ax)
    title = tr("The promise held in {held} of {weeks} real weeks", held=held, weeks=len(outcomes))
    return style.frame(ax, title, tr("Week of 2013"), tr(quantity))


def _outcomes(outcomes: pd.Series, held: pd.Series, size: float, ax: Axes) -> int:
    """Mark the outcomes, add the legend, and return the number that held."""
    for some, marker, colour, label in [
        (outcomes[held], "o", style.INK, tr("outcome: held")),
        (outcomes[~held], "X", style.POSITIVE, tr("outcome: broken")),
    ]:
        if len(some):
            ax.plot(some, marker, color=colour, markersize=size, label=label)
    ax.set_xlim(outcomes.index[0] - 0.6, outcomes.index[-1] + 0.6)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.18), ncols=3, frameon=False, fontsize=9)
    return int(held.sum())
