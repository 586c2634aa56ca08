"""Predicted labels: how often they are right, and where they go wrong."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...common.display import plural
from ...metrics.inputs import listing
from ...metrics.measures import CELLS
from ..measuring.decisions import REPORTED
from ..measuring.labels import Labels, label_pairs, labels
from ..measuring.study import Study
from ..reading.cells import shorten
from .comparisons import CANT_TELL, on_holm, pair_cautions, pair_grid, pair_record
from .decisions import outcome_grids
from .parts import Grid, Matrix, Section, estimates
from .wording import count, interval, rate, visible

LISTED, CONFUSIONS, FEW_ROWS = 30, 5, 10
NO_CLASS = "(no class)"


def sections(study: Study) -> Iterator[Section]:
    if not (found := labels(study)):
        return
    rows = [
        [visible(name), interval(each.accuracy), interval(each.macro_f1), rate(each.kappa)]
        + [f"{each.no_class.total():,}"]
        for name, each in found.items()
    ]
    first = next(iter(found.values()))
    commonest = study.data.classes.names[first.matrix.sum(axis=1).argmax()]
    text = (
        f"Always saying {commonest!r}, the commonest class, has an accuracy of "
        f"{rate(first.baseline)} (lesson 03). Macro F1 gives each class one vote (lesson 04). "
        "Kappa is 0 for chance and 1 for no mistakes. A prediction that is empty, or is no class, "
        "counts as wrong (lesson 13)."
    )
    grid = Grid(["Column", "Accuracy", "Macro F1", "Kappa", "No class"], rows, "<<<>>")
    yield Section("How often the labels are right", [grid, text], cautions=list(_few_rows(first)))
    yield _comparisons(study)
    for number, (name, each) in enumerate(found.items(), 1):
        yield _column(study, name, each, number)


def _few_rows(found: Labels) -> Iterator[str]:
    if few := {name: c.rows for name, c in found.classes.items() if c.rows < FEW_ROWS}:
        yield (
            f"Some classes have few rows: {listing(few, 3)}. Their rates are rough, and the "
            "interval for macro F1 may be too narrow. See lesson 09."
        )


def _comparisons(study: Study) -> Section:
    pairs, title = label_pairs(study), "Which labels are right more often"
    record = {"prediction_comparisons": [pair_record(pair, pair.leader) for pair in pairs]}
    if not pairs:
        return Section(title, record=record)
    is_mcnemars = pairs[0].test.method == "McNemar"
    test = "McNemar's exact test" if is_mcnemars else "a paired test that allows for the sampling"
    text = (
        f"This is {test}, and a winner needs its p-value to be small. {CANT_TELL}{on_holm(pairs)}"
    )
    grid = pair_grid(pairs, "accuracy", [pair.leader for pair in pairs])
    return Section(title, [grid, text], (), record, list(pair_cautions(pairs)))


def _column(study: Study, name: str, found: Labels, number: int) -> Section:
    names, record = study.data.classes.names, _record(found)
    blocks: list[str | Grid] = []
    if outcomes := found.outcomes:
        rates = {rate: outcomes.interval(rate, study.level) for rate in REPORTED}
        blocks += outcome_grids(outcomes.counts, rates)
        record |= {cell: getattr(outcomes.counts, cell) for cell in CELLS} | estimates(**rates)
    blocks += _classes(found)
    confusions = commonest_confusions(found, names)
    record["confusions"] = [dict(zip(("actual", "predicted", "cases"), c)) for c in confusions]
    if len(names) > 2 and confusions:
        rows = [
            [visible(actual), visible(said), count(cases)] for actual, said, cases in confusions
        ]
        blocks += ["The commonest confusions:", Grid(["Actual", "Taken for", "Cases"], rows, "<<>")]
    cautions = []
    if found.no_class:
        said = listing({shorten(text): rows for text, rows in found.no_class.most_common()}, 5)
        blocks.append(
            f"In {plural(found.no_class.total(), 'row')} the prediction is no class, and counts as "
            f"wrong: {said}."
            + " Above, such a positive is a miss, and such a negative a false alarm."
            * bool(outcomes)
        )
    if found.accuracy.low <= found.baseline:
        cautions.append(
            f"Column {name!r}: These rows don't show that it is more accurate than always naming "
            "the commonest class. It may still be useful: look at each class's rates. See lesson "
            "03."
        )
    for by, groups in found.by.items():
        rows = [[visible(group), f"{n:,}", interval(right)] for group, (n, right) in groups.items()]
        blocks.append(Grid([visible(by), "Rows", "Accuracy"], rows, "<><"))
    columns = [*names, NO_CLASS] if found.no_class else names
    note = "Each cell is shaded by its share of its row."
    chart = Matrix(
        f"confusion-{number}",
        "Confusion matrix",
        name,
        note,
        names,
        columns,
        found.matrix[:, : len(columns)],
    )
    title = f"{visible(name)}, class by class"
    return Section(title, blocks, (), {"predictions": {name: record}}, cautions, [chart])


def _classes(found: Labels) -> Iterator[str | Grid]:
    listed = list(found.classes)
    if len(listed) > LISTED:
        listed = sorted(listed, key=lambda name: found.classes[name].counts.f1)[:LISTED]
        yield f"The {LISTED} classes with the lowest F1. The JSON has all {len(found.classes):,}."
    rows = [
        [visible(name), f"{c.rows:,}", interval(c.recall), interval(c.precision), rate(c.counts.f1)]
        for name, c in ((name, found.classes[name]) for name in listed)
    ]
    yield Grid(["Class", "Rows", "Recall", "Precision", "F1"], rows, "<><<>")


def commonest_confusions(found: Labels, names: list[str]) -> list[tuple[str, str, float]]:
    errors = found.matrix[:, :-1] - np.diag(found.matrix.diagonal())
    cells = np.argsort(-errors, axis=None, kind="stable")[:CONFUSIONS]
    pairs = zip(*np.unravel_index(cells, errors.shape))
    return [(names[i], names[j], errors[i, j].item()) for i, j in pairs if errors[i, j]]


def _record(found: Labels) -> dict[str, Any]:
    return {
        "rows": len(found.right),
        **estimates(accuracy=found.accuracy, macro_f1=found.macro_f1),
        "kappa": found.kappa,
        "baseline": found.baseline,
        "no_class": found.no_class.total(),
        "classes": {
            name: {"rows": c.rows, **{cell: getattr(c.counts, cell) for cell in CELLS}}
            | estimates(recall=c.recall, precision=c.precision)
            | {"f1": c.counts.f1}
            for name, c in found.classes.items()
        },
        "by": {
            by: {
                group: {"rows": n, **estimates(accuracy=right)}
                for group, (n, right) in groups.items()
            }
            for by, groups in found.by.items()
        },
    }
