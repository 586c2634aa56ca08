"""The code blocks of docs/large-data.md, so that what is run is what a reader would paste."""

import re
from pathlib import Path
from typing import Any

PAGE = Path(__file__).parents[2] / "docs" / "large-data.md"


def blocks(heading: str) -> list[str]:
    """The Python blocks under one second-level heading."""
    sections = PAGE.read_text(encoding="utf-8").split("\n## ")
    (section,) = (text for text in sections if text.startswith(heading))
    return re.findall(r"^```python\n(.*?)^```", section, flags=re.DOTALL | re.MULTILINE)


def execute(*code: str) -> dict[str, Any]:
    """Run blocks as one script, and return the names that it defines."""
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(compile("\n".join(code), PAGE.name, "exec"), names)
    return names
