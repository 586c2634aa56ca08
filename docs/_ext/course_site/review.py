"""The sets of questions that the review page has ready, since it has no Python to draw more."""

import base64
import json
from typing import Any

from sphinx.application import Sphinx

from lessonlib.exercises import review
from lessonlib.exercises.review.widget import for_the_browser

SETS = 10  # in each place on the page; after the last, the first comes again


def state(app: Sphinx, stored: str, code: str) -> str:
    """Add the later sets to a widget's `stored` state. `code` is the call that drew the first."""
    first, found = eval(code, {"review": review}), json.loads(stored)
    found["_data"]["sets"] = [[_on_a_page(app, q) for q in first.later(n)] for n in range(SETS)]
    return json.dumps(found, separators=(",", ":"), ensure_ascii=False)


def _on_a_page(app: Sphinx, question: review.Question) -> dict[str, Any]:
    """Its link leads to a page. Its picture is a file, so a phone fetches only those on show."""
    found, section = for_the_browser(question), question.section
    found["link"] = f"{section.notebook}.html#section-{section.number}"
    if question.picture:
        path = app.outdir / "_static" / "review" / f"{question.id}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(base64.b64decode(question.picture))
        found["picture"] = f"../_static/review/{path.name}"
    return found
