"""An index of passages, for static/search.js. Sphinx's own knows only pages, and whole words."""

import json
from pathlib import Path

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from lessonlib.common.language import current

from . import terms

HEADINGS = "h1", "h2", "h3", "h4", "dt"
CODE = ":is(.cell_input, .highlight-sh, .highlight-bash) pre"
PASSAGES = ", ".join([*HEADINGS, "p:not(td *, th *)", "summary", "tbody tr", CODE])
UNSEARCHED = ".cell_output *, [data-lessonlib] *, .notebook-download, .toctree-wrapper *"


def replace_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False
    app.config.html_additional_pages = {"search": "search.html"}


def note_passages(app: Sphinx, page: str, body: BeautifulSoup) -> None:
    """Give each passage an anchor, and keep it: [anchor, its heading, its text, its bold words]."""
    passages, heading = [], ""
    for number, element in enumerate(body.select(f":is({PASSAGES}):not({UNSEARCHED})")):
        words = element.get_text(" " if element.name == "tr" else "").split()
        text = " ".join(words).removesuffix("#")  # a heading ends in a link to itself
        stressed = [bold.text for bold in element.select("strong, td:first-child")]
        if element.name in HEADINGS and (element.name != "dt" or element.get("id")):
            heading = text.partition("(")[0] if element.name == "dt" else text
            stressed = [heading.split()[-1] if element.name == "dt" else heading]
        target = element.parent if element.name == "pre" else element  # the copy button renames it
        passages.append([target.attrs.setdefault("id", f"p{number}"), heading, text, stressed])
    finders = {"notebooks/glossary": terms.in_the_glossary, "index": terms.on_the_front_page}
    find_terms = finders.get(page, terms.in_the_api)
    _kept(app, page).write_text(json.dumps({"passages": passages, "terms": [*find_terms(body)]}))


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    pages = sorted(app.env.found_docs, key=lambda page: (not page.startswith("notebooks/"), page))
    index = {page: json.loads(_kept(app, page).read_text()) for page in pages}
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    script = f'(window.LESSONLIB_PASSAGES ??= {{}})["{current()}"] = {text};\n'
    (app.outdir / "_static" / "passages.js").write_text(script, encoding="utf-8")


def _kept(app: Sphinx, page: str) -> Path:
    """On disk, since a second build writes only the pages that have changed."""
    return Path(app.doctreedir, f"{page}.passages.json")
