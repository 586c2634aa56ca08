"""Floors and ceilings that every column must meet, for a gate in CI."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...common.errors import InputError
from ...metrics import inputs
from ...metrics.confusion import COUNTS, GOALS, usual_name
from ...metrics.limits import ROUNDING
from ...metrics.uncertainty.interval import Interval
from ...metrics.uncertainty.wilson import SHARES
from ..reading.options import option
from ..reading.request import Request
from .calibration import calibrations
from .class_scores import class_scores
from .decisions import decisions
from .labels import labels
from .outcomes import Outcomes
from .ranking import aucs, average_precisions
from .study import Study, finding

AT_A_THRESHOLD = (*GOALS, "flagged")
OF_PROBABILITIES = ("brier", "log_loss", "slope", "intercept")
OF_SCORES = ("auc", "average_precision", *OF_PROBABILITIES, *AT_A_THRESHOLD)
OF_LABELS = ("macro_f1", *AT_A_THRESHOLD)
WITH_INTERVALS = ("auc", "average_precision", "macro_f1", *SHARES)
UNBOUNDED = (*COUNTS, "log_loss", "slope", "intercept")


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
    offered = dict.fromkeys(name for names, columns in kinds if columns for name in names)
    offered |= {} if request.class_scores is None else {"macro_auc": None}
    checked = {}
    for side, limits in sides.items():
        where = option(f"require_{side}")
        if limits is not None and not isinstance(limits, Mapping):
            raise InputError(f"{where} must be a dict, such as {{'auc_low': 0.8}}.")
        for given, value in (limits or {}).items():
            name, end = _name_and_end(str(given))
            inputs.choice(name, f"For these columns, the measure in {where}", offered)
            if end and name not in WITH_INTERVALS:
                raise InputError(f"{name} has no interval. In {where}, write {name} alone.")
            limit = inputs.number(value, f"The limit on {given} in {where}")
            if not (math.isfinite(limit) if name in UNBOUNDED else abs(limit) <= 1):
                raise InputError(f"{name} can't be {limit:g}, as {where} has it. Write 90% as 0.9.")
            checked[f"{name}_{end}" if end else name, side] = limit
    return checked


@finding
def requirements(study: Study) -> list[Requirement]:
    found = []
    for (measure, side), limit in study.requirements.items():
        name, end = _name_and_end(measure)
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


def _name_and_end(measure: str) -> tuple[str, str]:
    stem, _, end = measure.lower().rpartition("_")
    name, end = (stem, end) if end in ("low", "high") else (measure.lower(), "")
    return "average_precision" if name == "ap" else usual_name(name), end


def _values(study: Study, name: str) -> Iterator[tuple[str, Any]]:
    """The measure in each column of a kind that has it."""

    def at_threshold(outcomes: Outcomes) -> Any:
        return (
            outcomes.rate(name, study.level) if name in SHARES else getattr(outcomes.counts, name)
        )

    for column in study.data.scores if name in OF_SCORES else ():
        if name in OF_PROBABILITIES:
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
