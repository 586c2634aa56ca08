"""Simulate the coverage of each interval, and print the Markdown tables of docs/intervals.md.

uv run python -m tests.coverage [SEED]

The methods were settled on the named designs and on seed 1. The docs report seed 2.
"""

import sys

import numpy as np

from . import study
from .designs import NAMED, generated

NAMED_REPEATS, SLOW_REPEATS = 1000, 300  # the second where there is a bootstrap
DESIGNS, FIRST_LOOK, SECOND_LOOK = 30, 300, 1500
TARGET, MOST_FALSE = 0.92, 0.07
AS_FUNCTIONS = [3, 5, 9, 11]  # of the named designs


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def header(*cells, text=1):
    print()
    row(*cells)
    print("|" + "---|" * text + "--:|" * (len(cells) - text))


def percent(found, least=TARGET):
    """With the share that held or had a warning, where that matters."""
    if found.held >= least:
        return f"{100 * found.held:.1f}"
    both = f"{100 * found.held:.1f} ({100 * found.held_or_warned:.1f})"
    return both if found.held_or_warned >= least else f"**{both}**"


def the_named():
    header("Design", "Measure", "Ours", "Width", "DeLong", "Bootstrap", "p < 0.05", text=2)
    for name, design in NAMED.items():
        for measure, label in ("auc", "AUC"), ("average_precision", "AP"):
            methods = study.ours, study.difference, *[study.delong] * (measure == "auc")
            ours, same, *delong = (
                study.coverage(design, measure, m, NAMED_REPEATS) for m in methods
            )
            plain = study.coverage(design, measure, study.plain_bootstrap, SLOW_REPEATS)
            others = [
                f"{100 * found.held:.0f}" if found else "" for found in (*(delong or [0]), plain)
            ]
            false = 1 - same.held
            finds = f"**{100 * false:.1f}**" if false > MOST_FALSE else f"{100 * false:.1f}"
            row(
                name * (measure == "auc"), label, percent(ours), f"{ours.width:.1f}", *others, finds
            )


def the_generated(seed):
    """The worst of many short runs owes much to luck, so that one design is run again, afresh."""
    designs, methods = list(generated(seed, DESIGNS)), (study.ours, study.difference)
    jobs = [(measure, method) for measure in study.MEASURES for method in methods]
    found = [[study.coverage(d, *job, FIRST_LOOK) for job in jobs] for d in designs]
    header("Measure", "Median", "Worst", "Width", "Of a difference: median", "Worst", "Width")
    cells, notes = [], []
    for job, column in zip(jobs, zip(*found)):
        worst = designs[np.argmin([each.held_or_warned for each in column])]
        again = study.coverage(worst, *job, SECOND_LOOK, seed=1)
        held, _, width = np.nanmedian(column, axis=0)
        cells += [f"{100 * held:.1f}", percent(again), f"{width:.1f}"]
        if again.held_or_warned < TARGET + 0.01:
            notes.append(f"{job[0]}, {job[1].__name__}: {again.held:.1%} at {worst}")
        if job[1] is methods[-1]:
            row(f"`{job[0]}`", *cells[-6:])
    warned = sum(f.held < TARGET - 0.03 and f.held_or_warned >= TARGET for fs in found for f in fs)
    print("", *notes, f"Below 89% but warned: {warned} of {len(jobs) * DESIGNS}.", sep="\n")


def the_others(seed):
    header("Function", "Tried on", "Worst coverage", text=2)
    designs = [list(NAMED.values())[number] for number in AS_FUNCTIONS]
    for method in study.as_function, study.difference_as_function:
        found = [study.coverage(d, "precision", method, SLOW_REPEATS) for d in designs]
        row(method.__name__, "Precision", percent(min(found, key=lambda f: f.held_or_warned)))
    for measure in "accuracy", "macro_f1", "kappa":
        found = [study.of_labels([seed, task], measure, 500) for task in range(12)]
        row("`label_interval`", measure, percent(min(found)))
    chances = [(0.02, 0.02), (0.1, 0.02), (0.3, 0.2)]
    held = [study.of_predictions(n, *pair, 2000) for n in (20, 100, 1000) for pair in chances]
    row("`compare_predictions`", "20 to 1,000 cases", f"{100 * min(held):.1f}")
    sizes = [(20, 1000), (100, 100), (100, 5000)]
    for judge in (0.95, 0.02), (0.9, 0.3), (0.7, 0.4):
        held = [study.of_prevalence(p, *judge, *n, 2000) for p in (0.02, 0.5, 0.9) for n in sizes]
        row("`corrected_prevalence`", f"Recall and FPR {judge}", f"{100 * min(held):.1f}")


if __name__ == "__main__":
    chosen = int(sys.argv[1]) if sys.argv[1:] else 2
    the_named()
    the_generated(chosen)
    the_others(chosen)
