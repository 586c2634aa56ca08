"""The rule for the threshold, and what each score does there."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...common.display import plural, shown_number, typed
from ...metrics.confusion import Confusion
from ...metrics.measures import CELLS, LOWER, MEASURES
from ...metrics.thresholds import reprice
from ...metrics.uncertainty.interval import Interval
from ..measuring.columns import Column, columns
from ..measuring.decisions import Decision, decisions
from ..measuring.study import Study
from .parts import Explorer, Grid, Section, estimates
from .wording import amount, count, cut_off, flags, interval, percent, visible

TITLES = {"recall": "Recall (sensitivity)", "precision": "Precision (PPV)", "npv": "NPV"}


def sections(study: Study) -> Iterator[Section]:
    if not columns(study):
        return
    rule, choose_on = study.rule, study.request.choose_on
    first = decisions(study).made.get(study.request.scores[0])
    record = {
        "threshold": None
        if rule.threshold is None or not first
        else first.column.scale.own(first.threshold),
        "best": rule.best,
        "at_least": rule.at_least,
        "at_most": rule.at_most,
        "fp_cost": rule.costs.get("fp_cost"),
        "fn_cost": rule.costs.get("fn_cost"),
        "choose_on": choose_on and {"column": choose_on[0], "value": str(choose_on[1])},
    }
    text = " ".join(_rule(study))
    yield Section("The threshold", [text], (), {"rule": record}, list(_rule_cautions(study)))
    for column in columns(study):
        yield _column(study, column, decisions(study).made.get(column.name))


def _rule(study: Study) -> Iterator[str]:
    rule = study.rule
    side = "at or beyond" if study.request.lower_is_positive else "at or above"
    yield f"A row is flagged, or called positive, if its score is {side} the threshold (lesson 03)."
    if rule.threshold is not None:
        given = (
            visible(rule.threshold) if isinstance(rule.threshold, str) else typed(rule.threshold)
        )
        yield f"The threshold is the one that you gave: {given}."
        return
    goal = "lowest total cost"
    if rule.best is not None:
        way = "lowest" if MEASURES[rule.best].better == LOWER else "highest"
        goal = f"{way} {MEASURES[rule.best].label}"
    limits = " and ".join(
        f"the {MEASURES[name].label if name in MEASURES else name} {side} {amount(limit)}"
        for side, given_limits in (("at least", rule.at_least), ("at most", rule.at_most))
        for name, limit in given_limits.items()
    )
    within = f", among those that keep {limits}" if limits else ""
    yield f"Each score's threshold is the one with the {goal}{within}."
    if rule.is_default and rule.best == "youden":
        yield (
            "The report chose this aim, since you named none. It counts the two classes equally, "
            "whatever the errors cost you (lesson 07)."
        )
    if study.request.choose_on is not None:
        name, value = study.request.choose_on
        chose = plural(int(study.counted.sum() - study.reported.sum()), "row")
        yield (
            f"It was chosen on the {chose} with {str(value)!r} in column {name!r}. Every number in "
            "this report is for all the other rows."
        )


def _rule_cautions(study: Study) -> Iterator[str]:
    rule, cluster, choosing = study.rule, study.data.cluster, study.data.choosing
    if study.prevalence is not None and rule.depends_on_prevalence:
        yield (
            "Thresholds were chosen for the share of positives in these rows, not for the "
            "prevalence that you gave, where another threshold may serve better. See lesson 06."
        )
    if rule.threshold is None and choosing is None:
        yield (
            "Each threshold was chosen on the same rows that it is reported on. That flatters its "
            "rates, and their intervals don't allow for the choice. Try it on new rows before you "
            "rely on it, as --choose-on does. See lesson 07."
        )
    if cluster is not None and choosing is not None:
        shared = np.intersect1d(cluster[study.counted & choosing], cluster[study.reported])
        if len(shared):
            yield (
                f"The rows that chose the threshold share {plural(len(shared), 'cluster')} with "
                "those that are reported on, which flatters the rates. See lesson 11."
            )


def _column(study: Study, column: Column, decision: Decision | None) -> Section:
    name, rule = visible(column.name), study.rule
    start = decision.threshold if decision else None
    limits = rule.at_least, rule.at_most
    explorer = Explorer(column.name, column.sweep, column.scale, start, rule.costs, limits)
    point: dict[str, Any] | None = None
    if decision is None:
        why = str(decisions(study).unmet[column.name])
        title, blocks, cautions = "no threshold", [why], [f"{why} See lesson 07."]
    else:
        there = {}
        if study.prevalence is not None:
            there = decision.outcomes.predictive_values(study.prevalence, study.level)
        title, cautions = f"flag {flags(column, decision.threshold)}", list(_cautions(decision))
        blocks = [
            *outcome_grids(decision.outcomes.counts, decision.rates),
            *_remarks(study, decision, there),
        ]
        point = {
            "threshold": column.scale.own(decision.threshold),
            "ties": [column.scale.own(tie) for tie in decision.ties],
            **{cell: getattr(decision.outcomes.counts, cell) for cell in (*CELLS, "flagged")},
            **estimates(**decision.rates),
            "at_prevalence": estimates(**there) or None,
            "cost": decision.costs or None,
            "groups": None,
        }
    record = {"scores": {column.name: {"operating_point": point}}}
    cautions = [f"Column {column.name!r}: {caution}" for caution in cautions]
    return Section(f"{name}: {title}", blocks, (), record, cautions, explorer=explorer)


def outcome_grids(counts: Confusion, rates: dict[str, Interval]) -> list[Any]:
    """The four counts, and the rates with what each is out of."""
    cells = [
        ["Positive", count(counts.tp), count(counts.fn)],
        ["Negative", count(counts.fp), count(counts.tn)],
        ["All", count(counts.flagged), count(counts.fn + counts.tn)],
    ]
    rows = []
    for name, value in rates.items():
        row = MEASURES[name]
        part, whole = row.fraction(counts)
        meaning = f"{count(part)} of {count(whole)} {row.meaning}" if whole else row.undefined
        rows.append([TITLES.get(name, row.label.capitalize()), interval(value), meaning])
    return [
        Grid(["Truth", "Flagged", "Not flagged"], cells, "<>>"),
        Grid(["Rate", "Value", "Meaning"], rows, "<<<"),
    ]


def _remarks(study: Study, decision: Decision, there: dict[str, Interval]) -> Iterator[str]:
    column, price = decision.column, study.rule.costs
    if ties := decision.ties:
        others = f" and {len(ties) - 1:,} more" if ties[1:] else ""
        yield (
            f"There was a tie: the threshold {cut_off(column, ties[0])}{others} did just as well, "
            "with fewer misses and more false alarms. Of those, this one flags the fewest."
        )
    if price:
        cost = {key: shown_number(value, 8) for key, value in (price | decision.costs).items()}
        yield (
            f"At {cost['fp_cost']} for a false alarm and {cost['fn_cost']} for a miss, the errors "
            f"cost {cost['total']} in all. Flagging nothing would cost {cost['flag_nothing']}, "
            f"and flagging everything {cost['flag_everything']}."
        )
    if study.prevalence is None:
        return
    where = f"Where {percent(study.prevalence)} of cases are positive"
    yield (
        f"{where}, the same recall and specificity give precision {interval(there['precision'])} "
        f"and NPV {interval(there['npv'])}. That prevalence is not applied to AP, the counts, the "
        "limits or calibration. If one class was thinned out, --population-weight corrects them "
        "all."
    )
    if price:
        found = reprice(column.sweep, decision.outcomes.counts, study.prevalence, **price)
        now, without, least = (shown_number(mean, 3) for mean in found[:3])
        yield (
            f"{where}, this threshold costs {now} a case, and the cheaper of those two rules "
            f"{without}. With no limits, the least cost there is {least}, from flagging "
            f"{flags(column, found.cheapest)}."
        )


def _cautions(decision: Decision) -> Iterator[str]:
    column, flagged = decision.column, decision.outcomes.flagged
    if flagged.all() or not flagged.any():
        ends = column.sweep.thresholds[[-1, 1]][:: column.scale.sign]
        lowest, highest = (cut_off(column, end) for end in ends)
        yield (
            f"The threshold flags {'every' if flagged.any() else 'no'} row, which takes no score "
            f"at all. The scores run from {lowest} to {highest}. See lesson 07."
        )
    if not decision.keeps_to_the_limits:
        yield "The threshold kept to the limits where it was chosen, but not here. See lesson 07."
