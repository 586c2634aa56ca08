"""The verdict on a whole job: a line for each standard, the causes of a failure, and a figure."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from matplotlib.axes import Axes

from ...common.language import tr
from ...widgets.base import as_picture, canvas, png
from ..checking.feedback import Feedback
from .figure import SIZE


@dataclass(frozen=True, repr=False)
class Verdict(Feedback):
    """Feedback with a picture. That is drawn only if a notebook shows it."""

    _draw: Callable[[Axes], Axes] | None = None

    def _body(self, lead: str = "") -> str:
        if self._draw is None:
            return super()._body(lead)
        ax = self._draw(canvas(1, SIZE)[0])
        source = "data:image/png;base64," + as_picture(png(ax, dpi=160))["image/png"]
        look = f"width:{90 * SIZE[0]:.0f}px;max-width:100%;height:auto"
        picture = f'<img src="{source}" alt="{escape(ax.get_title())}" style="{look}">'
        return super()._body(lead).replace("<br>", '</p><p style="margin:0.5em 0">') + picture


def marked(finding: bool | None, sentence: str) -> str:
    """Put a tick or a cross before a sentence, or a circle if the finding is still open."""
    return f"{'○' if finding is None else '✓' if finding else '✗'} {sentence}"


def beside(value: float, limit: float) -> str:
    """Write a value with enough decimals that it doesn't look equal to its limit."""
    digits = next((n for n in range(2, 6) if round(value, n) != round(limit, n)), 2)
    return f"{value:.{digits}f}"


def describe_goal(sentence: str, mean: float, least: float) -> str:
    digits = 1 if abs(mean - least) < 0.01 else 0
    return tr(sentence, mean=f"{mean:z.{digits}%}", least=f"{least:.0%}")
