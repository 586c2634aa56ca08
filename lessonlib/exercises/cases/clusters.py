"""What `clinic` and `final` share: several rows, nearly alike, for each patient or battery."""

import numpy as np

from .world import Run

ICC = 0.99  # the intraclass correlation of a measurement, within a class


def repeated_measurements(
    rng: np.random.Generator, positive: np.ndarray, shifts: np.ndarray, one_row_each: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Simulate several rows for each cluster.

    Return each row's cluster, its number within the cluster, and its standardised measurements.
    `one_row_each` keeps only the first row of each cluster, and changes nothing else.
    """
    sizes = rng.integers(3, 8, len(positive))
    cluster = np.repeat(np.arange(len(positive)), sizes)
    number = np.arange(len(cluster)) - np.repeat(sizes.cumsum() - sizes, sizes) + 1
    own = np.sqrt(ICC) * rng.normal(size=(len(positive), len(shifts))) + np.outer(positive, shifts)
    x = own[cluster] + np.sqrt(1 - ICC) * rng.normal(size=(len(cluster), len(shifts)))
    kept = number == 1 if one_row_each else slice(None)
    return cluster[kept], number[kept], x[kept]


def new_clusters(
    rng: np.random.Generator, rows: int, prevalence: float, shifts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Simulate one row for each new cluster, and work out its true risk by Bayes' rule."""
    positive = np.arange(rows) < round(prevalence * rows)
    x = rng.normal(size=(rows, len(shifts))) + np.outer(rng.permutation(positive), shifts)
    odds = prevalence / (1 - prevalence) * np.exp(x @ shifts - shifts @ shifts / 2)
    return x, odds / (1 + odds)


def counts_rows(runs: list[Run], one_row_each: list[Run]) -> bool:
    """Whether the intervals seem to count rows, where they should count clusters.

    An interval that counts clusters stays about as wide when the repeated rows are removed. One
    that counts rows becomes about twice as wide.
    """
    ratios = [single.width / run.width for run, single in zip(runs, one_row_each) if run.width]
    return bool(ratios and np.median(ratios) > 1.6)
