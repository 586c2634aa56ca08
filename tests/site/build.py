"""The site, built once for the tests here and in tests/browser."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

ROOT = Path(__file__).parents[2]
NOTEBOOKS = [*sorted(ROOT.glob("notebooks/*.ipynb")), *sorted(ROOT.glob("notebooks/zh/*.ipynb"))]

each_notebook = pytest.mark.parametrize(
    "notebook", NOTEBOOKS, ids=lambda p: f"{p.parent.name}-{p.stem}"
)


def cells_of(notebook):
    return json.loads(notebook.read_text(encoding="utf-8"))["cells"]


def built_site(tmp_path_factory):
    """The folder that holds the built site. Set LESSONLIB_SITE to keep a copy there."""
    own = tmp_path_factory.getbasetemp()
    scratch = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "site"
    out, faults = scratch / "html", scratch / "faults.txt"
    scratch.mkdir(exist_ok=True)
    with FileLock(scratch / "lock"):  # the test processes share one build
        if not faults.exists():
            faults.write_text(build(out, scratch / "doctrees"), encoding="utf-8")
            if (kept := os.environ.get("LESSONLIB_SITE")) and not faults.stat().st_size:
                shutil.copytree(out, kept, dirs_exist_ok=True)
    if text := faults.read_text(encoding="utf-8"):
        pytest.fail(text, pytrace=False)
    return out


def build(out, doctrees, *settings):
    """Build the site, and say what went wrong, if anything."""
    options = ["--quiet", "--fail-on-warning", "--doctree-dir", doctrees]
    options += [f"--define={setting}" for setting in settings]
    command = [sys.executable, "-m", "sphinx", *options, ROOT / "docs", out]
    done = subprocess.run(command, capture_output=True, text=True)
    return f"The site does not build cleanly:\n{done.stderr}" if done.returncode else ""
