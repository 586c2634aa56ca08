"""The report itself."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..common import saving
from ..common.errors import InputError
from ..common.naming import Naming
from ..common.tables import Table
from ..metrics import inputs
from ..metrics.thresholds import OperatingPoint
from ..tables import read_predictions
from .cautions import find_cautions
from .options import Options, arguments
from .options.required import checked_requirements
from .options.rule import make_rule
from .progress import Progress
from .rendering.markup import as_html
from .rendering.record import as_record
from .rendering.text import plain_text
from .results import measure
from .results.decisions import Decision
from .results.study import Study
from .sections import in_brief, write
from .wording import joined

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Report:
    """Judge columns of scores, or of predicted labels, against the true labels. Lesson 10.

    Print it, or end a notebook cell with it, for a summary in plain sentences.

    Parameters
    ----------
    source : path or DataFrame
        A CSV, JSON Lines, Parquet or spreadsheet file, or a pandas or polars DataFrame: one row for
        each case.
    label : str
        The column of true labels. Only `correct` can do without it.
    scores : str or list of str
        Columns of scores, for two classes. Higher means more likely positive. A row that lacks
        its label or a score is left out for that score, and counted.
    predicted : str or list of str
        Columns of predicted labels, for 2 to 1,000 classes. One that is no class counts as wrong.
    correct : str or list of str
        Columns that hold 1 or True where a case was got right.
    class_scores : str
        The prefix of a column of scores for each class, such as ``"p_"`` for p_cat and p_dog.
    reference : str, optional
        The model in use. Each other column is compared with it, and requirements skip it.
    join, on : optional
        More tables for the same cases, and the key columns that match their rows. With no key they
        go row for row. A name in several is written "run_b.answer", by the file's stem or, if
        `join` is a dict, by its name there.
    where : str, list of str or dict, optional
        As in "split=test": use only those rows.
    pos_label : optional
        The class to detect. Needed unless the labels are booleans, {0, 1} or {-1, 1}.
    lower_is_positive : str or list of str
        Scores that are flagged at or below the threshold.
    order : list of str
        The grades of a score in words, lowest first.
    ignore : list
        True labels whose rows are left out, and counted.
    group : str or list of str
        Columns of groups, to give the results within each.
    cluster, population_weight : str, optional
        Columns, with the meanings that they have in `metric_interval`. Counts, costs and limits
        are then for the population, so the weights' scale matters.
    choose_on : str, optional
        As in "split=validation": choose the thresholds on those rows, and report on the others.
    fold : str, optional
        The column that names each row's fold, if the scores are out-of-fold. Each fold's threshold
        is chosen on the other folds, and the rates are pooled.
    threshold : float, str or dict, optional
        Flag at this score or above. A dict gives a score its own. Any other has one chosen for it.
    best : str, optional
        Choose the threshold at which this measure of `Confusion` is best. The default is
        "specificity" under a floor on recall, "recall" under a limit on false alarms or on the
        number flagged, and otherwise "youden".
    at_least, at_most : dict, optional
        Floors and ceilings for the choice, such as ``{"recall": 0.9}`` or ``{"flagged": 500}``.
    fp_cost, fn_cost : float, optional
        The costs of a false alarm and of a miss: choose the cheapest threshold, or price the
        given one.
    prevalence : float, optional
        The share of positives for precision, NPV and requirements. It does not move the threshold.
    require_at_least, require_at_most : dict, optional
        What every column must meet, such as ``{"auc_low": 0.8, "recall_difference_low": -0.02}``.
        A requirement at a threshold needs `threshold`, `choose_on` or `fold`.
    allow_missing : float
        A requirement can be met though up to this share of any class was left out.
    no_calibration : bool
        Don't take scores from 0 to 1 for probabilities.
    level : float
        Of every confidence interval.
    brief : bool
        Show only the verdict, the cautions and one table.
    encoding, sheet, decimal : str, optional
        The text encoding, the workbook's sheet and the decimal mark, if the file leaves a doubt.
    spelling : "exact" or "loose", optional
        Whether labels such as "a" and "A" are two classes or one. Needed only if both the true
        labels and the predictions hold both.

    Attributes
    ----------
    sweeps : dict
        Each score's `Sweep`. A score in `lower_is_positive` is negated there, and grades are
        numbered from 0.
    operating_points : dict
        Each score's `OperatingPoint`, whose threshold is never negated. A column that can't meet
        the limits is absent, with a caution; if none can, that is an `InputError`.
    cautions : list of str
        What to beware of, and the lesson that explains it.
    passed : bool
        Whether every requirement is met.

    Examples
    --------
    >>> import pandas as pd
    >>> from lessonlib.reports import Report
    >>> cases = pd.DataFrame({"ill": [0, 0, 0, 0, 1, 1, 1], "test": [1, 2, 4, 6, 3, 5, 7]})
    >>> report = Report(cases, label="ill", scores="test", at_least={"recall": 0.9})
    >>> report.sweeps["test"].auc
    0.75
    >>> report.operating_points["test"]
    OperatingPoint(threshold=3.0, confusion=Confusion(tp=3, fp=2, fn=0, tn=2))
    """

    _naming = Naming(as_flags=False)

    def __init__(
        self,
        source: Any,
        *,
        label: str | None = None,
        scores: str | Sequence[str] = (),
        predicted: str | Sequence[str] = (),
        correct: str | Sequence[str] = (),
        class_scores: str | None = None,
        reference: str | None = None,
        join: Any = None,
        on: str | Sequence[str] = (),
        where: Any = None,
        pos_label: Any = None,
        lower_is_positive: str | Sequence[str] = (),
        order: str | Sequence[Any] = (),
        ignore: Any = (),
        group: str | Sequence[str] | None = None,
        cluster: str | None = None,
        population_weight: str | None = None,
        choose_on: Any = None,
        fold: str | None = None,
        threshold: float | str | Mapping[str, float | str] | None = None,
        best: str | None = None,
        at_least: Mapping[str, float] | None = None,
        at_most: Mapping[str, float] | None = None,
        fp_cost: float | None = None,
        fn_cost: float | None = None,
        prevalence: float | None = None,
        require_at_least: Mapping[str, float] | None = None,
        require_at_most: Mapping[str, float] | None = None,
        allow_missing: float = 0,
        no_calibration: bool = False,
        level: float = 0.95,
        brief: bool = False,
        encoding: str | None = None,
        sheet: str | None = None,
        decimal: str | None = None,
        spelling: str | None = None,
    ) -> None:
        parse = arguments.Parser(self._naming)
        scores = parse.columns(scores, "scores")
        options = Options(
            label=parse.column(label, "label"),
            scores=scores,
            predicted=parse.columns(predicted, "predicted"),
            correct=parse.columns(correct, "correct"),
            class_scores=parse.column(class_scores, "class_scores"),
            reference=parse.column(reference, "reference"),
            join=arguments.tables(join),
            on=parse.columns(on, "on"),
            where=parse.conditions(where),
            pos_label=pos_label,
            lower_is_positive=parse.columns(lower_is_positive, "lower_is_positive"),
            order=order.split(",") if isinstance(order, str) else arguments.listed(order),
            ignore=arguments.listed(ignore),
            groups=parse.columns(group, "group"),
            cluster=parse.column(cluster, "cluster"),
            population_weight=parse.column(population_weight, "population_weight"),
            choose_on=None if choose_on is None else parse.column_and_value(choose_on, "choose_on"),
            fold=parse.column(fold, "fold"),
            thresholds=parse.thresholds(threshold, scores),
            best=best,
            at_least=at_least,
            at_most=at_most,
            fp_cost=fp_cost,
            fn_cost=fn_cost,
            prevalence=None if prevalence is None else parse.share(prevalence, "prevalence"),
            require_at_least=require_at_least,
            require_at_most=require_at_most,
            allow_missing=parse.allowance(allow_missing),
            no_calibration=no_calibration,
            level=parse.share(level, "level"),
            brief=brief,
            encoding=encoding,
            sheet=sheet,
            decimal=decimal,
            spelling=spelling,
            naming=self._naming,
        )
        rule = make_rule(options)
        required = checked_requirements(options, rule)

        paths = (s for s in (source, *options.join.values()) if isinstance(s, str | os.PathLike))
        self._files = [Path(os.path.expanduser(path)).absolute() for path in paths]
        self._progress = progress = Progress()
        for each in self._files or [source]:
            progress.expect(each)
        if self._files:
            progress(f"Reading {joined(file.name for file in self._files)}")
        data = read_predictions(source, options, progress)
        progress.expect(data.classes.codes)
        self._results = results = measure(Study(data, options, rule, required, progress))
        cautions = find_cautions(results)
        self._sections = write(results, cautions)
        self._shown = in_brief(self._sections) if options.brief else self._sections

        self.sweeps = {name: column.sweep for name, column in results.columns.items()}
        self.operating_points = {name: _point(d) for name, d in results.decisions.items()}
        self.cautions = [str(caution) for caution in cautions]
        self.passed = results.passed

    def table(self) -> pd.DataFrame:
        """A row for each score: the rows used and dropped, the AUC, and AP beside its baseline.

        Then come its threshold, the rates there and, if costs were given, the mean cost of a case.
        These are for the rows as they are, whatever `prevalence` is.
        """
        rows = [
            (c.name, c.rows, c.dropped, c.positives, *self._results.aucs.each[c.name].numbers)
            + (c.coarse.counts.average_precision, c.baseline)
            for c in self._results.columns.values()
        ]
        header = "score rows dropped positives auc auc_low auc_high average_precision baseline"
        table = Table(rows, columns=header.split()).set_index("score")
        decided = {name: _at_the_threshold(d) for name, d in self._results.decisions.items()}
        return Table(table.join(pd.DataFrame.from_dict(decided, orient="index")))

    def comparisons(self) -> pd.DataFrame:
        """A row for each pair of scores: AUC a minus AUC b, on the rows that have both."""
        rows = [
            (p.a, p.b, p.rows, *p.test.difference.numbers, p.test.z, p.test.p_value)
            for p in self._results.aucs.pairs
        ]
        header = "a b rows difference low high z p_value"
        return Table(rows, columns=header.split()).set_index(["a", "b"])

    def figure(self, name: str | None = None) -> "Figure":
        """The ROC curves or, for predicted labels, the confusion matrix. Save it with `.savefig`.

        `name` picks another of the page's figures, such as "precision-recall" or "reliability".
        """
        from .rendering.figures import draw

        charts = {c.file: c for section in self._sections for c in section.charts}
        if not charts:
            raise InputError("Right and wrong marks have no figure. Print the report instead.")
        return draw(charts[inputs.choice(name or next(iter(charts)), "name", charts)])

    def explorer(self, score: str | None = None) -> Any:
        """A live threshold explorer for one score, by default the best. With no scores, None."""
        from .rendering.explorers import live_explorer

        found = {s.explorer.name: s.explorer for s in self._sections if s.explorer}
        if (leader := self._results.leader) is None:
            return None
        name = leader.column.name if score is None else score
        return live_explorer(found[inputs.choice(name, "score", found)])

    def to_dict(self) -> dict[str, Any]:
        """Everything in the report, ready for `json.dump`. What is undefined is None."""
        verdict, *_, methods = self._sections
        return as_record(self._results, verdict.prose, self.cautions, methods.prose)

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write one page, with figures and live explorers, that works offline."""
        from .rendering.page import as_page

        target = saving.checked_target(path, self._files)
        self._progress("Drawing the page")
        title = f"Report on {joined(file.name for file in self._files) or 'the predictions'}"
        saving.replace(target, as_page(title, self._shown))

    def __repr__(self) -> str:
        return plain_text(self._shown)

    def _repr_html_(self) -> str:
        return as_html(self._shown)


class CommandLineReport(Report):
    """The same report, with errors and advice that name flags in place of keywords."""

    _naming = Naming(as_flags=True)


def _at_the_threshold(decision: Decision) -> dict[str, float]:
    point = _point(decision)
    row = {"threshold": point.threshold}
    for rate in "recall", "specificity", "precision", "npv":
        row[rate] = getattr(point.confusion, rate)
    if decision.costs:
        row["cost"] = decision.costs["total"] / point.confusion.total
    return row


def _point(decision: Decision) -> OperatingPoint:
    """With its thresholds in the column's own units."""
    sweep, sign = decision.column.sweep, decision.column.scale.sign
    scores = decision.threshold, *decision.ties
    written = tuple(str(sign * float(sweep.written(score))) for score in scores[:4])
    threshold, *ties = (sign * float(score) for score in scores)
    return OperatingPoint(threshold, decision.outcomes.counts, tuple(ties), written)
