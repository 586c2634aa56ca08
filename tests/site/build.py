"""The site, built once for the tests here and in tests/browser."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

ROOT = Path(__file__).parents[2]


def built_site(tmp_path_factory):
    """The folder that holds the built site. Set LESSONLIB_SITE to keep a copy there."""
    own = tmp_path_factory.getbasetemp()
    scratch = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "site"
    out, faults = scratch / "html", scratch / "faults.txt"
    scratch.mkdir(exist_ok=True)
    with FileLock(scratch / "lock"):  # the test processes share one build
        if not faults.exists():
            faults.write_text(_build(out, scratch / "doctrees"), encoding="utf-8")
    if text := faults.read_text(encoding="utf-8"):
        pytest.fail(text, pytrace=False)
    return out


def _build(out, doctrees):
    options = ["--quiet", "--fail-on-warning", "--doctree-dir", doctrees]
    command = [sys.executable, "-m", "sphinx", *options, ROOT / "docs", out]
    build = subprocess.run(command, capture_output=True, text=True)
    if build.returncode:
        return f"The site does not build cleanly:\n{build.stderr}"
    if kept := os.environ.get("LESSONLIB_SITE"):
        shutil.copytree(out, kept, dirs_exist_ok=True)
    return ""
