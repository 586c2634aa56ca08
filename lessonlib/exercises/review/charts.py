"""The small figure that a question asks about. A number to be read from it lies on its grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from matplotlib.axes import Axes

from ...plots import style
from ...widgets.base import canvas

SIZE = 3.9, 3.3  # in inches, so that it fits a phone without shrinking
HOLLOW = {"fillstyle": "none", "markersize": 9}  # so that it hides no other mark
STYLES: dict[str, dict[str, Any]] = {
    "first": {"color": style.INK, "marker": "o"},
    "second": {"color": style.GREEN, "marker": "s", "linestyle": "--", **HOLLOW},
    "third": {"color": style.PURPLE, "marker": "D", "linestyle": "-."},
    "dots": {"color": style.INK, "marker": "o", "linestyle": ""},
    "rings": {"color": style.GREEN, "marker": "s", "linestyle": "", **HOLLOW},
    "positive": {"color": style.POSITIVE, "marker": "^", "linestyle": ""},
    "negative": {"color": style.NEGATIVE, "marker": "o", "linestyle": ""},
    "line": {"color": style.INK},
    "reference": {"color": style.GREY, "linestyle": ":"},
}


@dataclass(frozen=True)
class Axis:
    label: str
    ticks: Sequence[float]
    names: Sequence[str] = ()  # to show in place of the ticks' numbers

    @property
    def shown(self) -> dict[float, str]:
        return dict(zip(self.ticks, self.names or (f"{tick:g}" for tick in self.ticks)))

    @property
    def limits(self) -> tuple[float, float]:
        margin = 0.5 if self.names else 0.06 * (self.ticks[-1] - self.ticks[0])
        return self.ticks[0] - margin, self.ticks[-1] + margin


@dataclass(frozen=True)
class Series:
    name: str  # a series with no name is left out of the legend
    x: Sequence[float]
    y: Sequence[float]
    style: str = "first"


@dataclass(frozen=True)
class Chart:
    x: Axis
    y: Axis
    series: Sequence[Series]

    def worded(self, say: Callable[[str], str]) -> "Chart":
        """The same chart, with each of its texts passed through `say`."""
        x, y = (Axis(say(a.label), a.ticks, [*map(say, a.names)]) for a in (self.x, self.y))
        return Chart(x, y, [replace(series, name=say(series.name)) for series in self.series])

    def draw(self) -> Axes:
        """It has no title, because stating the finding would give the answer away."""
        (ax,) = canvas(1, SIZE)
        for series in self.series:
            ax.plot(series.x, series.y, label=series.name, **STYLES[series.style])
        ax.set_xticks(self.x.ticks, self.x.shown.values(), fontsize=9)
        ax.set_yticks(self.y.ticks, self.y.shown.values(), fontsize=9)
        ax.set(xlim=self.x.limits, ylim=self.y.limits)
        ax.grid(color="0.87")
        style.frame(ax, "", self.x.label, self.y.label)
        if any(series.name for series in self.series):
            ax.figure.legend(loc="outside upper center", ncols=2, fontsize=9, frameon=False)
        return ax

    def description(self) -> str:
        """Every point in words, for a reader who can't see the picture."""
        return ". ".join([f"({self.x.label}; {self.y.label})", *map(self._described, self.series)])

    def _described(self, series: Series) -> str:
        xs = [self.x.shown.get(x, f"{x:g}") for x in series.x]
        ys = [self.y.shown.get(y, f"{y:g}") for y in series.y]
        if series.name and len(xs) == 2 and xs[0] == xs[1]:  # an upright line
            return f"{series.name}: {self.x.label} = {xs[0]}"
        if series.style == "line":  # an interval
            return f"{ys[0]}: {xs[0]} – {xs[1]}"
        points = " ".join(f"({x}; {y})" for x, y in zip(xs, ys))
        return f"{series.name}: {points}" if series.name else points


def grid(lowest: float, highest: float, step: float) -> list[float]:
    return [round(lowest + n * step, 6) for n in range(round((highest - lowest) / step) + 1)]
