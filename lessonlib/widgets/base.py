"""What all explorers share: a live view, a picture for when there is no kernel, and a summary."""

import base64
import io
import json
from collections.abc import Sequence
from numbers import Real
from typing import Any

import anywidget
import traitlets
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..common.errors import InputError
from ..common.language import current
from ..common.outputs import STATE
from . import assets
from .positions import keep_positions


def canvas(columns: int, size: tuple[float, float]) -> list[Axes]:
    """Axes on a figure that pyplot doesn't know of, so that a notebook won't show it twice."""
    return list(Figure(size, layout="constrained").subplots(1, columns, squeeze=False).flat)


def png(ax: Axes, dpi: int = 90) -> bytes:
    """The whole figure that `ax` is on."""
    buffer = io.BytesIO()
    figure = ax.get_figure(root=True)
    assert figure is not None
    figure.savefig(buffer, format="png", dpi=dpi)
    return buffer.getvalue()


def as_picture(image: bytes) -> dict[str, str]:
    return {"image/png": base64.b64encode(image).decode("ascii")}


def synced(default: Any = None, **conversions: Any) -> Any:
    """A trait for a `validate` method to check. `traitlets.Any` would let None past unchecked."""
    return traitlets.TraitType(default).tag(sync=True, **conversions)


class OneOf(traitlets.TraitType):
    """A synced number that must be one of its slider's positions."""

    def __init__(self, values: Sequence[float], default: float) -> None:
        super().__init__(default)
        self.values = list(values)
        self.tag(sync=True)

    def validate(self, _: Any, value: Any) -> float:
        return self.chosen(value, str(self.name))

    def chosen(self, value: Any, name: str) -> float:
        if not isinstance(value, Real) or value not in self.values:
            raise InputError(f"{name} can't be {value!r}. Choose from: {self.values}.")
        return self.values[self.values.index(float(value))]


class BrowserWidget(anywidget.AnyWidget):
    """A widget that the browser draws from `_data`, so it also works on a page with no Python."""

    _css = assets.stylesheet()
    _view = traitlets.Unicode().tag(sync=True)
    _data = traitlets.Dict().tag(sync=True)
    _page_traits: tuple[str, ...] = ("_view", "_data")  # the private ones that a page needs

    def __init__(self, **traits: Any) -> None:
        self._esm = assets.widget_module(current())
        super().__init__(**traits)
        if names := self._control_names():
            keep_positions([(self, name) for name in names], start=self._page_state())

    def _control_names(self) -> list[str]:
        """The names of the traits that a learner can set."""
        inherited = anywidget.AnyWidget.class_trait_names()
        return sorted(name for name in self.keys if name[0] != "_" and name not in inherited)

    def _picture(self) -> Axes:
        raise NotImplementedError

    def _still(self) -> dict[str, str]:
        """What a reader sees with no kernel, by MIME type."""
        return as_picture(png(self._picture()))

    def _page_state(self) -> str:
        """The JSON for a `data-lessonlib` attribute: see static/standalone.js."""
        ours = sorted([*self._control_names(), *self._page_traits])
        return json.dumps(self.get_state(ours), separators=(",", ":"), allow_nan=False)

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        data["text/plain"] = repr(self)  # not cut short
        return data | self._still(), metadata | {STATE: self._page_state()}
