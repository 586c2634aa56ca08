"""What a classifier predicts at every point of a plane."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.ndimage import maximum_filter

from ..common.display import plural
from ..common.errors import InputError
from ..metrics import inputs

MAX_RESOLUTION = 4000
MARGIN = 0.08  # of each feature's range, on either side
COARSE, FINE = 12, 3  # pixels between predictions in the first pass, at most, and in the second
REACH = 2  # coarse cells on each side of a boundary that the second pass also looks at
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
        Predict every pixel. By default only a coarse lattice is predicted, and then those near a
        change of label. That can miss a small island, unless a row of X lies on it: the pixel
        nearest to each row is always predicted. A single decision tree is always drawn exactly.

    Examples
    --------
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> from lessonlib.models import decision_regions
    >>> X = [[0, 0], [1, 1]]
    >>> regions = decision_regions(KNeighborsClassifier(1).fit(X, ["low", "high"]), X)
    >>> print(regions.labels[0, 0], regions.labels[-1, -1])
    low high
    """
    resolution = inputs.whole_number(resolution, "resolution", 2, MAX_RESOLUTION)
    points = plane_points(X)
    x, y = (_axis(feature, resolution) for feature in points.T)
    names = list(getattr(X, "columns", getattr(model, "feature_names_in_", [])))
    ask = _Oracle(model, x, y, names)
    shape = resolution, resolution
    last_step = model[-1] if hasattr(model, "steps") else model
    if exact or hasattr(last_step, "tree_"):  # one tree is quick to ask, and full of thin stripes
        codes = ask(*np.indices(shape, dtype=np.int16).reshape(2, -1)).reshape(shape)
    else:
        column, row = (
            np.searchsorted(axis[:-1] + np.diff(axis) / 2, feature)  # the nearest pixel
            for axis, feature in zip((x, y), points.T)
        )
        pixels = np.unique(row * resolution + column)
        codes = _refined(ask, resolution, *np.divmod(pixels, resolution))
    found = pd.Index(list(ask.labels)).to_numpy()
    classes = getattr(model, "classes_", np.array(inputs.in_order(found), dtype=found.dtype))
    first, second = map(str, names or ["feature 1", "feature 2"])
    return Regions(x, y, found[codes], np.asarray(classes), (first, second))


def plane_points(X: Any) -> np.ndarray:
    points = inputs.array(X, "X")
    if points.ndim != 2 or points.shape[1] != 2 or len(points) == 0:
        raise InputError(
            f"X has shape {points.shape}, but a plane needs rows of exactly two features. "
            "Pick two columns, and fit the model on those."
        )
    return inputs.numbers(points, "X").astype(float)


def _axis(feature: np.ndarray, resolution: int) -> np.ndarray:
    """Evenly spaced values that cover a feature, with a margin."""
    low, high = feature.min(), feature.max()
    with np.errstate(over="ignore", invalid="ignore"):
        margin = MARGIN * (high - low or max(abs(high), 1))
        axis = np.linspace(low - margin, high + margin, resolution)
        if not (np.diff(axis) > 0).all():
            raise InputError(
                f"A feature of X runs from {low} to {high}, which float64 can't divide into "
                f"{resolution:,} pixels. Rescale it, for example with StandardScaler."
            )
    return axis


def _refined(ask: "_Oracle", size: int, row: np.ndarray, column: np.ndarray) -> np.ndarray:
    """Predict a coarse lattice, then finer ones only in the cells where the label is in doubt.

    `row` and `column` are the pixels that must come out right, however small their island.
    """
    step = FINE * min(max(size // 250, 1), COARSE // FINE)
    lattice = np.arange(0, size - 1 + step, step)  # its last line is on, or just past, the edge
    n = len(lattice)
    found = ask(np.append(lattice.repeat(n), row), np.append(np.tile(lattice, n), column))
    codes, own = found[: n * n].reshape(n, n), found[n * n :]

    # A thin stripe can hide between lattice lines, and is likeliest near a known boundary.
    for finer, reach in (FINE, REACH), (1, 0):
        doubt = _corners_differ(codes)
        surprise = codes[row // step, column // step] != own
        doubt[row[surprise] // step, column[surprise] // step] = True
        doubt = maximum_filter(doubt, size=2 * reach + 1)

        split, step = step // finer, finer
        codes, doubt = _enlarged(codes, split), _enlarged(doubt, split)
        doubt[::split, ::split] = False  # already predicted
        down, across = np.divmod(np.flatnonzero(doubt), len(doubt))
        codes[down, across] = ask(down * step, across * step)
    codes[row, column] = own
    return codes[:size, :size]


def _corners_differ(codes: np.ndarray) -> np.ndarray:
    """For the cell that starts at each lattice point: do its four corners disagree?"""
    padded = np.pad(codes, (0, 1), mode="edge")
    return (codes != padded[1:, :-1]) | (codes != padded[:-1, 1:]) | (codes != padded[1:, 1:])


def _enlarged(lattice: np.ndarray, split: int) -> np.ndarray:
    """A lattice `split` times as fine, in which each cell is filled from its first corner."""
    n = (len(lattice) - 1) * split + 1
    return lattice.repeat(split, axis=1)[:, :n].repeat(split, axis=0)[:n]


class _Oracle:
    """Asks the model about pixels, and answers with each label's position in `labels`."""

    def __init__(self, model: Any, x: np.ndarray, y: np.ndarray, names: list[Any]) -> None:
        if not hasattr(model, "predict"):
            raise InputError("model has no predict method. Pass a fitted classifier, then X.")
        if getattr(model, "n_features_in_", 2) != 2:
            raise InputError(
                f"The model was fitted on {plural(model.n_features_in_, 'feature')}, but a "
                "plane has two. Fit it on the two columns of X."
            )
        if set(names) != set(getattr(model, "feature_names_in_", names)):
            raise InputError(
                f"X has the columns {names}, but the model was fitted on "
                f"{list(model.feature_names_in_)}. Use the same two for both."
            )
        self.model, self.x, self.y, self.names = model, x, y, names
        self.labels: dict[Any, int] = {}

    def __call__(self, row: np.ndarray, column: np.ndarray) -> np.ndarray:
        codes = np.empty(len(row), dtype=np.int16)
        for start in range(0, len(row), CHUNK):
            part = slice(start, start + CHUNK)
            x, y = self.x.take(column[part], mode="clip"), self.y.take(row[part], mode="clip")
            codes[part] = self._predict(np.column_stack([x, y]))
        return codes

    def _predict(self, points: Any) -> np.ndarray:
        # A scikit-learn model wants a DataFrame if, and only if, it was fitted on one.
        if hasattr(self.model, "feature_names_in_"):
            points = pd.DataFrame(points, columns=self.names)[self.model.feature_names_in_]
        predicted = self.model.predict(points)
        codes, labels = pd.factorize(inputs.column(predicted, "model.predict(X)"))
        inputs.refuse(codes < 0, "model.predict(X)", "missing", "Predict a class everywhere.")
        known = [self.labels.setdefault(inputs.plain(v), len(self.labels)) for v in labels]
        if len(self.labels) > inputs.MAX_CLASSES:
            raise InputError(
                f"The model predicts more than {inputs.MAX_CLASSES:,} different values, the limit "
                "for classes. Pass a classifier, not a regressor."
            )
        return np.array(known)[codes]
