"""JupyterLab can't wrap a formula, as the site does. Each must fit a narrow window as it is."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import Notebook, jupyterlab
from tests.site.build import NOTEBOOKS, cells_of

TOO_WIDE = """(all) => all.map((formula) =>
    formula.getBoundingClientRect().width > formula.closest("p").clientWidth + 1)"""


@pytest.mark.tour
def test_no_formula_is_cut_off_at_480_pixels(page, tmp_path):
    prose = " ".join("".join(c["source"]) for path in NOTEBOOKS for c in cells_of(path))
    formulas = list(dict.fromkeys(re.findall(r"\$\$[^$]+\$\$", prose)))
    formulas.append(too_wide := "$$" + " + ".join("x" * 20) + "$$")
    cells = [nbformat.v4.new_markdown_cell("\n\n".join(formulas))]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "all.ipynb")
    with jupyterlab(tmp_path) as address:
        Notebook(page, address("all.ipynb"))
        page.evaluate("() => jupyterapp.shell.collapseLeft()")
        page.set_viewport_size({"width": 480, "height": 900})
        typeset = page.locator("mjx-container[display] > mjx-math")
        expect(typeset).to_have_count(len(formulas))
        page.wait_for_function("() => document.querySelector('.jp-Notebook').clientWidth < 480")
        page.evaluate("async () => { await document.fonts.ready; }")
        is_cut_off = typeset.evaluate_all(TOO_WIDE)
        page.goto("about:blank")  # before the server stops
    assert [formula for formula, is_cut in zip(formulas, is_cut_off) if is_cut] == [too_wide]
