"""The built site in Chromium, with no Python behind it."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.site.build import ROOT, built_site

PAGES = sorted(
    [f"notebooks/{path.stem}" for path in ROOT.glob("notebooks/*.ipynb")]
    + [f"api/{path.stem}" for path in ROOT.glob("docs/api/*.md")]
    + [path.stem for path in ROOT.glob("docs/*.md")]
    + ["data/README"]
)
LESSON = "notebooks/03_confusion_matrix"
PHONE = {"width": 375, "height": 700}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """The site below a folder of the server, as on GitHub Pages."""
    site = built_site(tmp_path_factory)
    handler = partial(QuietHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


@pytest.mark.parametrize("name", PAGES)
def test_each_page_is_typeset_alive_and_fits_a_phone(page, address, name):
    page.set_viewport_size(PHONE)
    page.goto(f"{address}/{name}.html")
    page.evaluate("async () => { await window.MathJax?.startup?.promise; }")
    assert page.locator(".math:not(:has(mjx-container))").all_inner_texts() == []
    # MathJax shows bad syntax as an error, and an unknown command in red.
    assert page.locator("merror, mtext[mathcolor=red]").all_text_contents() == []
    assert page.locator("[data-lessonlib]:not(:has(> .ll > *))").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_menu_leads_to_a_lesson_on_a_phone(page, address):
    page.set_viewport_size(PHONE)
    page.goto(f"{address}/index.html")
    page.locator(".primary-toggle:visible").click()
    page.locator(f".bd-links a[href='{LESSON}.html']").click()
    page.wait_for_url(f"{address}/{LESSON}.html")


def test_dragging_an_explorer_moves_the_counts(page, address):
    page.goto(f"{address}/notebooks/00_start_here.html")
    explorer = page.locator("[data-view=threshold]").first
    strip = explorer.locator(".ll-strip")
    strip.evaluate("strip => strip.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = strip.bounding_box()

    def counts_at(share):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=5)
        cells = (explorer.locator(f"[data-count={cell}]") for cell in ("tp", "fp", "fn", "tn"))
        return [int(cell.inner_text().replace(",", "")) for cell in cells]

    counts_at(0.5)
    page.mouse.down()
    low, high = counts_at(0.1), counts_at(0.9)
    page.mouse.up()
    assert low[0] > high[0] and low[1] > high[1]
    assert sum(low) == sum(high)


def test_a_quiz_answers_every_option(page, address):
    page.goto(f"{address}/{LESSON}.html")
    question = page.locator(".ll-question").first
    verdicts = []
    for option in question.get_by_role("button").all():
        option.click()
        verdicts.append(question.get_by_role("status").locator("b").inner_text().strip())
    assert verdicts.count("✓ Right.") == 1
    assert verdicts.count("✗ Not quite.") == len(verdicts) - 1 > 0


def test_a_hint_opens_without_giving_away_the_solution(page, address):
    page.goto(f"{address}/{LESSON}.html")
    exercise = page.locator(".exercise").first
    hint, solution = exercise.locator("details > div").all()
    expect(hint).to_be_hidden()
    exercise.get_by_text("Hint", exact=True).click()
    expect(hint).to_be_visible()
    expect(solution).to_be_hidden()
    exercise.get_by_text("Solution", exact=True).click()
    expect(solution).to_be_visible()


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("harmonic mean", "notebooks/04_f_scores"),
        ("查准率", "notebooks/glossary"),
        ("cheapest_threshold", "api/lessonlib"),
    ],
)
def test_search_leads_to_the_page(page, address, words, name):
    page.goto(f"{address}/index.html")
    page.locator(".search-button__button:visible").first.click()
    page.locator("input[type=search]:visible").fill(words)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("search.html"))
    page.locator(f"#search-results a[href*='{name}.html']").first.click()
    expect(page.locator("article")).to_contain_text(words, ignore_case=True, timeout=60_000)
