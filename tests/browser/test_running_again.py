"""In JupyterLab, running a widget's cell again keeps what the learner did in it."""

import importlib

import nbformat
import pytest
from playwright.sync_api import expect

from lessonlib import exercises
from lessonlib.common.files import NOTEBOOKS
from tests.browser.explorers import (
    assert_a_finger_scrolls_from,
    change_every_control,
    counts,
    drag,
    in_view,
    on_show,
    slider,
    swipe,
)
from tests.browser.lab import PATIENCE, Notebook, jupyterlab, until
from tests.browser.test_coming_back import command
from tests.browser.test_keys import SETUP, WIDGETS

pytestmark = pytest.mark.slow

LESSONS = {n: importlib.import_module(f"lessonlib.exercises.{n}") for n in exercises.__all__}
QUIZZES = {
    f"{name}.{make}()": getattr(lesson, make)
    for name, lesson in LESSONS.items()
    for make in ("prediction", "quiz")
    if hasattr(lesson, make)
}
EXPLORERS = {name: code for name, code in WIDGETS.items() if name != "Quiz"}
EXPLORERS["ThresholdExplorer"] = (
    "widgets.ThresholdExplorer(Sweep.from_scores(*datasets.simulated_scores(200, 900, "
    "random_state=0)), beta=1, fp_cost=1, fn_cost=2)"
)
CHOSEN = '.ll-option[aria-pressed="true"]'


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("again")
    with jupyterlab(folder) as address:
        yield folder, address


@pytest.fixture
def opened(page, lab, request):
    """A function that opens a new notebook with these cells, and runs it."""
    (folder, address), notebooks = lab, []

    def opened(*sources):
        name = f"{request.node.name}.ipynb".replace("[", "-").replace("]", "")
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / name)
        notebooks.append(Notebook(page, address(name)))
        notebooks[0].run_all()
        return notebooks[0]

    yield opened
    notebooks[0].close()


def shift_enter(page, view):
    """Press it with the focus where the learner left it, and wait for the new output."""
    view.evaluate("view => view.dataset.old = true")
    page.keyboard.press("Shift+Enter")
    expect(view).not_to_have_attribute("data-old", "true", timeout=1000 * PATIENCE)


def choose(view, quiz, option):
    answers = [question.options[option].answer for question in quiz._questions]
    for question, answer in zip(view.locator(".ll-question").all(), answers, strict=True):
        question.get_by_role("button", name=answer, exact=True).click()
    return answers


def test_every_quiz_keeps_its_latest_answers(page, opened):
    opened("from lessonlib.exercises import *", *QUIZZES, "'below'")
    views, quizzes = page.locator("[data-view=quiz]"), [make() for make in QUIZZES.values()]
    expect(views).to_have_count(len(quizzes))
    for option in 0, 1:  # the second time, older answers have been saved
        for view, quiz in zip(views.all(), quizzes):
            answers = choose(view, quiz, option)
            shift_enter(page, view)
            expect(view.locator(CHOSEN)).to_have_text(answers)
        command(page, "docmanager:save")


def restart(notebook):
    notebook.page.evaluate(f"() => {Notebook.PANEL}.sessionContext.restartKernel()")
    notebook.run_all()


def test_answers_that_are_not_saved_outlast_a_restart(page, opened):
    notebook = opened("from lessonlib.exercises import lesson03", "lesson03.quiz()")
    view, quiz = page.locator("[data-view=quiz]"), QUIZZES["lesson03.quiz()"]()
    expect(view).to_have_count(1)
    choose(view, quiz, 0)
    until(lambda: str(notebook.outputs()).count("(your answer)") == 3)
    command(page, "docmanager:save")
    answers = choose(view, quiz, 1)
    restart(notebook)
    expect(view.locator(CHOSEN)).to_have_text(answers)
    assert until(lambda: f"{answers[-1]} (your answer)" in str(notebook.outputs()))


def test_answers_outlast_a_run_that_stops_before_their_quiz(page, opened):
    first = "from lessonlib.exercises import lesson03\nlesson03.prediction()"
    notebook = opened(first, "assert 'stop' not in dir()", "lesson03.quiz()")
    views = page.locator("[data-view=quiz]")
    expect(views).to_have_count(2)
    answers = choose(views.last, QUIZZES["lesson03.quiz()"](), 2)
    until(lambda: str(notebook.outputs()).count("(your answer)") == 3)
    notebook.execute("stop = True")
    with pytest.raises(AssertionError, match="AssertionError"):
        notebook.run_all()
    command(page, "docmanager:save")
    page.evaluate("() => { delete globalThis.lessonlibChoices; }")  # as on another day
    restart(notebook)
    expect(views.last.locator(CHOSEN)).to_have_text(answers)


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_explorer_keeps_its_controls(page, opened, name):
    code = EXPLORERS[name]
    notebook = opened(SETUP, f"moved = {code}\nmoved", f"untouched = {code}")
    view, start = page.locator(".ll, .ll-refitting"), notebook.python("repr(moved)")
    change_every_control(view)
    summary = until(lambda: notebook.python("repr(moved)"), lambda now: now != start)
    page.wait_for_function(f"() => {Notebook.PANEL}.sessionContext.kernelDisplayStatus === 'idle'")
    controls = on_show(view)["controls"]
    shift_enter(page, view)
    assert until(lambda: on_show(view)["controls"], lambda now: now == controls) == controls
    notebook.run_all()
    assert until(lambda: on_show(view)["controls"], lambda now: now == controls) == controls
    assert start not in (summary, notebook.python("repr(moved)"))
    assert notebook.python("repr(untouched)") == start


@pytest.mark.parametrize("name", ["BoundaryExplorer", "WeightExplorer", "JudgeExplorer"])
def test_a_finger_scrolls_the_notebook_from_a_sliders_track(page, opened, name):
    gap = "print('\\n' * 40)"
    notebook = opened(SETUP, gap, f"explorer = {EXPLORERS[name]}\nexplorer", gap)
    view = page.locator(".ll, .ll-refitting")
    in_view(view)
    for track in view.locator(".noUi-target, [type=range]").all():
        start = notebook.python("repr(explorer)")
        assert_a_finger_scrolls_from(track, view)
        assert notebook.python("repr(explorer)") == start
        box = in_view(track)
        swipe(page, box["x"] + 0.97 * box["width"], box["y"] + box["height"] / 2, 0, 0)
        assert until(lambda start=start: notebook.python("repr(explorer)") != start)


def test_code_decides_the_threshold_unless_the_learner_has_moved_it(page, opened):
    code = "explorer = widgets.ThresholdExplorer(sweep, threshold=start)\nexplorer"
    notebook = opened(f"{SETUP}\nstart = 0.45", code, "'below'")
    view = page.locator(".ll")

    def after_a_drag_and(code):
        slider(view, "Threshold").press("Home")
        assert until(lambda: notebook.python("explorer.threshold") == 0)
        notebook.execute(code)
        shift_enter(page, view)
        return notebook.python("explorer.threshold")

    assert after_a_drag_and("pass") == 0
    view.get_by_role("button", name="Reset the threshold").click()
    assert until(lambda: notebook.python("explorer.threshold") == 0.45)
    assert after_a_drag_and("explorer.threshold = 0.9") == 0.45
    assert after_a_drag_and("start = 0.65") == 0.65
    assert after_a_drag_and("sweep = Sweep.from_scores(*datasets.twenty_cases())") == 0.65


def test_the_cell_after_the_snail_explorer_prints_the_counts_at_the_line(page, opened):
    lesson = nbformat.read(NOTEBOOKS / "03_confusion_matrix.ipynb", 4)
    notebook = opened(*(cell.source for cell in lesson.cells if cell.cell_type == "code"))
    view = page.locator(".jp-Cell", has_text="snail_explorer =").locator(".ll")
    start = counts(view)
    drag(slider(view, "Threshold"), 0.5, 0.8)
    dragged = counts(view)
    shift_enter(page, view)
    page.keyboard.press("Shift+Enter")
    index = next(i for i, (_, code) in enumerate(notebook.cells()) if "snail_sweep.at(" in code)
    assert counts(view) == dragged != start
    assert until(lambda: f"tp={dragged.tp:g}, fp={dragged.fp:g}," in str(notebook._cells()[index]))
