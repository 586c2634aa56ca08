"""The JavaScript and CSS in static/, joined into single texts for a widget or a web page."""

import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"
IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def stylesheet() -> str:
    return (STATIC / "explorers.css").read_text(encoding="utf-8")


def widget_module() -> str:
    """The ES module that anywidget loads."""
    return f"{_joined('views.js')}\nexport default {{ render }};\n"


def page_script() -> str:
    """A plain script that brings each element with a `data-lessonlib` state to life."""
    return f"(() => {{\n{_joined('standalone.js')}\n}})();\n"


@cache
def _joined(entry: str) -> str:
    """`entry` after everything that it imports. A widget's module has no address to import
    from, so the files share one scope, and their top-level names must differ."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in sources:
            source = (STATIC / name).read_text(encoding="utf-8")
            for imported in IMPORT.findall(source):
                add(imported)
            sources[name] = re.sub(r"^export ", "", IMPORT.sub("", source), flags=re.MULTILINE)

    add(entry)
    return "\n".join(sources.values())
