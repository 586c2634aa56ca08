import numpy as np
import pytest

from lessonlib.common.display import shown, shown_count
from lessonlib.common.tables import Table


@pytest.mark.parametrize(
    ("rate", "text"), [(np.nan, "undefined"), (-1e-9, "0.000"), (2 / 3, "0.667")]
)
def test_rates(rate, text):
    assert shown(rate) == text


@pytest.mark.parametrize(("count", "text"), [(1234567, "1,234,567"), (3.0, "3"), (2.5, "2.5")])
def test_counts(count, text):
    assert shown_count(count) == text


def test_a_table_and_its_slices_show_undefined_but_hold_numbers():
    table = Table({"recall": [np.nan, 0.5], "fpr": [0, 1]})[["recall"]].head(1)
    assert "undefined" in repr(table) and "undefined" in table._repr_html_()
    assert table["recall"].dtype == float


def test_labels_stay_text_in_html():
    html = Table({"<i>": ["<b>"]}, index=["<u>"])._repr_html_()
    assert all(f"&lt;{tag}&gt;" in html and f"<{tag}>" not in html for tag in "ibu")
