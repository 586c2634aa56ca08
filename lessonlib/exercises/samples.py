"""Small made-up data, and models fitted to it, on which a learner's function is tried."""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression


def fitted(seed: int, classes: tuple[Any, Any] = (0, 1)) -> tuple[Any, np.ndarray, np.ndarray]:
    """A model, with test rows and their labels. The second of the `classes` is the rarer."""
    rng = np.random.default_rng(seed)
    is_rare = rng.random(200) < 0.3
    X = rng.normal(size=(200, 2)) + np.outer(is_rare, [1.2, 0.6])
    y = np.array(classes)[is_rare.astype(int)]
    return LogisticRegression().fit(X[:100], y[:100]), X[100:], y[100:]


def labels(classes: list[str], matrix: list[list[int]]) -> tuple[np.ndarray, np.ndarray]:
    """True and predicted labels that have this confusion matrix, with a row for each true class."""
    actual, predicted = np.indices(np.shape(matrix)).reshape(2, -1).repeat(np.ravel(matrix), axis=1)
    return np.array(classes)[actual], np.array(classes)[predicted]
