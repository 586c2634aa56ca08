"""Whether the probabilities mean what they say, and whether acting on them does any good."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...common.display import plural, shown_number
from ..measuring.calibration import Calibration, calibrations
from ..measuring.columns import columns
from ..measuring.study import Study
from .parts import Curves, Grid, Line, Section
from .ranking import DIAGONAL, looks_like_confidence
from .wording import percent, rate, target, visible

ROUNDING = 0.01  # a gap that scores written with two decimals could explain
EXPLANATION = (
    "These scores lie from 0 to 1, so they are judged as probabilities; if they aren't meant as "
    "such, skip this. For the Brier score and log loss, lower is better, and the baseline is the "
    "Brier score of always giving the share of positives. A calibrated score has a slope of 1 and "
    "an intercept of 0, and a slope below 1 means too sure. The last column has the risks at which "
    "acting on the score has more net benefit than acting on all, or on none (lesson 08). These "
    "figures have no intervals."
)


def sections(study: Study) -> Iterator[Section]:
    if not (found := calibrations(study)):
        return
    shares = {column.name: column.baseline for column in columns(study)}
    rows = [
        [visible(name), rate(c.brier), rate(shares[name] * (1 - shares[name]))]
        + [
            rate(c.log_loss).replace("inf", "infinite"),
            rate(c.slope),
            rate(c.intercept),
            _useful(c),
        ]
        for name, c in found.items()
    ]
    header = ["Score", "Brier", "Baseline", "Log loss", "Slope", "Intercept", "Worth acting on"]
    text = EXPLANATION
    if any(c.has_certainties for c in found.values()):
        text += " The slope and the intercept leave out scores of exactly 0 or 1."
    # Given another prevalence, the rows' own is not the one that the scores were meant for.
    is_fair = study.prevalence is None or study.data.weight is not None
    if not is_fair:
        text += (
            " They are for the share of positives in these rows. A score that is calibrated for "
            "the prevalence that you gave will look wrong here: use --population-weight."
        )
    explained = {column.name for column in columns(study) if looks_like_confidence(column)}
    judged = {name: c for name, c in found.items() if is_fair and name not in explained}
    cautions = [f"Column {name!r}: {t}" for name, c in judged.items() for t in _cautions(c)]
    record = {"scores": {name: {"calibration": _record(c)} for name, c in found.items()}}
    charts = [_reliability(study, found), _decision_curves(study, found)]
    blocks: list[str | Grid] = [Grid(header, rows, "<>>>>><"), text]
    yield Section("Do the probabilities mean what they say", blocks, (), record, cautions, charts)


def _useful(found: Calibration) -> str:
    """The longest unbroken run of risks at which the score beats both rules that need none."""
    beats = found.net_benefit > np.maximum(found.acting_on_all, 0) + 1e-12
    runs = np.flatnonzero(np.diff(beats, prepend=False, append=False)).reshape(-1, 2)
    if not len(runs):
        return "at none"
    start, end = max(runs, key=lambda run: run[1] - run[0])
    return f"{shown_number(found.risks[start])} to {shown_number(found.risks[end - 1])}"


def _cautions(found: Calibration) -> Iterator[str]:
    worst = max(found.bins, key=lambda each: each.excess)
    if worst.excess > ROUNDING:
        yield (
            "As probabilities, the scores are poorly calibrated. The mean score of the "
            f"{plural(worst.rows, 'row')} from {worst.start:g} to {worst.end:g} is "
            f"{rate(worst.predicted)}, but the share that is positive is "
            f"{rate(worst.observed.estimate)}. That matters only if you read a score as a chance. "
            "See lesson 08."
        )


def _record(found: Calibration) -> dict[str, Any]:
    curve = {"risk": found.risks.tolist(), "net_benefit": found.net_benefit.tolist()}
    names = "brier", "log_loss", "slope", "intercept"
    return {name: getattr(found, name) for name in names} | {"decision_curve": curve}


def _reliability(study: Study, found: dict[str, Calibration]) -> Curves:
    lines = []
    for name, c in found.items():
        x, y, low, high = np.transpose([(b.predicted, *b.observed._numbers()) for b in c.bins])
        words = f"Brier score {rate(c.brier)}, slope {rate(c.slope)}"
        lines.append(Line(name, words, (x, y), bars=(low, high)))
    note = f"Bars: {percent(study.level)} confidence intervals. Dotted: perfect calibration."
    axes = "Mean probability in the bin", "Share that was positive"
    return Curves("reliability", "Reliability", target(study), note, axes, lines, [DIAGONAL])


def _decision_curves(study: Study, found: dict[str, Calibration]) -> Curves:
    lines = [
        Line(name, f"worth acting on: {_useful(c)}", (c.risks, c.net_benefit))
        for name, c in found.items()
    ]
    right, top = (
        max(c.risks[-1] for c in found.values()),
        max(c.acting_on_all[0] for c in found.values()),
    )
    top = max(top, *(c.net_benefit.max() for c in found.values()), 1e-9)
    dotted = [([0, right], [0, 0]), *((c.risks, c.acting_on_all) for c in found.values())]
    note = "Dotted: acting on all (sloping), and on none (flat)."
    axes, box = ("Risk at which you would act", "Net benefit"), (0, right, -0.2 * top, 1.1 * top)
    return Curves(
        "decision-curve", "Decision curve", target(study), note, axes, lines, dotted, box=box
    )
