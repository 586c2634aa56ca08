"""The Sphinx extension that turns the committed notebooks into pages."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import downloads, editions, front_page, markup, outputs, pages, search, signatures, sources


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("site_address", "", "env")  # of the English front page's folder
    app.connect("config-inited", editions.choose_language)
    app.connect("builder-inited", sources.look_beyond_docs)
    app.connect("builder-inited", sources.keep_scratch_files_in_the_build)
    app.connect("builder-inited", pages.add_assets)
    app.connect("builder-inited", search.replace_sphinx_search)
    app.connect("source-read", front_page.fill_in)
    app.connect("source-read", outputs.adapt_notebook)
    app.connect("doctree-read", downloads.offer_notebook)
    app.connect("autodoc-process-signature", signatures.as_called)
    app.connect("autodoc-process-docstring", signatures.keep_first_line_whole, priority=400)
    app.connect("html-page-context", editions.offer_the_other)
    app.connect("html-page-context", markup.finish)
    app.connect("build-finished", search.write_index)
    app.connect("build-finished", downloads.write_notebooks)
    app.connect("build-finished", downloads.build_wheel)
    app.connect("build-finished", editions.build_chinese)
    return {"parallel_read_safe": True}
