"""The site keeps what a reader did, and shows it as what it is: from disk, and from a server."""

import importlib
import json

import pytest
from playwright.sync_api import expect

from lessonlib.common.outputs import NEEDS_PYTHON, STATE
from lessonlib.datasets import sample_study_file
from lessonlib.reports import Report
from tests.browser.conftest import NO_BACKGROUND_NETWORKING, find_browser
from tests.browser.explorers import (
    assert_a_finger_scrolls_from,
    change_every_control,
    in_view,
    on_show,
    swipe,
)
from tests.browser.test_site import FITTED, LESSON, PHONE
from tests.browser.test_site_checker import LESSONS, fill
from tests.site.build import ROOT, cells_of

pytestmark = pytest.mark.slow

EXPLORERS = "[data-view]:not([data-view=quiz], [data-view=exercise])"


def has_an_explorer(lesson):
    cells = cells_of(ROOT / "notebooks" / f"{lesson}.ipynb")
    kept = [output.get("metadata", {}) for cell in cells for output in cell.get("outputs", [])]
    views = [json.loads(metadata[STATE])["_view"] for metadata in kept if STATE in metadata]
    return any(NEEDS_PYTHON in metadata for metadata in kept) or set(views) - {"quiz"}


WITH_EXPLORERS = ["index", *(f"notebooks/{n}" for n in LESSONS if has_an_explorer(n))]


def visit(page, address):
    page.goto(address)
    page.wait_for_function(FITTED)


def leave_and_come_back(page):
    with page.expect_navigation():
        page.locator(".prev-next-area a").first.click()
    page.go_back()
    page.wait_for_function(FITTED)


@pytest.mark.parametrize("name", [*WITH_EXPLORERS, "zh/notebooks/01_decision_boundaries"])
def test_after_back_each_explorer_is_as_it_was_left(page, root, name):
    visit(page, f"{root}/{name}.html")
    views = page.locator(EXPLORERS).all()
    at_first = [on_show(view) for view in views]
    for view in views:
        change_every_control(view)
    left = [on_show(view) for view in views]
    assert left != at_first
    leave_and_come_back(page)
    assert [on_show(view) for view in views] == left
    visit(page, f"{root}/search.html")
    visit(page, f"{root}/{name}.html")
    assert [on_show(view) for view in views] == at_first


def test_with_no_storage_the_controls_and_the_numbers_both_start_again(page, root):
    refuse = "(name) => { if (name.startsWith('lessonlib')) throw new Error('full'); }"
    page.add_init_script(f"Storage.prototype.setItem = {refuse}")  # the theme stores things too
    visit(page, f"{root}/notebooks/02_coefficients_are_not_importance.html")
    view = page.locator(EXPLORERS)
    at_first = on_show(view)
    change_every_control(view)
    leave_and_come_back(page)
    assert on_show(view) == at_first


def test_so_do_those_of_a_report(page, tmp_path):
    options = {"pos_label": "Poor", "fp_cost": 1, "fn_cost": 5}
    report = Report(sample_study_file(), label="outcome", scores=["marker_a"], **options)
    for name in "a", "b":
        report.save_html(tmp_path / f"{name}.html")
    page.goto((tmp_path / "a.html").as_uri())
    view = page.locator(EXPLORERS)
    at_first = on_show(view)
    change_every_control(view)
    page.goto((tmp_path / "b.html").as_uri())
    page.go_back()
    assert on_show(view) == at_first


def test_an_answer_that_was_typed_but_not_checked_is_kept_without_a_verdict(page, root):
    visit(page, f"{root}/{LESSON}.html")
    reply = fill(page, recall="3/4", precision="0.6")
    expect(reply).to_contain_text("○ Not finished.")
    field = page.get_by_label("fpr", exact=True)
    field.fill("20/")
    leave_and_come_back(page)
    expect(field).to_have_value("20/")
    expect(reply).to_be_empty()
    expect(fill(page, fpr="20/160")).to_contain_text("✓ Right.")
    page.reload()
    expect(reply).to_contain_text("✓ Right.")


def test_a_page_that_the_browser_kept_whole_shows_the_answers_given_since(browser, site):
    """Playwright turns off the cache that Chromium has for the Back button, unless told not to."""
    cached = browser.browser_type.launch(
        executable_path=find_browser(),
        args=NO_BACKGROUND_NETWORKING,
        ignore_default_args=["--disable-back-forward-cache"],
    )
    with cached:
        page = cached.new_page()
        visit(page, f"{site}/{LESSON}.html")
        page.evaluate("() => { window.kept = true; }")
        options = page.locator(".ll-question").first.get_by_role("button")
        options.first.click()
        visit(page, f"{site}/zh/{LESSON}.html")
        options.last.click()
        fill(page, recall="0.75")
        page.evaluate("history.back()")
        page.wait_for_function("() => window.kept")
        pressed = "[...document.querySelector('.ll-question').querySelectorAll('button')].at(-1)"
        page.wait_for_function(f"() => {pressed}.ariaPressed === 'true'")
        assert page.evaluate("document.querySelector('[name=recall]').value") == "0.75"


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_a_quiz_alone_earns_no_tick(page, site, lesson):
    page.goto(f"{site}/notebooks/{lesson}.html")
    quiz = importlib.import_module(f"lessonlib.exercises.lesson{lesson[:2]}").quiz()
    for question in quiz._questions:
        answer = next(option.answer for option in question.options if option.right)
        view = page.get_by_role("group", name=question.text, exact=True)
        view.get_by_role("button", name=answer, exact=True).click()
    badge = page.locator(".bd-links .so-far")
    expect(badge).to_contain_text(f"{len(quiz._questions)}/")
    expect(badge).not_to_contain_text("✓")


@pytest.mark.parametrize("lesson", ["03_confusion_matrix", "10_your_own_predictions"])
def test_the_quiz_and_the_exercises_together_do(page, root, lesson):
    test_a_quiz_alone_earns_no_tick(page, root, lesson)
    for exercise in page.locator(".exercise:has(form)").all():
        answer = eval(exercise.locator(".result").text_content().removeprefix(">>> answer\n"))
        for name, value in answer.items():
            exercise.get_by_label(name, exact=True).fill(str(value))
        page.keyboard.press("Enter")
    expect(page.locator(".bd-links .so-far")).to_contain_text("✓")


@pytest.mark.parametrize(
    "root, name",
    [("server", "index"), *(("disk", name) for name in WITH_EXPLORERS)],
    indirect=["root"],
)
def test_a_finger_scrolls_from_any_slider_and_can_still_move_it(page, root, name):
    page.set_viewport_size(PHONE)
    visit(page, f"{root}/{name}.html")
    for view in page.locator(EXPLORERS).all():
        for track in view.locator(":is([type=range], .ll-strip):visible").all():
            assert_a_finger_scrolls_from(track, view)
            track.press("Home")
            lowest, box = on_show(view), in_view(track)
            x, y = box["x"] + 0.9 * box["width"], box["y"] + box["height"] / 2
            swipe(page, x, y, 0, 0)
            tapped = on_show(view)
            assert tapped["controls"] != lowest["controls"] and tapped["text"] != lowest["text"]
            box = in_view(track)
            swipe(page, x, box["y"] + box["height"] / 2, -0.92 * box["width"], 3)
            assert on_show(view) == lowest
