"""Find the section of a lesson that teaches a question's answer, in either edition."""

import json
import re
from dataclasses import dataclass
from functools import cache

from ...common.files import NOTEBOOKS

HEADING = re.compile(r"^```.*?^```|^#+ +([^\n]+)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Section:
    notebook: str  # the name of the lesson's file, without its ending
    lesson_title: str
    title: str
    number: int  # its place among the lesson's headings, which is the same in both editions


@cache
def find(lesson: str, english_title: str, language: str) -> Section:
    notebook = next(NOTEBOOKS.glob(f"{lesson}_*.ipynb")).stem
    number, headings = _headings(notebook, "en").index(english_title), _headings(notebook, language)
    return Section(notebook, headings[0], headings[number], number)


@cache
def _headings(notebook: str, language: str) -> list[str]:
    folder = NOTEBOOKS if language == "en" else NOTEBOOKS / language
    cells = json.loads((folder / f"{notebook}.ipynb").read_bytes())["cells"]
    prose = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    return [heading for text in prose for heading in HEADING.findall(text) if heading]
