"""From the options to one rule for choosing a threshold."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...common.errors import InputError
from ...metrics import inputs
from ...metrics.limits import checked_limits
from ...metrics.measures import MEASURES, goals, named
from ...metrics.sweep import Sweep
from ...metrics.thresholds import OperatingPoint, best_threshold, cheapest_threshold
from ..reading.options import option


@dataclass(frozen=True)
class Rule:
    """The given `threshold`; else the cheapest for `costs`; else the one with the `best` value."""

    threshold: float | str | None
    costs: dict[str, float]  # fp_cost and fn_cost, or empty
    best: str | None
    at_least: dict[str, float]
    at_most: dict[str, float]
    is_default: bool  # nobody asked for `best`: the report picked it

    def choose(self, sweep: Sweep) -> OperatingPoint:
        if self.best is not None:
            return best_threshold(sweep, self.best, at_least=self.at_least, at_most=self.at_most)
        return cheapest_threshold(sweep, **self.costs, at_least=self.at_least, at_most=self.at_most)

    @property
    def depends_on_prevalence(self) -> bool:
        measures = {self.best, *self.at_least, *self.at_most}
        return self.threshold is None and not all(
            m in MEASURES and MEASURES[m].within_class for m in measures
        )


def make_rule(
    *, threshold: Any, best: Any, at_least: Any, at_most: Any, fp_cost: Any, fn_cost: Any
) -> Rule:
    """Check the options, alone and against one another."""
    floors, ceilings = (
        checked_limits(at_least, option("at_least")),
        checked_limits(at_most, option("at_most")),
    )
    costs = _costs(fp_cost, fn_cost)
    if threshold is not None:
        if not isinstance(threshold, str) and math.isinf(
            threshold := inputs.number(threshold, option("threshold"))
        ):
            raise InputError(
                f"{option('threshold')} is infinite. Use a number on the scale of the scores."
            )
        for name, value in ("best", best), ("at_least", floors), ("at_most", ceilings):
            if value:
                raise InputError(
                    f"{option('threshold')} fixes the threshold, so {option(name)} has nothing to "
                    "choose. Leave one of them out."
                )
    if best is not None:
        best = named(best, option("best"), goals()).name
        if costs:
            raise InputError(
                f"{option('best')} asks for the best threshold by a measure, but "
                f"{option('fp_cost')} and {option('fn_cost')} ask for the cheapest. Leave out the "
                "measure or the costs."
            )
    is_default = threshold is None and best is None and not costs
    best = _partner(floors, ceilings) if is_default else best
    return Rule(threshold, costs, best, floors, ceilings, is_default)


def _partner(floors: Mapping[str, float], ceilings: Mapping[str, float]) -> str:
    """With one kind of error held in check, make as few of the other kind as possible."""
    kept_down = {_kept_down(name, 1) for name in floors} | {
        _kept_down(name, -1) for name in ceilings
    }
    misses, alarms = "fn" in kept_down, "fp" in kept_down
    if misses == alarms:
        return "youden"
    return "specificity" if misses else "recall"


def _kept_down(name: str, side: int) -> str:
    """The one kind of error, if any, that a floor (1) or a ceiling (-1) on a measure holds down."""
    if name == "flagged":
        return "fn" if side > 0 else "fp"
    row = MEASURES.get(name)
    if row is None or row.better != side:
        return ""
    cells = set(row.out_of or {"tp": ["fn"], "tn": ["fp"]}.get(name, row.part))
    errors = cells & {"fp", "fn"}
    return errors.pop() if len(errors) == 1 else ""


def _costs(fp_cost: Any, fn_cost: Any) -> dict[str, float]:
    if fp_cost is None and fn_cost is None:
        return {}
    if fp_cost is None or fn_cost is None:
        raise InputError(
            f"Only one cost was given. Give both {option('fp_cost')} and {option('fn_cost')}."
        )
    costs = {
        "fp_cost": inputs.amount(fp_cost, option("fp_cost")),
        "fn_cost": inputs.amount(fn_cost, option("fn_cost")),
    }
    if not any(costs.values()):
        raise InputError(
            f"{option('fp_cost')} and {option('fn_cost')} are both 0. Give at least one error a "
            "cost."
        )
    return costs
