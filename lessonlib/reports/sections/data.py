"""The data: the classes, the rows left out, and how the rows were sampled."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...common.display import plural
from ...metrics.inputs import listing
from ..measuring.study import Study
from ..reading.options import either_way
from .parts import Section
from .wording import amount, percent

PADDING = "-100"


def sections(study: Study) -> Iterator[Section]:
    request, classes = study.request, study.data.classes
    sizes = np.bincount(classes.codes[study.reported], minlength=len(classes.names))
    rows = dict(zip(classes.names, sizes.tolist()))
    positive = negative = None
    text = f"Column {request.label!r} holds {len(rows):,} classes: {listing(rows)}."
    if classes.positive is not None:
        positive, negative = classes.names[classes.positive], classes.names[1 - classes.positive]
        text = (
            f"In column {request.label!r}, the positive class is {positive!r} "
            f"({plural(rows[positive], 'row')}) and the negative class is {negative!r} "
            f"({plural(rows[negative], 'row')})."
        )
    record: dict[str, Any] = {
        "label": request.label,
        "positive_label": positive,
        "negative_label": negative,
        "group": request.groups[0] if request.groups else None,
        "cluster": request.cluster,
        "population_weight": request.population_weight,
        "ignored": study.data.ignored,
        "level": study.level,
        "prevalence": study.prevalence,
        "scores": {},
        "comparisons": [],
    }
    blocks = [" ".join([text, *_left_out(study)]), " ".join(_sampling(study))]
    yield Section("The data", blocks, record=record, cautions=list(_cautions(study)))


def _left_out(study: Study) -> Iterator[str]:
    labelled = study.data.classes.codes >= 0
    if not labelled.all():
        yield f"The label is missing in {plural(int((~labelled).sum()), 'row')}."
    if study.data.ignored:
        yield f"As you asked, {plural(study.data.ignored, 'row')} with other labels went unused."
    if weightless := int(labelled.sum() - study.counted.sum()):
        yield f"The weight is 0 in {plural(weightless, 'row')}, which count for nothing."


def _sampling(study: Study) -> Iterator[str]:
    data, request = study.data, study.request
    yield (
        f"Brackets hold {percent(study.level)} confidence intervals: the range of true values that "
        "these rows leave plausible (lesson 09)."
    )
    if data.cluster is None:
        yield (
            "They take the rows as independent, and are too narrow if several come from one person "
            "or event, unless --cluster names the column that says which."
        )
    else:
        clusters = plural(int((np.bincount(data.cluster[study.reported]) > 0).sum()), "cluster")
        yield f"Every interval and test allows for the {clusters} in column {request.cluster!r}."
    if data.weight is not None:
        yield (
            f"By column {request.population_weight!r}, the rows stand for "
            f"{amount(round(data.weight[study.reported].sum(), 2))} cases. Every measure, count, "
            "cost and limit is for those, except a number of rows or of positives, which is the "
            "file's."
        )


def _cautions(study: Study) -> Iterator[str]:
    if study.data.cluster is not None and (doubt := study.design(study.reported).doubt((np.inf,))):
        yield f"{doubt} See lesson 12."
    if PADDING in study.data.classes.names:
        yield (
            f"The label {PADDING} often marks padding, but it is counted as a class. To leave it "
            f"out, use {either_way('ignore', PADDING)}. See lesson 13."
        )
