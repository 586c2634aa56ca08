"""Made-up data, for which the right answer is known."""

import numpy as np

from ..metrics import inputs

MAX_ROWS = 10**8


def two_clusters(n: int = 500, *, random_state: int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """X and y for `n` points around (-3, -3), class 0, and `n` around (3, 3), class 1. Lesson 01.

    Both clusters are Gaussian with standard deviation 2, so no model can expect an accuracy
    above 0.983.
    """
    y = np.repeat([0, 1], inputs.whole_number(n, "n", 1, MAX_ROWS))
    centres = np.array([[-3, -3], [3, 3]])
    return np.random.default_rng(random_state).normal(centres[y], 2), y


def simulated_scores(
    positives: int, negatives: int, *, separation: float = 2.0, random_state: int | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Labels and scores from an imaginary classifier of known quality. First used in lesson 05.

    Scores are normal with standard deviation 1, around 0 for negatives and around `separation`
    for positives. The true AUC is Φ(separation / √2): 0.760 at 1, and 0.921 at 2.

    Examples
    --------
    >>> from lessonlib.datasets import simulated_scores
    >>> y, score = simulated_scores(2, 3, random_state=0)
    >>> y.tolist()
    [1, 1, 0, 0, 0]
    """
    inputs.whole_number(positives, "positives", 1, MAX_ROWS)
    inputs.whole_number(negatives, "negatives", 1, MAX_ROWS)
    y = np.repeat([1, 0], [positives, negatives])
    return y, np.random.default_rng(random_state).normal(
        inputs.amount(separation, "separation") * y
    )


def clustered_scores(
    patients: int,
    rows_each: int,
    *,
    icc: float | None = None,
    likeness: float = 0.5,
    random_state: int | None = None,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Labels, scores and patient numbers, with several rows for each patient. Lesson 12.

    Every other patient is positive. `icc` is the intraclass correlation of the scores, by default
    0.5. It is 0 if a patient's rows are independent, and 1 if they are copies. `likeness` is
    another name for it. The true AUC is 0.760.
    """
    inputs.whole_number(patients, "patients", 2, MAX_ROWS)
    inputs.whole_number(rows_each, "rows_each", 1, MAX_ROWS // patients)
    name, value = ("likeness", likeness) if icc is None else ("icc", icc)
    icc, rng = inputs.number(value, name, 0, 1), np.random.default_rng(random_state)
    patient = np.arange(patients).repeat(rows_each)
    shared, own = rng.normal(size=patients)[patient], rng.normal(size=len(patient))
    y = patient % 2
    return y, y + np.sqrt(icc) * shared + np.sqrt(1 - icc) * own, patient
