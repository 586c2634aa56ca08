"""The names that the glossary, the API and the front page define, with any lesson for each."""

import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, Tag

from lessonlib.common.language import tr

LESSON_LINK = re.compile(r"(?:^|/)(\d\d)_\w+\.html")
LIST = re.compile(r"[·,;，、；/]")
BRACKETS = re.compile(r"[(（]([^()（）]*)[)）]")
AND = re.compile(r" and | or |[和与或]")


def in_the_glossary(body: BeautifulSoup) -> Iterator[dict[str, Any]]:
    """An entry is a row of a table, or the heading and paragraphs of a section."""
    for section in body.select("section"):
        heading = section.find(re.compile(r"h\d"))
        paragraphs = section.select(":scope > p:not(.notebook-download), :scope > ul p")
        if lesson := _lesson(paragraphs):
            yield _entry(heading, paragraphs, lesson)
        for row in section.select("tbody tr"):
            if row.find_parent("section") is section and (taught := _lesson([row]) or lesson):
                first, *others = row.select("td")
                yield _entry(first, others, taught) | {"anchor": row["id"]}


def in_the_api(body: BeautifulSoup) -> Iterator[dict[str, Any]]:
    """Those whose docstring names a lesson."""
    for heading in body.select("dt.sig[id]"):
        text = " ".join(p.text for p in heading.find_next_sibling("dd").select(":scope > p"))
        if lesson := re.search(r"Lessons? (\d\d)", text):
            *_, owner, name = heading["id"].split(".")
            names = [[], [], [name, f"{owner}.{name}", heading["id"]]]
            yield {"anchor": heading["id"], "lesson": lesson[1], "names": names, "text": ""}


def on_the_front_page(body: BeautifulSoup) -> Iterator[dict[str, Any]]:
    """The command that installs the course, by the words that a reader may search for."""
    names = tr(
        "install, installing, installation, install lessonlib, install the course, pip install, "
        "set up, download, run it yourself"
    )
    command = body.select_one(".highlight-sh .highlight")
    yield {"anchor": command["id"], "lesson": None, "names": [_names([names]), [], []], "text": ""}


def _entry(heading: Tag, parts: list[Tag], lesson: str) -> dict[str, Any]:
    """Its names come in three ranks: in the heading, stressed, and listed or in code."""

    def marked(selector: str) -> list[str]:
        return [element.text for part in parts for element in part.select(selector)]

    text = " ".join(" ".join(part.text for part in parts).split())
    listed = [*BRACKETS.findall(text), *(part.text for part in parts if part.name == "td")]
    in_code = [name for code in marked("code") for name in re.findall(r"\w{2,}", code)]
    names = _names([heading.text.removesuffix("#")]), _names(marked("strong, em"))
    return {
        "anchor": heading.get("id"),
        "lesson": lesson,
        "names": [*names, [*_names(listed), *in_code]],
        "text": text,
    }


def _names(texts: list[str]) -> list[str]:
    """A text such as "PR curve and average precision (AP)" holds three, besides itself."""
    items = [item for text in texts for item in LIST.split(text)]
    items += [item for text in texts for item in LIST.split(BRACKETS.sub(r",\1,", text))]
    items += [part for item in items for part in AND.split(item)]
    return [name for name in dict.fromkeys(" ".join(item.split()) for item in items) if name]


def _lesson(parts: list[Tag]) -> str | None:
    links = (LESSON_LINK.search(a["href"]) for part in parts for a in part.select("a[href]"))
    return next((link[1] for link in links if link), None)
