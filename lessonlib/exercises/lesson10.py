"""Exercises and quizzes for lesson 10, on reporting your own predictions."""

from typing import Any

import pandas as pd

from .. import datasets
from ..metrics.confusion import Confusion
from ..metrics.sweep import Sweep
from ..metrics.thresholds import best_threshold
from ..widgets.quiz import Quiz, question
from .calculation import calculation


def prediction() -> Quiz:
    return Quiz(
        question(
            "In a study, a third of the patients did poorly, and most of those flagged by a marker "
            "were among them. In your clinic one patient in twenty does poorly. What changes?",
            right=(
                "Most flags may now be false alarms",
                "The marker can keep its sensitivity and specificity while its precision falls. "
                "A report for your clinic has to say by how much.",
            ),
            wrong={
                "The marker misses more of the poor outcomes": "Sensitivity is measured among the "
                "poor outcomes alone, so it doesn't depend on how many good ones there are.",
                "Nothing: it is the same marker": "The same share of good outcomes is flagged, "
                "but there are now many more of them for each poor one.",
            },
        )
    )


def _ruling_in() -> Confusion:
    study = pd.read_csv(datasets.sample_study_file()).dropna(subset=["outcome", "marker_a"])
    marker = Sweep.from_scores(study.outcome, study.marker_a, pos_label="Poor")
    return best_threshold(marker, "recall", at_least={"specificity": 0.95}).confusion


@calculation(
    hint='Ask `best_threshold` for the best "recall" with `at_least={"specificity": 0.95}`. '
    "Then use `.at_prevalence(0.05)` on the counts.",
    why="Guarding specificity makes a flag far more trustworthy, and the price is the poor "
    "outcomes that are missed. The marker is the same: only the question has changed.",
    mistakes={
        "that is the precision in the study. Restate it at a prevalence of 0.05.": lambda: {
            "precision": _ruling_in().precision
        },
        "that is the specificity. Sensitivity is recall.": lambda: {
            "sensitivity": _ruling_in().specificity
        },
    },
)
def another_question() -> dict[str, Any]:
    study = pd.read_csv(datasets.sample_study_file()).dropna(subset=["outcome", "marker_a"])
    marker = Sweep.from_scores(study.outcome, study.marker_a, pos_label="Poor")
    counts = best_threshold(marker, "recall", at_least={"specificity": 0.95}).confusion
    return {"sensitivity": counts.recall, "precision": counts.at_prevalence(0.05).precision}


def quiz() -> Quiz:
    return Quiz(
        question(
            "A cut-off gave a sensitivity of 0.90 in the study, with an interval from 0.81 to "
            "0.95. Can you promise at least 90% in the clinic?",
            right=(
                "No: it may well be lower",
                "The interval reaches well below 0.9, and the cut-off was picked to pass on these "
                "very patients. Confirm it on new ones.",
            ),
            wrong={
                "Yes: the study reached 0.90": "It had to, since the cut-off was "
                "chosen to make it so. New patients had no say in that.",
                "Yes, with 95% confidence": "The 95% belongs to the whole interval, and much of "
                "this one lies below 0.9.",
            },
        ),
        question(
            "A marker is missing for the sickest patients, who couldn't be tested. The report "
            "leaves those rows out and counts them. Is that the end of it?",
            right=(
                "No: the results describe only the patients who were tested",
                "Gaps that are related to the outcome change who is being measured. Say how many "
                "there were, and why.",
            ),
            wrong={
                "Yes: the intervals widen to allow for it": "They widen because there are fewer "
                "rows. They know nothing about which rows went missing.",
                "No: the gaps should be filled with 0": "That would give the sickest patients the "
                "healthiest score, and measure a marker that doesn't exist.",
            },
        ),
        question(
            "Your file holds a model's scores for the rows that it was trained on. What will the "
            "report do?",
            right=(
                "Give flattering numbers, with no warning",
                "Two columns can't show where the scores came from. Using held-out or out-of-fold "
                "scores is your part of the job.",
            ),
            wrong={
                "Notice it, and warn you": "It never sees the training set, and a memorised score "
                "looks just like an earned one.",
                "Correct for it with wider intervals": "Intervals allow for the luck of the "
                "sample. They don't allow for bias.",
            },
        ),
    )
