"""Run a learner's function in new worlds, and in twins of them that differ in one trap."""

import contextlib
import io
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from ...common.language import tr
from .returned import Blank, WrongShape, decision_and_promise
from .world import Run, Simulator, World, evenly_spread

Solve = Callable[..., Any]
# These are two separate random streams, so `data` never shows a world that a check uses.
PRACTICE, EXAMINATION = 0, 1


class Crash(Exception):
    """The learner's function raised the error that is this one's `__cause__`."""

    def description(self) -> str:
        """The error, and the line of the learner's own function that it came through."""
        error = self.__cause__ or self
        frames = traceback.extract_tb(error.__traceback__)[1:]  # the first is our own call
        own = [frame.line for frame in frames if frame.filename == frames[0].filename]
        where = f"\n\n{tr('It came from this line:')}\n    {own[-1]}" if any(own) else ""
        return f"{type(error).__name__}: {str(error)[:300]}{where}"


class Inconclusive(Exception):
    """The learner's function worked in none of the twins, which leaves a question open."""


def is_trivial(solve: Solve) -> bool:
    """Whether it names no library, function or attribute, like the blank one in the lesson."""
    return hasattr(solve, "__code__") and not solve.__code__.co_names


def run_in(world: World, simulator: Simulator, solve: Solve, is_quiet: bool = True) -> Run:
    """Run `solve` in one world, and work out what its decision leads to.

    `solve` gets copies of the tables, so it may change them. If `is_quiet`, what it prints is
    hidden, so that a check doesn't repeat that for every world.
    """
    printed = io.StringIO() if is_quiet else sys.stdout
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(printed):
            result = solve(world.history.copy(), world.incoming.copy())
    except (Exception, SystemExit) as error:
        raise Crash from error
    if result is None and not is_trivial(solve):
        raise WrongShape(tr("Your function returned nothing."))
    given, low, high = decision_and_promise(result, simulator.is_share)
    decision = simulator.decision(given, world)
    return Run(world, decision, low, high, simulator.happened(world, decision))


class Trial:
    """One check of one function.

    `progress` is called after each run, with True if that run was in a twin.
    """

    def __init__(
        self, simulator: Simulator, solve: Solve, seed: int, progress: Callable[[bool], None]
    ) -> None:
        self._simulator, self._solve, self._seed, self._progress = simulator, solve, seed, progress
        self.runs: list[Run] = []
        self._twins: dict[tuple[Any, ...], Run | None] = {}

    def run_another(self) -> None:
        self.runs.append(self._run(len(self.runs)))
        self._progress(False)

    def twins(self, count: int, **changes: Any) -> list[Run]:
        """Run `solve` in twins of the first `count` worlds, made with the keywords `changes`.

        A twin may have fewer rows than `solve` was written for, so a twin in which it fails is
        skipped.
        """
        keys = [(number, *sorted(changes.items())) for number in range(count)]
        for number, key in enumerate(keys):
            if key not in self._twins:
                self._twins[key] = None
                with contextlib.suppress(Crash, WrongShape, Blank):
                    self._twins[key] = self._run(number, **changes)
                self._progress(True)
        if runs := [run for key in keys if (run := self._twins[key])]:
            return runs
        raise Inconclusive

    def _run(self, number: int, **changes: Any) -> Run:
        rng = np.random.default_rng([EXAMINATION, number, self._seed])
        signal = evenly_spread(np.random.default_rng(self._seed).random(), number)
        world = self._simulator.world(rng, signal, **changes)
        return run_in(world, self._simulator, self._solve, is_quiet=bool(self.runs))
