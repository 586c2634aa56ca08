"""An exercise on a page: fields to check an answer in, its hint, and its solution with a result."""

import importlib
import inspect
import json
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lessonlib.common.display import NO_MATH
from lessonlib.common.files import NOTEBOOKS
from lessonlib.common.language import tr
from lessonlib.course import notebooks
from lessonlib.exercises.cases.case import Case
from lessonlib.exercises.checking import words
from lessonlib.exercises.checking.answers import IN_NUMBERS, plain
from lessonlib.exercises.checking.calculation import Calculation
from lessonlib.exercises.checking.feedback import Feedback
from lessonlib.exercises.checking.writing import MAX_VALUES_SHOWN, is_model, written

MOST_SHOWN = 16  # values in the trial on which a function's solution is shown at work


def named(name: str) -> Any:
    lesson, short = name.split(".")
    return getattr(importlib.import_module(f"lessonlib.exercises.{lesson}"), short)


def needs_code(name: str) -> bool:
    """Is the answer a function, or a result from one of the data sets?"""
    exercise = named(name)
    return not isinstance(exercise, Calculation) or "datasets" in exercise._solve.__code__.co_names


def to_do_on_each_page() -> dict[str, dict[str, list[str]]]:
    """What a reader can get right on each page, by the names that static/memory.js uses."""
    found = {}
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        lesson = importlib.import_module(f"lessonlib.exercises.lesson{path.name[:2]}")
        questions = lesson.quiz()._questions if hasattr(lesson, "quiz") else []
        to_do = {"here": [f"question:{question.id}" for question in questions], "withCode": []}
        for name in notebooks.read(path).asked:
            to_do["withCode" if needs_code(name) else "here"].append(f"exercise:{name}")
        found[path.stem] = to_do
    return found


def state(name: str) -> dict[str, Any]:
    """All that static/verdicts.js needs to say what Python would."""
    exercise = named(name)
    parts = [_part(exercise, part) for part in exercise._expected]
    wordings = {answer: pattern.pattern for answer, pattern in words.OTHER_WORDINGS.items()}
    patterns = {
        "word": words.WORD.pattern,
        "negation": words.NEGATION.pattern,
        "wordings": wordings,
        "inNumbers": list(IN_NUMBERS.items()),
    }
    return {"name": name, "parts": parts, "why": tr(exercise._why), "patterns": patterns}


def _part(exercise: Calculation, name: str) -> dict[str, Any]:
    expected = plain(exercise._expected[name])
    if isinstance(expected, float):
        number = exercise._number(name)
        return {"name": name, "exactly": number.exactly(), **number.for_the_browser()}
    return {"name": name, "expected": expected, "slips": [*exercise._wrong_values_in(name).items()]}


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
    below = (
        f"<details><summary>{title}</summary><div>{body}</div></details>"
        for title, body in _folds(exercise).items()
    )
    return f'<div class="exercise {NO_MATH}">{above}{"".join(below)}</div>'


def _folds(exercise: Any) -> dict[str, str]:
    if not (code := exercise._code()):  # lesson 14's last case has no hint and no solution
        return {}
    solution = highlight(code, PythonLexer(), HtmlFormatter())
    if not isinstance(exercise, Case):  # whose code ends with its own result
        solution += f'<pre class="result">{escape(_result(exercise))}</pre>'
        solution += Feedback("solution", tr(exercise._why))._body()
    return {tr("Hint"): Feedback("hint", tr(exercise._hint))._body(), tr("Solution"): solution}


def _result(exercise: Any) -> str:
    if isinstance(exercise, Calculation):
        parts = (f"{name!r}: {written(value)}" for name, value in exercise._expected.items())
        return f">>> answer\n{{{', '.join(parts)}}}"
    trials = list(zip(exercise._cases, exercise._results(exercise._solve)))
    short = [t for t in trials if written(t[0]).count(",") < MOST_SHOWN]
    case, result = short[-1] if short else trials[0]
    names = inspect.signature(exercise._solve).parameters
    call = f">>> {exercise._solve.__name__}({', '.join(names)})"
    return "\n".join([*map(_argument, names, case), call, written(result)])


def _argument(name: str, value: Any) -> str:
    """As code where it can be typed, and otherwise as a comment."""
    if is_model(value) or getattr(value, "size", 1) > MAX_VALUES_SHOWN:
        return f">>> # {name}: {written(value)}"
    if isinstance(value, pd.Series):
        return f">>> {name} = pd.Series({written(value)})"
    if isinstance(value, np.ndarray):
        return f">>> {name} = np.array({written(value)})"
    return f">>> {name} = {written(value)}"
