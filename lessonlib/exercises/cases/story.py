"""Define what every simulated case has: a brief, standards to meet, and traps to name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...common.language import N_
from .trial import Trial
from .world import Run, Simulator

SEEN_ROWS = N_(
    "The model has already seen the rows that you test it on, or copies of them, so your promise "
    "is too good. That happens if you measure on the training rows. It also happens if you "
    "oversample before the split, which puts copies of one row on both sides. Split first, and do "
    "all the oversampling, fitting and choosing on the training part. Reread lesson 11, on leakage."
)
USE_MORE_ROWS = N_(
    "So wide a promise tells the client too little. Add nothing to the 95% interval for safety, "
    "and let more of the data count towards it. You can hold out a larger share. Or you can use "
    "out-of-fold scores from `cross_val_predict`, so that every row is tested once. Lesson 11 "
    "shows how."
)


@dataclass(frozen=True)
class Goal:
    """A decision is useful if the mean of `measure` over the worlds is at least `least`."""

    measure: Callable[[Run], float]
    least: float
    sentence: str  # with places for the {mean} and the {least}


class Story(Simulator):
    """A simulated case: its worlds, and the standards that an answer must meet in them."""

    goals: tuple[Goal, ...]
    most_bias: float  # how far the middle of a promise may be from the outcome, on average
    how_to_narrow = USE_MORE_ROWS

    def traps(self, trial: Trial) -> Iterator[str]:
        """Yield a message, in English, for each trap that a failed function seems to have met."""
        raise NotImplementedError
