"""The figure, the notebook's HTML and the saved page."""

import errno
import os
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import roc_curve

from lessonlib import InputError
from lessonlib.reports import Report
from lessonlib.reports.rendering import fonts
from lessonlib.reports.rendering.figures import image

Y, S = [0, 0, 0, 0, 1, 1, 1], [1, 2, 4, 6, 3, 5, 7]


def named(*names, scores=S):
    frame = pd.DataFrame({"y": Y} | dict.fromkeys(names, scores))
    return Report(frame, label="y", scores=names)


def key(figure):
    return "\n".join(text.get_text() for text in figure.legends[0].get_texts())


def test_the_figure_holds_the_curve_and_the_chosen_point():
    open_before = plt.get_fignums()
    figure = named("s").figure()
    curve, point, _ = figure.axes[0].lines
    fpr, recall, _ = roc_curve(Y, S, drop_intermediate=False)
    np.testing.assert_allclose(curve.get_xydata(), np.column_stack([fpr, recall]))
    assert point.get_xydata().tolist() == [[0.5, 1]]
    assert "AUC 0.750 (" in key(figure) and "flag at 3 or above" in key(figure)
    assert plt.get_fignums() == open_before
    assert repr(figure) == "<Figure: ROC curve for y = 1>"
    assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "names", [[r"$\x$ or $5", "_a", "a\x1bb"], ["标志物甲"], ["long " * 99], list("abcdefghijkl")]
)
def test_awkward_names_fit_in_the_figure(names):
    figure = named(*names).figure()
    figure.draw_without_rendering()
    box = figure.legends[0].get_window_extent()
    assert key(figure).count("AUC") == len(names)
    assert box.x0 >= 0 and box.x1 <= figure.bbox.x1 and box.y0 >= 0
    plot = figure.axes[0].get_tightbbox()
    assert box.y1 <= plot.y0 and plot.y1 <= figure.bbox.y1


@pytest.mark.filterwarnings("error")
def test_a_name_that_no_font_can_draw_is_numbered_and_explained(monkeypatch):
    monkeypatch.setattr(fonts, "WIDE_COVERAGE", ())
    figure = named("a", "标志物").figure()
    image(figure, "png", dpi=30)
    assert "No. 2" in key(figure) and "no installed font" in key(figure)


def test_names_stay_text_in_a_notebook():
    shown = named("<b>$a$</b>")._repr_html_()
    assert "&lt;b&gt;$a$&lt;/b&gt;" in shown and "<b>" not in shown
    assert "mathjax_ignore" in shown


def test_text_tables_line_up_around_wide_characters():
    lines = str(named("标志物", "abcdef")).splitlines()
    wide, narrow = (next(line for line in lines if line.startswith(s)) for s in ("标", "abc"))
    assert wide.removeprefix("标志物") == narrow.removeprefix("abcdef")


@pytest.mark.slow
@pytest.mark.parametrize("scores", [[5] * 7, np.float32(S) / 10, np.array(S) * 1e-14])
def test_a_page_can_be_made_of_awkward_scores(scores, tmp_path):
    named("s", scores=scores).save_html(tmp_path / "a.html")
    assert 'data-lessonlib="' in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_scores_too_large_to_draw_are_refused(tmp_path):
    with pytest.raises(InputError, match="'s' holds scores beyond"):
        named("s", scores=np.nan_to_num([-np.inf, 2, 4, 6, 3, 5, np.inf])).save_html(tmp_path / "a")


def test_saving_again_follows_the_link_keeps_the_mode_and_gives_the_same_page(tmp_path):
    first, old, link = (tmp_path / name for name in ("first", "old", "link"))
    old.write_text("old")
    old.chmod(0o600)
    mode = old.stat().st_mode  # Windows keeps only part of it
    link.symlink_to(old)
    named("s").save_html(first)
    named("s").save_html(link)
    assert link.is_symlink() and old.read_bytes() == first.read_bytes()
    assert old.stat().st_mode == mode
    assert len(os.listdir(tmp_path)) == 3


def test_a_full_disk_leaves_the_old_page_as_it_was(tmp_path, monkeypatch):
    def write_half(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.html").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(InputError, match="No space left"):
        named("s").save_html(tmp_path / "a.html")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["data.csv", "soft.html", "hard.html"])
def test_the_input_is_never_overwritten(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text("y,s\n0,1\n1,2\n")
    os.symlink("data.csv", "soft.html")
    os.link("data.csv", "hard.html")
    report = Report("data.csv", label="y", scores="s")
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(InputError, match="the file of predictions"):
        report.save_html(tmp_path / name)
    assert (tmp_path / name).read_text() == "y,s\n0,1\n1,2\n"


@pytest.mark.parametrize(
    "classes",
    [
        ["talk.politics.mideast", "talk.politics.misc", "sci.med"],
        [f"{'a long start ' * 3}{n}{' and a long end' * 3}" for n in range(3)],
    ],
)
def test_long_class_names_are_told_apart(classes):
    ax = (
        Report(pd.DataFrame({"y": classes, "p": classes}), label="y", predicted="p")
        .figure()
        .axes[0]
    )
    for labels in ax.get_xticklabels(), ax.get_yticklabels():
        assert len({label.get_text() for label in labels}) == 3


def page_of(report, folder):
    report.save_html(folder / "a.html")
    return BeautifulSoup((folder / "a.html").read_text(encoding="utf-8"), "html.parser")


@pytest.mark.slow
def test_a_page_of_many_columns_draws_a_few_and_lists_them_all(tmp_path):
    rng, y = np.random.default_rng(0), np.arange(200) < 80
    scores = {f"m{i}": rng.normal(y * i / 8) for i in range(20)}
    report = Report(
        pd.DataFrame({"y": y, **scores}), label="y", scores=list(scores), reference="m0"
    )
    page, best = page_of(report, tmp_path), report.table().auc.nlargest(3).index
    assert {h.text.split()[-1] for h in page.select("h3")} == {"m0", *best}
    assert key(report.figure()).count("AUC") == 4
    assert set(scores) <= {cell.text for cell in page.select("td")}


def test_a_page_keeps_lessons_and_options_to_its_footnotes(tmp_path):
    page = page_of(named("s", scores=-np.array(S)), tmp_path)
    for link in page.select("sup a"):
        assert page.select_one(link["href"]) is page.select("footer li")[int(link.text) - 1]
    footnotes, rest = page.footer.extract().text, page.main.text
    assert "lower_is_positive='s'" in footnotes and "lesson 05" in footnotes
    assert not re.search("[Ll]essons? [0-9]|`|lower_is", rest)


@pytest.mark.parametrize("limit", [{"at_most": {"flagged": 30}}, {"at_least": {"recall": 0.9}}])
def test_limits_on_the_rows_that_choose_do_not_bind_the_explorer_of_the_others(limit):
    rng, y = np.random.default_rng(0), np.arange(800) % 5 == 0
    rows = pd.DataFrame({"y": y, "s": rng.normal(2 * y), "month": np.arange(800) % 4})
    options = {"label": "y", "scores": "s", "fp_cost": 1, "fn_cost": 9, **limit}
    report = Report(rows, **options, choose_on="month=0")
    assert "allowed" not in report.explorer()._data
    assert "allowed" in Report(rows, **options).explorer()._data
    point, reported = report.operating_points["s"].confusion, rows[rows.month > 0]
    broken = point.flagged > 30 * 3 if "at_most" in limit else point.recall < 0.9
    assert point.total == len(reported)
    assert any("kept to the limits" in caution for caution in report.cautions) == broken
