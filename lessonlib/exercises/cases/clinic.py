"""The case of a blood test.

Its traps are repeated patients, a study with more disease than the clinic, and a model that is
judged on the rows that it was fitted to.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...common.language import N_
from .brief import Brief
from .clusters import counts_rows, new_clusters, repeated_measurements
from .story import SEEN_ROWS, Goal, Story
from .trial import Trial
from .world import Run, World

BRIEF = Brief(
    client=N_("From the doctor who runs a liver clinic"),
    letter=(
        N_(
            "About 10% of the people who come to us have scarring of the liver. A scan shows it "
            "for certain, but we can't scan everyone. We would like to take one blood sample at "
            "the first visit, and refer for a scan only those whose blood looks suspicious."
        ),
        N_(
            "Our laboratory has run a study. It recruited 400 of our patients who have the "
            "disease and 1,200 who don't, and measured 80 proteins in their blood whenever they "
            "came in. We doubt that most of the proteins matter, but we don't know which do."
        ),
        N_(
            "Please choose a cut-off that finds about 80% of the ill, and tell me which of our new "
            "patients to refer. The scanning unit will ask what share of the people we send them "
            "are really ill. What can I tell them?"
        ),
    ),
    tables=N_(
        "`history` is the study, with a row for each blood sample. `incoming` has the first sample "
        "from each of the clinic's new patients. It has every column but `ill`."
    ),
    columns={
        "patient_id": N_("The patient's number."),
        "visit": N_("1 for the patient's first sample, 2 for the second, and so on."),
        "analyser": N_("Which of the laboratory's machines measured the sample."),
        "protein_01 … protein_80": N_("The level of each protein, in the laboratory's units."),
        "ill": N_("1 if the patient's scan showed the disease."),
    },
    decision=N_("`decision` has True or False for each row of `incoming`: True to refer."),
    promise=N_(
        "`low` and `high` are the ends of a 95% interval for the share of the referred patients "
        "who are ill, from 0 to 1. That is the precision, which doctors call the PPV."
    ),
    enough=N_(
        "Aim for what the letter asks. No study can set a cut-off exactly, so finding 70% of the "
        "ill, on average, will pass. At least 22% of those that you refer must be ill. Your "
        "promise must hold. On average, it may be at most 0.18 wide, and its middle must be within "
        "0.04 of the outcome."
    ),
)
RECALL = N_("Your decision found {mean} of the ill, and needs {least}.")
PRECISION = N_("Of those that you referred, {mean} were ill, and you need {least}.")
SPLIT_BY_ROW = N_(
    "Several rows for each patient: your test holds patients that the model has already met. With "
    "one row for each patient, your promise stopped flattering the model. Split by patient. Reread "
    "lesson 11, on leakage."
)
COUNTED_ROWS = N_(
    "Several rows for each patient: your promise takes every row for fresh evidence. We ran your "
    "function again with one row for each patient. That removes little information, yet your "
    "interval became far wider. Count patients in the interval, and split by patient too. Reread "
    "lesson 12, on clusters."
)
RICH_STUDY = N_(
    "The study is richer in disease than the clinic: your promise fits the study's prevalence. "
    "Precision falls as the disease gets rarer, so work it out at the clinic's prevalence, from "
    "the recall and the FPR or with weights. Reread lesson 06, and lesson 12, on weights."
)

PREVALENCE, ILL, WELL, PROTEINS = 0.1, 400, 1200, 80
NAMES = [f"protein_{number:02}" for number in range(1, PROTEINS + 1)]


def _recall(run: Run) -> float:
    return float(np.average(run.decision, weights=run.world.truth))


class Clinic(Story):
    name, brief, widest, most_bias = "clinic", BRIEF, 0.18, 0.04
    quantity = N_("Share of the referred who are ill")
    goals = Goal(_recall, 0.7, RECALL), Goal(lambda run: run.happened, 0.22, PRECISION)

    def world(
        self,
        rng: np.random.Generator,
        signal: float,
        one_row_each: bool = False,
        all_noise: bool = False,
        ill_in_study: int = ILL,
    ) -> World:
        """Make a world. With `all_noise`, no protein has anything to do with the disease."""
        shifts = np.zeros(PROTEINS)
        sizes = (0 if all_noise else 0.45 + 0.95 * signal) * np.array([1.2, 1, 0.9, 0.7, 0.6])
        shifts[rng.choice(PROTEINS, 5, replace=False)] = sizes * rng.choice([-1, 1], 5)
        level = rng.uniform(6, 12, PROTEINS)

        ill = rng.permutation(ILL + WELL) < ill_in_study
        patient, visit, x = repeated_measurements(rng, ill, shifts, one_row_each)
        history = _table(rng, 1001 + patient, visit, x + level, ill=ill[patient].astype(int))
        rows = int(rng.integers(14_900, 15_100))
        x, risk = new_clusters(rng, rows, PREVALENCE, shifts)
        incoming = _table(rng, 5001 + np.arange(rows), np.ones(rows, int), x + level)
        return World(history, incoming, pd.Series(risk))

    def happened(self, world: World, decision: np.ndarray) -> float:
        """Work out the precision from the recall and the FPR. It is 0 if nobody is referred."""
        found = PREVALENCE * np.average(decision, weights=world.truth)
        false_alarms = (1 - PREVALENCE) * np.average(decision, weights=1 - world.truth)
        return float(found / (found + false_alarms)) if decision.any() else 0.0

    def traps(self, trial: Trial) -> Iterator[str]:
        """Run the function on proteins that are all noise, where the true precision is 10%."""
        if all(_promises_the_studys_share(trial, ill) for ill in (ILL, 2 * ILL)):
            yield RICH_STUDY
        elif _all_too_high(trial.twins(5, all_noise=True, one_row_each=True)):
            yield SEEN_ROWS
        elif _all_too_high(trial.twins(5, all_noise=True)):
            yield SPLIT_BY_ROW
            return
        if counts_rows(trial.runs, trial.twins(4, one_row_each=True)):
            yield COUNTED_ROWS


def _promises_the_studys_share(trial: Trial, ill: int) -> bool:
    """Try this with two shares, since a promise that is too high may be near one by chance."""
    controls = trial.twins(3, all_noise=True, one_row_each=True, ill_in_study=ill)
    return bool(abs(np.median([run.middle for run in controls]) - ill / (ILL + WELL)) < 0.05)


def _all_too_high(controls: list[Run]) -> bool:
    """Whether the promises claim to beat guessing, by more than chance would explain."""
    excess = np.array([run.middle for run in controls]) - PREVALENCE
    return bool(excess.min() > 0 and np.median(excess) > 0.008)


def _table(
    rng: np.random.Generator, ids: np.ndarray, visit: np.ndarray, x: np.ndarray, **last: np.ndarray
) -> pd.DataFrame:
    analyser = np.array(["A", "B", "C"], object)[rng.integers(3, size=len(x))]
    about = pd.DataFrame({"patient_id": ids, "visit": visit, "analyser": analyser})
    return pd.concat([about, pd.DataFrame(x.round(1), columns=NAMES)], axis=1).assign(**last)
