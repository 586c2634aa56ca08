"""axe-core finds no serious fault, in the light or in the dark."""

import os
from pathlib import Path

import pytest

from lessonlib.datasets import sample_study_file
from lessonlib.reports import Report

pytestmark = pytest.mark.slow

AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = """async () => {
    await window.MathJax?.startup?.promise;
    document.querySelectorAll(".exercise details").forEach((fold) => (fold.open = true));
    const buttons = document.querySelectorAll(".ll-option:first-of-type, .exercise form button");
    buttons.forEach((button) => button.click());
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`));
}"""
LOOKS = pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 390)])


def faults(page, address, scheme, width):
    if not AXE.exists():
        stop = pytest.fail if os.environ.get("LESSONLIB_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("No axe-core. Run: npm install --prefix tests/browser --no-package-lock")
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 900})
    page.goto(address)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(FAULTS)


@LOOKS
@pytest.mark.parametrize(
    "name",
    [
        "notebooks/review",
        "index",
        "notebooks/01_decision_boundaries",
        "zh/notebooks/07_choosing_a_threshold",
    ],
)
def test_the_site(page, site, name, scheme, width):
    assert faults(page, f"{site}/{name}.html", scheme, width) == []


@LOOKS
def test_a_report(page, tmp_path, scheme, width):
    options = {"pos_label": "Poor", "group": "site", "fp_cost": 1, "fn_cost": 5}
    report = Report(
        sample_study_file(), label="outcome", scores=["marker_a", "marker_b"], **options
    )
    report.save_html(tmp_path / "report.html")
    assert faults(page, (tmp_path / "report.html").as_uri(), scheme, width) == []


def test_a_fault_would_be_found(page):
    assert "button-name: <button></button>" in faults(page, "data:text/html,<button>", "light", 390)
