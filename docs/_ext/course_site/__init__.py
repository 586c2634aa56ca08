"""The Sphinx extension that turns the committed notebooks into pages."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import outputs, pages, signatures, sources


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", sources.look_beyond_docs)
    app.connect("builder-inited", sources.keep_scratch_files_in_the_build)
    app.connect("builder-inited", pages.add_explorer_assets)
    app.connect("source-read", outputs.adapt_notebook)
    app.connect("doctree-read", pages.offer_download, priority=400)  # before files are collected
    app.connect("doctree-read", pages.describe_figures)
    app.connect("autodoc-process-signature", signatures.as_called)
    return {"parallel_read_safe": True}
