"""The site, built once for the tests here and in tests/browser."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def built_site(tmp_path_factory):
    """The folder that holds the built site. Set LESSONLIB_SITE to choose it, and so keep it."""
    scratch = tmp_path_factory.getbasetemp() / "site"
    out = Path(os.environ.get("LESSONLIB_SITE") or scratch / "html").resolve()
    build = _sphinx(out, scratch / "doctrees")
    if build.returncode:
        pytest.fail(f"The site does not build cleanly:\n{build.stderr}", pytrace=False)
    return out


@cache
def _sphinx(out, doctrees):
    options = ["--quiet", "--fail-on-warning", "--doctree-dir", doctrees]
    command = [sys.executable, "-m", "sphinx", *options, ROOT / "docs", out]
    return subprocess.run(command, capture_output=True, text=True)
