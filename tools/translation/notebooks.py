"""A notebook in either language, from its one source. It is not run here."""

import subprocess
import sys
from pathlib import Path

import jupytext
import nbformat

from . import passages
from .passages import Say

ROOT = Path(__file__).parents[2]
SOURCES = sorted(ROOT.glob("notebooks/source/*.py"))
# The only code that the editions don't share. It opens the first code cell.
SWITCH = (
    'from lessonlib import use_language\n\nuse_language("zh")  # 图、交互图、测验和批改都用中文\n\n'
)


def english(source: Path) -> nbformat.NotebookNode:
    notebook = jupytext.read(source, fmt="py:percent")
    for number, cell in enumerate(notebook.cells):
        kept = {key: cell.metadata[key] for key in ("alt", "panels") if key in cell.metadata}
        cell.id, cell.metadata = f"cell-{number}", nbformat.from_dict(kept)
    notebook.metadata = nbformat.NotebookNode()
    return notebook


def reworded(source: Path, in_prose: Say, in_code: Say) -> nbformat.NotebookNode:
    notebook = english(source)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = passages.prose(cell.source, in_prose)
        else:
            cell.source = passages.code(cell.source, in_code)
        if "alt" in cell.metadata:
            cell.metadata.alt = in_prose(cell.metadata.alt)
    return notebook


def chinese(source: Path, in_prose: Say, in_code: Say) -> nbformat.NotebookNode:
    notebook = reworded(source, in_prose, in_code)
    if first := next((cell for cell in notebook.cells if cell.cell_type == "code"), None):
        first.source = SWITCH + first.source
    # Other words make other line lengths.
    ruff = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "lesson.ipynb"]
    text = nbformat.writes(notebook).encode()
    done = subprocess.run(ruff, input=text, stdout=subprocess.PIPE, cwd=ROOT, check=True)
    return nbformat.reads(done.stdout.decode(), 4)
