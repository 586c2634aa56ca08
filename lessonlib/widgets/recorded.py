"""A widget whose answers are kept when its cell is run again, and when the notebook is saved."""

from typing import Any
from weakref import WeakSet

import traitlets
from IPython.display import DisplayHandle, display

from ..common.outputs import RECORD
from . import choices
from .base import BrowserWidget

_on_show: "WeakSet[RecordedWidget]" = WeakSet()


class RecordedWidget(BrowserWidget):
    _chosen = traitlets.Dict().tag(sync=True)  # the learner's answers, each under its own key
    _notebook = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self._records: list[DisplayHandle] = []
        super().__init__(_notebook=choices.notebook(), **traits)
        self._show(choices.so_far())

    def _asks(self, key: str) -> bool:
        """Whether one of the notebook's answers belongs to this widget."""
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        """Show the quiz, and after it an empty output that keeps a record of the choices."""
        self._show(choices.so_far())
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        self._records.append(DisplayHandle())
        self._records[-1].display({}, metadata=self._record(choices.so_far()), raw=True)
        _on_show.add(self)

    def _show(self, chosen: dict[str, str]) -> None:
        self._chosen = {key: answer for key, answer in chosen.items() if self._asks(key)}

    @traitlets.observe("_chosen")
    def _keep(self, change: Any) -> None:
        """Pass a new choice on to each quiz on show, and to its records."""
        known = choices.so_far()
        new = dict(change.new.items() - dict(change.old or {}).items() - known.items())
        if new:
            choices.remember(new)
            for quiz in list(_on_show):
                quiz._show(known | new)
                for record in quiz._records:
                    record.update({}, metadata=quiz._record(known | new), raw=True)

    def _record(self, chosen: dict[str, str]) -> dict[str, Any]:
        """Each record holds all of the notebook's choices.

        Run All clears every output, and an error can stop it before it reaches the last quiz.
        """
        return {RECORD: {"chosen": chosen, "still": self._still()}}
