"""What figures, explorers, quizzes and exercises become on a page with no Python behind it."""

import inspect
import json
from html import escape
from typing import Any

from sphinx.application import Sphinx

from lessonlib.common.language import LOCALE, current
from lessonlib.common.outputs import NEEDS_PYTHON, STATE, VERDICT

from . import exercises, figures, frames, review, wording


def adapt_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    """Rewrite the outputs in the text that Sphinx has read. The file stays as it is."""
    if app.env.doc2path(docname).suffix != ".ipynb":
        return
    for catalogue in LOCALE.glob(f"{current()}/*.po"):
        app.env.note_dependency(catalogue)
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = wording.for_the_site("".join(cell["source"]))
        for output in cell.get("outputs", []):
            if html := _as_html(app, cell, output):
                output.update(data={"text/html": html}, metadata={})
    source[0] = json.dumps(notebook)


def live(state: str, data: dict[str, Any]) -> str:
    """A widget for the page's script to draw, around what a reader sees with scripts off."""
    if "text/html" in data:
        still = "".join(data["text/html"])
    else:
        still = figures.image(data["image/png"], "".join(data["text/plain"]).strip("<>"))
    return f'<div data-lessonlib="{escape(state)}">{still}</div>'


def _as_html(app: Sphinx, cell: dict[str, Any], output: dict[str, Any]) -> str | None:
    metadata, data = output.get("metadata", {}), output.get("data", {})
    if STATE in metadata and json.loads(metadata[STATE])["_view"] == "review":
        cell["metadata"]["tags"] = ["remove-input"]
        return live(review.state(app, metadata[STATE], "".join(cell["source"])), data)
    if STATE in metadata:
        return live(metadata[STATE], data)
    if NEEDS_PYTHON in metadata:
        return live(frames.state(app, metadata[NEEDS_PYTHON]), data)
    if VERDICT in metadata:
        name = metadata[VERDICT]["exercise"]
        app.env.note_dependency(inspect.getfile(exercises.named(name)._solve))
        if not exercises.needs_code(name):
            cell["metadata"]["tags"] = ["remove-input"]  # the fields stand in for it
        return exercises.as_html(name)
    if "image/png" in data:
        return figures.as_html(data["image/png"], **cell["metadata"])
    return None
