"""The whole report in three or four sentences, for someone who will read no more."""

import math
from collections.abc import Iterator

from ...common.display import plural
from ...metrics.uncertainty.interval import Interval
from ..measuring.class_scores import class_scores
from ..measuring.columns import Column, columns
from ..measuring.decisions import decisions
from ..measuring.labels import label_pairs, labels
from ..measuring.pairs import Pair
from ..measuring.ranking import aucs
from ..measuring.requirements import requirements
from ..measuring.study import Study
from ..reading.cells import names
from .parts import Section
from .ranking import looks_like_confidence
from .requirements import required
from .wording import flags, roughly


def section(study: Study, cautions: int) -> Section:
    kinds = [list(kind(study)) for kind in (_of_scores, _of_labels, _of_class_scores)]
    # Each kind of column gets its first sentence in, and the rest share what room is left.
    turns = sorted((turn, k) for k, sentences in enumerate(kinds) for turn in range(len(sentences)))
    chosen = [kinds[k][turn] for turn, k in sorted(turns[:3], key=lambda place: place[::-1])]
    text = " ".join([*chosen, _closing(study, cautions)])
    return Section("Verdict", [text], record={"verdict": text})


def leading_score(study: Study) -> Column:
    """The one with the highest AUC, of those that have a threshold."""
    decided = [decision.column for decision in decisions(study).made.values()]
    return max(decided, key=lambda column: column.coarse.sweep.auc)


def _of_scores(study: Study) -> Iterator[str]:
    if not columns(study):
        return
    column, classes = leading_score(study), study.data.classes
    sought = classes.names[classes.positive or 0]
    other = next(name for name in classes.names if name != sought)
    ranks = (
        f"On {plural(column.rows, 'row')}, {column.name!r} puts a case of {sought!r} ahead of a "
        f"case of {other!r} {_share(aucs(study).each[column.name], ' of the time')}, where "
        "guessing gets 50%."
    )
    if suspects := [
        c.name for c in columns(study) if c.coarse.sweep.auc < 0.5 or looks_like_confidence(c)
    ]:
        yield f"{names(suspects, 3)} may be read the wrong way round: see the cautions first."
        yield ranks
    else:
        yield ranks
        yield from _against_the_others(column.name, aucs(study).pairs, "ranks clearly better than")
    decision = decisions(study).made[column.name]
    if column.has_two_values and not 0 < decision.outcomes.flagged.mean() < 1:
        yield "It seems to hold predicted labels, which --predicted would judge as they are."
    elif not decision.outcomes.flagged.any():
        yield "By the rule for the threshold, it flags nothing at all."
    else:
        precision, where = decision.rates["precision"], ""
        if study.prevalence is not None:
            precision = decision.outcomes.predictive_values(study.prevalence, study.level)[
                "precision"
            ]
            where = f" where {roughly(study.prevalence)} of cases are {sought!r}"
        yield (
            f"Flagging {flags(column, decision.threshold)} finds "
            f"{_share(decision.rates['recall'], f' of the cases of {sought!r}')}, and "
            f"{roughly(precision.estimate)} of the flags are right{where}."
        )


def _of_labels(study: Study) -> Iterator[str]:
    if not (found := labels(study)):
        return
    name, best = max(found.items(), key=lambda item: item[1].accuracy.estimate)
    yield (
        f"On {plural(len(best.right), 'row')}, {name!r} gives the right label "
        f"{_share(best.accuracy, ' of the time')}, where always naming the commonest class gets "
        f"{roughly(best.baseline)}."
    )
    yield from _against_the_others(name, label_pairs(study), "is clearly right more often than")
    present = {label: c.recall for label, c in best.classes.items() if c.rows}
    hardest = min(present, key=lambda label: present[label].estimate)
    yield f"Its hardest class is {hardest!r}, of which it finds {_share(present[hardest])}."


def _of_class_scores(study: Study) -> Iterator[str]:
    if (found := class_scores(study)) is None:
        return
    yield (
        f"On average over the classes, a class's score puts one of its own cases ahead of another "
        f"{roughly(found.macro_auc)} of the time, where guessing gets 50%."
    )
    hardest = min(found.classes, key=lambda name: found.classes[name].auc.estimate)
    yield f"The hardest class to rank is {hardest!r}, at {_share(found.classes[hardest].auc)}."


def _against_the_others(name: str, pairs: list[Pair], beats: str) -> Iterator[str]:
    leaders = {p.a if p.b == name else p.b: p.leader for p in pairs if name in (p.a, p.b)}
    if ahead := [rival for rival, leader in leaders.items() if leader == rival]:
        yield f"{names(ahead, 3)} did better in a paired test: see below."
    elif close := [rival for rival, leader in leaders.items() if leader is None]:
        yield f"These rows can't tell whether it is better than {names(close, 3)}."
    elif leaders:
        yield f"It {beats} {names(leaders) if len(leaders) == 1 else 'each of the others'}."


def _closing(study: Study, cautions: int) -> str:
    read = f"read the {plural(cautions, 'caution')} at the end before you quote a number"
    if not (asked := requirements(study)):
        return f"Please {read}." if cautions else "The report's checks found nothing to beware of."
    if short := [r for r in asked if not r.is_met]:
        more = f", and {len(short) - 1:,} more fall short" if short[1:] else ""
        return f"{short[0].column!r} does not meet the requirement of {required(short[0])}{more}."
    return f"Every requirement is met{f', but {read}' if cautions else ''}."


def _share(value: Interval, of: str = "") -> str:
    ends = (
        ""
        if math.isnan(value.low)
        else f" (plausibly {roughly(value.low)} to {roughly(value.high)})"
    )
    return f"{roughly(value.estimate)}{of}{ends}"
