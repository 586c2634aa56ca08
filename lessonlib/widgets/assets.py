"""The JavaScript and CSS in static/, joined into single texts for a widget or a web page."""

import json
import re
from functools import cache
from pathlib import Path

from ..common.language import catalogue

STATIC = Path(__file__).parent / "static"
IMPORT = re.compile(r'^import \{[^}]*\} from "([./\w]+\.js)";\n', re.MULTILINE)
TRANSLATED = re.compile(r"""\btr\((["'])(.+?)\1""")


def stylesheet() -> str:
    return (STATIC / "explorers.css").read_text(encoding="utf-8")


def widget_module(language: str = "en", entry: str = "views.js") -> str:
    """The ES module that anywidget loads."""
    return f"{_joined(STATIC / entry, language)}\nexport default {{ render }};\n"


def page_script(entry: Path = STATIC / "page.js", language: str = "en") -> str:
    """A plain script that brings each element with a `data-lessonlib` state to life."""
    return f"(() => {{\n{_joined(entry, language)}\n}})();\n"


@cache
def _joined(entry: Path, language: str) -> str:
    """`entry` after everything that it imports. A widget's module has no address to import
    from, so the files share one scope, and their top-level names must differ."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for imported in IMPORT.findall(source):
                add((path.parent / imported).resolve())
            sources[path] = re.sub(r"^export ", "", IMPORT.sub("", source), flags=re.MULTILINE)

    add(entry)
    script, known = "\n".join(sources.values()), catalogue(language)
    words = {text: known[text] for _, text in TRANSLATED.findall(script) if text in known}
    return f"const WORDS = {json.dumps(words)};\n{script}"
