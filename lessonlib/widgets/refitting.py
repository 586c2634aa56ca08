"""The frame for explorers that refit a model at each change, and so need a running Python."""

from typing import Any

import ipywidgets
from matplotlib.axes import Axes

from .base import as_picture, mimebundle, png


class RefittingExplorer(ipywidgets.VBox):
    """Controls above a picture and a sentence, both made again whenever a control moves."""

    def __init__(self, *controls: ipywidgets.ValueWidget) -> None:
        self._image = ipywidgets.Image(layout={"max_width": "100%", "width": "780px"})
        self._caption = ipywidgets.HTML()
        for control in controls:
            control.style.description_width = "initial"
            control.layout.margin = "2px 16px 2px 0"
            control.observe(self._update, "value")
        row = ipywidgets.Box(controls, layout={"flex_flow": "row wrap"})
        super().__init__([row, self._caption, self._image])
        self._update()

    def _draw(self) -> tuple[Axes, str]:
        """The picture and the sentence for the controls as they stand."""
        raise NotImplementedError

    def _update(self, _: Any = None) -> None:
        ax, self._caption.value = self._draw()
        self._image.value = png(ax)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._caption.value}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return mimebundle(self, as_picture(self._image.value)), {"lessonlib_needs_python": True}
