"""The frame for explorers that refit a model at each change, and so need a running Python."""

from collections.abc import Iterable
from typing import Any

import anywidget
import ipywidgets
from matplotlib.axes import Axes

from ..common.language import current, tr
from ..common.outputs import NEEDS_PYTHON
from . import assets
from .base import as_picture, canvas, png
from .positions import keep_positions

WIDTH, HEIGHT = 4.35, 3.8  # of each picture, in inches


def labelled(values: Iterable[Any]) -> list[Any]:
    """A control's options. Their values are the same in every language."""
    pairs = [(tr(str(value)), value) for value in values]
    return pairs if current() != "en" else [value for _, value in pairs]


class _KeysAndTouches(anywidget.AnyWidget):
    _esm = assets.widget_module(entry="refitting.js")
    _css = ".ll-refitting :is(.noUi-target, .noUi-target :not(.noUi-handle)) { touch-action: auto }"


class RefittingExplorer(ipywidgets.VBox):
    """Controls above a sentence and two pictures, all made again whenever a control moves."""

    def __init__(self, *controls: ipywidgets.ValueWidget) -> None:
        keep_positions([(control, "value") for control in controls], start=type(self))
        for control in controls:
            control.style.description_width = "initial"
            control.layout.margin = "2px 16px 2px 0"
            if isinstance(control, ipywidgets.Dropdown):
                control.layout.width = "auto"
            control.observe(self._update, "value")
        self._caption = ipywidgets.HTML()
        # Two images, so that a narrow window stacks them instead of shrinking them.
        size = {"width": "390px", "max_width": "100%", "margin": "0"}
        self._images = [ipywidgets.Image(layout=size) for _ in range(2)]
        above, below = (
            ipywidgets.Box(row, layout={"flex_flow": "row wrap"})
            for row in ([*controls, _KeysAndTouches()], self._images)
        )
        super().__init__([above, self._caption, below])
        self.add_class("ll-refitting")
        self._update()

    def _draw(self, left: Axes, right: Axes) -> str:
        """Draw the pictures for the controls as they stand, and give the sentence."""
        raise NotImplementedError

    def _update(self, _: Any = None) -> None:
        axes = [canvas(1, (WIDTH, HEIGHT))[0] for _ in self._images]
        self._caption.value = self._draw(*axes)
        for image, ax in zip(self._images, axes):
            image.value = png(ax, dpi=135)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._caption.value}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        left, right = canvas(2, (2 * WIDTH, HEIGHT))
        self._draw(left, right)
        data = super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}  # not cut short
        return data | as_picture(png(left)), {NEEDS_PYTHON: type(self).__name__}
