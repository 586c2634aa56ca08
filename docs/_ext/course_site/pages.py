"""The script and the styles that every page loads."""

import json
from pathlib import Path

from sphinx.application import Sphinx

from lessonlib.common.language import current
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
