"""Keep an explorer's controls where the learner left them, when its cell is run again.

Shift + Enter runs the cell that was last clicked, so it often follows a drag.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from IPython import get_ipython
from ipywidgets import Widget

Control = tuple[Widget, str]  # a widget, and the name of one of its traits


@dataclass
class _Explorer:
    start: Any  # all that it was made from
    run: str  # the run of its cell that made it
    controls: Sequence[Control]
    moved: dict[int, Any] = field(default_factory=dict)  # the values set by hand, by control


_in_cells: dict[tuple[str, int], _Explorer] = {}  # by cell, and by order within the cell


def keep_positions(controls: Sequence[Control], start: Any) -> None:
    """Move a new explorer's controls to where the learner left those of the one that it replaces.

    If `start` has changed, as it does with other arguments or data, the controls stay as they are.
    """
    request = getattr(get_ipython(), "parent_header", None)
    if not request or "code" not in request["content"]:  # no cell is running
        return
    cell = request.get("metadata", {}).get("cellId") or request["content"]["code"]
    run = request["header"]["msg_id"]
    place = cell, sum(c == cell and made.run == run for (c, _), made in _in_cells.items())
    explorer = _in_cells.get(place)
    if explorer is None or explorer.start != start:
        explorer = _in_cells[place] = _Explorer(start, run, controls)
    explorer.run, explorer.controls = run, controls
    for number, (widget, name) in enumerate(controls):
        if number in explorer.moved:
            setattr(widget, name, explorer.moved[number])
        widget.observe(partial(_note, explorer, number), name)


def _note(explorer: _Explorer, number: int, change: Any) -> None:
    """Keep a change that came from the browser. One that code made is left to that code."""
    latest, name = explorer.controls[number]
    if change.owner._property_lock:  # ipywidgets holds this while it applies a browser's change
        setattr(latest, name, change.new)  # the end of a drag can arrive after the cell has run
        explorer.moved[number] = change.new
    elif change.owner is latest:
        explorer.moved.pop(number, None)
