"""The built pages hold all that their sources do, and their links lead somewhere."""

import importlib
import json
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.site.build import ROOT, built_site

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
MODULES = [f"lessonlib.{name}" for name in ("models", "datasets", "plots", "widgets", "reports")]

each_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@cache
def parsed(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")


@cache
def anchors(page):
    return {element["id"] for element in parsed(page).select("[id]")}


def page_of(site, notebook):
    return site / "notebooks" / f"{notebook.stem}.html"


def fault(site, page, element):
    """What is wrong with the address in an element, if anything."""
    url = urlsplit(element.get("href") or element.get("src") or "")
    if url.scheme == "data":
        return None
    if url.scheme or url.netloc:
        return None if element.name == "a" else "is loaded from outside"
    target = (page.parent / unquote(url.path)).resolve() if url.path else page
    if not (target.is_relative_to(site) and target.is_file()):
        return "is not in the site"
    if url.fragment and unquote(url.fragment) not in anchors(target):
        return "has no such anchor"
    return None


def test_every_link_and_resource_is_there(site):
    pages = [page for page in site.rglob("*.html") if "_static" not in page.relative_to(site).parts]
    assert len(pages) > len(NOTEBOOKS)
    faults = [
        f"{page.relative_to(site)}: {element.get('href') or element['src']} {why}"
        for page in pages
        for element in parsed(page).select("[href], [src]")
        if (why := fault(site, page, element))
    ]
    assert not faults, "\n".join(faults)


@each_notebook
def test_the_download_is_the_committed_notebook(site, notebook):
    page = page_of(site, notebook)
    (link,) = parsed(page).select(".notebook-download a.download")
    download = page.parent / link["href"]
    assert download.name == notebook.name
    assert download.read_bytes() == notebook.read_bytes()


@each_notebook
def test_every_figure_explorer_and_exercise_is_on_the_page(site, notebook):
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", []) if "data" in output]
    article = parsed(page_of(site, notebook)).article

    def marked(key):
        return [output["metadata"][key] for output in outputs if key in output["metadata"]]

    pictures = [output for output in outputs if "image/png" in output["data"]]
    assert len(article.select(".cell_output img[alt]")) >= len(pictures)
    live = article.select(".text_html > [data-lessonlib]")
    assert [element["data-lessonlib"] for element in live] == marked("lessonlib")
    assert all(element.select("img, details") for element in live), "nothing shows with no script"
    assert len(article.select("img + .needs-python")) == len(marked("lessonlib_needs_python"))
    assert [fold.div.text for fold in article.select(".exercise details")] == [
        BeautifulSoup(exercise[part], "html.parser").text
        for exercise in marked("lessonlib_exercise")
        for part in ("hint", "solution")
    ]


@pytest.mark.parametrize("module", ["lessonlib", *MODULES])
def test_every_public_name_is_in_the_api_reference(site, module):
    page = site / "api" / f"{module.removeprefix('lessonlib.')}.html"
    assert {f"{module}.{name}" for name in importlib.import_module(module).__all__} <= anchors(page)


def test_the_data_are_credited(site):
    credits = parsed(site / "data" / "README.html").article.text
    for words in "Nash", "Cortez", "Hofmann", "Creative Commons Attribution 4.0":
        assert words in credits


def test_a_class_shows_the_arguments_that_a_caller_passes(site):
    def heading(page, name):
        return parsed(site / "api" / f"{page}.html").find(id=name).text

    assert "(sweep, *, threshold=None" in heading("widgets", "lessonlib.widgets.ThresholdExplorer")
    assert "(" not in heading("lessonlib", "lessonlib.Sweep")
