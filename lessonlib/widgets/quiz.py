"""Questions to click, in which every option explains itself."""

import zlib
from dataclasses import asdict, dataclass
from html import escape

from ..metrics.display import NO_MATH
from ..metrics.inputs import plural
from .base import BrowserWidget


@dataclass(frozen=True)
class Option:
    answer: str
    why: str
    right: bool


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[Option, ...]


def question(text: str, *, right: tuple[str, str], wrong: dict[str, str]) -> Question:
    """Each answer comes with its explanation. The order is scrambled, the same way every time."""
    options = [Option(*right, True), *(Option(*option, False) for option in wrong.items())]
    return Question(text, tuple(sorted(options, key=lambda o: zlib.crc32(o.answer.encode()))))


class Quiz(BrowserWidget):
    def __init__(self, *questions: Question) -> None:
        self._questions = questions
        super().__init__(_view="quiz", _data={"questions": [asdict(q) for q in questions]})

    def _still(self) -> dict[str, str]:
        """With no kernel, each option folds out to its explanation."""
        parts = []
        for asked in self._questions:
            parts.append(f"<p><b>{escape(asked.text)}</b></p>")
            parts += [
                f"<details><summary>{escape(option.answer)}</summary>"
                f"<p>{'✓ Right.' if option.right else '✗ Not quite.'} {escape(option.why)}</p>"
                "</details>"
                for option in asked.options
            ]
        return {"text/html": "\n".join([f'<div class="{NO_MATH}">', *parts, "</div>"])}

    def __repr__(self) -> str:
        return f"<Quiz: {plural(len(self._questions), 'question')}>"
