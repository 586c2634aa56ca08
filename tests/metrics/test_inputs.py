from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest

from lessonlib import Confusion, InputError, MulticlassConfusion, Sweep
from tests.metrics.reference import cells

Y, PREDICTED, SCORES, WEIGHTS = [0, 1, 0, 1, 1], [0, 1, 1, 0, 1], [2, 5, 3, 1, 7], [1, 2, 1, 1, 3]


def containers(numpy, pandas, polars):
    makers = {"list": list, "tuple": tuple, "masked": np.ma.array, "index": pd.Index}
    makers |= {"nested": lambda v: [[x] for x in v], "column": lambda v: np.array(v)[:, None]}
    makers |= {"frame": pd.DataFrame, "polars-frame": lambda v: pl.DataFrame({"a": v})}
    makers |= {f"numpy-{t}": partial(np.array, dtype=t) for t in numpy}
    makers |= {f"pandas-{t}": partial(pd.Series, index=list("edcba"), dtype=t) for t in pandas}
    makers |= {f"polars-{t}": lambda v, t=t: pl.Series(v).cast(t) for t in polars}
    return pytest.mark.parametrize("make", makers.values(), ids=list(makers))


@containers(
    ["int8", "uint64", "float16", "float32", "longdouble", "object", ">i4", ">f8"],
    ["int64", "object", "category", "Int64", "UInt8", "Float32", "int64[pyarrow]", "Sparse[int]"],
    [pl.Int8, pl.UInt32, pl.Int128, pl.Float32, pl.Decimal(10, 2)],
)
def test_numbers_in_any_container(make):
    y, predicted, scores, weights = map(make, (Y, PREDICTED, SCORES, WEIGHTS))
    assert Sweep.from_scores(y, scores).auc == 4 / 6
    assert Sweep.from_scores(y, scores, sample_weight=weights).auc == 10 / 12
    assert Sweep.from_scores(y, scores, pos_label=0).auc == 2 / 6
    assert cells(Confusion.from_predictions(y, predicted, sample_weight=weights)) == (5, 1, 1, 1)
    assert MulticlassConfusion.from_predictions(y, predicted).accuracy == 3 / 5


@containers(
    ["U", "T", "object"],
    ["str", "string", "object", "category", "string[pyarrow]"],
    [pl.String, pl.Categorical, pl.Enum(["yes", "no"])],
)
def test_text_labels_in_any_container(make):
    y, predicted = (make([("no", "yes")[i] for i in labels]) for labels in (Y, PREDICTED))
    assert Sweep.from_scores(y, SCORES, pos_label="yes").auc == 4 / 6
    assert cells(Confusion.from_predictions(y, predicted, pos_label="no")) == (1, 1, 1, 2)


@containers(["bool", "object"], ["boolean", "category", "bool[pyarrow]"], [pl.Boolean])
def test_booleans_in_any_container(make):
    y, predicted = (make([bool(i) for i in labels]) for labels in (Y, PREDICTED))
    assert Sweep.from_scores(y, SCORES).auc == 4 / 6
    assert cells(Confusion.from_predictions(y, predicted)) == (2, 1, 1, 1)


@pytest.mark.parametrize(
    "holed",
    [
        [0, None, 1, None],
        [0, np.nan, 1, np.nan],
        [0, pd.NA, 1, pd.NA],
        [Decimal(0), Decimal("NaN"), Decimal(1), Decimal("NaN")],
        np.ma.array([0, 1, 1, 0], mask=[0, 1, 0, 1]),
        *(pd.Series([0, None, 1, None], dtype=t) for t in ("Int64", "boolean", "category")),
        pl.Series([0, None, 1, None]),
        pl.Series([False, None, True, None]),
        ["a", np.nan, "b", np.nan],
        [b"a", np.nan, b"b", np.nan],
        pl.Series(["a", None, "b", None], dtype=pl.Categorical),
    ],
)
@pytest.mark.parametrize("name", ["y_true", "y_score", "sample_weight"])
def test_missing_values_are_counted_and_located(name, holed):
    arguments = {"y_true": [0, 1, 0, 1], "y_score": [2, 3, 4, 5], name: holed}
    with pytest.raises(InputError, match=f"{name} has 2 missing.* first at position 1"):
        Sweep.from_scores(**arguments)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"y_true": list("abb")}, r"'a' \(1 row\) and 'b' \(2 rows\).*pos_label='a'"),
        ({"y_true": [1, 2, 2]}, r"1 \(1 row\) and 2 \(2 rows\).*pos_label=1"),
        ({"y_true": list("abb"), "pos_label": "A"}, "'A' is absent.*'a'.*'b'"),
        ({"pos_label": "1"}, r"'1' is absent.*0 \(2 rows\) and 1 \(1 row\)"),
        ({"pos_label": [1]}, "is absent"),
        ({"pos_label": {"a": 1}}, "is absent"),
        (
            {"y_true": ["Good", "Poor", "Poor "], "pos_label": "Poor"},
            r"'Good' \(1 row\), 'Poor' \(1 row\) and 'Poor ' \(1 row\)",
        ),
        ({"y_true": [-1, 0, 1]}, "3 labels where two are needed"),
        ({"y_true": [0, 1, "1"]}, "3 labels where two are needed"),
        ({"y_true": [0, 1, np.inf]}, "y_true holds scores such as inf"),
        ({"y_true": pd.Series([[0], [1], [1, 0]])}, "y_true holds collections"),
        ({"y_true": [0.2, 0.7, 0.4], "y_score": [0, 1, 0]}, "arguments look swapped"),
        ({"y_true": [5, 7, 9], "y_score": [0, 1, 0]}, "arguments look swapped"),
        ({"y_true": np.eye(3)}, "one-hot"),
        ({"y_true": None}, "y_true is None"),
        ({"y_true": {0, 1}}, "y_true is a single set"),
        ({"y_score": [1, np.inf, -np.inf]}, "2 missing or infinite values.*position 1"),
        ({"y_score": np.full((3, 2), 0.5)}, "pass the positive class's column"),
        ({"y_score": [[1], [2, 3], [4]]}, "y_score has rows of unequal length"),
        ({"y_score": ["0.1", "0.2", "0.3"]}, "y_score must hold numbers.*the text '0.1'"),
        ({"y_score": [1, 2, "n/a"]}, "position 2 holds the text 'n/a'"),
        ({"y_score": [1j, 2, 3]}, "y_score must hold numbers"),
        ({"y_score": pd.date_range("2020", periods=3, unit="ns")}, "holds the value Timestamp"),
        ({"y_score": [1, 2]}, "y_true and y_score have different lengths: 3 and 2"),
        ({"y_true": [], "y_score": []}, "y_true has no rows"),
        ({"y_score": np.array([0, 1, 2]) + 2**60}, "float64 can't tell apart"),
        ({"y_score": [0.5, 2**60, 2**60 + 1]}, "float64 can't tell apart"),
        ({"y_score": [0, Decimal(1), Decimal("1.00000000000000000001")]}, "can't tell apart"),
        ({"y_score": [1, 2, 10**400]}, "y_score holds a number too large"),
        ({"sample_weight": [1, -1, 1]}, "sample_weight has 1 negative value"),
        ({"sample_weight": [0, 0, 0]}, "sample_weight is 0 in every row"),
        ({"sample_weight": [1, 1]}, "sample_weight have different lengths"),
        ({"sample_weight": [1e308] * 3}, "sample_weight is 1e.308.*Divide"),
        ({"sample_weight": [1e-200] * 3}, "sample_weight is 1e-200.*Divide"),
        (
            {"y_true": pd.Series([0, 1, 0]), "y_score": pd.Series([2, 3, 4], index=[2, 1, 0])},
            r"indexes of y_true and y_score differ.*\.loc\[.*by position",
        ),
        (
            {"y_true": pd.Series([0, 1, 0]), "sample_weight": pd.Series(1, index=[1, 2, 3])},
            "indexes of y_true and sample_weight differ",
        ),
    ],
)
def test_a_refusal_names_the_argument_and_the_fault(changes, message):
    with pytest.raises(InputError, match=message):
        Sweep.from_scores(**{"y_true": [0, 1, 0], "y_score": [2, 3, 4], **changes})


def test_large_whole_scores_are_fine_while_they_stay_distinct():
    assert Sweep.from_scores([0, 1, 1], np.array([1, 2, 3]) * 2**60).auc == 1


def test_small_integer_weights_do_not_overflow():
    weight = np.full(4, 200, dtype=np.uint8)
    assert Sweep.from_scores([0, 0, 1, 1], [2, 3, 4, 5], sample_weight=weight).at(0).total == 800
