"""What a lesson's page has that its notebook does not."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from lessonlib.widgets import assets


def add_explorer_assets(app: Sphinx) -> None:
    """The script and the styles that JupyterLab uses, written straight into the site."""
    static = app.outdir / "_static"
    static.mkdir(parents=True, exist_ok=True)
    (static / "explorers.js").write_text(assets.page_script(), encoding="utf-8")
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
    line += addnodes.download_reference("", "Download this notebook", reftarget=path.name)
    if doctree.next_node(nodes.literal_block):
        line += nodes.Text(" · The code on this page has been run for you. To change it, ")
        line += nodes.reference("", "use JupyterLab", refuri="../index.html#run-it-yourself")
        line += nodes.Text(".")
    title.parent.insert(1, line)


def describe_figures(app: Sphinx, doctree: nodes.document) -> None:
    """Without this, a screen reader is given each figure's file name, which is a checksum."""
    for output in doctree.findall(nodes.container):
        if "cell_output" in output["classes"]:
            for image in output.findall(nodes.image):
                image.setdefault("alt", "The figure that the code above draws")
