"""Last touches to a page's HTML, for phones, keyboards and the search."""

import copy
from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from . import search


def finish(app: Sphinx, page: str, _: str, context: dict[str, Any], *__: Any) -> None:
    if "body" not in context:
        return
    body = BeautifulSoup(context["body"], "html.parser")
    search.note_passages(app, page, body)
    _let_formulas_wrap(body)
    for number, section in enumerate(body.select("section")):  # the same in both editions
        section.insert(0, body.new_tag("span", id=f"section-{number}", attrs={"class": "place"}))
    for line in body.select(".needs-python"):
        line.a.insert_before(copy.copy(body.select_one(".notebook-download a")), " · ")
    for wide in body.select("pre, .cell_output .text_html:has(table)"):
        wide["tabindex"] = "0"  # so that a keyboard can scroll it
    context["body"] = str(body)


def _let_formulas_wrap(body: BeautifulSoup) -> None:
    """MathJax can't break a line. So a formula is set in pieces, which part at a wide space, or
    before an =. One with a condition after `\\;` stays whole."""
    for block in body.select("div.math"):
        formula = block.text.strip().removeprefix(r"\[").removesuffix(r"\]")
        block.clear()
        block["class"] = [*block["class"], "formula"]
        for equation in formula.split(r"\qquad"):
            block.append(whole := body.new_tag("span"))
            first, *rest = [equation] if r"\;" in equation else equation.split(" = ")
            for piece in [first, *(f"{{}} = {part}" for part in rest)]:
                whole.append(body.new_tag("span", string=rf"\(\displaystyle {piece}\)"))
