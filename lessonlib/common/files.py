"""Where the lessons and the data sets are, and how to write a file without risking half of one."""

import os
import secrets
import shutil
from pathlib import Path

# Inside an installed package, or beside a checkout's.
_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


def write_whole(target: Path, content: bytes) -> None:
    """Write beside the target, then swap. Stopped at any point, it leaves the target as it was."""
    draft = target.with_name(f".lessonlib-{secrets.token_hex(8)}.tmp")
    try:
        draft.write_bytes(content)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())  # or a power cut could leave the name without the content
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        if os.path.exists(draft):
            draft.unlink()
