"""The threshold explorer on a plain page: skewed scores, a finger, and costs."""

import json
from html import escape

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from lessonlib import Sweep, cheapest_threshold
from lessonlib.widgets import ThresholdExplorer, assets
from tests.browser.explorers import (
    counts,
    drag,
    expect_counts,
    expect_rates,
    in_view,
    readout,
    slider,
    swipe,
    threshold,
)
from tests.plots.generated import SHAPES, generated

pytestmark = pytest.mark.slow

RNG = np.random.default_rng(0)
Y = RNG.random(2000) < 0.15
SCORES = {
    "skewed": np.append(np.exp(RNG.normal(2 + 1.5 * Y, 0.7))[:-1], 25_000).round(1),
    "mostly zero": np.where(RNG.random(2000) < 0.95 - 0.6 * Y, 0, RNG.lognormal(0, 2, 2000)),
    "even": RNG.normal(Y),
    "ratings": np.clip(RNG.normal(2.5 + Y, 1).round(), 1, 5),
}
DRAWN = """strip => {
    const line = parseFloat(strip.querySelector(".ll-handle").getAttribute("x"));
    const total = (kind, flagged) => [...strip.querySelectorAll(`rect.ll-${kind}`)]
        .filter((bar) => parseFloat(bar.getAttribute("x")) >= line - 1e-6 === flagged)
        .reduce((sum, bar) => sum + Number(bar.dataset.cases), 0);
    return [true, false].flatMap((side) => [total("positive", side), total("negative", side)]);
}"""


# Every threshold that a drag from end to end stops at, a pixel at a time.
EVERY_PIXEL = """strip => {
    const { left, width } = strip.getBoundingClientRect();
    const shown = () => Number(document.querySelector("[data-rate=threshold]").textContent);
    return Array.from({ length: width }, (_, x) => {
        strip.dispatchEvent(new PointerEvent("pointermove", { clientX: left + x, pointerId: 1 }));
        return shown();
    });
}"""
BARS = """strip => [...strip.querySelectorAll("rect.ll-positive")].map((bar) =>
    [bar.dataset.cases, bar.getBBox().width, bar.getBBox().height].map(Math.round))"""


def show(page, kind, **options):
    sweep = Sweep.from_scores(Y, SCORES[kind])
    return sweep, shown(page, ThresholdExplorer(sweep, **options)._page_state())


def shown(page, state):
    state = escape(state)
    page.goto("about:blank")  # a page whose content is replaced can no longer capture the pointer
    page.set_content(
        f'<style>{assets.stylesheet()}</style><div data-lessonlib="{state}"></div>'
        f'<div style="height: 3000px"></div><script>{assets.page_script()}</script>'
    )
    return page.locator(".ll")


@pytest.mark.parametrize("kind", SCORES)
def test_no_bar_contradicts_the_counts(page, kind):
    sweep, view = show(page, kind)
    strip = slider(view, "Threshold")
    box = in_view(strip)
    for share in [0.01, *np.linspace(0.04, 0.96, 12), 0.99]:
        page.mouse.click(box["x"] + share * box["width"], box["y"] + 30)
        c = sweep.at(threshold(view))
        assert counts(view) == c and strip.evaluate(DRAWN) == [c.tp, c.fp, c.fn, c.tn]
    assert ("log scale" in view.text_content()) == (kind in ("skewed", "mostly zero"))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_drag_on_a_phone_skips_few_cases_of_either_class(page, shape):
    page.set_viewport_size({"width": 360, "height": 700})
    for seed, rows in enumerate([12, 40, 300, 30_000]):
        y, scores, weight, sweep = generated(shape, rows, seed + 10)
        strip = slider(shown(page, ThresholdExplorer(sweep, panels=[])._page_state()), "Threshold")
        strip.hover()
        page.mouse.down()
        stops = sorted(set(strip.evaluate(EVERY_PIXEL)))
        page.mouse.up()
        lowest, highest = sweep.at(stops[0]), sweep.at(stops[-1])
        assert lowest.fn == lowest.tn == highest.flagged == 0
        for members in y, ~y:
            cases = pd.DataFrame({"score": scores, "weight": weight})[members]
            cases["step"] = sum(cases.score >= stop for stop in stops)
            ties = cases.groupby(["step", "score"]).weight.sum().groupby("step")
            skipped = (ties.sum() - ties.max()).max() - 2 * weight.max()
            assert skipped < 0.1 * cases.weight.sum()
        if strip.locator("[data-cases]").count():
            c = sweep.at(threshold(page))
            assert strip.evaluate(DRAWN) == pytest.approx([c.tp, c.fp, c.fn, c.tn], abs=1e-6)


@pytest.mark.parametrize("sign", [1, -1])
def test_each_grade_keeps_its_whole_bar_wherever_the_line_is(page, sign):
    positives, grades = [10, 20, 90, 40, 50], ["none", "mild", "moderate", "marked", "severe"]
    sweep = Sweep.from_counts(sign * np.arange(5), positives, positives[::-1])
    state = json.loads(ThresholdExplorer(sweep, threshold=sign * 2 + 0.02)._page_state())
    state["_data"] |= {"grades": grades, "sign": sign}
    strip = slider(shown(page, json.dumps(state)), "Threshold")
    box, first = in_view(strip), strip.evaluate(BARS)
    assert [cases for cases, *_ in first] == positives[::sign]
    assert len({width for _, width, _ in first}) == 1 and first[0][1] > 30
    for share in np.linspace(0.01, 0.99, 15):
        page.mouse.click(box["x"] + share * box["width"], box["y"] + 30)
        assert strip.evaluate(BARS) == first
    assert strip.locator("text").all_text_contents() == grades[::sign]


def test_a_finger_scrolls_or_drags_and_there_is_a_way_back(page):
    _, view = show(page, "even")
    start, box = threshold(view), in_view(slider(view, "Threshold"))
    x, y = box["x"] + 200, box["y"] + 110
    swipe(page, x, y, 80, 2)
    assert threshold(view) < start
    view.get_by_role("button", name="Reset the threshold").click()
    assert threshold(view) == start
    swipe(page, x, y, 3, -100)
    page.wait_for_function("() => scrollY > 0")
    assert threshold(view) == start


def test_the_cheapest_threshold_is_named_and_a_bad_cost_is_explained(page):
    sweep, view = show(page, "skewed", fp_cost=1, fn_cost=1)
    drag(slider(view, "Threshold"), 0.5, 0.1)
    miss = view.get_by_label("Cost of a miss")
    miss.fill("5")
    miss.fill("-2")
    expect(view.get_by_role("alert").last).to_contain_text("0 or more. Still using 5.")
    go = view.get_by_role("button", name="Go to the cheapest")
    go.click()
    expect_counts(view, cheapest_threshold(sweep, fp_cost=1, fn_cost=5).confusion)
    assert float(go.text_content().split(", ")[1]) == threshold(view)


def test_any_measure_of_the_counts_follows_the_line(page):
    y, score = [0, 0, 1, 0, 1, 0, 1, 1], np.arange(8) / 8
    explorer = ThresholdExplorer(Sweep.from_scores(y, score), rates=["lr_positive", "recall", "f1"])
    view = shown(page, explorer._page_state())
    expect_rates(view, lr_positive=(3 / 4) / (1 / 4), f1=6 / 8)
    drag(slider(view, "Threshold"), 0.5, 0)
    expect_rates(view, lr_positive=1, f1=8 / 12)
    drag(slider(view, "Threshold"), 0, 1)
    expect(readout(view, "lr_positive")).to_have_text("undefined")


def test_the_reader_can_put_both_classes_on_one_scale(page):
    _, view = show(page, "ratings")

    def pixels_a_case():
        bars = (view.locator(f"rect.ll-{kind}") for kind in ("positive", "negative"))
        sizes = "bars => bars.map(b => [b.getBBox().height, +b.dataset.cases])"
        return [np.divide(*max(each.evaluate_all(sizes))) for each in bars]

    positive, negative = pixels_a_case()
    assert positive > 3 * negative
    view.get_by_label("Same scale for both classes").check()
    positive, negative = pixels_a_case()
    assert positive == pytest.approx(negative, rel=0.02)
    expect(view).not_to_contain_text("own height scale")
