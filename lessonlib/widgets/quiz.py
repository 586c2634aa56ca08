"""Questions to click, in which every option explains itself."""

import zlib
from dataclasses import asdict, dataclass
from html import escape

from ..common.display import NO_MATH, plural
from ..common.language import tr
from .recorded import RecordedWidget


@dataclass(frozen=True)
class Option:
    answer: str
    why: str
    right: bool
    id: int  # the same in every language, so that the site can remember a choice


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[Option, ...]
    id: int


def question(text: str, *, right: tuple[str, str], wrong: dict[str, str]) -> Question:
    """Each answer comes with its explanation. The order is scrambled, the same way every time."""
    options = [
        Option(tr(answer), tr(why), answer == right[0], zlib.crc32(answer.encode()))
        for answer, why in [right, *wrong.items()]
    ]
    options.sort(key=lambda option: option.id)
    return Question(tr(text), tuple(options), zlib.crc32(text.encode()))


class Quiz(RecordedWidget):
    """Each choice is kept under its question's text."""

    def __init__(self, *questions: Question) -> None:
        self._questions = questions
        super().__init__(_view="quiz", _data={"questions": [asdict(q) for q in questions]})

    def _asks(self, key: str) -> bool:
        return any(key == question.text for question in self._questions)

    def _still(self) -> dict[str, str]:
        """With no kernel, each option folds out to its explanation."""
        parts = []
        for asked in self._questions:
            parts.append(f"<p><b>{escape(asked.text)}</b></p>")
            for option in asked.options:
                is_chosen = self._chosen.get(asked.text) == option.answer
                fold, mark = (
                    ("<details open>", tr(" (your answer)")) if is_chosen else ("<details>", "")
                )
                verdict = tr("✓ Right.") if option.right else tr("✗ Not quite.")
                parts.append(
                    f"{fold}<summary>{escape(option.answer)}{mark}</summary>"
                    f"<p>{verdict} {escape(option.why)}</p>"
                    "</details>"
                )
        return {"text/html": "\n".join([f'<div class="{NO_MATH}">', *parts, "</div>"])}

    def __repr__(self) -> str:
        return f"<Quiz: {plural(len(self._questions), 'question')}>"
