"""Load the templates of web pages. They escape every value, so that a user's text stays text."""

from collections.abc import Callable
from functools import cache
from typing import Any

import jinja2


@cache
def templates_in(
    package: str, folder: str = "", finalize: Callable[[Any], Any] | None = None
) -> jinja2.Environment:
    """Find the templates in a package's folder. `finalize` may change each value that they show."""
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package, folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=finalize,
        trim_blocks=True,
        lstrip_blocks=True,
    )
