"""A learner's quiz choices, as they were when the notebook was last saved."""

import json
import os
from pathlib import Path

from ..common.outputs import RECORD


def saved() -> dict[str, str]:
    """The answer to each question, by its text. JupyterLab tells a kernel its notebook's path."""
    try:
        cells = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())["cells"]
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        records = [o["metadata"][RECORD] for o in outputs if RECORD in o.get("metadata", {})]
        return {text: answer for record in records for text, answer in record["chosen"].items()}
    except (KeyError, OSError, ValueError):  # no such notebook, so the quiz starts blank
        return {}
