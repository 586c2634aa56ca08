"""The review page, in JupyterLab and on the site: its verdicts, its links and its memory."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from lessonlib import use_language
from lessonlib.exercises import review
from tests.browser.lab import PATIENCE, Notebook, jupyterlab
from tests.browser.test_coming_back import command
from tests.browser.test_site import FITTED, PHONE
from tests.site.build import ROOT

pytestmark = pytest.mark.slow

VIEW = "[data-view=review]"


def first_set():
    return review.draw(8, ["01", "03", "05", "06", "07", "09", "11", "12"], seed="start")


def give(view, place, question, answer):
    """Answer a question as a learner would, and return the element that holds the reply."""
    asked = view.locator(".ll-question").nth(place)
    expect(asked).to_contain_text(question.text, timeout=1000 * PATIENCE)
    if question.options:
        asked.locator(".ll-option").nth(question.options.index(answer)).click()
    else:
        asked.get_by_role("textbox").fill(str(answer))
        asked.get_by_role("textbox").press("Enter")
    return asked.locator(".ll-reply")


def work_through(view, questions, wrong):
    """Make a known slip in the questions whose places are in `wrong`, and get the others right."""
    for place, question in enumerate(questions):
        assert question.section.title not in view.locator(".ll-question").nth(place).inner_text()
        answer = next(iter(question.slips)) if place in wrong else question.answer
        reply = give(view, place, question, answer)
        expect(reply).to_have_attribute("data-right", str(place not in wrong).lower())
        for line in question.check(answer).message.splitlines():
            expect(reply).to_contain_text(line)


def sent_back_to(view):
    return [text[:2] for text in view.locator(".ll-summary > ul > li").all_inner_texts()]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_on_a_phone_a_set_is_checked_kept_and_drawn_again(page, root, language):
    use_language(language)
    questions, folder = first_set(), f"{root}{'/zh' if language == 'zh' else ''}/notebooks"
    page.set_viewport_size(PHONE)
    page.goto(f"{folder}/review.html")
    view = page.locator(VIEW).first
    work_through(view, questions, wrong={1, 4, 6})
    assert sent_back_to(view) == sorted(questions[place].lesson for place in (1, 4, 6))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")

    finished = view.inner_text()
    with page.context.expect_page() as opened:
        view.locator(".ll-reply a").nth(1).click()
    heading = opened.value.locator("section:has(> :target) > :is(h2, h3)")
    assert re.sub('[“”"#]', "", heading.text_content()) == re.sub(
        '[“”"]', "", questions[1].section.title
    )
    page.reload()
    assert view.inner_text() == finished

    view.locator(":scope > button").click()
    expect(view.locator(".ll-question")).to_have_count(1)
    work_through(view, questions.later(1)[:2], wrong={0})
    page.goto(f"{folder}/glossary.html")
    page.go_back()
    expect(view.locator(".ll-question")).to_have_count(3)
    expect(page.locator(VIEW).nth(1).locator(".ll-question")).to_have_count(1)


def test_the_browser_judges_every_ready_question_as_python_does(page, site):
    page.goto(f"{site}/notebooks/review.html")
    page.wait_for_function(FITTED)
    view, first = page.locator(VIEW).last, review.draw(12, seed="the whole course")
    for presses in range(10):
        work_through(view, first.later(presses), wrong=set(range(presses % 2, 12, 2)))
        view.get_by_role("button", name="New questions").click()
    expect(view.locator(".ll-question")).to_contain_text(first[0].text)
    expect(view.locator(".ll-reply")).to_be_empty()


def test_a_number_that_is_only_badly_written_can_be_given_again(page, site):
    page.goto(f"{site}/notebooks/review.html")
    view = page.locator(VIEW).first
    for place, question in enumerate(first_set()):
        if question.options:
            view.get_by_role("button", name="I don't know").click()
            continue
        reply = give(view, place, question, "<b>half")
        expect(reply).to_have_text(question.check("<b>half").message)
        expect(give(view, place, question, question.short_answer)).to_contain_text("✓ Right.")
    assert sent_back_to(view) == sorted(q.lesson for q in first_set() if q.options)


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    for path in ROOT.glob("notebooks/*.ipynb"):
        shutil.copy(path, folder)
    with jupyterlab(folder) as address:
        yield folder, address


def test_in_jupyterlab_it_keeps_its_place_and_never_runs_out(page, lab):
    (folder, address), questions = lab, first_set()
    notebook = Notebook(page, address("review.ipynb"))
    notebook.run_all()
    view = page.locator(VIEW).first
    view.scroll_into_view_if_needed()
    work_through(view, questions, wrong={0})
    assert sent_back_to(view) == [questions[0].lesson]
    with page.context.expect_page() as opened:
        view.locator(".ll-summary a").click()
    heading = opened.value.locator("h1", has_text=questions[0].section.lesson_title)
    expect(heading).to_be_visible(timeout=1000 * PATIENCE)
    opened.value.close()

    # The presses come faster than the kernel can answer them, and each must still count.
    view.get_by_role("button", name="New questions").evaluate(
        """async (button) => {
            for (let i = 0; i < 30; i++) {
                button.click();
                await new Promise((done) => setTimeout(done, 60));
            }
        }"""
    )
    work_through(view, questions.later(30)[:3], wrong={1})
    left = view.inner_text()
    notebook.run_all()
    view.scroll_into_view_if_needed()
    expect(view).to_have_text(left, use_inner_text=True)

    command(page, "docmanager:save")
    notebook.close()
    assert questions.later(30)[0].text in (folder / "review.ipynb").read_text("utf-8")
    Notebook(page, address("review.ipynb")).run_all()
    view.scroll_into_view_if_needed()
    expect(view).to_have_text(left, use_inner_text=True)
