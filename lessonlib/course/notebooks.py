"""What a saved notebook holds: its edition, its exercises, and the verdicts on them."""

import ast
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .. import exercises
from ..common.errors import InputError
from ..common.language import LANGUAGES, catalogue
from ..common.outputs import VERDICT

EARLIER = "earlier"  # the folder in which `start --update` keeps the copies that it replaces
EDITION, LANGUAGE = "lessonlib_edition", "lessonlib_language"  # keys in a notebook's metadata
STATUSES = ("not tried", "wrong", "right")  # worst first
CHECK = re.compile(r"^[^#\n]*?\b(lesson\d\d\.\w+)\.check\(", re.MULTILINE)
BLANK = re.compile(r"^[^#\n]*\.\.\.", re.MULTILINE)
# A verdict that was printed, or saved by release 0.1.0, has no metadata. It begins like this.
OPENINGS = {"✓ Right.": "right", "✗ Not yet.": "wrong", "○ Not tried yet.": "not tried"}


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    verdicts: dict[str, str]


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    copied_from: str | None  # the edition that it began as; None if it was made by 0.1.0
    language: str

    @property
    def edition(self) -> str:
        return edition([cell.source for cell in self.cells])

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.is_code]

    @property
    def asked(self) -> list[str]:
        """Its exercises, in order, by names such as "lesson03.by_hand"."""
        return list(dict.fromkeys(name for source in self.code for name in checked_in(source)))

    @property
    def verdicts(self) -> dict[str, str]:
        return {name: status for cell in self.cells for name, status in cell.verdicts.items()}

    def is_older_than(self, installed: "Notebook") -> bool:
        return installed.edition not in (self.copied_from, self.edition)


def lessons_in(installed: Path, language: str) -> Path:
    return installed if language == "en" else installed / language


def edition(sources: list[str]) -> str:
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def read(path: Path) -> Notebook | None:
    """None if it is damaged, or can't be read."""
    try:
        content = json.loads(path.read_bytes())
        cells = [_cell(cell) for cell in content["cells"]]
        about = content.get("metadata", {})
        language = about.get(LANGUAGE)
        return Notebook(cells, about.get(EDITION), language if language in LANGUAGES else "en")
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def in_folder(folder: Path) -> dict[Path, Notebook | None]:
    """Each notebook in a learner's folder, and then each that an update has replaced."""
    if not folder.is_dir():
        raise InputError(
            f"There is no folder {folder}. Name the one that `lessonlib start` copied the lessons "
            "to."
        )
    paths = [*sorted(folder.glob("*.ipynb")), *sorted(folder.glob(f"{EARLIER}/*/*.ipynb"))]
    return {path: read(path) for path in paths if not path.name.startswith(".")}


def languages(installed: Path, folder: Path) -> dict[str, str]:
    """The language of each lesson that a learner has a copy of, by its file's name."""
    copies = {path.name: read(folder / path.name) for path in sorted(installed.glob("*.ipynb"))}
    return {name: copy.language for name, copy in copies.items() if copy}


def checked_in(source: str) -> list[str]:
    return [name for name in CHECK.findall(source) if is_exercise(name)]


def after_an_error(source: str) -> str:
    """The status of an exercise whose cell stopped before the check."""
    return "not tried" if BLANK.search(source) else "wrong"


def is_exercise(name: str) -> bool:
    lesson, _, exercise = name.partition(".")
    return lesson in exercises.__all__ and exercise in _exercises_in(lesson)


@cache
def _exercises_in(lesson: str) -> set[str]:
    """The decorated functions, read from the source. To import it would load scikit-learn."""
    source = Path(exercises.__file__).with_name(f"{lesson}.py").read_bytes()
    functions = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
    return {function.name for function in functions if function.decorator_list}


@cache
def _openings() -> dict[str, str]:
    translated = (catalogue(language) for language in LANGUAGES)
    return {words.get(start, start): s for words in translated for start, s in OPENINGS.items()}


def _cell(cell: dict[str, Any]) -> Cell:
    source, outputs = "".join(cell["source"]), cell.get("outputs", [])
    if cell["cell_type"] != "code":
        return Cell(False, source, {})
    names, verdicts = checked_in(source), {}
    if any(output["output_type"] == "error" for output in outputs):
        verdicts = dict.fromkeys(names, after_an_error(source))
    records = [r for o in outputs if (r := o.get("metadata", {}).get(VERDICT))]
    if records:
        verdicts |= {record["exercise"]: record["status"] for record in records}
    elif names:
        texts = ("".join(o.get("text") or o.get("data", {}).get("text/plain", "")) for o in outputs)
        lines = "\n".join(texts).splitlines()
        said = [s for line in lines for start, s in _openings().items() if line.startswith(start)]
        verdicts |= zip(names[::-1], said[::-1])  # a cell shows only its last value unasked
    return Cell(
        True, source, {n: s for n, s in verdicts.items() if is_exercise(n) and s in STATUSES}
    )
