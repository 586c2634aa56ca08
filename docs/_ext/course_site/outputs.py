"""What explorers, quizzes and exercises become on a page with no Python behind it."""

import json
from html import escape
from typing import Any

from sphinx.application import Sphinx

NEEDS_PYTHON = (
    "This is a picture. The explorer fits a model at each change, so its controls need JupyterLab."
)
NEEDS_CHECKER = "To have your answer checked, run this lesson in JupyterLab."


def adapt_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    """Rewrite the outputs in the text that Sphinx has read. The file stays as it is."""
    if app.env.doc2path(docname).suffix != ".ipynb":
        return
    notebook = json.loads(source[0])
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if html := _as_html(output):
                output.update(data={"text/html": html}, metadata={})
    source[0] = json.dumps(notebook)


def _as_html(output: dict[str, Any]) -> str | None:
    metadata = output.get("metadata", {})
    if state := metadata.get("lessonlib"):
        return f'<div data-lessonlib="{escape(state)}">{_still(output["data"])}</div>'
    if metadata.get("lessonlib_needs_python"):
        return f'{_still(output["data"])}<p class="needs-python">{NEEDS_PYTHON}</p>'
    if exercise := metadata.get("lessonlib_exercise"):
        folds = "".join(
            f"<details><summary>{part.title()}</summary><div>{exercise[part]}</div></details>"
            for part in ("hint", "solution")
        )
        return f'<div class="exercise">{folds}<p class="needs-python">{NEEDS_CHECKER}</p></div>'
    return None


def _still(data: dict[str, str | list[str]]) -> str:
    """The picture or the text that the notebook holds for a reader with no kernel."""
    text = {kind: "".join(lines) for kind, lines in data.items()}
    if "text/html" in text:
        return text["text/html"]
    summary = escape(text["text/plain"].strip("<>"))
    return f'<img alt="{summary}" src="data:image/png;base64,{text["image/png"].strip()}">'
