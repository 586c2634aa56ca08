"""Find an exercise's question and a student's answer among a notebook's cells, and its hint."""

import importlib
import re
import textwrap

from ..common.language import catalogue
from ..course.notebooks import Notebook, checked_in

HEADING = re.compile(r"^#+ +(.*)$", re.MULTILINE)
# A question opens with its title in bold, and usually with its number, as in **2. Count.**
NUMBER, BOLD = re.compile(r"^\*\*[0-9]+\. ", re.MULTILINE), re.compile(r"^\*\*", re.MULTILINE)


def question_in(notebook: Notebook, name: str) -> str:
    """Return the Markdown that asks for an exercise, without its number.

    It runs from a title in bold, or else from a heading, to the last text before the check.
    """
    text, code = "", ""
    for cell in notebook.cells:
        if not cell.is_code:
            text, code = f"{text}\n\n{code}{cell.source}", ""
        elif name in checked_in(cell.source, [name]):
            *above, section = HEADING.split(text)
            if title := NUMBER.search(section) or BOLD.search(section):
                return "**" + section[title.end() :]
            return f"**{above[-1]}**\n{section}" if above else section.strip()
        elif ".check(" in cell.source:
            text, code = "", ""
        elif text:  # code in the middle of a question is part of it
            code += textwrap.indent(cell.source, "    ") + "\n\n"
    return ""


def answer_in(code: list[str], number: int) -> str:
    """Return a cell that checks an exercise, after any earlier cell that set what it checks."""
    shown = {number}
    for variable in re.findall(r"\.\s*check\s*\(\s*(\w+)\s*\)", code[number]):
        setting = re.compile(rf"^(def {variable}\b|{variable}\s*=)", re.MULTILINE)
        shown.add(max((n for n in range(number + 1) if setting.search(code[n])), default=number))
    return "\n\n".join(code[n].strip() for n in sorted(shown))


def hint_for(name: str, language: str) -> str:
    """Return the hint for one of the course's exercises, such as "lesson03.by_hand"."""
    lesson, _, exercise = name.partition(".")
    module = importlib.import_module(f"..exercises.{lesson}", __package__)
    hint = getattr(module, exercise).hint().message
    return str(catalogue(language).get(hint, hint))
