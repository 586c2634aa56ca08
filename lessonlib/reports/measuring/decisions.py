"""What each score does at its threshold."""

from dataclasses import dataclass

from ...common.errors import InputError
from ...metrics.limits import allowed_by
from ...metrics.thresholds import OperatingPoint
from ...metrics.uncertainty.interval import Interval
from ...metrics.uncertainty.outcomes import Outcomes
from .columns import Column, columns
from .study import Study, finding

REPORTED = ("recall", "specificity", "precision", "npv")


@dataclass(frozen=True)
class Decision:
    column: Column
    threshold: float  # as a score: see `Scale` for the column's own terms
    ties: tuple[float, ...]
    outcomes: Outcomes
    rates: dict[str, Interval]
    costs: dict[str, float]  # in total, and of the two rules that need no score; or empty
    keeps_to_the_limits: bool  # on the reported rows, where others chose it


@dataclass(frozen=True)
class Decisions:
    made: dict[str, Decision]
    unmet: dict[str, InputError]  # why a column has none


@finding
def decisions(study: Study) -> Decisions:
    found = Decisions({}, {})
    for column in columns(study):
        given = study.data.scores[column.name].threshold
        try:
            point = (
                study.rule.choose(column.choosing)
                if given is None
                else OperatingPoint(given, column.sweep.at(given))
            )
        except InputError as error:  # the limits can't be met, though another column may meet them
            found.unmet[column.name] = InputError(*error.args)
        else:
            found.made[column.name] = _decision(study, column, point)
    if found.unmet and not found.made:
        raise InputError("\n".join(f"Column {name!r}: {why}" for name, why in found.unmet.items()))
    return found


def _decision(study: Study, column: Column, point: OperatingPoint) -> Decision:
    ranked, rule = column.ranked, study.rule
    row = column.sweep._position(point.threshold)
    ranks = None if ranked.design.weight is None else -ranked.place
    outcomes = Outcomes(ranked.positive, ranked.place <= row, ranked.design, ranks)
    counts, costs = outcomes.counts, {}
    if price := rule.costs:
        costs = {
            "total": price["fp_cost"] * counts.fp + price["fn_cost"] * counts.fn,
            "flag_nothing": price["fn_cost"] * counts.positives,
            "flag_everything": price["fp_cost"] * counts.negatives,
        }
    try:
        keeps = bool(allowed_by(column.sweep._row([row]), rule.at_least, rule.at_most))
    except InputError:
        keeps = False
    rates = {name: outcomes.interval(name, study.level) for name in REPORTED}
    return Decision(column, point.threshold, point.ties, outcomes, rates, costs, keeps)
