"""An exercise whose answer is a whole job."""

import inspect
import re
import secrets
import textwrap
from collections.abc import Callable
from contextlib import closing
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...common.errors import InputError
from ...common.language import tr
from ...metrics import inputs
from ...plots import style
from ..checking.exercise import Exercise
from ..checking.feedback import Feedback, ShownAtOnce
from . import figure
from .brief import Brief
from .judging import judge
from .progress import Progress
from .returned import Blank, WrongShape
from .story import Story
from .trial import PRACTICE, Crash, Solve, Trial, is_trivial, run_in
from .world import World, evenly_spread

COMMENT = re.compile(r"(?:^ *# .*\n)+", re.MULTILINE)  # whole lines, one after another


class Case(Exercise):
    """An exercise that is judged by running the learner's function in simulated worlds.

    `worked` is the module that holds the solution, and `letter` is the paragraph for the client
    that ends it.
    """

    def __init__(
        self, story: Story, *, hint: str = "", worked: ModuleType | None = None, letter: str = ""
    ) -> None:
        super().__init__(worked.solve if worked else _unsolved, hint, letter, {})
        self._story, self._worked = story, worked

    def brief(self) -> Brief:
        """What the client wants, what each column means, and what `solve` must return."""
        return self._story.brief

    def data(self, seed: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
        """`history` and `incoming`, from a world to practise in. Each seed gives another."""
        world = self._practice_world(seed)
        return world.history, world.incoming

    def rehearse(self, solve: Solve) -> Axes:
        """Draw `solve`'s promises beside the outcomes, in the worlds of `data(1)` to `data(5)`.

        It gives no verdict, and doesn't count as a try.
        """
        try:
            draw = self._rehearsal(solve)
        except Crash as crash:
            raise crash.__cause__ or crash from None
        except (WrongShape, Blank) as error:
            raise InputError(f"{error} {' '.join(self.brief().returns())}".strip()) from None
        return draw(style.axes(None, figure.SIZE))

    def check(self, answer: Any = ...) -> Feedback:
        """Run `answer(history, incoming)` in new worlds, and judge its decisions and promises."""
        return super().check(answer)

    def hint(self) -> Feedback:
        """A nudge that doesn't give the answer away."""
        if self._hint:
            return super().hint()
        return ShownAtOnce("hint", tr("This case has no hint. All that you need is in its brief."))

    def solution(self) -> Feedback:
        """One way to do the whole job, ending with the paragraph to send to the client."""
        if self._worked is None:
            return ShownAtOnce("solution", tr("This case has no worked solution."))
        lead = tr("Here is one way to do it. The last paragraph's figures are for `data()`.")
        return ShownAtOnce("solution", lead, self._code())

    def _judge(self, answer: Any) -> Feedback:
        with closing(Progress()) as progress:
            if callable(answer) and not is_trivial(answer):
                progress.start()
            return self._judged(answer, secrets.randbits(64), progress)

    def _judged(self, answer: Any, seed: int, progress: Callable[[bool], None]) -> Feedback:
        returns = "\n".join(self.brief().returns())
        try:
            if answer is ...:
                raise Blank
            if not callable(answer):
                call = f"{self._name()}.check(solve)"
                raise WrongShape(
                    tr("Pass the function itself, without calling it: `{call}`.", call=call)
                )
            return self._verdict(answer, seed, progress)
        except Blank:
            return self._not_tried(returns) if self._hint else Feedback("not tried", returns)
        except WrongShape as error:
            return Feedback("wrong", f"{error}\n{returns}")
        except Crash as crash:
            advice = tr(
                "Your function stopped with the error below. To see it in full, run `{call}`, with "
                "a few seeds if need be.",
                call=f"solve(*{self._name()}.data(seed=1))",
            )
            return Feedback("wrong", f"{advice}\n{returns}", crash.description())

    def _verdict(self, solve: Solve, seed: int, progress: Callable[[bool], None]) -> Feedback:
        return judge(self._story, Trial(self._story, solve, seed, progress))

    def _rehearsal(self, solve: Solve) -> Callable[[Axes], Axes]:
        worlds = {n: self._practice_world(n) for n in range(1, 6)}
        runs = [run_in(worlds[n], self._story, solve, is_quiet=n > 1) for n in worlds]
        return partial(figure.promises, runs, self._story.quantity)

    def _practice_world(self, seed: int) -> World:
        seed = inputs.whole_number(seed, "seed", 0, 2**63)
        signal = evenly_spread(0.5, seed % 1000)
        return self._story.world(np.random.default_rng([PRACTICE, seed]), signal)

    def _source(self) -> str:
        """The solution's module, without its docstring."""
        return inspect.getsource(self._worked).partition('"""\n\n')[2] if self._worked else ""

    def _comments(self) -> list[str]:
        """List the solution's comments, so that they can be translated."""
        return [_unwrapped(comment) for comment in COMMENT.findall(self._source())]

    def _code(self) -> str:
        if self._worked is None:
            return ""
        run = run_in(self._practice_world(0), self._story, self._solve)
        choice = run.decision if isinstance(run.decision, str) else f"{run.decision.mean():.0%}"
        form = ".0%" if self._story.is_share else ".2f"
        letter = tr(self._why, choice=choice, low=f"{run.low:{form}}", high=f"{run.high:{form}}")
        code = COMMENT.sub(
            lambda found: _wrapped(tr(_unwrapped(found[0])), found[0].index("#")), self._source()
        )
        return f"{code}\n\n{_wrapped(letter, 0)}".rstrip()

    def _name(self) -> str:
        return f"lesson14.{self._story.name}"

    def __repr__(self) -> str:
        return f"<Case {self._name()}: use .brief(), .data() and .check(solve)>"


def _unsolved(history: pd.DataFrame, incoming: pd.DataFrame) -> None:
    """Take the place of the solution in a case that has none."""


def _unwrapped(comment: str) -> str:
    return " ".join(line.strip().removeprefix("# ") for line in comment.splitlines())


def _wrapped(text: str, indent: int) -> str:
    """Wrap text as a comment.

    Chinese is wrapped at its punctuation, since it has few spaces and its characters are twice as
    wide.
    """
    start = " " * indent + "# "
    if re.search("[\u4e00-\u9fff]", text):
        lines = re.findall(r".{1,44}(?:[，。；：]|$)|.{1,44}", text)
    else:
        lines = textwrap.wrap(text, 90 - len(start), break_on_hyphens=False)
    return "".join(f"{start}{line.strip()}\n" for line in lines)
