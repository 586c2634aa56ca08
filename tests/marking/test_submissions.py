"""Whose each file is, in generated downloads. Nothing is run: each file holds its owner's mark."""

import os
import random
import re
import sys
import unicodedata
import zipfile

import pytest

from lessonlib import InputError
from lessonlib.marking import unpacking
from lessonlib.marking.submissions import in_folders
from lessonlib.marking.unpacking import File, Unpacker, copy_into
from tests.course.folders import files, written, zipped

NAMES = [
    "Jane Doe",
    "Jane Doe",
    "王 伟",
    "José Muñoz",
    "محمد علي",
    "Иван Петров",
    "O'Neil Smith-Jones",
]
NAMES += ["प्रिया शर्मा", "20231187", "Late", "Anon", "=1+1", "Mary_Ann Lee", "R2 D2", ". Singh"]
UPLOADS = ["03_confusion_matrix-1.ipynb", "hw_1_2_final.ipynb", "第三课 (2).ipynb", "7_8_9.IPYNB"]
UPLOADS += ["x_LATE_5_6_y.ipynb", "Bo_9_assignsubmission_file_a.ipynb", "03.ipynb.json"]


def uploads(rng, mark):
    """What one student hands in, and how many notebooks that makes."""
    notebooks = dict.fromkeys(rng.sample(UPLOADS, rng.randint(1, 3)), mark)
    clutter = {"__MACOSX/._a.ipynb": b"clutter", ".ipynb_checkpoints/a.ipynb": b"clutter"}
    inner = {f"my-lessons/{name}": mark for name in notebooks} | clutter
    forms = [notebooks, {"work.zip": zipped(inner)}, {"a.ZIP": zipped({"b.zip": zipped(inner)})}]
    return rng.choice(forms) | {"data.csv": mark}, len(notebooks)


def a_class(rng, layout):
    """Its files, and for each student's mark: their name, id, lateness and number of notebooks."""
    contents, truth = {}, {}
    names = rng.sample(NAMES[layout == "folders" :], rng.randint(2, 9))
    for name, number in zip(names, rng.sample(range(1, 10 ** rng.randint(2, 12)), 9)):
        mark, number = str(len(truth)).encode(), str(number)
        is_late = layout in ("Canvas", "anonymous") and rng.random() < 0.4
        late = "LATE_" if is_late else ""
        if layout == "Canvas":
            name = re.sub(r"[ '=+.-]", "", name).lower()
            prefix = f"{name}_{late}{number}_{{}}_"
        elif layout == "anonymous":
            name, number = "anon", "".join(rng.choices("0123456789abcXYZ", k=5))
            prefix = f"{late}anon_{number}_{{}}_"
        elif layout == "folders":
            name, number = name.lstrip(". "), ""
            prefix = name + rng.choice(["/", "/my-lessons/", "/Desktop/course/"])
        else:
            name = name.replace("_", " ")
            prefix = f"{name}_{number}_assignsubmission_file{layout.removeprefix('Moodle')}"
        held, count = uploads(rng, mark)
        if layout == "folders":  # with no platform's name round them, such names are a platform's
            held, count = {"03.ipynb": mark, "data.csv": mark}, 1
        contents |= {prefix.format(rng.randint(1, 10**8)) + n: c for n, c in held.items()}
        truth[mark] = name, number, is_late, count
    return contents, truth


@pytest.mark.parametrize(
    "layout", ["Canvas", "anonymous", "Moodle/", "Moodle_/", "Moodle_", "folders"]
)
def test_every_file_goes_to_its_owner_or_is_listed(read, layout):
    for seed in range(12):
        rng = random.Random(f"{layout}{seed}")
        contents, truth = a_class(rng, layout)
        strays = rng.sample(["notes.txt", "03_confusion_matrix.ipynb"], rng.randint(0, 2))
        contents |= dict.fromkeys(strays, b"stray")
        wrapper = rng.choice(["", "submissions/", "term/CS_101_2026_week 3/"])
        spelling = rng.choice(["NFC", "NFD"])
        contents = {unicodedata.normalize(spelling, wrapper + n): c for n, c in contents.items()}
        students, unplaced = read(contents, as_zip=seed % 2)

        found = {}
        for student in students:
            (mark,) = {file.content.read_bytes() for file in student.files if file.content}
            count = sum(file.is_notebook for file in student.files)
            found[mark] = student.owner.name, student.owner.id, student.is_late, count
        assert found == truth, seed
        assert len({student.label for student in students}) == len(truth)
        assert sorted(line.split(" is under")[0] for line in unplaced) == sorted(
            wrapper + name for name in strays
        )


@pytest.mark.parametrize(
    ("names", "owners"),
    [
        (["ann/03.ipynb"], ["ann"]),
        (["ann/my-lessons/03.ipynb", "ann/my-lessons-zh/03.ipynb", "ann/data/a.csv"], ["ann"]),
        (["submissions/doejane_12_34_03.ipynb"], ["doejane"]),
        (["class/ann/03.ipynb", "class/bo/essay.pdf"], ["ann", "bo"]),
        (["2026_3_15_ann/03.ipynb", "2026_3_16_bo/03.ipynb"], ["2026_3_15_ann", "2026_3_16_bo"]),
        (["ann_1_2_work/03.ipynb", "bo_3_4_work/03.ipynb"], ["ann", "bo"]),
        (["ann/hw_1_2_a.ipynb", "bo/hw_1_2_a.ipynb"], ["ann", "bo"]),
        (["ann_1_2_03.ipynb", "bo_LATE_3_text.html", "cy_4_link.html"], ["ann", "bo", "cy"]),
        (["ann_1_2_03.ipynb", "my-lessons/03.ipynb", "data/a.csv"], ["ann"]),
        (["ann_1_2_03.ipynb", "by email/03.ipynb"], ["ann", "by email"]),
        (["a/x_1_2_3.ipynb", "a/y_2_3_3.ipynb", "b/y_2_4_3.ipynb", "b/z_5_6_3.ipynb"], list("xyz")),
        (["A_1_assignsubmission_file/3.ipynb", "A_1_assignsubmission_onlinetext/a.html"], ["A"]),
        (["ann\\my-lessons\\03.ipynb", "./bo//03.ipynb", "cy/"], ["ann", "bo", "cy"]),
    ],
)
def test_unusual_layouts(read, names, owners):
    assert [student.label for student in read(dict.fromkeys(names, b""))[0]] == owners


def test_a_zip_for_each_student_and_a_download_that_was_never_unzipped(read):
    one = zipped({"03.ipynb": b""})
    students, unplaced = read({"ann.zip": one, "bo.zip": one[:30], "x.zip": zipped({"a.csv": b""})})
    assert [student.label for student in students] == ["ann", "bo"] and len(unplaced) == 1
    assert "is damaged" in students[1].files[0].problem
    students, _ = read({"submissions.zip": zipped({"a_1_2_x.zip": one, "b_3_4_x.zip": one})}, False)
    assert [student.label for student in students] == ["a", "b"]


def test_a_student_cannot_hand_in_work_under_a_classmates_name(read, tmp_path):
    forged = zipped({"bo_3_4_03.ipynb": b"ann", "cy_5_6_03.ipynb": b"ann"})
    students, _ = read({"ann_1_2_a.zip": forged, "bo_3_4_03.ipynb": b"bo"})
    assert [(s.label, len(s.files)) for s in students] == [("ann", 2), ("bo", 1)]

    root = written(tmp_path / "class", {"ann/03.ipynb": b"", "bo/a.txt": b""})
    (root / "bo" / "03.ipynb").symlink_to(root / "ann" / "03.ipynb")
    (root / "bo" / "everyone").symlink_to(root, target_is_directory=True)
    assert [sum(f.is_notebook for f in s.files) for s in read.source(root)[0]] == [1, 0]


def test_folders_that_may_be_sections_or_versions_draw_a_remark(read):
    students, _ = read({f"{s}/{name}/03.ipynb": b"" for s in "AB" for name in ("ann", "bo")})
    assert all("give that folder to --class" in student.remarks[0] for student in students)


def test_data_gets_back_the_name_that_the_notebook_reads(read, tmp_path):
    contents = {"a_1_2_x.ipynb": b"", "a_1_3_new-1.csv": b"new"}
    (student,), _ = read(contents | {"a_1_4_b-2.csv": b"two", "a_1_5_b.csv": b"b"})
    copy_into(tmp_path / "copy", student.files)
    copied = {path.name: content for path, content in files(tmp_path / "copy").items()}
    assert (copied["new.csv"], copied["b.csv"], copied["b-2.csv"]) == (b"new", b"b", b"two")


@pytest.mark.parametrize("way", ["../", "a/../../../", "..\\..\\", "{root}/", "C:/"])
def test_no_name_in_a_zip_leads_outside_its_folder(read, tmp_path, way):
    outside = {way.format(root=tmp_path) + "out.ipynb": b"out"}
    inside = {"03.ipynb": b"", "n" * 300 + ".ipynb": b""}
    contents = {"a_1_2_x.zip": zipped(outside | inside), "a_1_3_..": b"", **outside}
    (student,), unplaced = read(contents)
    left_out = copy_into(tmp_path / "deep" / "down" / "copy", student.files)
    assert b"out" not in files(tmp_path).values()
    assert "points outside" in unplaced[0] and len(left_out) == 3


def test_a_zip_past_a_limit_is_refused_before_it_is_unpacked(read, tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "CLASS_LIMIT", (10**6, 50))
    monkeypatch.setattr(unpacking, "STUDENT_LIMIT", (10**5, 10))
    for contents in {"a/x.ipynb": bytes(10**6 + 1)}, {f"{n}/x.ipynb": b"" for n in range(51)}:
        with pytest.raises(InputError, match="too large.*1 MB and 50 files"):
            read(contents)
        assert not files(tmp_path / "scratch")

    half, deep = zipped({"x.ipynb": bytes(60_000)}), zipped({"x.ipynb": b""})
    for _ in range(unpacking.MAX_ZIP_DEPTH):
        deep = zipped({"z.zip": deep})
    students, _ = read(
        {"a.zip": zipped({"1.zip": half, "2.zip": half}), "b.zip": deep, "c.zip": half}
    )
    problems = [" ".join(file.problem for file in student.files) for student in students]
    assert "too large" in problems[0] and "other zips" in problems[1] and not problems[2]
    with pytest.raises(InputError, match="in all"):
        read({f"{n}.zip": half for n in range(20)})


def test_any_damage_to_a_students_zip_costs_only_that_student(read):
    whole = zipped({f"my-lessons/{n}.ipynb": b"cells " * 50 for n in range(2)})
    rng, refused = random.Random(0), 0
    for place in rng.sample(range(len(whole)), 120):
        broken = whole[:place] + bytes([rng.randrange(256)]) + whole[place + 1 :]
        students, _ = read({"a_1_2_x.zip": broken, "b_3_4_x.zip": whole})
        assert sum(file.is_notebook for file in students[1].files) == 2
        refused += any(file.problem for file in students[0].files)
    assert refused > 20


def test_a_download_that_needs_a_password_or_holds_nobody(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("ann/03.ipynb", b"")
        archive.infolist()[0].flag_bits |= 1
    with pytest.raises(InputError, match="needs a password"):
        read.source(tmp_path / "a.zip")
    with pytest.raises(InputError, match="(?s)Found no students.*03.ipynb"):
        read({"03.ipynb": b"", "earlier/then/03.ipynb": b""})


@pytest.mark.parametrize("layout", ["Canvas", "anonymous", "Moodle/", "Moodle_", "folders"])
def test_a_class_is_never_taken_for_one_student(tmp_path, layout):
    for seed in range(6):
        contents, _ = a_class(random.Random(seed), layout)
        root = tmp_path / str(seed)
        written(root / ("submissions" if seed % 2 else ""), contents)
        with pytest.raises(InputError, match="--class"):
            in_folders([root], Unpacker(tmp_path))
        (root / "mine.ipynb").touch()
        (student,) = in_folders([root], Unpacker(tmp_path))
        assert [str(file) for file in student.files if file.is_notebook] == ["mine.ipynb"]
        assert "--class" in student.remarks[0]


def test_a_students_notebooks_are_found_at_any_depth(tmp_path):
    places = {"a": ["my-lessons", "my-lessons-zh", "my-lessons/earlier/x"], "b": ["x/y/z"]}
    contents = {f"{s}/{place}/03.ipynb": b"" for s in places for place in places[s]}
    written(tmp_path, contents | {"c/week 1/01.ipynb": b"", "c/week 2/03.ipynb": b""})
    students = in_folders([tmp_path / name for name in "abc"], Unpacker(tmp_path))
    assert [sum(file.is_notebook for file in s.files) for s in students] == [3, 1, 2]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps no pipes in folders.")
def test_a_pipe_or_a_broken_link_is_named_and_never_read(tmp_path):
    os.mkfifo(written(tmp_path / "a", {"03.ipynb": b""}) / "pipe")
    (tmp_path / "a" / "data.csv").symlink_to(tmp_path / "gone")
    (student,) = in_folders([tmp_path / "a"], Unpacker(tmp_path))
    assert list(map(str, copy_into(tmp_path / "copy", student.files))) == ["data.csv", "pipe"]


def test_a_file_that_has_gone_is_an_error(tmp_path):
    with pytest.raises(InputError, match="Can't copy data.csv"):
        copy_into(tmp_path / "copy", [File(("data.csv",), tmp_path / "gone")])
