"""Each score within each group."""

import math
from collections.abc import Iterator
from typing import Any

from ...metrics.measures import CELLS
from ..measuring.groups import Group, groups
from ..measuring.ranking import aucs
from ..measuring.study import Study
from .parts import Forest, Grid, Section, estimates
from .wording import interval, percent, rate, visible

DRAWN = 30  # the largest groups


def sections(study: Study) -> Iterator[Section]:
    for number, ((score, by), found) in enumerate(groups(study).items(), 1):
        record: dict[str, Any] = {
            "by": {by: {n: _ranking(g) | _rates(g) for n, g in found.items()}}
        }
        blocks: list[str | Grid] = [_ranking_grid(by, found)]
        if any(group.counts for group in found.values()):
            blocks += ["The same threshold within each group:", _rates_grid(by, found)]
            if by == study.request.groups[0]:
                record["operating_point"] = {"groups": {n: _rates(g) for n, g in found.items()}}
        if any(math.isnan(v.estimate) for g in found.values() for v in (g.auc, *g.rates.values())):
            blocks.append(
                "Recall is undefined in a group with no positives, the false positive rate in one "
                "with no negatives, the AUC and AP in either, and precision where nothing is "
                "flagged."
            )
        overall = aucs(study).each[score].estimate
        defined = {name: g for name, g in found.items() if not math.isnan(g.auc.estimate)}
        largest = sorted(defined, key=lambda name: -defined[name].rows)[:DRAWN]
        note = f"Lines: {percent(study.level)} confidence intervals. Dotted: all the rows together."
        note += f" The {DRAWN} largest groups are shown." * (len(defined) > DRAWN)
        drawn = {name: group.auc for name, group in defined.items() if name in largest}
        chart = Forest(
            f"groups-{number}", "AUC in each group", f"{score}, by {by}", note, drawn, overall
        )
        cautions = [
            f"Column {score!r}, by {by!r}: {text}" for text in _cautions(study, defined, overall)
        ]
        title = f"{visible(score)} in each group of {visible(by)}"
        yield Section(
            title, blocks, (), {"scores": {score: record}}, cautions, [chart] * bool(drawn)
        )


def _cautions(study: Study, defined: dict[str, Group], overall: float) -> Iterator[str]:
    if len(defined) > 1 and all(group.auc.high < overall for group in defined.values()):
        yield (
            "The AUC is clearly lower within every group than over all the rows, so part of it "
            "comes from telling the groups apart. See lesson 12."
        )
    if study.data.cluster is not None and any(group.auc.doubt for group in defined.values()):
        yield "Some groups have few clusters, so their intervals may be too narrow. See lesson 12."


def _ranking_grid(by: str, found: dict[str, Group]) -> Grid:
    rows = [
        [visible(name), f"{g.rows:,}", f"{g.positives:,}", interval(g.auc)]
        + [rate(g.average_precision), rate(g.baseline)]
        for name, g in found.items()
    ]
    return Grid([visible(by), "Rows", "Positives", "AUC", "AP", "Baseline"], rows, "<>><>>")


def _rates_grid(by: str, found: dict[str, Group]) -> Grid:
    rows = [[visible(name), *map(interval, g.rates.values())] for name, g in found.items()]
    return Grid([visible(by), "Recall", "False positive rate", "Precision"], rows, "<<<<")


def _ranking(group: Group) -> dict[str, Any]:
    sizes = {"rows": group.rows, "positives": group.positives, **estimates(auc=group.auc)}
    method = {"auc_method": group.auc.method or None}
    return (
        sizes | method | {"average_precision": group.average_precision, "baseline": group.baseline}
    )


def _rates(group: Group) -> dict[str, Any]:
    cells = {cell: getattr(group.counts, cell) for cell in CELLS} if group.counts else {}
    return {"rows": group.rows, **cells, **estimates(**group.rates)}
