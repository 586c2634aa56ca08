"""What a lesson's page has that its notebook does not."""

import json
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from lessonlib.common.language import current, tr
from lessonlib.widgets import assets

from .exercises import to_do_on_each_page

SCRIPT = Path(__file__).parent / "static" / "site.js"


def add_assets(app: Sphinx) -> None:
    """The explorers' script and styles, as JupyterLab has them, with the site's own script."""
    static = app.outdir / "_static"
    static.mkdir(parents=True, exist_ok=True)
    script = f"const LESSONLIB_TO_DO = {json.dumps(to_do_on_each_page())};\n"
    script += assets.page_script(SCRIPT, current())
    (static / "explorers.js").write_text(script, encoding="utf-8")
    (static / "explorers.css").write_text(assets.stylesheet(), encoding="utf-8")
    app.add_js_file("explorers.js", loading_method="defer")
    app.add_css_file("explorers.css")


def offer_download(app: Sphinx, doctree: nodes.document) -> None:
    """A link to the notebook itself, under its title."""
    path = app.env.doc2path(app.env.docname)
    title = doctree.next_node(nodes.title)
    if path.suffix != ".ipynb" or title is None:
        return
    line = nodes.paragraph(classes=["notebook-download"])
    line += addnodes.download_reference("", tr("Download this notebook"), reftarget=path.name)
    if doctree.next_node(nodes.literal_block):
        line += nodes.Text(f" · {tr('The code on this page has been run for you.')} ")
        line += nodes.reference("", tr("Run it yourself"), refuri="../index.html#run-it-yourself")
    title.parent.insert(1, line)
