"""Marking again never loses what a teacher typed, and never leaves an old page among the new."""

import random

import pytest

from lessonlib import InputError
from lessonlib.marking import running
from lessonlib.marking.outputs import FIRST_LINE, Pages, Table
from tests.course.folders import KAPPA, files, notebook_of, rows_of, written
from tests.marking.classes import grade

EDITS = [
    lambda content: content.replace(b"ann", b"ann 4", 1),
    lambda content: content + b"late,work\r\n",
    lambda content: content.replace(b"\n", b"\nA comment.\n", 1),
    lambda content: content[:-20],
]


def a_class(folder, *names):
    return written(folder, {f"{name}/a.ipynb": notebook_of(KAPPA) for name in names})


def test_no_order_of_markings_and_edits_loses_an_edit_or_leaves_an_old_page(tmp_path):
    refusals = 0
    for seed in range(15):
        rng, out, typed = random.Random(seed), tmp_path / str(seed), set()
        out.mkdir()
        for turn in range(5):
            names = [f"{name}.html" for name in rng.sample(["ann", "bo", "cy"], rng.randint(1, 3))]
            table, pages = Table(out / "t.csv", "a table", ["a"]), Pages(out / "pages", names)
            before = files(out)
            try:
                table.check(), pages.check()
            except InputError:
                refusals += 1
                assert typed and files(out) == before
                break
            table.write(f"a\r\nann,{turn},{'x' * 30}\r\n".encode())
            pages.write([f"ann {turn}"] * len(names))
            assert sorted(page.name for page in pages.folder.iterdir()) == sorted(names)
            assert typed <= set(files(out).values())
            assert typed or not list(out.glob("t-earlier*"))
            if rng.random() < 0.5:
                path = rng.choice([table.path, *pages.folder.iterdir()])
                path.write_bytes(rng.choice(EDITS)(path.read_bytes()))
                typed.add(path.read_bytes())
    assert refusals > 3


@pytest.mark.slow
@pytest.mark.parametrize("name", ["marks.csv", "totals.csv", "pages/ann_feedback.html"])
def test_a_corrected_output_stops_the_marking_before_it_starts(tmp_path, marked_as_typed, name):
    grade(a_class(tmp_path / "class", "ann"), tmp_path, "--lessons=13")
    (tmp_path / name).write_bytes(EDITS[0]((tmp_path / name).read_bytes()))
    before = files(tmp_path)
    marked_as_typed.clear()
    assert "has been changed since" in grade(tmp_path / "class", tmp_path, status=1)
    assert files(tmp_path) == before and not marked_as_typed


@pytest.mark.slow
def test_outputs_of_an_earlier_release_and_changes_during_the_marking_are_kept(
    tmp_path, monkeypatch
):
    def run(*_):
        (tmp_path / "marks.csv").write_bytes(old["marks.csv"])
        return {}

    old = {
        "marks.csv": b"typed while it ran",
        "totals.csv": b"student,id,right,out_of,late,note\r\nann,,4,4,,corrected\r\n",
        "pages/ann_feedback.html": f"{FIRST_LINE}\nWell done.".encode(),
        "pages/gone_feedback.html": f"{FIRST_LINE}\nLast week's.".encode(),
        "pages/our_feedback.html": b"The teacher's own page.",
    }
    written(a_class(tmp_path, "ann", "bo"), {name: old[name] for name in [*old][1:]})
    monkeypatch.setattr(running, "run", run)
    said = grade(tmp_path, tmp_path)
    assert set(old.values()) <= set(files(tmp_path).values())
    assert all(f"{name}-earlier-1" in said for name in ("marks", "totals", "pages"))
    left = sorted(page.name for page in (tmp_path / "pages").iterdir())
    assert left == ["ann_feedback.html", "bo_feedback.html", "our_feedback.html"]

    monkeypatch.setattr(running, "run", lambda *_: {})
    assert "earlier" not in grade(tmp_path, tmp_path).replace(str(tmp_path), "")
    assert [row["student"] for row in rows_of(tmp_path / "totals.csv")] == ["ann", "bo"]
