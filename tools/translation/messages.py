"""Each catalogue, with the English that it should translate."""

import ast
import importlib
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from lessonlib import exercises
from lessonlib.common.language import LOCALE
from lessonlib.exercises.cases.case import Case
from lessonlib.exercises.checking.exercise import Exercise
from lessonlib.widgets.assets import TRANSLATED

from . import notebooks, passages
from .notebooks import ROOT, SOURCES

Message = tuple[str, str | None, str]  # the English, its context and the file that holds it
CODE = "code"  # the context of a comment or a string
WORDS = re.compile(r"[A-Z][a-z]|[a-z] ")  # which a name in code never matches
FRONT_PAGE = ROOT / "docs" / "index.md"


def catalogue_of(source: Path) -> Path:
    return ROOT / "notebooks" / "source" / "zh" / f"{source.stem}.po"


def in_the_interface() -> Iterator[Message]:
    """Whatever is passed to `tr` or `N_`, in the library and the site."""
    for folder in "lessonlib", "docs/_ext":
        for path in sorted(ROOT.glob(f"{folder}/**/*.py")):
            # Babel's own extractor can't see into an f-string before Python 3.12.
            for node in ast.walk(ast.parse(path.read_bytes())):
                match node:
                    case ast.Call(ast.Name("tr" | "N_"), [ast.Constant(str(text)), *_]):
                        yield text, None, _place(path)
        for path in sorted(ROOT.glob(f"{folder}/**/*.js")):
            for _, text in TRANSLATED.findall(path.read_text(encoding="utf-8")):
                yield text, None, _place(path)


def in_the_exercises() -> Iterator[Message]:
    for name in exercises.__all__:
        lesson, texts = importlib.import_module(f"lessonlib.exercises.{name}"), []
        for item in vars(lesson).values():
            if isinstance(item, Exercise):
                trials = getattr(item, "_trials", None)
                kinds = [*trials.only_when, *trials.looks_like] if trials else []
                texts += [item._hint, item._why, *item._mistakes, *kinds]
                texts += item._comments() if isinstance(item, Case) else []
        for make in ("prediction", "quiz"):
            for asked in getattr(lesson, make)()._questions if hasattr(lesson, make) else []:
                texts += [asked.text, *(text for o in asked.options for text in (o.answer, o.why))]
        yield from ((text, None, f"lessonlib/exercises/{name}.py") for text in texts if text)


def in_the_review() -> Iterator[Message]:
    """Every sentence and label in a kind of question. A lesson's own catalogue has its headings."""
    for path in sorted(ROOT.glob("lessonlib/exercises/review/content/lesson*.py")):
        lesson = next(source for source in SOURCES if source.name[:2] == path.stem[-2:])
        headings = re.findall(r"^#+ (.*)", lesson.read_text(encoding="utf-8"), re.MULTILINE)
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        docstrings = [node.value for node in nodes if isinstance(node, ast.Expr)]
        texts = [n for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
        for node in sorted(texts, key=lambda node: node.lineno):
            if isinstance(text := node.value, str) and WORDS.search(text) and text not in headings:
                yield text, None, _place(path)


def in_a_page(source: Path) -> Iterator[Message]:
    found: list[Message] = []

    def note(context: str | None, text: str) -> str:
        found.append((text, context, _place(source)))
        return text

    if source == FRONT_PAGE:
        passages.prose(source.read_text(encoding="utf-8"), partial(note, None))
    else:
        notebooks.reworded(source, partial(note, None), partial(note, CODE))
    yield from found


def _place(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


CATALOGUES: dict[Path, Callable[[], Iterator[Message]]] = {
    LOCALE / "zh" / "interface.po": in_the_interface,
    LOCALE / "zh" / "exercises.po": in_the_exercises,
    LOCALE / "zh" / "review.po": in_the_review,
    **{catalogue_of(source): partial(in_a_page, source) for source in [*SOURCES, FRONT_PAGE]},
}
