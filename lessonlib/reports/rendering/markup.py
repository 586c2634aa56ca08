"""The sections, laid out as HTML. The templates escape every value."""

from ...common.display import NO_MATH
from ...common.templates import templates_in
from ..sections.parts import Section
from ..wording import visible

TEMPLATES = templates_in(
    "lessonlib.reports.rendering",
    "templates",
    finalize=lambda value: visible(value) if type(value) is str else value,
)


def as_html(sections: list[Section]) -> str:
    """For a notebook: no scripts, and no colours, so that it suits any theme."""
    return TEMPLATES.get_template("notebook.html").render(sections=sections, no_math=NO_MATH)
