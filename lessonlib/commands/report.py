"""Judge your own predictions, from a CSV, JSON Lines, Parquet or spreadsheet file."""

import argparse
import json
from typing import Any

from .terminal import say, tell

USAGE = """%(prog)s FILE --label COLUMN (--score COLUMN | --predicted COLUMN) ... [options]
       %(prog)s FILE --correct COLUMN ... [options]"""
EXAMPLES = """examples:
  lessonlib report study.xlsx --label outcome --pos-label Poor \\
      --score marker_a --score marker_b --at-least recall=0.9 --html study.html
  lessonlib report fraud.csv --label is_fraud --score risk --group segment \\
      --fp-cost 5 --fn-cost 200 --at-most flagged=1000
  lessonlib report eval.jsonl --label meta.label --predicted old --predicted new \\
      --require-at-least accuracy_low=0.8
  lessonlib report run_a.jsonl --join run_b.jsonl --on id --correct run_a.ok --correct run_b.ok \\
      --reference run_a.ok --require-at-least accuracy_difference_low=-0.02 --brief

A flag marked ... may be repeated. The exit status is 1 for input that can't be used,
2 for a malformed command, and 3 if a requirement is not met."""
FALLS_SHORT = 3
NOT_FOR_THE_REPORT = ("command", "file", "json", "html", "_given", "refuse")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage, parser.epilog = USAGE, EXAMPLES
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.set_defaults(refuse=parser.error)
    parser.add_argument("file", metavar="FILE", help="a table with one row for each case")
    column: dict[str, Any] = {"metavar": "COLUMN"}
    columns: dict[str, Any] = column | {"action": "append", "default": []}
    limits: dict[str, Any] = {"action": Limits, "type": limit, "metavar": "MEASURE=N"}

    add = parser.add_argument_group("what to judge").add_argument
    add("--label", **column, help="the true labels")
    add("--score", dest="scores", **columns, help="... scores for two classes; higher is positive")
    add("--predicted", **columns, help="... predicted labels, for two classes or more")
    add("--correct", **columns, help="... 1 or TRUE where a case was got right; needs no --label")
    add("--class-scores", metavar="PREFIX", help="a score for each class, in PREFIX + class")
    add("--reference", **column, help="the model in use: compare each other column with it")

    add = parser.add_argument_group("which rows and files").add_argument
    add(
        "--join",
        action="append",
        metavar="FILE",
        help="... more columns; a shared name is STEM.name",
    )
    add("--on", **columns, help="... match the files' rows on this key (default: row for row)")
    add("--where", action="append", metavar="COLUMN=VALUE", help="... use only these rows")

    add = parser.add_argument_group("what the values mean").add_argument
    add("--pos-label", metavar="VALUE", help="the label to detect, unless that is 1 or TRUE")
    add("--lower-is-positive", **columns, help="... flag this score at or below the threshold")
    add("--order", default=(), metavar="A,B,C", help="the grades of a score in words, lowest first")
    add(
        "--ignore", action="append", metavar="VALUE", help="... leave out rows with this true label"
    )
    add("--no-calibration", action="store_true", help="scores from 0 to 1 are not probabilities")

    add = parser.add_argument_group("how the rows were sampled").add_argument
    add("--cluster", **column, help="rows that share a value here are not independent")
    add("--population-weight", **column, help="how many cases each row stands for")
    add("--prevalence", type=number, metavar="SHARE", help="give precision at this prevalence too")

    add = parser.add_argument_group("the threshold (default: the best Youden's J)").add_argument
    add("--threshold", action="append", metavar="[COLUMN=]SCORE", help="... flag at this or above")
    add("--best", metavar="MEASURE", help="choose the threshold by this measure, such as f1")
    add("--at-least", **limits, help="... a floor on the choice, such as recall=0.9")
    add("--at-most", **limits, help="... a ceiling, such as flagged=500 or fpr=0.01")
    add("--fp-cost", type=number, metavar="COST", help="the cost of a false alarm")
    add("--fn-cost", type=number, metavar="COST", help="the cost of a miss")
    add("--choose-on", metavar="COLUMN=VALUE", help="choose on these rows; report on the others")
    add("--fold", **column, help="for out-of-fold scores: choose each fold's on the other folds")

    add = parser.add_argument_group("a gate for CI").add_argument
    add("--require-at-least", **limits, help="... exit 3 below this, such as auc_low=0.8")
    add("--require-at-most", **limits, help="... exit 3 above this, such as brier=0.1")
    add(
        "--allow-missing",
        type=number,
        default=0,
        metavar="SHARE",
        help="pass though up to this share of a class is left out (default: 0)",
    )

    add = parser.add_argument_group("output").add_argument
    add("--group", **columns, help="... give the results within each of this column's groups")
    add("--level", type=number, default=0.95, help="of the confidence intervals (default: 0.95)")
    add("--brief", action="store_true", help="only the verdict, the cautions and one table")
    add("--json", action="store_true", help="print JSON in place of the summary")
    add("--html", metavar="OUT", help="also save a page with figures and threshold explorers")

    add = parser.add_argument_group("if the file leaves a doubt").add_argument
    add("--encoding", metavar="NAME", help="of a text file, such as gbk or cp1252")
    add("--sheet", metavar="NAME", help="of a workbook")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--spelling", choices=["exact", "loose"], help="whether a and A are two labels, or one")


def number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a plain number. Write it like 1500 or 0.9, with no comma or percent."
        ) from None


def number_or_text(text: str) -> float | str:
    """Text such as 50% is left for the report, which reads it as it reads the scores."""
    try:
        return float(text)
    except ValueError:
        return text


def limit(text: str) -> tuple[str, float]:
    measure, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} needs a measure and a number: recall=0.9.")
    return measure.strip(), number(value)


class Limits(argparse.Action):
    """Gather a flag's limits in a dict."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        limits = getattr(options, self.dest) or {}
        if value[0] in limits:
            parser.error(f"{flag} limits the same measure twice. Give each measure one limit.")
        setattr(options, self.dest, limits | dict([value]))


def _thresholds(options: argparse.Namespace) -> Any:
    """One threshold, or a dict. One that names no column serves the scores that have none."""
    found: dict[str | None, float | str] = {}
    for text in options.threshold or ():
        named = [name for name in options.scores if text.startswith(f"{name}=")]
        name = max(named, key=len, default=None)
        value = number_or_text(text if name is None else text.removeprefix(f"{name}="))
        if found.setdefault(name, value) is not value and found[name] != value:
            options.refuse("--threshold is given twice. Give each score one, as COLUMN=SCORE.")
    if found.keys() <= {None}:
        return found.get(None)
    return (dict.fromkeys(options.scores, found.pop(None)) if None in found else {}) | found


def run(options: argparse.Namespace) -> int:
    needs_label = options.scores or options.predicted or options.class_scores is not None
    if not (needs_label or options.correct):
        options.refuse("name a column to judge: --score, --predicted, --correct or --class-scores")
    if needs_label and options.label is None:
        options.refuse("name the column of true labels, with --label")
    options.threshold = _thresholds(options)
    report = _report(options)
    if options.html is not None:
        report.save_html(options.html)
    say(json.dumps(report.to_dict(), indent=2, allow_nan=False) if options.json else str(report))
    if options.html is not None:
        tell(f"Saved {options.html}. Open it in a browser.")
    if not report.passed:
        tell("lessonlib report: A requirement is not met. The report says which.")
    return 0 if report.passed else FALLS_SHORT


def _report(options: argparse.Namespace) -> Any:
    # These are slow to load, and --help doesn't need them.
    from ..common import saving
    from ..reports.report import CommandLineReport

    if options.html is not None:  # object now, rather than after the work
        saving.checked_target(options.html, [options.file, *(options.join or ())])
    given = {name: value for name, value in vars(options).items() if name not in NOT_FOR_THE_REPORT}
    return CommandLineReport(options.file, **given)
