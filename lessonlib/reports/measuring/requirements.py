"""Floors and ceilings that every column must meet, for a gate in CI."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...common.errors import InputError
from ...metrics.limits import ROUNDING, Limited, checked_limits
from ...metrics.measures import MEASURES, goals, names
from ...metrics.uncertainty.interval import Interval
from ...metrics.uncertainty.outcomes import Outcomes
from ..reading.options import option
from ..reading.request import Request
from .calibration import calibrations
from .class_scores import class_scores
from .decisions import decisions
from .labels import labels
from .ranking import aucs, average_precisions
from .study import Study, finding

AT_A_THRESHOLD = (*goals(), "flagged")
OF_SCORES = (*names("ranking", "probabilities"), *AT_A_THRESHOLD)
OF_LABELS = (*names("labels"), *AT_A_THRESHOLD)


@dataclass(frozen=True)
class Requirement:
    column: str
    measure: str
    side: str  # "at_least" or "at_most"
    limit: float
    value: float

    @property
    def is_met(self) -> bool:
        """Never, if the value is undefined."""
        margin = self.value - self.limit if self.side == "at_least" else self.limit - self.value
        return bool(margin >= -ROUNDING * abs(self.limit))


def checked_requirements(request: Request, **sides: Any) -> dict[tuple[str, str], float]:
    kinds = (OF_SCORES, request.scores), (OF_LABELS, request.predicted)
    offered = dict.fromkeys(name for kind, columns in kinds if columns for name in kind)
    offered |= {} if request.class_scores is None else {"macro_auc": None}
    checked = {}
    for side, limits in sides.items():
        where = option(f"require_{side}")
        for name, limit in checked_limits(limits, where, offered).items():
            on = Limited.parse(name)
            row = MEASURES[on.measure]
            if on.is_difference or (on.end and not (row.out_of or row.of in ("ranking", "labels"))):
                raise InputError(f"{row.name} has no interval. In {where}, write {row.name} alone.")
            checked[name, side] = limit
    return checked


@finding
def requirements(study: Study) -> list[Requirement]:
    found = []
    for (measure, side), limit in study.requirements.items():
        name, _, end = Limited.parse(measure)
        values = list(_values(study, name))
        if not values:
            raise InputError(
                f"{name} needs two classes, and {option('pos_label')} to say which is positive. "
                "Otherwise, require accuracy, macro_f1 or kappa."
            )
        for column, value in values:
            number = getattr(value, end or "estimate") if isinstance(value, Interval) else value
            found.append(Requirement(column, measure, side, limit, float(number)))
    return found


def _values(study: Study, name: str) -> Iterator[tuple[str, Any]]:
    """The measure in each column of a kind that has it."""

    def at_threshold(outcomes: Outcomes) -> Any:
        return (
            outcomes.interval(name, study.level)
            if MEASURES[name].out_of
            else getattr(outcomes.counts, name)
        )

    for column in study.data.scores if name in OF_SCORES else ():
        if MEASURES[name].of == "probabilities":
            yield column, getattr(calibrations(study).get(column), name, math.nan)
        elif name in AT_A_THRESHOLD:
            decision = decisions(study).made.get(column)
            yield column, at_threshold(decision.outcomes) if decision else math.nan
        else:
            yield column, (aucs if name == "auc" else average_precisions)(study).each[column]
    for column, found in labels(study).items() if name in OF_LABELS else ():
        if name in ("accuracy", "macro_f1", "kappa"):
            yield column, getattr(found, name)
        elif found.outcomes is not None:
            yield column, at_threshold(found.outcomes)
    if name == "macro_auc" and (scores := class_scores(study)):
        yield str(study.request.class_scores), scores.macro_auc
