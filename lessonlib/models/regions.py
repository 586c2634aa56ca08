"""What a classifier predicts at every point of a plane."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..metrics import inputs
from ..metrics.errors import InputError

MAX_RESOLUTION = 4000
MARGIN = 0.08  # of each feature's range, on either side
COARSEST = 8  # the first pass predicts every eighth pixel
ROUNDS = 2  # calls of predict at each spacing: the second follows up what the first got wrong
CHUNK = 100_000  # pixels in one call of predict, to bound the model's memory


@dataclass(frozen=True, eq=False, repr=False)
class Regions:
    """A grid of predictions: ``labels[row, column]`` is the class at ``(x[column], y[row])``.

    `classes` lists the model's classes, and `feature_names` the two features.
    """

    x: np.ndarray
    y: np.ndarray
    labels: np.ndarray
    classes: np.ndarray
    feature_names: tuple[str, str]

    def __repr__(self) -> str:
        return f"<Regions: {len(self.x)} by {len(self.y)} pixels, classes {self.classes.tolist()}>"


def decision_regions(model: Any, X: Any, *, resolution: int = 1000, exact: bool = False) -> Regions:
    """Ask a fitted classifier about a grid that covers X, with a margin. Lesson 01.

    Parameters
    ----------
    model : fitted classifier or pipeline
    X : array or DataFrame with two columns
    resolution : int
        Pixels along each side, at most 4,000.
    exact : bool
        Predict every pixel. By default only every eighth is predicted, and then those near a
        change of label. That can miss a small island, unless a row of X lies on it: the pixel
        nearest to each row is always predicted.

    Examples
    --------
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X = [[0, 0], [1, 1]]
    >>> regions = decision_regions(KNeighborsClassifier(1).fit(X, ["low", "high"]), X)
    >>> print(regions.labels[0, 0], regions.labels[-1, -1])
    low high
    """
    resolution = inputs.whole_number(resolution, "resolution", 2, MAX_RESOLUTION)
    points = plane_points(X)
    low, high = points.min(axis=0), points.max(axis=0)
    margin = MARGIN * np.where(high > low, high - low, np.maximum(np.abs(high), 1))
    x, y = np.linspace(low - margin, high + margin, resolution).T

    names = list(getattr(X, "columns", getattr(model, "feature_names_in_", [])))
    grid = _Grid(model, x, y, names)
    if exact:
        grid.ask(np.ones(grid.codes.shape, dtype=bool), step=1)
    else:
        column, row = np.rint((points - (x[0], y[0])) / (x[1] - x[0], y[1] - y[0])).astype(int).T
        grid.refine(row, column)
    found = pd.Index(list(grid.classes)).to_numpy()
    classes = getattr(model, "classes_", np.array(inputs.in_order(found), dtype=found.dtype))
    first, second = map(str, names or ["feature 1", "feature 2"])
    return Regions(x, y, found[grid.codes], np.asarray(classes), (first, second))


def plane_points(X: Any) -> np.ndarray:
    points = inputs.array(X, "X")
    if points.ndim != 2 or points.shape[1] != 2 or len(points) == 0:
        raise InputError(
            f"X has shape {points.shape}, but a plane needs rows of exactly two features. "
            "Pick two columns, and fit the model on those."
        )
    return inputs.numbers(points, "X").astype(float)


class _Grid:
    """Pixels that are each either predicted or, so far, copied from a neighbour."""

    def __init__(self, model: Any, x: np.ndarray, y: np.ndarray, names: list[Any]) -> None:
        if not hasattr(model, "predict"):
            raise InputError("model has no predict method. Pass a fitted classifier, then X.")
        self.model, self.x, self.y, self.names = model, x, y, names
        self.classes: dict[Any, int] = {}
        self.codes = np.zeros((len(y), len(x)), dtype=np.int16)
        self.known = np.zeros(self.codes.shape, dtype=bool)

    def refine(self, row: np.ndarray, column: np.ndarray) -> None:
        """Halve the spacing again and again, asking only where the label is in doubt."""
        wanted = np.zeros_like(self.known)
        wanted[::COARSEST, ::COARSEST] = True
        wanted[-1, :] = wanted[:, -1] = True  # or a change past the last coarse pixel goes unseen
        wanted[row, column] = True
        self.ask(wanted, step=1)
        first_rows, first_columns = np.nonzero(wanted)
        first_codes = self.codes[wanted]

        step = COARSEST
        while step := step // 2:
            codes, known = self.codes[::step, ::step], self.known[::step, ::step]
            guess = codes[::2, ::2].repeat(2, axis=0).repeat(2, axis=1)
            np.copyto(codes, guess[: len(codes), : len(codes)], where=~known)
            doubt = _beside_a_change(codes)
            cell = first_rows // step, first_columns // step
            wrong = codes[cell] != first_codes
            surprises = np.zeros_like(doubt)
            surprises[cell[0][wrong], cell[1][wrong]] = True
            for _ in range(ROUNDS):
                surprises = self.ask((doubt | _grown(surprises)) & ~known, step)
                if not surprises.any():
                    break

    def ask(self, where: np.ndarray, step: int) -> np.ndarray:
        """Predict some of every `step`-th pixel. Return which of them had been guessed wrongly."""
        changed = np.zeros_like(where)
        pixels = np.flatnonzero(where)
        for start in range(0, len(pixels), CHUNK):
            row, column = np.divmod(pixels[start : start + CHUNK], where.shape[1])
            pixel = row * step, column * step
            codes = self._predict(np.column_stack([self.x[pixel[1]], self.y[pixel[0]]]))
            changed[row, column] = codes != self.codes[pixel]
            self.codes[pixel], self.known[pixel] = codes, True
        return changed

    def _predict(self, points: Any) -> np.ndarray:
        # A scikit-learn model wants a DataFrame if, and only if, it was fitted on one.
        if hasattr(self.model, "feature_names_in_"):
            if set(self.names) != set(self.model.feature_names_in_):
                raise InputError(
                    f"X has the columns {self.names}, but the model was fitted on "
                    f"{list(self.model.feature_names_in_)}. Use the same two for both."
                )
            points = pd.DataFrame(points, columns=self.names)[self.model.feature_names_in_]
        codes, labels = pd.factorize(np.ravel(self.model.predict(points)))
        known = [self.classes.setdefault(inputs.plain(v), len(self.classes)) for v in labels]
        if len(self.classes) > inputs.MAX_CLASSES:
            raise InputError(
                f"The model predicts more than {inputs.MAX_CLASSES:,} different values, the limit "
                "for classes. Pass a classifier, not a regressor."
            )
        return np.array(known)[codes]


def _beside_a_change(codes: np.ndarray) -> np.ndarray:
    beside = np.zeros(codes.shape, dtype=bool)
    for values, marks in (codes, beside), (codes.T, beside.T):
        differs = values[1:] != values[:-1]
        marks[1:] |= differs
        marks[:-1] |= differs
    return beside


def _grown(marks: np.ndarray) -> np.ndarray:
    """The marked pixels and their eight neighbours."""
    grown = marks.copy()
    for view in grown, grown.T:
        view[1:] |= view[:-1]
        view[:-1] |= view[1:]
    return grown
