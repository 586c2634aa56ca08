"""What a saved notebook holds: its edition, its exercises, and the verdicts on them."""

import ast
import hashlib
import json
import re
import warnings
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from .. import exercises
from ..common.errors import InputError
from ..common.language import LANGUAGES, catalogue
from ..common.outputs import RECORD, VERDICT

MY_LESSONS = "my-lessons"  # the folder that `start` makes, unless it is told another
EARLIER = "earlier"  # the folder in which `start --update` keeps the copies that it replaces
EDITION, LANGUAGE = "lessonlib_edition", "lessonlib_language"  # keys in a notebook's metadata
STATUSES = ("not tried", "wrong", "unfinished", "right")  # worst first
DOT = r"[\s\\]*\.[\s\\]*"  # Python allows spaces and line breaks around the dot
CHECK = re.compile(rf"\b(?:(\w+){DOT})?(\w+){DOT}check[\s\\]*\(")
# A cell may not be valid Python, so its strings and comments are found without parsing it.
STRING_OR_COMMENT = re.compile(
    r"""(?P<string>(?P<three>'{3}|"{3})[\s\S]*?(?P=three)|(?P<one>['"])(?:\\.|[^\\\n])*?(?P=one))|#.*"""
)
SUBSCRIPT = re.compile(r"(?<=[\w\])])\[[^\[\]]*\]")  # the dots in X[..., 0] are not a blank
# A verdict has no metadata if it was printed, or saved in version 1 of the notebook format.
# It is then recognised by its opening words.
OPENINGS = {
    "✓ Right.": "right",
    "✗ Not yet.": "wrong",
    "○ Not finished.": "unfinished",
    "○ Not tried yet.": "not tried",
}


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    verdicts: dict[str, str]
    has_quiz_answers: bool = False


@dataclass(frozen=True)
class Notebook:
    cells: list[Cell]
    copied_from: str | None  # the edition that it began as; version 1 of the format has none
    language: str

    @property
    def edition(self) -> str:
        return edition([cell.source for cell in self.cells])

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.is_code]

    @property
    def asked(self) -> list[str]:
        """The course's exercises that it checks, in order, by names such as "lesson03.by_hand".

        An older copy may name some that the course no longer has.
        """
        return list(dict.fromkeys(name for source in self.code for name in _course_checks(source)))

    @property
    def verdicts(self) -> dict[str, str]:
        """The saved status of each exercise, by its name."""
        return _last_tried(pair for cell in self.cells for pair in cell.verdicts.items())

    @cached_property
    def own_exercises(self) -> dict[str, str]:
        """The exercises that a teacher wrote, as a dict from each name to its definition.

        The definition tells apart two exercises that have the same name in different notebooks.
        """
        checks = {name for source in self.code for name in _checks(source)}
        found = {name: name for name in checks if "." in name and not name.startswith("lesson")}
        for node in (node for source in self.code for node in _parsed(source)):
            match node:
                case ast.FunctionDef(name=name, decorator_list=[ast.Call()]) if name in checks:
                    found[name] = ast.dump(node)
                case ast.ImportFrom(str(module), names) if not module.startswith("lessonlib"):
                    last = module.rpartition(".")[2]
                    dotted = [f"{last}.{alias.name}" for alias in names if alias.name in checks]
                    found |= zip(dotted, dotted)
        return found

    def is_older_than(self, installed: "Notebook") -> bool:
        """Whether this is a copy of an earlier edition of the installed lesson."""
        return installed.edition not in (self.copied_from, self.edition)


def lessons_in(installed: Path, language: str) -> Path:
    return installed if language == "en" else installed / language


def edition(sources: list[str]) -> str:
    """Identify an edition of a lesson by a hash of its cells' text."""
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()[:16]


def read(path: Path) -> Notebook | None:
    """Read a notebook, or return None if it is damaged or can't be read."""
    try:
        content = json.loads(path.read_bytes())
        cells = [_cell(cell) for cell in content["cells"]]
        about = content.get("metadata", {})
        language = about.get(LANGUAGE)
        return Notebook(cells, about.get(EDITION), language if language in LANGUAGES else "en")
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def in_folder(folder: Path) -> dict[Path, Notebook | None]:
    """Read the notebooks in a learner's folder, followed by those that an update replaced."""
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


def checked_in(source: str, own: Collection[str] = ()) -> list[str]:
    """The course's exercises that a cell checks, and any of those named in `own`."""
    return [name for name in _checks(source) if is_exercise(name) or name in own]


def after_an_error(source: str) -> str:
    """Return the status of an exercise whose cell raised an error before the check."""
    return "not tried" if has_a_blank(source) else "wrong"


def has_a_blank(source: str) -> bool:
    """Whether a cell still has a `...` in place of an answer."""
    code, found = STRING_OR_COMMENT.sub("_", source), 1
    while found:
        code, found = SUBSCRIPT.subn("", code)
    return "..." in code


def is_exercise(name: str) -> bool:
    """Whether the installed course has an exercise of this name."""
    lesson, _, exercise = name.partition(".")
    return lesson in exercises.__all__ and exercise in _exercises_in(lesson)


def _names_a_lesson(name: str) -> bool:
    lesson, _, exercise = name.partition(".")
    return lesson in exercises.__all__ and bool(exercise)


def _course_checks(source: str) -> list[str]:
    """The course's exercises that a cell checks, whether or not the course still has them."""
    return [name for name in _checks(source) if _names_a_lesson(name)]


@cache
def _exercises_in(lesson: str) -> set[str]:
    """Find a lesson's exercises, which are its decorated functions and its cases."""
    names = set()
    for node in _statements(lesson):
        match node:
            case ast.FunctionDef(name=name, decorator_list=[_, *_]):
                names.add(name)
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("Case" | "RealCase"))):
                names.add(name)
    return {name for name in names if not name.startswith("_")}


@cache
def _statements(lesson: str) -> list[ast.stmt]:
    """Parse a lesson's module without importing it, because that would load scikit-learn."""
    return ast.parse(Path(exercises.__file__).with_name(f"{lesson}.py").read_bytes()).body


def _checks(source: str) -> list[str]:
    """Find the name before each `.check(` in a cell, outside its comments."""
    code = STRING_OR_COMMENT.sub(lambda found: found["string"] or "", source)
    return [".".join(filter(None, names)) for names in CHECK.findall(code)]


def _parsed(source: str) -> list[ast.stmt]:
    """Parse a cell without its magic commands. A cell that isn't Python has no statements."""
    try:
        with warnings.catch_warnings(action="ignore"):  # a student's "\d" would cause a warning
            return ast.parse(re.sub(r"(?m)^[%!].*", "", source)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _last_tried(verdicts: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Keep each exercise's last verdict, except that a blank never replaces an answer."""
    return dict(sorted(verdicts, key=lambda pair: pair[1] != "not tried"))


@cache
def _openings() -> dict[str, str]:
    """Map the opening words of a verdict, in every language, to its status."""
    translated = (catalogue(language) for language in LANGUAGES)
    return {words.get(start, start): s for words in translated for start, s in OPENINGS.items()}


def _cell(cell: dict[str, Any]) -> Cell:
    """Read a cell, with the verdicts from its outputs' metadata or else from their text."""
    source, outputs = "".join(cell["source"]), cell.get("outputs", [])
    if cell["cell_type"] != "code":
        return Cell(False, source, {})
    names, verdicts = _course_checks(source), {}
    errors = {output.get("ename") for output in outputs if output["output_type"] == "error"}
    if errors - {"KeyboardInterrupt"}:  # A cell that the learner stopped is not a wrong answer.
        verdicts = dict.fromkeys(checked_in(source), after_an_error(source))
    records = [r for o in outputs if (r := o.get("metadata", {}).get(VERDICT))]
    if records:
        verdicts |= _last_tried((record["exercise"], record["status"]) for record in records)
    elif names:
        texts = ("".join(o.get("text") or o.get("data", {}).get("text/plain", "")) for o in outputs)
        lines = "\n".join(texts).splitlines()
        said = [s for line in lines for start, s in _openings().items() if line.startswith(start)]
        pairs = [*zip(names[::-1], said[::-1])]  # match from the end, as the last value is shown
        verdicts |= _last_tried(pairs[::-1])
    verdicts = {n: s for n, s in verdicts.items() if _names_a_lesson(n) and s in STATUSES}
    chosen = (output.get("metadata", {}).get(RECORD, {}).get("chosen") for output in outputs)
    return Cell(True, source, verdicts, any(chosen))
