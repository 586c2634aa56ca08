"""An exercise on a page: fields to check an answer in, its hint, and its solution with a result."""

import importlib
import inspect
import json
from html import escape
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lessonlib.common.display import NO_MATH
from lessonlib.common.files import NOTEBOOKS
from lessonlib.common.language import tr
from lessonlib.course import notebooks
from lessonlib.exercises.checking import words
from lessonlib.exercises.checking.answers import plain, written
from lessonlib.exercises.checking.calculation import Calculation
from lessonlib.exercises.checking.feedback import Feedback

MOST_SHOWN = 16  # values in the trial on which a function's solution is shown at work


def named(name: str) -> Any:
    lesson, short = name.split(".")
    return getattr(importlib.import_module(f"lessonlib.exercises.{lesson}"), short)


def needs_code(name: str) -> bool:
    """Is the answer a function, or a result from one of the data sets?"""
    exercise = named(name)
    return not isinstance(exercise, Calculation) or "datasets" in exercise._solve.__code__.co_names


def to_do_on_each_page() -> dict[str, list[str]]:
    """What a reader can get right without Python, by the names that static/memory.js uses."""
    found = {}
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        lesson = importlib.import_module(f"lessonlib.exercises.lesson{path.name[:2]}")
        questions = lesson.quiz()._questions if hasattr(lesson, "quiz") else []
        asked = [name for name in notebooks.read(path).asked if not needs_code(name)]
        found[path.stem] = [f"exercise:{name}" for name in asked]
        found[path.stem] += [f"question:{question.id}" for question in questions]
    return found


def state(name: str) -> dict[str, Any]:
    """All that static/verdicts.js needs to say what Python would."""
    exercise = named(name)
    parts = [
        {"name": part, "expected": plain(value), "slips": list(exercise._slips_in(part).items())}
        for part, value in exercise._expected.items()
    ]
    wordings = {answer: pattern.pattern for answer, pattern in words.OTHER_WORDINGS.items()}
    patterns = {
        "word": words.WORD.pattern,
        "negation": words.NEGATION.pattern,
        "wordings": wordings,
    }
    return {"name": name, "parts": parts, "why": tr(exercise._why), "patterns": patterns}


def as_html(name: str) -> str:
    exercise, above = named(name), ""
    if needs_code(name):
        above += (
            f'<p class="needs-python">{tr("This one needs code.")} '
            f'<a href="../index.html#run-it-yourself">{tr("Run it yourself")}</a></p>'
        )
    if isinstance(exercise, Calculation):
        page_state = json.dumps({"_view": "exercise", "_data": state(name)}, allow_nan=False)
        no_script = tr("Checking an answer here needs JavaScript.")
        above += f'<div data-lessonlib="{escape(page_state)}">{no_script}</div>'
    solution = highlight(exercise._code(), PythonLexer(), HtmlFormatter())
    solution += f'<pre class="result">{escape(_result(exercise))}</pre>'
    folds = {
        tr("Hint"): Feedback("hint", tr(exercise._hint))._body(),
        tr("Solution"): solution + Feedback("solution", tr(exercise._why))._body(),
    }
    below = (f"<details><summary>{t}</summary><div>{b}</div></details>" for t, b in folds.items())
    return f'<div class="exercise {NO_MATH}">{above}{"".join(below)}</div>'


def _result(exercise: Any) -> str:
    if isinstance(exercise, Calculation):
        parts = (f"{name!r}: {written(value)}" for name, value in exercise._expected.items())
        return f">>> answer\n{{{', '.join(parts)}}}"
    trials = zip(exercise._cases, exercise._results(exercise._solve))
    case, result = [t for t in trials if written(t[0]).count(",") < MOST_SHOWN][-1]
    names = inspect.signature(exercise._solve).parameters
    given = (f"np.array({written(v)})" if hasattr(v, "shape") else written(v) for v in case)
    lines = [f">>> {name} = {value}" for name, value in zip(names, given)]
    return "\n".join(
        [*lines, f">>> {exercise._solve.__name__}({', '.join(names)})", written(result)]
    )
