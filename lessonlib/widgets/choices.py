"""A learner's quiz choices in this notebook: those that were saved, and those made since."""

import json
import os
from collections import defaultdict
from pathlib import Path

from ..common.outputs import RECORD

_known: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by the notebook's path


def notebook() -> str:
    """The path of this kernel's notebook, which JupyterLab gives. Other editors may give none."""
    return os.environ.get("JPY_SESSION_NAME", "")


def so_far() -> dict[str, str]:
    """The latest answer to each question, by its text."""
    _known[notebook()] = _saved() | _known[notebook()]
    return dict(_known[notebook()])


def remember(chosen: dict[str, str]) -> None:
    _known[notebook()] |= chosen


def _saved() -> dict[str, str]:
    try:
        cells = json.loads(Path(notebook()).read_bytes())["cells"]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        records = [o["metadata"][RECORD] for o in outputs if RECORD in o.get("metadata", {})]
        return {text: answer for record in records for text, answer in record["chosen"].items()}
    except (KeyError, OSError, ValueError):  # no such notebook, so the quiz starts blank
        return {}
