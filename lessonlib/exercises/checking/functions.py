"""Exercises whose answer is a function, which is tried on several inputs."""

import ast
import copy
import inspect
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ...common.language import tr
from . import answers
from .answers import flat, holds, is_blank, plain
from .exercise import Exercise, Mistakes
from .feedback import Feedback
from .parts import Parts
from .python_mistakes import (
    ONE_LABEL,
    TILDE,
    as_booleans,
    does_something,
    explain_error,
    lacks_labels,
    same_error,
    uses_tilde,
)
from .writing import MAX_VALUES_SHOWN, is_model, written, written_distinctly

Case = tuple[Any, ...]


@dataclass(frozen=True)
class Trials:
    """How to try a function.

    `cases` are its arguments, in which lists become arrays. Where they take time to make, as fitted
    models do, give a function that returns them. `only_when` maps a message to a test of the
    arguments, for a function that fails on no other kind of input. `names` are those of the values
    that it returns, `same` compares two results, and `also` is a second right solution.
    `looks_like` maps a message to a test of a result and its arguments, for a mistake whose results
    differ from learner to learner. The message is given if the test holds on every case.
    """

    cases: Sequence[Case] | Callable[[], Sequence[Case]]
    only_when: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    names: Sequence[str] = ()
    same: Callable[[Any, Any], bool] = answers.same
    also: Callable[..., Any] | None = None
    looks_like: Mapping[str, Callable[..., Any]] = field(default_factory=dict)


class FunctionExercise(Exercise):
    def __init__(
        self, solve: Callable[..., Any], hint: str, why: str, mistakes: Mistakes, trials: Trials
    ) -> None:
        super().__init__(solve, hint, why, mistakes)
        self._trials = trials

    @cached_property
    def _cases(self) -> list[Case]:
        """The trials' arguments, with the smallest case first."""
        given = self._trials.cases
        cases = (tuple(map(_argument, case)) for case in (given() if callable(given) else given))
        return sorted(cases, key=lambda case: sum(map(_size, case)))

    @cached_property
    def _expected(self) -> list[Any]:
        return self._results(self._solve)

    @cached_property
    def _mistake_results(self) -> dict[str, list[Any]]:
        """The results of each known mistake."""
        return {message: self._results(make) for message, make in self._mistakes.items()}

    def _code(self) -> str:
        """Return the solution without type annotations, whose imports a lesson may not have."""
        lines = super()._code().splitlines()
        functions = [n for n in ast.walk(ast.parse("\n".join(lines))) if type(n) is ast.FunctionDef]
        for node in sorted(functions, key=lambda node: -node.lineno):
            ends = (
                n for n in range(node.lineno, node.body[0].lineno) if lines[n - 1].endswith(":")
            )
            if node.returns and (end := next(ends, None)):
                for argument in [*node.args.args, *node.args.kwonlyargs]:
                    argument.annotation = None
                header = f"{' ' * node.col_offset}def {node.name}({ast.unparse(node.args)}):"
                lines[node.lineno - 1 : end] = [header]
        return "\n".join(lines)

    def _judge(self, answer: Any) -> Feedback:
        to_do = tr("Replace the `...` with your code, and run the cell again.")
        if is_blank(answer):
            return self._not_tried(to_do)
        if not callable(answer):
            call = f"{self._name()}.check({self._solve.__name__})"
            return Feedback(
                "wrong", tr("Pass the function itself, without calling it: `{call}`.", call=call)
            )
        results = self._results(answer)
        if all(result is None for result in results):
            no_return = tr("Your function returns nothing so far: end it with `return`.")
            if does_something(getattr(answer, "__code__", None)):
                return Feedback("unfinished", no_return)
            return self._not_tried(no_return)
        if all(is_blank(r) or isinstance(r, NotImplementedError) for r in results):
            return self._not_tried(to_do)

        expected = self._expected
        failed = self._differences(expected, results)
        also = self._trials.also
        if not failed or (also and not self._differences(self._results(also), results)):
            passed = tr("It passes all {trials} trials.", trials=len(results))
            return Feedback("right", f"{passed} {tr(self._why)}")
        parts = Parts.of(self._trials.names, self._trials.same, expected, results)
        if parts and parts.is_unfinished:
            return Feedback("unfinished", parts.remarks())
        first = next((i for i in failed if explain_error(results[i])), failed[0])
        diagnosis = explain_error(results[first]) or self._diagnosis(answer, results, parts)
        message = f"{diagnosis}\n{tr('This is the smallest trial that shows it:')}"
        table = self._table(self._cases[first], expected[first], results[first])
        return Feedback("wrong", message, table, _mistakes=self._mistakes_named_in(diagnosis))

    def _table(self, case: Case, expected: Any, result: Any) -> str:
        names = inspect.signature(self._solve).parameters
        rows = [(f"{name} =", written(value)) for name, value in zip(names, case)]
        wanted, given = written_distinctly(expected, result)
        rows += [
            (tr("expected:"), wanted),
            (
                tr("you gave:"),
                _describe_error(result) if isinstance(result, BaseException) else given,
            ),
        ]
        if self._trials.same is answers.same and (where := _first_difference(expected, result)):
            rows.append((tr("difference:"), where))
        width = max(len(label) for label, _ in rows)
        return "\n".join(f"{label:>{width}} {text}" for label, text in rows)

    def _results(self, function: Callable[..., Any], cases: Sequence[Case] = ()) -> list[Any]:
        """What `function` returns or raises for each case. It gets copies, which it may change."""
        results: list[Any] = []
        for case in cases or self._cases:
            try:
                with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                    result = function(*copy.deepcopy(case))
                    results.append(plain(result) if hasattr(result, "__next__") else result)
            except (Exception, SystemExit) as error:
                results.append(error)
        return results

    def _differences(self, expected: list[Any], results: list[Any]) -> list[int]:
        """Return the numbers of the trials on which two lists of results differ."""
        names, same = self._trials.names, self._trials.same
        return [
            i
            for i, (wanted, given) in enumerate(zip(expected, results))
            if not holds(lambda a, b: same(plain(a, names), plain(b, names)), wanted, given)
        ]

    def _diagnosis(self, answer: Any, results: list[Any], parts: Parts | None) -> str:
        """Explain a failure as exactly as possible, trying the known mistakes first."""
        expected = self._expected
        failed = self._differences(expected, results)
        for message, made in self._mistake_results.items():
            differences = [
                i for i in self._differences(made, results) if not same_error(made[i], results[i])
            ]
            # Learners who make the same mistake still deal with 0/0 in different ways.
            excused = [i for i in differences if _undefined(made[i]) or _undefined(results[i])]
            if differences == excused and failed[0] not in differences:
                return tr(message)
        if parts and (order := parts.wrong_order()):
            return order
        for message, fits in self._trials.looks_like.items():
            if all(holds(fits, result, *case) for result, case in zip(results, self._cases)):
                return tr(message)
        if lacks_labels(answer, self._cases[failed[0]]):
            return tr(ONE_LABEL)
        if uses_tilde(getattr(answer, "__code__", None)):
            on_booleans = self._results(answer, [tuple(map(as_booleans, c)) for c in self._cases])
            is_mended = set(self._differences(expected, on_booleans)) < set(failed)
            if is_mended or (_has_negative(results) and _are_counts(expected)):
                return tr(TILDE)
        for message, fits in self._trials.only_when.items():
            if all(fits(*self._cases[i]) for i in failed):
                return tr(message)
        if isinstance(results[failed[0]], BaseException):
            return tr("Your function stopped with an error.")
        fails = tr(
            "Your function fails {failed} of {trials} trials.",
            failed=len(failed),
            trials=len(results),
        )
        return fails + (parts.remarks() if parts else "")


def function(
    *, hint: str, why: str, mistakes: Mistakes, trials: Trials
) -> Callable[[Callable[..., Any]], FunctionExercise]:
    """Make an exercise of a model solution. Each mistake takes the same arguments as it does."""
    return lambda solve: FunctionExercise(solve, hint, why, mistakes, trials)


def _argument(value: Any) -> Any:
    is_data = isinstance(value, list) and not any(map(is_model, value))
    return np.array(value) if is_data else value


def _size(value: Any) -> int:
    return sum(map(_size, value)) if isinstance(value, tuple) else getattr(value, "size", 1)


def _has_negative(results: list[Any]) -> bool:
    return any(isinstance(v, float) and v < 0 for v in flat(plain(results)))


def _are_counts(results: list[Any]) -> bool:
    return all(isinstance(v, float) and v >= 0 and v.is_integer() for v in flat(plain(results)))


def _first_difference(expected: Any, result: Any) -> str | None:
    """Say where two results first differ, if they are too long to be shown whole."""
    wanted, given = flat(plain(expected)), flat(plain(result))
    if len(wanted) == len(given) > MAX_VALUES_SHOWN:
        for position, pair in enumerate(zip(wanted, given)):
            if not answers.same(*pair):
                right, wrong = written_distinctly(*pair)
                return tr(
                    "the value at position {position} should be {right}, but is {wrong}",
                    position=position,
                    right=right,
                    wrong=wrong,
                )
    return None


def _undefined(result: Any) -> bool:
    return any(not isinstance(v, float) or not np.isfinite(v) for v in flat(plain(result)))


def _describe_error(result: BaseException) -> str:
    """Describe an error, with the line of the learner's function that it came from."""
    frames = traceback.extract_tb(result.__traceback__)[1:]  # the first is our own call
    line = frames[0].line if frames else None
    where = f"\n\n{tr('It came from this line:')}\n    {line}" if line else ""
    return f"{type(result).__name__}: {str(result)[:300]}{where}"
