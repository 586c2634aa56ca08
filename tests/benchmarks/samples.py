"""The predictions that every section measures."""

import numpy as np


def predictions(rows: int, prevalence: float = 0.5, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """0/1 labels and continuous probabilities, in random order, with an AUC of about 0.76."""
    rng = np.random.default_rng(seed)
    y = (rng.random(rows) < prevalence).astype(np.int64)
    return y, 1 / (1 + np.exp(-rng.normal(y - 0.5)))
