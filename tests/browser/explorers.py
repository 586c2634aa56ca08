"""Using an explorer as a learner does, and reading what it shows."""

from playwright.sync_api import expect

from lessonlib import Confusion
from lessonlib.common.display import shown
from lessonlib.widgets.threshold import RATES

CELLS = ("tp", "fp", "fn", "tn")
NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))"
CONTROLS = "input:not([type=text]), select, [role=slider]"
VALUE = "(e) => e.type === 'checkbox' ? e.checked : e.value ?? e.getAttribute('aria-valuenow')"
expect.set_options(timeout=15_000)


def in_view(element):
    """Scroll to the element, wait until it rests there, and give its box."""
    boxes = []
    # JupyterLab lays out a cell only as it comes into view, which moves the cells below it.
    while len(boxes) < 4 or boxes[-4:] != boxes[-1:] * 4:
        assert len(boxes) < 200, "it never came to rest"
        element.evaluate("e => e.scrollIntoView({ block: 'center', behavior: 'instant' })")
        element.page.evaluate(NEXT_FRAME)
        boxes.append(element.bounding_box())
    element.hover()
    return element.bounding_box()


def drag(element, start, end):
    """Press, move and release, from one share of the element's width to another."""
    box, mouse = in_view(element), element.page.mouse
    height = box["y"] + box["height"] / 2
    mouse.move(box["x"] + start * box["width"], height)
    mouse.down()
    mouse.move(box["x"] + end * box["width"], height, steps=5)
    mouse.up()


def slider(view, name):
    return view.get_by_role("slider", name=name, exact=True)


def readout(view, name):
    return view.locator(f'[data-rate="{name}"]')


def threshold(view):
    return float(readout(view, "threshold").text_content().replace("∞", "inf"))


def counts(view):
    texts = {cell: view.locator(f'[data-count="{cell}"]').text_content() for cell in CELLS}
    return Confusion(**{cell: float(text.replace(",", "")) for cell, text in texts.items()})


def expect_rates(view, **rates):
    for name, rate in rates.items():
        expect(readout(view, name)).to_have_text(shown(rate))


def expect_counts(view, expected):
    """The four counts are on show, and every rate on show follows from them."""
    for cell in CELLS:
        count = getattr(expected, cell)
        text = f"{count:,}" if count >= 10_000 else f"{count:g}"
        expect(view.locator(f'[data-count="{cell}"]')).to_have_text(text)
    names = view.locator("[data-rate]").evaluate_all("all => all.map((e) => e.dataset.rate)")
    expect_rates(view, **{name: getattr(expected, name) for name in names if name in RATES})


def marked(view, chart):
    """Where a chart's last marker is, as shares of its two axes."""
    return view.locator(f'[data-chart="{chart}"]').evaluate(
        """chart => {
            const frame = chart.querySelector(".ll-frame").getBBox();
            const { cx, cy } = [...chart.querySelectorAll(".ll-marker")].at(-1);
            return [
                (cx.baseVal.value - frame.x) / frame.width,
                1 - (cy.baseVal.value - frame.y) / frame.height,
            ];
        }"""
    )


def change_every_control(view):
    """Give each slider, box and menu another value, with the keyboard."""
    view.wait_for()
    for control in view.locator(f":is({CONTROLS}):visible").all():
        before = control.evaluate(VALUE)
        keys = (
            ["Space"] if control.get_attribute("type") == "checkbox" else ["ArrowUp", "ArrowDown"]
        )
        for key in keys:
            if control.evaluate(VALUE) == before:
                control.press(key)
        assert control.evaluate(VALUE) != before


def on_show(view):
    """The value of each control, and all the words and numbers around them."""
    controls = view.locator(f":is({CONTROLS}):visible")
    return {
        "controls": controls.evaluate_all(f"all => all.map({VALUE})"),
        "text": view.inner_text(),
    }


def swipe(page, x, y, across, down):
    """Put a finger on the screen, move it by so many pixels, and lift it."""
    screen = page.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for i, kind in enumerate(["touchStart", *["touchMove"] * (10 if across or down else 0)]):
        points = [{"x": x + across * i / 10, "y": y + down * i / 10}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate(NEXT_FRAME)  # a quick swipe would leave the page scrolling on
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate(NEXT_FRAME)


def assert_a_finger_scrolls_from(track, view):
    """A swipe up from either end of a slider's track scrolls the page, and changes nothing."""
    before = on_show(view)
    for share in 0.2, 0.8:
        box = in_view(track)
        swipe(view.page, box["x"] + share * box["width"], box["y"] + box["height"] / 2, 6, -90)
        assert track.bounding_box()["y"] < box["y"] - 40
        assert on_show(view) == before
