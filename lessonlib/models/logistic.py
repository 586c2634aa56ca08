"""Logistic regression by mini-batch gradient descent."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..common.errors import InputError
from ..metrics import inputs


def sigmoid(z: ArrayLike) -> np.ndarray:
    """1 / (1 + exp(-z)), in a form that can't overflow. Lesson 01.

    Examples
    --------
    >>> from lessonlib.models import sigmoid
    >>> sigmoid([-1000, 0, 1000]).tolist()
    [0.0, 0.5, 1.0]
    """
    return np.exp(-np.logaddexp(0, np.negative(z, dtype=float)))


class GradientDescentLogistic(ClassifierMixin, BaseEstimator):
    """Logistic regression as lesson 01 builds it, in the form of a scikit-learn classifier.

    It minimises the mean log loss plus ``l2 / 2`` times the sum of the squared weights. With more
    than two classes it fits each against the rest.

    Parameters
    ----------
    learning_rate, decay : float
        The step size in each epoch is ``learning_rate * decay**epoch``, counting from 0.
    batch_size : int
        The rows behind each step.
    epochs : int
        Passes over the training rows.
    l2 : float
        The strength of the penalty. The intercept is not penalised.
    start_scale : float
        The standard deviation of the random starting weights.
    random_state : int, optional
        Fixes the start and the order of the batches.

    Attributes
    ----------
    coef_, intercept_ : ndarray
        Shaped as in scikit-learn: one row of weights for two classes, else a row for each.
    history_ : DataFrame
        The rate, and the training loss and accuracy, after each epoch.

    Examples
    --------
    >>> from lessonlib.models import GradientDescentLogistic
    >>> model = GradientDescentLogistic(random_state=0).fit([[-2], [-1], [1], [2]], [0, 0, 1, 1])
    >>> model.predict([[-3], [3]]).tolist()
    [0, 1]
    """

    def __init__(
        self,
        *,
        learning_rate: float = 0.2,
        decay: float = 0.95,
        batch_size: int = 50,
        epochs: int = 200,
        l2: float = 0.0,
        start_scale: float = 0.01,
        random_state: int | None = None,
    ) -> None:
        self.learning_rate = learning_rate
        self.decay = decay
        self.batch_size = batch_size
        self.epochs = epochs
        self.l2 = l2
        self.start_scale = start_scale
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Walk downhill on the loss, one batch of rows at a time."""
        self._check_settings()
        X, y = validate_data(self, X, y, dtype=float)
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        if len(self.classes_) < 2:
            raise InputError("y holds only one class. A classifier needs examples of two or more.")
        detected = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        target = y[:, np.newaxis] == detected

        rng = check_random_state(self.random_state)
        w = rng.normal(scale=self.start_scale, size=(len(detected), X.shape[1]))
        b = np.zeros(len(detected))
        self._path, history = [], []
        for epoch in range(self.epochs):
            rate = self.learning_rate * self.decay**epoch
            order = rng.permutation(len(X))
            for start in range(0, len(X), self.batch_size):
                rows = order[start : start + self.batch_size]
                error = sigmoid(X[rows] @ w.T + b) - target[rows]
                w = w - rate * (error.T @ X[rows] / len(rows) + self.l2 * w)
                b = b - rate * error.mean(axis=0)
            z = X @ w.T + b
            loss = np.logaddexp(0, np.where(target, -z, z)).mean()
            history.append((rate, loss, np.mean(self._labels(z) == y)))
            self._path.append((w, b))

        self.coef_, self.intercept_ = w, b
        self.history_ = pd.DataFrame(history, columns=["rate", "loss", "accuracy"])
        self.history_.index.name = "epoch"
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        """The log-odds, w·x + b."""
        z = self._rows(X) @ self.coef_.T + self.intercept_
        return z[:, 0] if len(self.classes_) == 2 else z

    def predict_proba(self, X: Any) -> np.ndarray:
        """A column of probabilities for each of `classes_`."""
        z = self.decision_function(X)
        if z.ndim == 1:
            return sigmoid(np.column_stack([-z, z]))
        log_p = -np.logaddexp(0, -z)  # as logarithms, so that tiny values can still be compared
        return np.exp(log_p - np.logaddexp.reduce(log_p, axis=1, keepdims=True))

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class."""
        return self._labels(self._rows(X) @ self.coef_.T + self.intercept_)

    def staged_predict(self, X: Any) -> Iterator[np.ndarray]:
        """The predictions as they stood after each epoch."""
        X = self._rows(X)
        return (self._labels(X @ w.T + b) for w, b in self._path)

    def _labels(self, z: np.ndarray) -> np.ndarray:
        return self.classes_[(z[:, 0] >= 0).astype(int) if z.shape[1] == 1 else z.argmax(axis=1)]

    def _rows(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=float, reset=False)

    def _check_settings(self) -> None:
        for name in "learning_rate", "l2", "start_scale":
            inputs.amount(getattr(self, name), name)
        for name in "batch_size", "epochs":
            inputs.whole_number(getattr(self, name), name, 1, 10**9)
        inputs.number(self.decay, "decay", 0, 1)
        if self.learning_rate * self.l2 >= 2:
            raise InputError(
                "With learning_rate * l2 at 2 or more, each step overshoots further than the last. "
                "Lower learning_rate or l2."
            )
