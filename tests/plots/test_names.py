"""Users' names appear as they were typed, although Matplotlib gives "$" and "_" a meaning."""

import io
from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

from lessonlib import Interval, MulticlassConfusion, Sweep, plots, reliability_table
from lessonlib.datasets import ten_cases
from lessonlib.models import decision_regions

SWEEP = Sweep.from_scores(*ten_cases())
POINTS = [[0, 0], [1, 1]]


def boundary(X, y):
    regions = decision_regions(KNeighborsClassifier(1).fit(X, y), X, resolution=4)
    return plots.decision_boundary(regions, X, y)


PLACES = {
    "roc": lambda name: plots.roc_curve(SWEEP, label=name),
    "pr": lambda name: plots.pr_curve(SWEEP, label=name),
    "measure": lambda name: plots.threshold_curves(SWEEP, {name: "f1"}),
    "reliability": lambda name: plots.reliability_diagram(reliability_table(SWEEP), label=name),
    "intervals": lambda name: plots.intervals({name: Interval(1, 0, 2)}),
    "importance": lambda name: plots.importance(
        pd.DataFrame({"permutation": [1]}, [name]), "permutation"
    ),
    "matrix": lambda name: plots.confusion_matrix(
        MulticlassConfusion.from_predictions([name, "b"], [name, "b"])
    ),
    "class": lambda name: boundary(POINTS, [name, "b"]),
    "feature": lambda name: boundary(pd.DataFrame(POINTS, columns=[name, "b"]), [0, 1]),
    "points": lambda name: plots.labelled_points(pd.DataFrame(POINTS, columns=[name, "b"]), [0, 1]),
}


@pytest.mark.parametrize("place", PLACES)
def test_a_name_is_shown_as_typed(place):
    name = r"_from $5^ to \$10$"
    svg = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        PLACES[place](name).figure.savefig(svg, format="svg")
    texts = ElementTree.fromstring(svg.getvalue()).iterfind(".//{*}text")
    assert any(name in (text.text or "") for text in texts)
