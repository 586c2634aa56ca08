"""After any edit of the English, the catalogue is one that GNU gettext reads as we meant it."""

import ast
import os
import random
import re
import shutil
import subprocess

import pytest

from tools.translation import catalogues
from tools.translation.messages import CATALOGUES
from tools.translation.notebooks import SOURCES

AWKWARD = ['"a b"', r"$\text{TP}\,$", "\\", "50%", "x" * 130, "a  b", "a\nb", "\t", "#|", "−", "| "]


def msgcat(path):
    """Each English passage as GNU gettext reads it, with its old English and its Chinese."""
    if not shutil.which("msgcat") and not os.environ.get("LESSONLIB_REQUIRE_GETTEXT"):
        pytest.skip("GNU gettext is not installed")
    done = subprocess.run(["msgcat", "--no-wrap", path], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr

    def field(entry, lead, name):
        found = re.search(rf'^{lead}{name} (".*"(\n{lead}".*")*)', entry, re.MULTILINE)
        return found and "".join(ast.literal_eval(s.lstrip("#| ")) for s in found[1].split("\n"))

    return {
        field(entry, "", "msgid"): (field(entry, r"#\| ", "msgid"), field(entry, "", "msgstr"))
        for entry in done.stdout.split("\n\n")[1:]
    }


def edited(text, rng):
    words = text.split(" ")
    for _ in range(3):
        at = rng.randrange(len(words))
        words[at : at + rng.randrange(2)] = [rng.choice(AWKWARD)]
    return " ".join(words) + " Edited."


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_gettext_accepts_each_catalogue(path):
    assert msgcat(path)


@pytest.mark.parametrize("seed", range(4))
def test_edited_paragraphs_keep_the_english_that_was_translated(seed, tmp_path, monkeypatch):
    rng, path = random.Random(seed), tmp_path / "lesson.po"
    lesson = catalogues.read(catalogues.catalogue_of(SOURCES[1 + 3 * seed]))
    first = [edited(m.id, rng) for m in lesson if len(m.id) > 200]
    assert len(first) > 5
    translated = catalogues.read(path)
    for number, text in enumerate(first):
        translated.add(text, f"第 {number} 段")
    catalogues.write(path, translated)

    english = first
    monkeypatch.setitem(CATALOGUES, path, lambda: [(text, None, "lesson.py") for text in english])
    for is_edited in True, False, True:  # and nobody translates in between
        english = [edited(text, rng) for text in english] if is_edited else english
        catalogues.update(path)
        assert msgcat(path) == {new: (first[n], f"第 {n} 段") for n, new in enumerate(english)}
        assert catalogues.lacking(path) == english
        if seed % 2:  # as an editor of catalogues would save it
            subprocess.run(["msgcat", path, "-o", path], check=True)


def test_a_new_passage_borrows_no_translation(tmp_path, monkeypatch):
    path = tmp_path / "lesson.po"
    translated = catalogues.read(path)
    translated.add("Recall never falls as the threshold does.", "阈值降低时，查全率从不下降。")
    catalogues.write(path, translated)
    monkeypatch.setitem(CATALOGUES, path, lambda: [("Split the rows first.", None, "lesson.py")])
    catalogues.update(path)
    assert msgcat(path) == {"Split the rows first.": (None, "")}
