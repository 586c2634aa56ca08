"""How well each score ranks."""

import math
from collections.abc import Iterator

from ...metrics.uncertainty.areas import FEW_CASES
from ...metrics.uncertainty.design import FEW_IN_A_CLASS
from ..measuring.columns import Column, columns
from ..measuring.decisions import decisions
from ..measuring.ranking import aucs, average_precisions, delongs
from ..measuring.study import Study
from ..reading.options import either_way
from .parts import Curves, Grid, Line, Section, estimates
from .wording import flags, interval, percent, rate, target, visible

MANY_GAPS = 0.1  # as a share of all rows
ROC_AXES = "False positive rate (1 − specificity)", "Recall (sensitivity)"
DIAGONAL = [0, 1], [0, 1]


def sections(study: Study) -> Iterator[Section]:
    if not (scores := columns(study)):
        return
    auc, ap, delong = aucs(study).each, average_precisions(study).each, delongs(study)
    rows = [
        [visible(c.name), interval(auc[c.name]), interval(ap[c.name]), rate(c.baseline)]
        + [f"{count:,}" for count in (c.rows, c.positives, c.dropped)]
        for c in scores
    ]
    grid = Grid(["Score", "AUC", "AP", "Baseline", "Rows", "Positives", "Dropped"], rows, "<<<>>>>")
    record = {
        c.name: {
            "rows": c.rows,
            "dropped": c.dropped,
            "positives": c.positives,
            "lower_is_positive": c.scale.sign < 0,
            **estimates(auc=auc[c.name], average_precision=ap[c.name]),
            "auc_method": auc[c.name].method,
            "auc_delong_interval": [found.low, found.high]
            if (found := delong.get(c.name))
            else None,
            "baseline": c.baseline,
        }
        for c in scores
    }
    cautions = list(_few_cases(scores))
    for column in scores:
        cautions += (f"Column {column.name!r}: {text}" for text in _cautions(study, column))
    blocks: list[str | Grid] = [grid, " ".join(_explanation(study))]
    charts = [_chart(study, "roc"), _chart(study, "pr")]
    yield Section("How well each score ranks", blocks, (), {"scores": record}, cautions, charts)


def _explanation(study: Study) -> Iterator[str]:
    yield (
        "AUC is the chance that a positive outscores a negative: guessing gets 0.5 (lesson 05). AP "
        "is average precision: guessing gets the baseline, which is the share of positives "
        "(lesson 06)."
    )
    if lower := study.request.lower_is_positive:
        yield f"In {' and '.join(map(repr, lower))}, a lower value counts as the higher score."
    methods = {name: found.method for name, found in aucs(study).each.items()}
    if "linearised" in methods.values():
        yield "The intervals are linearised, as in survey statistics (lesson 12)."
    if "DeLong" in methods.values():
        yield "The interval for an AUC is DeLong's."
    for name in (name for name, method in methods.items() if method == "small-sample"):
        yield (
            f"For {name!r} there are too few cases or mistakes to trust DeLong's interval, so this "
            "is the small-sample one. Other tools will print DeLong's: "
            f"{interval(delongs(study)[name])}."
        )
    if any(column.dropped for column in columns(study)):
        yield "A row is dropped for a score if it lacks that score or its label."


def _few_cases(scores: list[Column]) -> Iterator[str]:
    fewest = {
        "positive": min(column.positives for column in scores),
        "negative": min(column.rows - column.positives for column in scores),
    }
    for name, count in fewest.items():
        if count < FEW_CASES:
            yield (
                f"There are few {name}s: some results rest on only {count}. Another sample could "
                "give quite different numbers. See lesson 09."
            )


def looks_like_confidence(column: Column) -> bool:
    return column.could_be_probabilities and column.sweep.thresholds[-1] >= 0.5


def _cautions(study: Study, column: Column) -> Iterator[str]:
    auc, total = aucs(study).each[column.name], column.rows + column.dropped
    if column.dropped > MANY_GAPS * total:
        yield (
            f"{column.dropped:,} of {total:,} rows are left out for a missing label or score. If "
            "those cases differ from the rest, the results don't hold for them. See lesson 10."
        )
    if column.has_two_values:
        yield (
            "The scores take only two values, so they look like predicted labels and leave one "
            "threshold to try. To judge them as labels, use "
            f"{either_way('predicted', column.name)}. If there are probabilities or measurements "
            "behind them, use those. See lesson 05."
        )
    if looks_like_confidence(column):
        yield (
            "Every score is 0.5 or more, as when a model gives its confidence in whichever class "
            "it predicted. If that is so, every number for this column is wrong. Make a column "
            "that holds the confidence where the prediction is positive, and 1 minus it elsewhere. "
            "See lesson 08."
        )
    elif auc.estimate < 0.5:
        flag = either_way("lower_is_positive", column.name)
        fix = f"If a low score is meant to signal a positive, use {flag}."
        yield (
            f"The AUC is {rate(auc.estimate)}, below the 0.5 of guessing: negatives tend to rank "
            "higher. Check which label is the positive one. "
            f"{fix if column.scale.sign > 0 else 'Check too that lower really is positive.'} See "
            "lesson 05."
        )
    if auc.low <= 0.5 <= auc.high:
        yield (
            "The interval for the AUC includes 0.5, so these rows don't show that the score "
            "differs from guessing. See lesson 09."
        )
    if math.isnan(auc.low) or (auc.doubt and min(column.ranked.units) < FEW_IN_A_CLASS):
        yield f"{auc.doubt} See lesson 09."
    elif auc.estimate == 1:
        yield (
            "The scores separate the classes perfectly. Check that the answer has not leaked into "
            "them. See lesson 11."
        )


def _chart(study: Study, curve: str) -> Curves:
    lines, is_roc = [], curve == "roc"
    for column in columns(study):
        numbers = f"AUC {interval(aucs(study).each[column.name])}"
        if not is_roc:
            ap = average_precisions(study).each[column.name].estimate
            numbers = f"AP {rate(ap)}, baseline {rate(column.baseline)}"
        name, marked = column.name, None
        if decision := decisions(study).made.get(name):
            c = decision.outcomes.counts
            marked = (c.fpr, c.recall) if is_roc else (c.recall, c.precision)
            numbers = f"{numbers}, n = {column.rows:,}\nflag {flags(column, decision.threshold)}"
        lines.append(Line(name, numbers, column.sweep, marked))
    s, subject = "s" * (len(lines) > 1), target(study)
    if is_roc:
        level = percent(study.level)
        note = f"Brackets: {level} confidence interval. Dotted: guessing. Symbol: the threshold."
        return Curves("roc", f"ROC curve{s}", subject, note, ROC_AXES, lines, [DIAGONAL], curve)
    note = "Dotted: the baseline, for guessing. Symbol: the threshold."
    axes = "Recall (sensitivity)", "Precision (PPV)"
    dotted = [([0, 1], [column.baseline] * 2) for column in columns(study)]
    return Curves(
        "precision-recall", f"Precision-recall curve{s}", subject, note, axes, lines, dotted, curve
    )
