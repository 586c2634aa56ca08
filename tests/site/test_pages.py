"""The built pages hold all that their sources do, and their links lead somewhere."""

import doctest
import importlib
import json
import re
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from lessonlib import Confusion, metric_interval, plots
from lessonlib.models import sigmoid
from tests.site.build import NOTEBOOKS, ROOT, built_site, cells_of, each_notebook

pytestmark = pytest.mark.slow

MODULES = [f"lessonlib.{name}" for name in ("models", "datasets", "plots", "widgets", "reports")]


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
    edition = site / "zh" if notebook.parent.name == "zh" else site
    return edition / "notebooks" / f"{notebook.stem}.html"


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
    (link,) = parsed(page).select(".notebook-download > a.download")
    download = page.parent / link["href"]
    assert download.name == notebook.name
    assert download.read_bytes() == notebook.read_bytes()


@each_notebook
def test_every_figure_explorer_and_exercise_is_on_the_page(site, notebook):
    cells = cells_of(notebook)
    outputs = [output for cell in cells for output in cell.get("outputs", []) if "data" in output]
    article = parsed(page_of(site, notebook)).article

    def marked(key):
        return [output["metadata"][key] for output in outputs if key in output["metadata"]]

    described = article.select(".text_html > img, .panels")
    assert [figure.get("alt") or figure["aria-label"] for figure in described] == [
        cell["metadata"]["alt"] for cell in cells if "alt" in cell["metadata"]
    ]
    live = article.select(".text_html > [data-lessonlib]")
    assert len(live) == len(marked("lessonlib") + marked("lessonlib_needs_python"))
    if notebook.stem != "review":  # which gains its later sets
        assert set(marked("lessonlib")) <= {element["data-lessonlib"] for element in live}
    assert all(element.select("img, details") for element in live), "nothing shows with no script"
    exercises = article.select(".exercise")
    assert len(exercises) == len(marked("lessonlib_check"))
    for exercise, check in zip(exercises, marked("lessonlib_check")):
        name = check["exercise"]
        assert len(exercise.select("details")) == (0 if name == "lesson14.final" else 2)
        assert exercise.select(".result") or name.startswith("lesson14.")
        assert exercise.select("[data-lessonlib], .needs-python a.download"), "no way to do it"
    assert "%pip" not in article.text and "<!-- site:" not in str(article)


@each_notebook
def test_a_solution_shows_what_running_it_gives(site, notebook):
    """A function's, that is. A calculation's answer is checked in tests/browser."""
    page, lesson = parsed(page_of(site, notebook)), f"lessonlib.exercises.lesson{notebook.name[:2]}"
    known = {"np": np, "pd": pd, "nan": np.nan, "sigmoid": sigmoid}
    known["metric_interval"] = metric_interval
    for exercise in page.select(".exercise:not(:has([data-lessonlib])):has(.result)"):
        *given, call, shown = exercise.select_one(".result").text.replace(">>> ", "").splitlines()
        name, _, arguments = call.removesuffix(")").partition("(")
        # A model or a long array is only described, so it is taken from each trial in turn.
        is_described = any(line.startswith("#") for line in given)
        trials = getattr(importlib.import_module(lesson), name)._cases if is_described else [()]
        claimed = pytest.approx(np.asarray(eval(shown, dict(known)), float), 1e-3, nan_ok=True)
        for trial in reversed(trials):
            scope = known | dict(zip(arguments.split(", "), trial))
            exec("\n".join([exercise.select_one(".highlight").text, *given]), scope)
            if np.asarray(eval(call, scope), float) == claimed:
                break
        else:
            pytest.fail(f"{name} gives {shown} on none of its trials")


def test_the_wheel_holds_every_notebook(site):
    (wheel,) = site.glob("*.whl")
    for notebook in NOTEBOOKS:
        inside = f"lessonlib/_bundled/{notebook.relative_to(ROOT).as_posix()}"
        assert zipfile.Path(wheel, inside).read_bytes() == notebook.read_bytes()


def test_each_page_has_a_switch_to_its_twin(site):
    for notebook in NOTEBOOKS:
        page = page_of(site, notebook)
        twin = (page.parent / parsed(page).select_one(".language-switch")["href"]).resolve()
        assert twin.name == page.name
        assert {parsed(page).html["lang"], parsed(twin).html["lang"]} == {"en", "zh-CN"}
        assert len(parsed(page).select(".place")) == len(parsed(twin).select(".place")) > 0
    assert (
        parsed(site / "api" / "plots.html").select_one(".language-switch")["href"]
        == "../zh/index.html"
    )


@pytest.mark.parametrize("page", ["index.html", "zh/index.html"])
def test_the_front_page_asks_and_shows_before_it_speaks_of_installing(site, page):
    parts = parsed(site / page).article.select("[data-lessonlib], .routes li, .highlight-sh")
    kinds = [
        json.loads(p["data-lessonlib"])["_view"] if p.get("data-lessonlib") else p.name
        for p in parts
    ]
    assert kinds == ["quiz", "threshold", "li", "li", "li", "li", "div"]


@pytest.mark.parametrize("module", ["lessonlib", *MODULES])
def test_each_example_runs_with_nothing_imported_beforehand(site, module):
    page = parsed(site / "api" / f"{module.removeprefix('lessonlib.')}.html")
    examples = [block.text for block in page.select(".doctest pre")]
    assert len(examples) >= (len(plots.__all__) if module == "lessonlib.plots" else 1)
    for example in examples:
        test = doctest.DocTestParser().get_doctest(example, {}, module, None, 0)
        assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test).failed == 0


@pytest.mark.parametrize("module", ["lessonlib", *MODULES])
def test_every_public_name_is_in_the_api_reference(site, module):
    page = site / "api" / f"{module.removeprefix('lessonlib.')}.html"
    assert {f"{module}.{name}" for name in importlib.import_module(module).__all__} <= anchors(page)


@pytest.mark.parametrize("edition", ["", "zh"], ids=["en", "zh"])
def test_mathjax_comes_with_its_licence(site, edition):
    folder = site / edition / "_static" / "mathjax"
    assert (folder / "tex-chtml.js").is_file()
    assert "Apache License" in (folder / "LICENSE").read_text(encoding="utf-8")


def test_a_download_asks_only_for_a_kind_of_file_that_the_site_has(site):
    cells = [cell for path in site.glob("**/notebooks/*.ipynb") for cell in cells_of(path)]
    lines = [line for cell in cells for line in cell["source"] if "%pip install" in line]
    kinds = {kind for line in lines for kind in re.findall(r"zip|whl|tar\.gz", line)}
    assert lines and {kind for kind in kinds if not any(site.glob(f"*.{kind}"))} == set()


def test_the_data_are_credited(site):
    credits = parsed(site / "data" / "README.html").article.text
    for words in "Nash", "Cortez", "Hofmann", "Creative Commons Attribution 4.0":
        assert words in credits


def test_a_class_shows_the_arguments_that_a_caller_passes(site):
    def heading(page, name):
        return parsed(site / "api" / f"{page}.html").find(id=name).text

    assert "(sweep, *, threshold=None" in heading("widgets", "lessonlib.widgets.ThresholdExplorer")
    assert "(" not in heading("lessonlib", "lessonlib.Sweep")


def test_a_propertys_sentence_is_not_taken_for_its_type(site):
    entry = parsed(site / "api" / "lessonlib.html").find(id="lessonlib.Confusion.recall").parent
    assert entry.dd.text.strip() == Confusion.recall.__doc__
