"""The real lessons in a real JupyterLab. Each is read before it is run, then run, then used."""

import importlib
import re
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import expit, logit

from lessonlib import (
    Confusion,
    InputWarning,
    Sweep,
    auc_interval,
    brier_score,
    cheapest_threshold,
    log_loss,
)
from lessonlib.datasets import simulated_scores
from lessonlib.widgets.prevalence import population
from lessonlib.widgets.sampling import SEPARATION, STUDIES, TRUE_AUC
from tests.browser.explorers import (
    counts,
    drag,
    expect_counts,
    expect_rates,
    in_view,
    marked,
    readout,
    slider,
    threshold,
)
from tests.browser.lab import Notebook, jupyterlab, until
from tests.slow import slow_except

LESSONS = sorted(path.stem for path in Path(__file__).parents[2].glob("notebooks/[0-9]*.ipynb"))


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("learner") / "lessons"
    command = Path(sysconfig.get_path("scripts"), "lessonlib")
    subprocess.run([command, "start", folder, "--no-launch"], check=True)
    with jupyterlab(folder) as address:
        yield address


@pytest.mark.parametrize("lesson", slow_except(["00_start_here"], LESSONS))
def test_a_lesson_can_be_read_run_and_used(page, address, lesson):
    number = lesson[:2]
    exercises = importlib.import_module(f"lessonlib.exercises.lesson{number}")
    quizzes = [getattr(exercises, n)() for n in ("prediction", "quiz") if hasattr(exercises, n)]
    questions = [question for quiz in quizzes for question in quiz._questions]
    assert len(quizzes) == 2 or number == "00"

    notebook = Notebook(page, address(f"{lesson}.ipynb"))
    try:
        read_before_running(notebook, questions)
        notebook.run_all()
        cells = notebook.cells()
        USES[number](notebook)
        answer(page, questions)
        assert notebook.cells() == cells, "JupyterLab took a key press as a command"
    finally:
        notebook.close()


def read_before_running(notebook, questions):
    page, stored = notebook.page, [output.get("data", {}) for output in notebook.outputs()]
    explorers = [d for d in stored if re.match(r"<\w+(Explorer|Builder)", d.get("text/plain", ""))]
    assert all("image/png" in data for data in explorers)
    assert any("image/png" in data for data in stored)
    pictures = page.locator(".jp-OutputArea-output > img")
    expect(pictures).to_have_count(sum("image/png" in data for data in stored))
    page.wait_for_function(
        "all => all.every((image) => image.naturalWidth)", arg=pictures.element_handles()
    )

    for question in questions:
        expect(page.locator(".jp-OutputArea-output b", has_text=question.text)).to_have_count(1)
    option = questions[0].options[0]
    page.locator("summary", has_text=option.answer).first.click()
    expect(page.locator("details[open] > p")).to_contain_text(option.why)
    widget_errors = re.compile("Error displaying widget|model not found|Loading widget")
    expect(page.locator(".jp-OutputArea-output", has_text=widget_errors)).to_have_count(0)


def answer(page, questions):
    """A wrong option with the mouse, then the right one with the keyboard."""
    expect(page.locator(".ll-question")).to_have_count(len(questions))
    for question in questions[0], questions[-1]:
        view = page.get_by_role("group", name=question.text, exact=True)
        wrong, *_, right = sorted(question.options, key=lambda option: option.right)
        view.get_by_role("button", name=wrong.answer, exact=True).click()
        expect(view.get_by_role("status")).to_have_text(f"✗ Not quite. {wrong.why}")
        view.get_by_role("button", name=right.answer, exact=True).press("Enter")
        expect(view.get_by_role("status")).to_have_text(f"✓ Right. {right.why}")


# What the page and the kernel hold


def view_of(notebook, kind, position=0):
    view = notebook.page.locator(f'[data-view="{kind}"]').nth(position)
    in_view(view)
    return view


def sweep_of(notebook, name="sweep"):
    """A copy of a Sweep in the notebook's kernel."""
    parts = "thresholds[1:]", "confusion.tp", "confusion.fp"
    scores, tp, fp = (notebook.python(f"{name}.{part}.tolist()") for part in parts)
    return Sweep.from_counts(scores, np.diff(tp), np.diff(fp))


def expect_in_python(notebook, expression, expected):
    assert until(lambda: notebook.python(expression), lambda found: found == expected) == expected


def move(notebook, view, label, trait, *, by_mouse, then_by_key):
    """Drag a slider to its right-hand end, then step it back with the left arrow."""
    drag(slider(view, label), 0.5, 1)
    expect_in_python(notebook, f"explorer.{trait}", by_mouse)
    notebook.page.keyboard.press("ArrowLeft")
    expect_in_python(notebook, f"explorer.{trait}", then_by_key)


# One function for each kind of explorer


def use_threshold(notebook, explorer="explorer", sweep_name="sweep", position=0):
    view, sweep = view_of(notebook, "threshold", position), sweep_of(notebook, sweep_name)

    def agreed():
        expect_counts(view, sweep.at(threshold(view)))
        expect_in_python(notebook, f"{explorer}.threshold", threshold(view))
        return counts(view)

    agreed()
    drag(slider(view, "Threshold"), 0.5, 1)
    assert agreed().flagged == 0
    for key in "ArrowLeft", "ArrowDown":
        before = counts(view).flagged
        notebook.page.keyboard.press(key)
        assert agreed().flagged > before
    drag(slider(view, "Threshold"), 0.8, 0.3)
    agreed()

    chosen = float(sweep.thresholds[len(sweep.thresholds) // 2]) - 1.234e-9  # on no slider
    notebook.execute(f"{explorer}.threshold = {chosen!r}")
    assert until(lambda: threshold(view), lambda found: found == chosen) == chosen
    agreed()
    now = sweep.at(chosen)
    for chart, area, point in [
        ("roc", "auc", (now.fpr, now.recall)),
        ("pr", "average_precision", (now.recall, now.precision)),
    ]:
        if chart in notebook.python(f"{explorer}._data['panels']"):
            expect_rates(view, **{area: getattr(sweep, area)})
            assert marked(view, chart) == pytest.approx(point, abs=0.005)
    return view, sweep


def use_two_thresholds(notebook):
    second = view_of(notebook, "threshold", 1)
    untouched = counts(second)
    first, _ = use_threshold(notebook)
    assert counts(second) == untouched
    untouched = threshold(first), counts(first)
    use_threshold(notebook, "snail_explorer", "snail_sweep", 1)
    assert (notebook.python("explorer.threshold"), counts(first)) == untouched


def use_beta(notebook):
    view, _ = use_threshold(notebook)
    move(notebook, view, "Beta", "beta", by_mouse=4, then_by_key=2)
    expect_rates(view, fbeta=counts(view).fbeta(2))
    notebook.execute("explorer.beta = 0.3")
    expect_rates(view, fbeta=counts(view).fbeta(0.3))


def use_costs(notebook):
    view, sweep = use_threshold(notebook)
    view.get_by_label("Cost of a miss").click(click_count=3, position={"x": 8, "y": 8})
    notebook.page.keyboard.type("12")  # digits are also JupyterLab's shortcuts for headings
    expect_in_python(notebook, "explorer.fn_cost", 12)
    notebook.execute("explorer.fp_cost = 2.5")
    expect(view.get_by_label("Cost of a false alarm")).to_have_value("2.5")
    best = cheapest_threshold(sweep, fp_cost=2.5, fn_cost=12).confusion
    now, least = ((2.5 * c.fp + 12 * c.fn) / c.total for c in (counts(view), best))
    expect_rates(view, cost=now, least_cost=least)


def use_refitting(notebook, *, menu, choice, slider_name):
    view = notebook.page.locator(".widget-vbox:has(.widget-image)")
    picture = view.locator("img").first

    def change(action):
        caption, image = notebook.python("repr(explorer)"), picture.get_attribute("src")
        action()
        now = until(lambda: notebook.python("repr(explorer)"), lambda found: found != caption)
        assert now != caption
        expect(view.locator(".widget-html-content")).to_have_text(now[:-1].partition(": ")[2])
        expect(picture).not_to_have_attribute("src", image)

    change(lambda: view.get_by_label(menu).select_option(label=choice))
    track = view.locator(".noUi-target").first
    change(lambda: drag(track, 0.97, 0.99))
    highest = notebook.python(f"explorer.{slider_name}.max")
    expect_in_python(notebook, f"explorer.{slider_name}.value", highest)
    expect(track).not_to_have_class(re.compile("noUi-state-tap"))  # the handle has arrived
    change(lambda: track.get_by_role("slider").press("ArrowLeft"))
    expect_in_python(notebook, f"explorer.{slider_name}.value", highest - 1)


def use_roc_builder(notebook):
    view = view_of(notebook, "roc_builder")
    sweep = sweep_of(notebook, "explorer._sweep")
    last = len(sweep.thresholds) - 1

    def expect_step(step):
        expect_in_python(notebook, "explorer.step", step)
        expect_rates(view, recall=sweep.confusion.recall[step], fpr=sweep.confusion.fpr[step])

    view.get_by_role("button", name="Step").click()
    expect_step(1)
    notebook.page.keyboard.press("Space")
    expect_step(2)
    view.get_by_role("button", name="Back").press("Enter")
    expect_step(1)
    move(notebook, view, "Steps taken", "step", by_mouse=last, then_by_key=last - 1)
    notebook.execute(f"explorer.step = {last - 2}")
    expect(slider(view, "Steps taken")).to_have_value(str(last - 2))
    view.get_by_role("button", name="Play").click()
    expect_step(last)
    expect_rates(view, area=sweep.auc)
    expect(view.get_by_role("button", name="Play")).to_be_visible()


def use_prevalence(notebook):
    view = view_of(notebook, "prevalence")
    move(notebook, view, "Separation", "separation", by_mouse=4, then_by_key=3.5)
    move(notebook, view, "Prevalence", "prevalence", by_mouse=0.5, then_by_key=0.3)
    notebook.execute("explorer.prevalence, explorer.separation = 0.01, 2")
    sweep = population(0.01, 2)
    expect_rates(view, auc=sweep.auc, average_precision=sweep.average_precision)
    # A recall of 0.8 leaves the threshold 0.8416 below the positives' mean, at an FPR of 0.12336.
    dot = Confusion(tp=0.8, fn=0.2, fp=0.12336, tn=0.87664).at_prevalence(0.01)
    expect_rates(view, fpr=dot.fpr, precision=dot.precision)
    use_threshold(notebook, "flight_explorer", "flight_sweep")


def use_calibration(notebook):
    view, sweep = view_of(notebook, "calibration"), sweep_of(notebook)
    expect_rates(view, brier=brier_score(sweep))
    move(notebook, view, "Sharpness", "sharpness", by_mouse=3, then_by_key=2)
    move(notebook, view, "Shift", "shift", by_mouse=2, then_by_key=1.5)
    notebook.execute("explorer.sharpness = 0.5")
    p = expit(0.5 * logit(sweep.thresholds[1:]) + 1.5)
    bent = Sweep.from_counts(p, np.diff(sweep.confusion.tp), np.diff(sweep.confusion.fp))
    expect_rates(view, auc=bent.auc, brier=brier_score(bent), log_loss=log_loss(bent))


def use_sampling(notebook):
    view = view_of(notebook, "sampling")
    move(notebook, view, "Positives", "positives", by_mouse=500, then_by_key=200)
    move(notebook, view, "Negatives", "negatives", by_mouse=5000, then_by_key=1000)
    notebook.execute("explorer.positives = 10")
    tests = (
        simulated_scores(10, 1000, separation=SEPARATION, random_state=n) for n in range(STUDIES)
    )
    with pytest.warns(InputWarning, match="too narrow"):
        found = [auc_interval(Sweep.from_scores(*test)) for test in tests]
    expect_rates(view, width=np.mean([each.high - each.low for each in found]))
    covered = sum(each.low <= TRUE_AUC <= each.high for each in found)
    expect(readout(view, "covered")).to_have_text(str(covered))


def use_limits(notebook):
    view, sweep = view_of(notebook, "threshold"), sweep_of(notebook, "explorer._sweep")
    for end, recall in (0, 1), (1, 0.9):
        drag(slider(view, "Threshold"), 0.5, end)
        expect_counts(view, sweep.at(threshold(view)))
        assert counts(view).recall == recall
        expect_in_python(notebook, "explorer.threshold", threshold(view))


def use_selection(notebook):
    view = view_of(notebook, "selection")
    move(notebook, view, "Validation cases", "cases", by_mouse=5000, then_by_key=1000)
    move(notebook, view, "Models tried", "models", by_mouse=500, then_by_key=200)
    notebook.execute("explorer.models, explorer.cases = 20, 100")
    winners = np.random.default_rng(0).binomial(100, 0.8, (100_000, 20)).max(axis=1) / 100
    expect(slider(view, "Models tried")).to_have_attribute("aria-valuetext", "20")
    expect(slider(view, "Validation cases")).to_have_attribute("aria-valuetext", "100")
    assert float(readout(view, "winner").text_content()) == pytest.approx(winners.mean(), abs=0.001)
    expect(view.locator(".ll-dot")).to_have_count(20)


def use_clusters(notebook):
    view = view_of(notebook, "clusters")
    move(notebook, view, "Intraclass correlation (ICC)", "icc", by_mouse=1, then_by_key=0.8)
    move(notebook, view, "Rows for each patient", "rows_each", by_mouse=20, then_by_key=10)
    expect(readout(view, "worth")).to_have_text(f"{600 / (1 + 9 * 0.8):.0f}")
    by_row, by_patient = (int(readout(view, way).text_content()) for way in ("rows", "patients"))
    assert by_row < 28 and by_patient > 34


def use_judge(notebook):
    view = view_of(notebook, "judge")
    move(notebook, view, "Judge's recall", "recall", by_mouse=1, then_by_key=0.95)
    move(notebook, view, "Judge's specificity", "specificity", by_mouse=1, then_by_key=0.95)
    notebook.execute("explorer.specificity, explorer.true_rate = 0.6, 0.3")
    expect_rates(view, judged=0.3 * 0.95 + 0.7 * 0.4)


def use_case(notebook):
    expect(notebook.page.get_by_text("Not tried yet")).to_have_count(9)
    assert notebook.python("lesson14.fraud.check(first_attempt).status") == "wrong"


USES = {
    "00": use_threshold,
    "01": lambda n: use_refitting(n, menu="Model", choice="SVM", slider_name="complexity"),
    "02": lambda n: use_refitting(n, menu="Units", choice="inches", slider_name="start"),
    "03": use_two_thresholds,
    "04": use_beta,
    "05": use_roc_builder,
    "06": use_prevalence,
    "07": use_costs,
    "08": use_calibration,
    "09": use_sampling,
    "10": use_limits,
    "11": use_selection,
    "12": use_clusters,
    "13": use_judge,
    "14": use_case,
}


def test_every_lesson_is_tested():
    assert [lesson[:2] for lesson in LESSONS] == list(USES)
