"""The Chinese edition: a second build into OUT/zh, of the front page and the notebooks."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError

from lessonlib import use_language
from lessonlib.common.language import current, tr


def choose_language(app: Sphinx, config: Config) -> None:
    use_language(config.language[:2])
    config.project = config.html_title = tr("Judging a classifier")
    config.html_theme_options |= {"toc_title": tr("Contents"), "search_bar_text": tr("Search")}
    config.site_address = config.html_baseurl and f"{config.html_baseurl.rstrip('/')}/"
    if current() != "en":
        config.include_patterns = ["index.md"]
        config.html_baseurl = config.site_address and f"{config.site_address}{current()}/"


def shared_folder(app: Sphinx) -> Path:
    """Where the English build leaves what the Chinese one would only work out again."""
    return Path(app.doctreedir if current() == "en" else app.doctreedir.parent)


def offer_the_other(app: Sphinx, page: str, _: str, context: dict[str, Any], *__: Any) -> None:
    """For _templates/language-switch.html. The manual is in English alone."""
    twin = page if page == "search" or page.startswith("notebooks/") else "index"
    root = "../" * page.count("/")
    if current() == "en":
        context["other"] = {"href": f"{root}zh/{twin}.html", "lang": "zh-CN", "name": "中文"}
    else:
        context["other"] = {"href": f"{root}../{twin}.html", "lang": "en", "name": "English"}


def build_chinese(app: Sphinx, error: Exception | None) -> None:
    if error or current() != "en":
        return
    options = ["--quiet", "--fail-on-warning", "--define", "language=zh_CN"]
    options += ["--define", f"html_baseurl={app.config.site_address}"]
    places = ["--doctree-dir", app.doctreedir / "zh", app.srcdir, app.outdir / "zh"]
    if subprocess.run([sys.executable, "-m", "sphinx", *options, *places]).returncode:
        raise ExtensionError("The Chinese edition did not build. The cause is above.")
