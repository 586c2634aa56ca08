"""A world, the simulator that makes it, and what a learner's function did in it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .brief import Brief
from .returned import flags


@dataclass(frozen=True)
class World:
    """The two tables that the learner's function is given, and the truth that it can't see."""

    history: pd.DataFrame
    incoming: pd.DataFrame
    truth: pd.Series  # each incoming row's true risk, or each prompt's true share of right answers


@dataclass(frozen=True)
class Run:
    """What `solve` decided and promised in one world, and what then happened."""

    world: World
    decision: Any
    low: float
    high: float
    happened: float

    @property
    def held(self) -> bool:
        return self.low <= self.happened <= self.high

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def error(self) -> float:
        """How far the middle of the promise was above the outcome."""
        return self.middle - self.happened


class Simulator:
    """The part of a case that makes worlds, and works out what a decision leads to in one."""

    name: str
    brief: Brief
    quantity: str  # what is promised, as the label of an axis
    is_share = True  # whether that quantity lies between 0 and 1
    widest: float  # the width beyond which a promise is of no use

    def world(self, rng: np.random.Generator, signal: float) -> World:
        """Make a random world. `signal` runs from 0, for the hardest task, to 1, for the easiest.

        Each case adds keyword arguments that remove or enlarge one of its traps. The same random
        numbers with other keywords give a "twin": a world that differs only in that trap.
        """
        raise NotImplementedError

    def decision(self, given: Any, world: World) -> Any:
        """Check the decision that the learner returned, and put it in a standard form."""
        return flags(given, world.incoming)

    def happened(self, world: World, decision: Any) -> float:
        """The value that the promised quantity really takes after this decision."""
        raise NotImplementedError


def evenly_spread(start: float, number: Any) -> Any:
    """Give a sequence from 0 to 1 of which any few terms in a row cover the whole range.

    It goes round in steps of the golden ratio. So even a short check meets hard and easy worlds.
    """
    return (start + number * (5**0.5 - 1) / 2) % 1


def on_a_log_scale(rng: np.random.Generator, low: float, high: float) -> float:
    """Draw a number whose logarithm is uniform."""
    return low * (high / low) ** rng.random()
