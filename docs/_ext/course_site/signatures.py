"""Corrections to what Sphinx reads from the library, for the API reference."""

import inspect
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.inspect import signature, stringify_signature


def as_called(app: Sphinx, what: str, name: str, obj: Any, *_: Any) -> tuple[str, None] | None:
    """Read `__init__`, which traitlets hides behind `*args`, and leave out a private one."""
    if what != "class" or not inspect.isfunction(obj.__init__):
        return None
    found = signature(obj.__init__, bound_method=True)
    if any(parameter.startswith("_") for parameter in found.parameters):
        return "", None
    return stringify_signature(found, show_annotation=False, show_return_annotation=False), None


def keep_first_line_whole(
    app: Sphinx, what: str, name: str, obj: Any, options: Any, lines: list[str]
) -> None:
    """Napoleon takes all before a property's first colon for its type. Give it an empty one."""
    if what == "property" and lines:
        lines[0] = f": {lines[0]}"
