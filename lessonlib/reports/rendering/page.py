"""One web page that holds everything that it needs: sections, figures and live explorers."""

import base64
import json

from ...widgets import assets
from ..sections.parts import Chart, Explorer, Section
from .descriptions import describe
from .explorers import explorer_state
from .figures import draw, image
from .markup import TEMPLATES


def as_page(title: str, sections: list[Section]) -> str:
    return TEMPLATES.get_template("page.html").render(
        title=title,
        sections=sections,
        files=_files,
        describe=describe,
        state=_state,
        stylesheet=assets.stylesheet(),
        script=assets.page_script(),
    )


def _files(chart: Chart) -> dict[str, str]:
    figure = draw(chart)
    return {kind: base64.b64encode(image(figure, kind)).decode() for kind in ("png", "svg")}


def _state(explorer: Explorer) -> str:
    return json.dumps(explorer_state(explorer), separators=(",", ":"), allow_nan=False)
