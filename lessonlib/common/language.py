"""The language that the course speaks. The translations are gettext catalogues in locale/."""

import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

from .errors import InputError

LANGUAGES = ("en", "zh")
LOCALE = Path(__file__).parents[1] / "locale"
CHINESE_FONT = "Lessonlib Sans SC"  # a part of Noto Sans CJK: see locale/zh/font-licence.txt
# What a Chinese input method types in place of digits, brackets, quotes, spaces and the like.
FULL_WIDTH = re.compile("[\u3000-\u301f\uff01-\uff5e‘’“”…—]")
CURLY_QUOTE = re.compile("[‘’“”]")

_language = "en"


def use_language(language: str) -> None:
    """Have figures, explorers, quizzes and exercises speak "en" (English) or "zh" (Chinese).

    It holds for what is made afterwards, in this Python alone. Errors and reports stay English.
    "zh" also adds a Chinese font to Matplotlib's list, so your own titles can be in Chinese too.
    In a notebook, it also explains the SyntaxError that a full-width character causes.
    """
    global _language
    if not isinstance(language, str) or language not in LANGUAGES:
        raise InputError(f'There is no edition in {language!r}. Choose "en" or "zh".')
    if "zh" in (language, _language):
        _offer_chinese_font(language == "zh")
        _watch_for_full_width(language == "zh")
    _language = language


def current() -> str:
    return _language


def tr(english: str, /, **values: Any) -> str:
    """Translate `english` into the current language, and fill its {placeholders} with `values`."""
    text = catalogue(_language).get(english, english)
    return text.format(**values) if values else text


def N_(english: str) -> str:
    """Mark a constant for the translator, as in gettext. Pass it to `tr` when it is shown."""
    return english


@cache
def catalogue(language: str) -> dict[str, str]:
    """Load the translations for a language, as a dict whose keys are the English texts."""
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    found: dict[str, str] = {}
    for path in sorted(LOCALE.glob(f"{language}/*.po")):
        with path.open("rb") as file:
            messages = [m for m in read_po(file) if m.id]  # the one with no id is the header
        found |= {str(m.id): str(m.string) for m in messages if m.string and not m.fuzzy}
    return found


def _watch_for_full_width(is_wanted: bool) -> None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return
    if _explain_full_width in shell.events.callbacks["post_run_cell"]:
        shell.events.unregister("post_run_cell", _explain_full_width)
    if is_wanted:
        shell.events.register("post_run_cell", _explain_full_width)


def _explain_full_width(result: Any) -> None:
    error = getattr(result, "error_before_exec", None)
    if not (isinstance(error, SyntaxError) and error.text and error.offset):
        return
    found = FULL_WIDTH.match(error.text, error.offset - 1)
    if error.msg.startswith("unterminated"):  # Python points at a straight quote that has no pair
        found = [None, *CURLY_QUOTE.finditer(error.text)][-1]
    if found:
        advice = tr(
            'Line {line} has the full-width character "{character}", which Python can\'t read. '
            "Switch your input method to English, and type it again.",
            line=error.lineno,
            character=found[0],
        )
        print(advice, file=sys.stderr)


def _offer_chinese_font(is_wanted: bool) -> None:
    """Add the Chinese font to the end of Matplotlib's list of fonts, or remove it.

    Matplotlib uses a later font in the list for any character that the first one lacks.
    """
    from matplotlib import font_manager, rcParams

    if CHINESE_FONT not in font_manager.get_font_names():
        for path in LOCALE.glob("zh/*.otf"):
            font_manager.fontManager.addfont(path)
    others = [family for family in rcParams["font.family"] if family != CHINESE_FONT]
    rcParams["font.family"] = [*others, CHINESE_FONT] if is_wanted else others
