"""Write a whole file or nothing, and never over the input."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .errors import InputError
from .files import write_whole


def checked_target(path: str | os.PathLike[str], sources: Iterable[Any] = ()) -> Path:
    """The file that `path` stands for, with links followed, if a page may be saved there."""
    target = Path(os.path.realpath(os.path.expanduser(path)))
    if not os.path.isdir(target.parent):
        raise InputError(f"Can't save {path}: there is no folder {target.parent}. Create it first.")
    if not os.path.lexists(target):
        return target
    if not os.path.isfile(target):
        raise InputError(f"Can't save {path}: it is a folder or a device. Name a file instead.")
    if any(os.path.exists(s) and target.samefile(s) for s in map(os.path.expanduser, sources)):
        raise InputError(f"Can't save {path}: it is the file of predictions. Choose another name.")
    if not os.access(target, os.W_OK):
        raise InputError(f"Can't save {path}: it is read-only. Choose another name.")
    return target


def replace(target: Path, text: str) -> None:
    try:
        write_whole(target, text.encode())
    except OSError as error:
        raise InputError(f"Can't save {target}: {error.strerror}. Choose another place.") from None
