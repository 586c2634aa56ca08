"""A score for each class: how well it ranks that class above the rest."""

from collections.abc import Iterator

from ...common.display import plural
from ..measuring.class_scores import class_scores
from ..measuring.study import Study
from .labels import LISTED
from .parts import Curves, Grid, Line, Section, estimates
from .ranking import DIAGONAL, ROC_AXES
from .wording import interval, percent, rate, visible


def sections(study: Study) -> Iterator[Section]:
    if (found := class_scores(study)) is None:
        return
    classes, listed = found.classes, list(found.classes)
    text = (
        "Each class takes a turn as the positive one, against the rest. The macro AUC, their mean, "
        f"is {rate(found.macro_auc)}, and has no interval here (lesson 05)."
    )
    if found.dropped:
        text += f" A class's score is missing in {plural(found.dropped, 'row')}, which went unused."
    if study.request.groups:
        text += " These are not broken down by group."
    if len(listed) > LISTED:
        listed = sorted(listed, key=lambda name: classes[name].auc.estimate)[:LISTED]
        text += f" Here are the {LISTED} with the lowest AUC. The JSON has all {len(classes):,}."
    rows = [
        [
            visible(name),
            f"{c.positives:,}",
            interval(c.auc),
            rate(c.average_precision),
            rate(c.baseline),
        ]
        for name, c in ((name, classes[name]) for name in listed)
    ]
    record = {
        "rows": found.rows,
        "dropped": found.dropped,
        "macro_auc": found.macro_auc,
        "classes": {
            name: {"positives": c.positives, **estimates(auc=c.auc), "auc_method": c.auc.method}
            | {"average_precision": c.average_precision, "baseline": c.baseline}
            for name, c in classes.items()
        },
    }
    lines = [
        Line(name, f"AUC {interval(classes[name].auc)}", s) for name, s in found.sweeps.items()
    ]
    note = f"Brackets: {percent(study.level)} confidence interval. Dotted: guessing."
    note += f" The {len(lines)} classes with the lowest AUC are shown." * (
        len(lines) < len(classes)
    )
    title = "Each class against the rest"
    chart = Curves(
        "class-roc", title, study.request.label, note, ROC_AXES, lines, [DIAGONAL], "roc"
    )
    blocks: list[str | Grid] = [
        text,
        Grid(["Class", "Rows", "AUC", "AP", "Baseline"], rows, "<><>>"),
    ]
    yield Section(title, blocks, (), {"class_scores": record}, charts=[chart])
