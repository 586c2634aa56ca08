"""What `fraud` and `final` share: a promise about cost, from a file with few of its negatives."""

import numpy as np

from ...common.language import N_
from .story import SEEN_ROWS, Goal, Story
from .trial import Trial
from .world import Run, World

SAVING = N_(
    "Your decision made {mean} of the saving that the best possible model would, and needs {least}."
)
LEAKAGE = N_(
    "Leakage from the future: your model leans on a column that is filled in after the event. When "
    "we changed that column in `incoming`, your decisions changed with it. Ask of each column "
    "whether you would know it at the moment of deciding. Reread lesson 11, on leakage."
)
UNDERSAMPLED_PROMISE = N_(
    "Undersampled negatives: your promise fits the mix of classes in the file, which holds only "
    "some of the negatives. Weight each row by the number of cases that it stands for. Reread "
    "lesson 12, on weights."
)
UNDERSAMPLED_DECISION = N_(
    "You flag far more rows than would pay, as if positives were much more common than they are. "
    "A model believes that if it is fitted to the undersampled file without weights, or with "
    '`class_weight="balanced"`, or after oversampling. Weight each row by the number of cases that '
    "it stands for. If you did, your model's probabilities may still be too high, as a forest's "
    "can be. Then choose the threshold by its weighted cost on held-out rows. Reread lesson 12, on "
    "weights."
)
UNEQUAL_COSTS = N_(
    "Unequal costs: you flag far fewer rows than would pay. The threshold should come from the "
    'costs. It is not 0.5, even with `class_weight="balanced"`, and it is not the one with the '
    "best F1. If you took it from the costs, check that your probabilities are calibrated, or "
    "choose it by its weighted cost on held-out rows. Reread lesson 07, on costs."
)
UNITS = N_(
    "Your promise is on another scale than the outcome. Give the mean cost in dollars for one row "
    "of `incoming`, and not a total or a rate."
)


class CostStory(Story):
    """A case whose promise is the mean cost of a row.

    Its `world` takes the keyword `late`, for the column that is filled in after the event. With
    "tells", that column gives the outcome away in `history`, as it would in life. With "noise", it
    is unrelated to the outcome. With "planted", it is also filled in at random in `incoming`.
    """

    is_share = False
    miss: float
    false_alarm: float
    hit: float
    one_in: int  # the file keeps one negative in this many
    late_column: str
    least_saving = 0.8

    def __init__(self) -> None:
        self.goals = (Goal(self.saving, self.least_saving, SAVING),)

    def happened(self, world: World, decision: np.ndarray) -> float:
        return self.cost(world, decision)

    def cost(self, world: World, flagged: np.ndarray | bool, kept: float = 1) -> float:
        """The mean cost of a row, among all of the positives and `kept` of the negatives."""
        positive = world.truth.to_numpy()
        negative = kept * (1 - positive)
        if_flagged = self.hit * positive + self.false_alarm * negative
        total = np.where(flagged, if_flagged, self.miss * positive).sum()
        return float(total / (positive + negative).sum())

    @property
    def break_even(self) -> float:
        return self.false_alarm / (self.false_alarm + self.miss - self.hit)

    def saving(self, run: Run) -> float:
        """The share of the best possible saving that a decision makes.

        It is 0 for the cheaper of flagging all rows and flagging none, and 1 for knowing the true
        risk of every row.
        """
        no_model = min(self.cost(run.world, True), self.cost(run.world, False))
        best = self.cost(run.world, run.world.truth.to_numpy() >= self.break_even)
        return (no_model - run.happened) / (no_model - best)

    def leakage(self, trial: Trial) -> list[str]:
        """Report leakage if the flags follow the late column when it is filled in at random.

        A high threshold flags few rows, so the difference is compared with its standard error.
        """
        (run,) = trial.twins(1, late="planted")
        planted = run.world.incoming[self.late_column].to_numpy() > 0
        extra_flags = run.decision[planted].mean() - run.decision[~planted].mean()
        standard_error = run.decision.std() * np.sqrt(1 / planted.sum() + 1 / (~planted).sum())
        return [LEAKAGE] if extra_flags > 4 * standard_error else []

    def common_traps(self, runs: list[Run]) -> list[str]:
        """Find mistakes in the weights, the threshold or the test, in twins with no other trap."""
        promised = np.mean([run.middle for run in runs])
        in_use = np.mean([run.happened for run in runs])
        in_file = np.mean([self.cost(run.world, run.decision, 1 / self.one_in) for run in runs])
        if promised > 5 * max(in_file, in_use):
            return [UNITS]
        # Find the threshold at which the best model would flag as many rows as the learner did, and
        # compare it with the threshold at which a flag pays for itself.
        risks = [np.quantile(run.world.truth, 1 - run.decision.mean()) for run in runs]
        threshold_ratio = np.median(risks) / self.break_even
        # Where even the safest row has some risk, no threshold is far below the break-even risk.
        # So we also measure both from that lowest risk.
        lowest = np.array([run.world.truth.min() for run in runs])
        ratio_above_lowest = np.median((risks - lowest) / (self.break_even - lowest))
        found = [UNEQUAL_COSTS] if threshold_ratio > 2.5 else []
        if in_file > 1.5 * in_use and promised > max(np.sqrt(in_file * in_use), 1.5 * in_use):
            found.append(UNDERSAMPLED_PROMISE)
        elif threshold_ratio < 1 / 3 or ratio_above_lowest < 1 / 6:
            found.append(UNDERSAMPLED_DECISION)
        if promised < 0.7 * in_use:
            found.append(SEEN_ROWS)
        return found


def promised_share(runs: list[Run]) -> float:
    """The cost that was promised, for each dollar of the real cost."""
    return sum(run.middle for run in runs) / sum(run.happened for run in runs)


def late_counts(rng: np.random.Generator, positive: np.ndarray, late: str) -> np.ndarray:
    """Simulate the late column in `history`. Its counts are mostly 0 for a negative."""
    return rng.poisson(np.where(positive & (late != "noise"), 2.5, 0.05))


def counts_so_far(rng: np.random.Generator, rows: int, late: str) -> np.ndarray:
    """Simulate the late column in `incoming`, where nothing has had time to happen."""
    return rng.choice([0, 2], rows) if late == "planted" else np.zeros(rows, int)
