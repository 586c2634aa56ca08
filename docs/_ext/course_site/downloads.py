"""What a reader can take home: each notebook, and the wheel that holds the whole course."""

import json
import subprocess
import sys
from html import escape

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from lessonlib import __version__
from lessonlib.common.language import current, tr

from .wording import HOW_TO_INSTALL

WHEEL = f"lessonlib-{__version__}-py3-none-any.whl"  # beside the English front page
INSTALL = """\
# {comment}
import importlib.util

if not importlib.util.find_spec("lessonlib"):
    %pip install --quiet {wheel}"""


def offer_notebook(app: Sphinx, doctree: nodes.document) -> None:
    """A link to the notebook itself, under its title."""
    path = app.env.doc2path(app.env.docname)
    title = doctree.next_node(nodes.title)
    if path.suffix != ".ipynb" or title is None:
        return
    line = nodes.paragraph(classes=["notebook-download"])
    line += nodes.raw("", _link(path.name, tr("Download this notebook")), format="html")
    if doctree.next_node(nodes.literal_block):
        line += nodes.Text(f" · {tr('The code on this page has been run for you.')} ")
        line += nodes.reference("", tr("Run it yourself"), refuri="../index.html#run-it-yourself")
    title.parent.insert(1, line)


def how_to_install(app: Sphinx) -> str:
    """For the front page, in Markdown."""
    link = _link(WHEEL if current() == "en" else f"../{WHEEL}", WHEEL)
    if app.config.site_address:
        words = tr("With no copy of the repository, install {file} from this site:", file=link)
    else:
        words = tr("With no copy of the repository, download {file}, and run beside it:", file=link)
    start = "lessonlib start" + ("" if current() == "en" else f" --language {current()}")
    install = f"python3 -m pip install {app.config.site_address}{WHEEL}"
    return f"{words}\n\n```bash\n{install}\n{start}\n```"


def write_notebooks(app: Sphinx, error: Exception | None) -> None:
    """Each one is also written as a script, for static/download.js."""
    if error:
        return
    for page in app.env.found_docs:
        if (path := app.env.doc2path(page)).suffix != ".ipynb":
            continue
        text = path.read_text(encoding="utf-8")
        if app.config.site_address:
            text = _with_install_cell(text, app.config.site_address + WHEEL)
        (app.outdir / f"{page}.ipynb").write_bytes(text.encode())
        script = f"LESSONLIB_NOTEBOOK = {json.dumps(text, ensure_ascii=False)};\n"
        (app.outdir / f"{page}.ipynb.js").write_bytes(script.encode())


def build_wheel(app: Sphinx, error: Exception | None) -> None:
    if error or current() != "en":
        return
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(app.outdir)]
    build = subprocess.run(command, cwd=app.srcdir.parent, capture_output=True, text=True)
    if build.returncode:
        raise ExtensionError(f"The wheel did not build:\n{build.stderr}")


def _with_install_cell(text: str, wheel: str) -> str:
    """It installs nothing where the course is there already, as when a teacher marks it."""
    notebook = nbformat.reads(text, nbformat.NO_CONVERT)
    kinds = [cell.cell_type for cell in notebook.cells]
    if "code" not in kinds:
        return text
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = HOW_TO_INSTALL.sub("", cell.source)
    comment = tr("This installs the course. If no explorer shows afterwards, reload the page.")
    install = nbformat.v4.new_code_cell(INSTALL.format(comment=comment, wheel=wheel), id="install")
    notebook.cells.insert(kinds.index("code"), install)
    return nbformat.writes(notebook) + "\n"


def _link(file: str, words: str) -> str:
    return f'<a class="reference download" download href="{escape(file)}">{escape(words)}</a>'
