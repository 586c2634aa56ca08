"""Exercises whose answer is a function, which is tried on several inputs."""

import copy
import inspect
import re
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...common.language import later, tr
from . import answers
from .answers import flat, is_blank, plain, written
from .exercise import Exercise, Mistakes
from .feedback import Feedback

Case = tuple[Any, ...]

# Words in one of Python's or NumPy's errors, and the slip that lies behind them.
PYTHON_SLIPS = {
    r"for \^|bitwise_xor": later("In Python, `^` is not a power. Write `**`, as in `beta**2`."),
    r"for [&|]|bitwise_(and|or)": later(
        "`&` and `|` are worked out before `>=` and `<`. Put brackets round each comparison: "
        "`(p >= a) & (p < b)`."
    ),
    r"truth value of": later(
        "`if`, `and`, `or` and `a <= p < b` need a single True or False, but got a whole array. "
        "To choose for each element, use `np.where`. To combine comparisons, use `&` with "
        "brackets round each one: `(p >= a) & (p < b)`."
    ),
}


@dataclass(frozen=True)
class Trials:
    """How to try a function.

    `cases` are its arguments, in which lists become arrays. `only_when` maps a message to a test
    of the arguments, for a function that fails on no other kind of input. `names` orders a result
    that comes with names, `same` compares two results, and `also` is a second right solution.
    """

    cases: Sequence[Case]
    only_when: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    names: Sequence[str] = ()
    same: Callable[[Any, Any], bool] = answers.same
    also: Callable[..., Any] | None = None

    def kind_of(self, case: Case) -> str:
        """The first message of `only_when` that fits, if any does."""
        return next((message for message, fits in self.only_when.items() if fits(*case)), "")


class FunctionExercise(Exercise):
    def __init__(
        self, solve: Callable[..., Any], hint: str, why: str, mistakes: Mistakes, trials: Trials
    ) -> None:
        super().__init__(solve, hint, why, mistakes)
        self._trials = trials
        cases = (tuple(np.array(v) if isinstance(v, list) else v for v in c) for c in trials.cases)
        self._cases = sorted(cases, key=lambda case: sum(map(np.size, case)))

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
            return self._not_tried(
                tr("Your function returns nothing so far: end it with `return`.")
            )
        if all(is_blank(r) or isinstance(r, NotImplementedError) for r in results):
            return self._not_tried(to_do)

        expected = self._results(self._solve)
        failed = self._differences(expected, results)
        also = self._trials.also
        if not failed or (also and not self._differences(self._results(also), results)):
            passed = tr("It passes all {trials} trials.", trials=len(results))
            return Feedback("right", f"{passed} {tr(self._why)}")
        slip = next((i for i in failed if _python_slip(results[i])), None)
        first = failed[0] if slip is None else slip
        names = inspect.signature(self._solve).parameters
        rows = [(f"{name} =", written(value)) for name, value in zip(names, self._cases[first])]
        rows += [
            (tr("expected:"), written(expected[first])),
            (tr("you gave:"), _told(results[first])),
        ]
        width = max(len(label) for label, _ in rows)
        table = "\n".join(f"{label:>{width}} {text}" for label, text in rows)
        diagnosis = _python_slip(results[first]) or self._diagnosis(results, failed)
        message = f"{diagnosis}\n{tr('This is the smallest trial that shows it:')}"
        return Feedback("wrong", message, table, _mistakes=self._known(diagnosis))

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        """What `function` returns or raises for each case. It gets copies, which it may change."""
        results: list[Any] = []
        for case in self._cases:
            try:
                with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                    result = function(*copy.deepcopy(case))
                    results.append(plain(result) if hasattr(result, "__next__") else result)
            except (Exception, SystemExit) as error:
                results.append(error)
        return results

    def _differences(self, expected: list[Any], results: list[Any]) -> list[int]:
        names, same = self._trials.names, self._trials.same
        return [
            i
            for i, (wanted, given) in enumerate(zip(expected, results))
            if not same(plain(wanted, names), plain(given, names))
        ]

    def _diagnosis(self, results: list[Any], failed: list[int]) -> str:
        for message, make in self._mistakes.items():
            made = self._results(make)
            differences = self._differences(made, results)
            # Learners who make the same mistake still deal with 0/0 in different ways.
            excused = [i for i in differences if _undefined(made[i]) or _undefined(results[i])]
            if differences == excused and failed[0] not in differences:
                return tr(message)
        kinds = [self._trials.kind_of(self._cases[i]) for i in failed]
        if all(kinds):
            return tr(kinds[0])
        if isinstance(results[failed[0]], BaseException):
            return tr("Your function stopped with an error.")
        return tr(
            "Your function fails {failed} of {trials} trials.",
            failed=len(failed),
            trials=len(results),
        )


def function(
    *, hint: str, why: str, mistakes: Mistakes, trials: Trials
) -> Callable[[Callable[..., Any]], FunctionExercise]:
    """Make an exercise of a model solution. Each mistake takes the same arguments as it does."""
    return lambda solve: FunctionExercise(solve, hint, why, mistakes, trials)


def _python_slip(result: Any) -> str | None:
    if not isinstance(result, TypeError | ValueError):
        return None
    slips = (slip for words, slip in PYTHON_SLIPS.items() if re.search(words, str(result)))
    return next(map(tr, slips), None)


def _undefined(result: Any) -> bool:
    return any(not isinstance(v, float) or not np.isfinite(v) for v in flat(plain(result)))


def _told(result: Any) -> str:
    """A result, or an error with the line of the learner's function that it came from."""
    if not isinstance(result, BaseException):
        return written(result)
    frames = traceback.extract_tb(result.__traceback__)[1:]  # the first is our own call
    line = frames[0].line if frames else None
    where = f"\n\n{tr('It came from this line:')}\n    {line}" if line else ""
    return f"{type(result).__name__}: {str(result)[:300]}{where}"
