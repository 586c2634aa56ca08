"""A page's figures state their findings in their alternative text."""

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from lessonlib.reports import Report


@pytest.fixture
def described(tmp_path):
    def described(columns, **options):
        Report(pd.DataFrame(columns), label="y", **options).save_html(tmp_path / "page.html")
        page = BeautifulSoup((tmp_path / "page.html").read_text("utf-8"), "html.parser")
        return {f.a["download"].removesuffix(".png"): f.img["alt"] for f in page.select("figure")}

    return described


def test_curves_give_each_line_its_numbers_and_names_stay_text(described):
    # 9 of the 12 pairs are in order. The positives rank 1st, 3rd and 5th: (1 + 2/3 + 3/5) / 3.
    name = '"><b>s'
    alt = described({"y": [0, 0, 0, 0, 1, 1, 1], name: [1, 2, 4, 6, 3, 5, 7]}, scores=name)
    assert alt["roc"].startswith(f"ROC curve for y = 1. {name}: AUC 0.750 (")
    assert "flag at 3 or above." in alt["roc"]
    assert f"{name}: AP 0.756, baseline 0.429" in alt["precision-recall"]


def test_groups_are_told_by_their_lowest_and_highest(described):
    scores = {"north": [1, 3, 2, 4], "south": [1, 2, 3, 4], "west": [2, 3, 1, 4]}  # 3, 4, 2 of 4
    columns = {
        "y": [0, 0, 1, 1] * 3,
        "s": [score for four in scores.values() for score in four],
        "place": [place for place in scores for _ in range(4)],
    }
    low, high = described(columns, scores="s", group="place")["groups-1"].split(" in west to ")
    assert "runs from 0.500 (" in low
    assert high.startswith("1.000 (") and " in south." in high


@pytest.mark.parametrize(
    "said, finding",
    [
        ("aabbcc", "there are no mistakes"),
        ("acbbbb", "3 of 6 cases. No mistake is commoner than predicting b for c, which accounts"),
        ("aa??cc", "4 of 6 cases. No mistake is commoner than predicting (no class) for b"),
    ],
)
def test_a_confusion_matrix_names_its_commonest_mistake(described, said, finding):
    alt = described({"y": list("aabbcc"), "said": list(said)}, predicted="said")
    assert finding in alt["confusion-1"]
