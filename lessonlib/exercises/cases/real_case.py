"""The case with a real future, which is judged on its 26 weeks and on two controls."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from matplotlib.axes import Axes

from ...common.language import N_, tr
from ..checking.feedback import Feedback
from . import controls, figure
from .case import Case
from .flights import Flights, check_the_budget, divided, newark, weekly_precision
from .judging import PASSED
from .returned import WrongShape
from .trial import Crash, Solve, run_in
from .verdict import Verdict, beside, describe_goal, marked
from .world import Run, World

RECALL = N_("Your flags found {mean} of the cancellations, and need {least}.")
FOUND_TOO_FEW = N_(
    "Your flags find too few of the cancellations. Check that they are in the same order as the "
    "rows of `incoming`, and compare a few models in your backtest."
)
TOO_WIDE = N_(
    "So wide a range tells the client too little. It should hold in eight weeks of ten, and not in "
    "all of them. So it runs from the 10th to the 90th percentile of your backtest's weeks."
)
SELDOM_HELD = N_(
    "Your range missed too many weeks. Check that your backtest flags 5% of each week, as your "
    "decision does, and that it tests many weeks. A percentile of a few weeks is very uncertain."
)
STOPPED_ON_A_CONTROL = N_(
    "Your function ran on the real tables, but had the problem below on an altered copy. That copy "
    "has the same rows and columns, with other outcomes and some extreme values. Make sure that "
    "your function relies on nothing but the tables that it is given."
)
ONLY_ONCE = N_(
    "This future happened only once, and you have now seen it. If you adjust your answer and check "
    "again, you are choosing on the test set, and the next result will be too hopeful."
)


class RealCase(Case):
    """A case whose outcomes really happened, so that there is only one world."""

    def rehearse(self, solve: Solve) -> Axes:
        """Run `solve` on weeks 1 to 18, and draw its promise beside weeks 19 to 26.

        That uses only `history`, so it shows nothing of the future.
        """
        return super().rehearse(solve)

    def _rehearsal(self, solve: Solve) -> Callable[[Axes], Axes]:
        world = divided(newark().query("week <= 26"), last_known_week=18)
        return _drawing(self._run(world, solve))

    def _run(self, world: World, solve: Solve) -> Run:
        run = run_in(world, self._story, solve, is_quiet=False)
        check_the_budget(world, run.decision)
        return run

    def _verdict(self, solve: Solve, seed: int, progress: Callable[[bool], None]) -> Feedback:
        try:
            run = self._run(divided(newark()), solve)
        except (Crash, WrongShape):
            # A model that leans on an empty column may stop with an error, or tie every score.
            with suppress(Crash, WrongShape):
                if controls.LEAKAGE in controls.faults(self._story, solve, progress):
                    return Feedback("wrong", tr(controls.LEAKAGE), _mistakes=(controls.LEAKAGE,))
            raise
        progress(False)
        try:
            faults = controls.faults(self._story, solve, progress)
        except Crash as crash:
            return Feedback("wrong", tr(STOPPED_ON_A_CONTROL), crash.description())
        except WrongShape as error:
            return Feedback("wrong", f"{tr(STOPPED_ON_A_CONTROL)}\n{error}")

        held = weekly_precision(run.world, run.decision).between(run.low, run.high)
        recall = run.world.truth[run.decision].sum() / run.world.truth.sum()
        failures = {
            FOUND_TOO_FEW: recall < Flights.least_recall,
            SELDOM_HELD: held.mean() < Flights.least_held,
            TOO_WIDE: run.width > Flights.widest,
        }
        causes = faults or [message for message, failed in failures.items() if failed]
        sentences = [
            describe_goal(RECALL, recall, Flights.least_recall),
            tr(
                "Your range, {low} to {high}, held in {held} of the {weeks} real weeks. Eight in "
                "ten would be {aim}.",
                low=f"{run.low:z.2f}",
                high=f"{run.high:z.2f}",
                held=held.sum(),
                weeks=len(held),
                aim=round(0.8 * len(held)),
            ),
            tr(
                "It is {width} wide, and may be up to {widest}.",
                width=beside(run.width, Flights.widest),
                widest=Flights.widest,
            ),
        ]
        lines = [tr("We compared your answer with what really happened.")]
        lines += [marked(not failed, said) for failed, said in zip(failures.values(), sentences)]
        if faults:
            lines.append(marked(False, tr("Your method failed on an altered copy of the tables.")))
        lines += map(tr, [*(causes or [PASSED]), ONLY_ONCE])
        status = "wrong" if causes else "right"
        return Verdict(status, "\n".join(lines), _mistakes=tuple(causes), _draw=_drawing(run))


def _drawing(run: Run) -> Callable[[Axes], Axes]:
    outcomes = weekly_precision(run.world, run.decision)
    return partial(figure.weeks, outcomes, run.low, run.high, Flights.quantity)
