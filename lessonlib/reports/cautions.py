"""What a careful reader would point out before trusting the numbers, and the lesson on each."""

from collections.abc import Iterator

import numpy as np

from ..metrics.calibration import are_probabilities, reliability_table
from ..metrics.inputs import plural
from .findings import Findings, Score
from .wording import rate

FEW_CASES = 30  # with fewer in a class, the interval for an AUC tends to be too narrow
MANY_GAPS = 0.1  # as a share of all rows
BIN_LEVEL = 0.995  # so that ten well calibrated bins all pass about 95 times in 100
ROUNDING = 0.01  # a gap that scores written with two decimals could explain


def cautions(findings: Findings) -> list[str]:
    found = list(_few_cases(findings))
    for score in findings.scores:
        for check in _gaps, _ranking, _calibration, _decision:
            found += (f"Column {score.name!r}: {caution}" for caution in check(score))
    for pair in findings.pairs:
        found += (f"Columns {pair.a!r} and {pair.b!r}: {w} See lesson 09." for w in pair.warnings)
    return [*found, *_rule(findings)]


def _few_cases(findings: Findings) -> Iterator[str]:
    fewest = {
        "positive": min(score.positives for score in findings.scores),
        "negative": min(score.rows - score.positives for score in findings.scores),
    }
    for name, count in fewest.items():
        if count < FEW_CASES:
            yield (
                f"There are few {name}s: some results rest on only {count}. Another sample could "
                "give quite different numbers, and the interval for an AUC tends to be too "
                "narrow. See lesson 09."
            )


def _gaps(score: Score) -> Iterator[str]:
    total = score.rows + score.dropped
    if score.dropped > MANY_GAPS * total:
        yield (
            f"{score.dropped:,} of {total:,} rows are left out for a missing label or score. If "
            "those cases differ from the rest, the results don't hold for them. See lesson 10."
        )


def _ranking(score: Score) -> Iterator[str]:
    if _two_values(score):
        yield (
            "The scores take only two values, so they look like predicted labels and leave one "
            "threshold to try. If there are probabilities or measurements behind them, use those. "
            "See lesson 05."
        )
    if score.auc.estimate < 0.5:
        yield (
            f"The AUC is {rate(score.auc.estimate)}, below the 0.5 of guessing: negatives tend to "
            "score higher. Check which label is the positive one. If a low score is meant to "
            "signal a positive, multiply the column by -1. See lesson 05."
        )
    if score.auc.low <= 0.5 <= score.auc.high:
        yield (
            "The interval for the AUC includes 0.5, so these rows don't show that the score "
            "differs from guessing. See lesson 09."
        )
    yield from (f"{warning} See lesson 09." for warning in score.warnings)


def _two_values(score: Score) -> bool:
    return len(score.sweep.thresholds[1:]) == 2


def could_be_probabilities(score: Score) -> bool:
    return are_probabilities(score.sweep) and not _two_values(score)


def _calibration(score: Score) -> Iterator[str]:
    """Name the bin whose mean score lies furthest outside the interval for its share positive."""
    if not could_be_probabilities(score):
        return
    bins = reliability_table(score.sweep, level=BIN_LEVEL)
    outside = np.maximum(bins.low - bins.predicted, bins.predicted - bins.high)
    if outside.max() > ROUNDING:
        worst = bins.iloc[outside.argmax()]
        yield (
            "As probabilities, the scores are poorly calibrated. The mean score of the "
            f"{plural(int(worst.cases), 'row')} from {worst.start:g} to {worst.end:g} is "
            f"{rate(worst.predicted)}, but the share that is positive is {rate(worst.observed)}. "
            "That matters only if you read a score as a chance. See lesson 08."
        )


def _decision(score: Score) -> Iterator[str]:
    if score.decision is None:
        yield f"{score.unmet} See lesson 07."
    elif (flagged := score.decision.point.confusion.flagged) in (0, score.rows):
        lowest, highest = score.sweep.thresholds[[-1, 1]]
        yield (
            f"The threshold flags {'every' if flagged else 'no'} row, which takes no score at "
            f"all. The scores run from {lowest:g} to {highest:g}. See lesson 07."
        )


def _rule(findings: Findings) -> Iterator[str]:
    rule = findings.settings.rule
    if findings.settings.prevalence is not None and rule.depends_on_prevalence:
        yield (
            "Thresholds were chosen for the share of positives in these rows, not for the "
            "prevalence that you gave, where another threshold may serve better. See lesson 06."
        )
    if rule.threshold is None:
        yield (
            "Each threshold was chosen on the same rows that it is reported on. That flatters its "
            "rates, and their intervals don't allow for the choice. Try the chosen threshold on "
            "new rows before you rely on it. See lesson 07."
        )
