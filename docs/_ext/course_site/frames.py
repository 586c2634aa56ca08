"""Every position of the two explorers that refit a model, worked out beforehand."""

import itertools
import json
from typing import Any

import numpy as np
from sphinx.application import Sphinx

from lessonlib.common.language import current, tr
from lessonlib.datasets import iris
from lessonlib.models import decision_regions
from lessonlib.widgets import boundary, weights

from .editions import shared_folder

PIXELS = 200  # along each side of a map
STARTS = range(10)


def state(app: Sphinx, explorer: str) -> str:
    """For static/boundary.js or static/weights.js."""
    describe, work_out = EXPLORERS[explorer]
    saved = shared_folder(app) / f"{explorer}.json"
    if current() == "en" or not saved.exists():
        saved.write_text(json.dumps(work_out()))
    found = describe()
    found["_data"] |= json.loads(saved.read_text())
    return json.dumps(found, separators=(",", ":"))


def _boundary_controls() -> dict[str, Any]:
    families = [
        {"name": tr(name), "setting": tr(family.setting), "values": family.values}
        for name, family in boundary.MODELS.items()
    ]
    data = {"names": [tr(name) for name in boundary.DATA], "families": families, "pixels": PIXELS}
    return {"_view": "boundary", "_data": data, "data": 0, "model": 0, "complexity": 4}


def _boundary_frames() -> dict[str, Any]:
    sets = []
    for name in boundary.DATA:
        X, _, y, _ = boundary._split(name)
        frames = []
        for family in boundary.MODELS:
            frames.append([])
            for model, training, validation in boundary._fits(name, family):
                regions = decision_regions(model, X, resolution=PIXELS)
                scores = {"training": round(training, 3), "validation": round(validation, 3)}
                frames[-1].append({"runs": _runs(regions.labels.ravel()), **scores})
        low, high = np.array([regions.x[[0, -1]], regions.y[[0, -1]]]).T
        points = np.column_stack([(X - low) / (high - low), y]).round(3)
        sets.append({"points": points.tolist(), "frames": frames})
    return {"sets": sets}


def _runs(classes: np.ndarray) -> list[int]:
    """Each run of pixels of one class as a number: three times its length, plus the class."""
    starts = np.flatnonzero(np.diff(classes, prepend=-1))
    return (3 * np.diff(starts, append=len(classes)) + classes[starts]).tolist()


def _weight_controls() -> dict[str, Any]:
    data = {
        "starts": list(STARTS),
        "units": [tr(name) for name in weights.PER_CENTIMETRE],
        "correlations": [tr(str(value)) for value in weights.CORRELATIONS],
    }
    return {"_view": "weights", "_data": data, "start": 0, "units": 0, "correlation": 0}


def _weight_frames() -> dict[str, Any]:
    flowers, frames = iris(), []
    for settings in itertools.product(STARTS, weights.PER_CENTIMETRE, weights.CORRELATIONS):
        found, predicted = weights._fit(flowers, *settings)
        classes = "".join(map(str, predicted.astype(int)))
        frames.append({"weights": found.round(6).to_dict(), "predicted": classes})
    points = zip(flowers.sepal_width, flowers.petal_length, flowers.species == "setosa")
    return {"frames": frames, "flowers": list(points)}


EXPLORERS = {
    "BoundaryExplorer": (_boundary_controls, _boundary_frames),
    "WeightExplorer": (_weight_controls, _weight_frames),
}
