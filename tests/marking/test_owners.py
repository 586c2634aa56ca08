"""However the files are named, two students' work is never marked as one student's.

Each notebook ends with as many line breaks as its author's number, so the tests know whose it is.
"""

import json
import random
import unicodedata

import pytest

from lessonlib import InputError
from lessonlib.marking.feedback import page_names
from lessonlib.marking.file_names import as_spelled_in
from tests.course.folders import written, zipped
from tests.marking.classes import zipped_in

PEOPLE = ["jane", "john", "jan", "li_wei", "li_na", "Ola", "王伟", "José", "bo", "mary-ann"]
TITLES = ["lab_3", "Lab_12", "hw_1", "cs_101", "CS 229_450", "实验_2", "2026_3", "ml_2026"]
BY_HAND = [
    "{title}_{number}_{name}",
    "{title}_{number}_work",
    "{title}_{day}_{name}",
    "{title}_15_{name}",
    "{course}_{section}_{number}_{name}",
    "{name}_{section}_{day}_lab",
    "{number}_{name}",
    "{number}-{name}",  # Chaoxing
    "{number}-77 - {name} - Mar 15, 2026 930 AM",  # Brightspace
]


def work(whose, lesson="03"):
    cell = {"cell_type": "code", "source": f"lesson{lesson}.by_hand.check(1)"}
    return json.dumps({"cells": [cell]}).encode() + b"\n" * whose


def whose(student):
    """The numbers of the people whose notebooks were given to this student."""
    contents = (file.content.read_bytes() for file in student.files if file.is_notebook)
    return {content.count(b"\n") for content in contents}


def named_by_hand(rng):
    pattern, title = rng.choice(BY_HAND), rng.choice(TITLES)
    return [
        pattern.format(
            title=title,
            course=title.partition("_")[0],
            section=rng.randint(1, 3),
            number=rng.choice([1000, 20231000]) + n,
            day=n + 1,
            name=name,
        )
        for n, name in enumerate(rng.sample(PEOPLE, rng.randint(2, 7)))
    ]


@pytest.mark.parametrize("form", ["zips", "folders"])
def test_zips_and_folders_named_by_hand_are_a_student_each(read, form):
    for seed in range(40):
        rng = random.Random(seed)
        names, contents = named_by_hand(rng), {}
        wrapper = rng.choice(["", "week 3/"])
        for n, name in enumerate(names):
            notebook = work(n, rng.choice(["03", "04"]))
            if form == "zips":
                contents[f"{wrapper}{name}.zip"] = zipped({"03.ipynb": notebook})
            else:
                contents[f"{wrapper}{name}/03.ipynb"] = notebook
        students, unplaced = read(contents)
        assert sorted([*whose(s)] for s in students) == [[n] for n in range(len(names))], names
        assert not unplaced


def test_loose_notebooks_named_by_hand_are_a_student_each_or_refused(read):
    refused = 0
    for seed in range(60):
        rng = random.Random(seed)
        names, wrapper = named_by_hand(rng), rng.choice(["", "week 3/", "a/b/"])
        try:
            students, _ = read({f"{wrapper}{name}.ipynb": work(n) for n, name in enumerate(names)})
        except InputError as error:
            assert "a folder" in str(error) and ".ipynb" in str(error)
            refused += 1
        else:
            assert sorted([*whose(s)] for s in students) == [[n] for n in range(len(names))], names
    assert 0 < refused < 60


def test_a_title_is_not_a_student_though_one_zip_is_damaged_or_others_are_named_otherwise(read):
    jane, john = (zipped({"03.ipynb": work(n)}) for n in range(2))
    for other in "lab_3_1002_john", "lab_4_1002_john", "Lab_3_1002_john", "john":
        for content in john, john[:30]:
            students, _ = read({"lab_3_1001_jane.zip": jane, f"{other}.zip": content})
            assert {(s.label, s.id) for s in students} == {("lab_3_1001_jane", ""), (other, "")}


def test_a_students_own_numbering_does_not_join_them_to_a_classmate(read):
    names = [f"{who}/lab_{n}_1_final.ipynb" for who in ("ann", "bo") for n in (3, 4)]
    students, _ = read({name: work(n // 2, f"0{n % 2}") for n, name in enumerate(names)})
    assert [(s.label, whose(s)) for s in students] == [("ann", {0}), ("bo", {1})]


def test_a_canvas_student_with_two_copies_of_a_lesson_is_still_one_student(read):
    for seed in range(12):
        rng, contents = random.Random(seed), {}
        for n, name in enumerate(PEOPLE[:3]):
            copies = [["03.ipynb", "03-1.ipynb"], ["03 (1).ipynb", "03 (2).ipynb"]]
            copies += [["draft.ipynb", "final.ipynb"]] if seed % 2 else []  # only with a long id
            number = n + (12345 if seed % 2 else 1)
            for upload, copy in enumerate(rng.choice(copies), 500 + 2 * n):
                contents[f"{name}_{number}_{upload}_{copy}"] = work(n)
        students, _ = read(contents)
        assert {s.label: whose(s) for s in students} == {PEOPLE[n]: {n} for n in range(3)}


@pytest.mark.parametrize("ending", ["/03.ipynb", "/{name}.ipynb", ".zip"])
def test_a_folder_for_each_section_is_not_a_student(read, ending):
    contents, truth = {}, {}
    for n, name in enumerate(PEOPLE[:7]):
        label, notebook = f"section {n % 3}/{name}", work(n)
        content = zipped({"03.ipynb": notebook}) if ending == ".zip" else notebook
        contents[label + ending.format(name=name)], truth[label] = content, {n}
    assert {student.label: whose(student) for student in read(contents)[0]} == truth


def test_blackboard(read):
    usernames = ["20231001", "20231002", "jane_smith", "john_smith", "s1_2_3", "a.b@uni"]
    for seed in range(25):
        rng, contents, truth = random.Random(seed), {}, {}
        title, word = rng.choice(["Lab_1", "Lab 1", "作业_3_4"]), rng.choice(["attempt", "尝试"])
        has_receipts = seed % 2
        for n, name in enumerate(rng.sample(usernames, rng.randint(2 - has_receipts, 6))):
            truth[name] = {n}
            for day in range(10, rng.randint(11, 12)):
                start = f"{title}_{name}_{word}_2026-03-{day}-09-30-00"
                contents[f"{start}_hw_1_2_x.ipynb"] = work(n)
                if has_receipts:
                    contents[f"{start}.txt"] = f"Name: A (B) C ({name})\r\nLab (1)\r\n".encode()
        students, unplaced = read(contents)
        assert {s.label: whose(s) for s in students} == truth and not unplaced
        assert [s.id for s in students] == [s.label if has_receipts else "" for s in students]


@pytest.mark.parametrize(
    "names",
    [
        [f"{name}_{n}_assignsubmission_file/03.ipynb" for n, name in enumerate(groups, 7)]
        for groups in (["Team A"], ["Gruppe 1", "Projectgroup B", "Owls"], ["第1组", "第二小组"])
    ]
    + [["projectgroup1_7_90_03.ipynb", "teamb_8_91_03.ipynb"]]
    + [["anon_12345_90_03.ipynb"], ["anon_1e234_90_03.ipynb", "LATE_anon_x7Kq2_91_03.ipynb"]],
)
def test_a_number_that_is_no_persons_is_not_given_as_an_id(read, names):
    students, _ = read(dict.fromkeys(names, b""))
    assert len({student.label for student in students}) == len(names)
    assert all(student.id == "" and student.remarks for student in students)
    # Moodle would give a page with this in its name to the participant who has that number.
    assert not any("assignsubmission" in name for name in page_names(students))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        # The second byte of 錦 and of 誠 is a backslash.
        ("gbk", ["王錦华", "王錦明", "王誠", "张三", "赵喆", "2023001-李四", "bo"]),
        ("cp850", ["José Muñoz", "João", "Müller", "Núñez", "Éloïse", "Renée", "Größe"]),
        ("utf-8", ["王錦华", "王錦明", "José", "Иван", "bo"]),
    ],
)
def test_names_in_a_zip_that_does_not_state_its_encoding(read, tmp_path, encoding, names):
    for seed in range(12):
        rng = random.Random(seed)
        chosen = rng.sample(names, rng.randint(2, 4))
        contents = {f"{name}/03.ipynb": work(n) for n, name in enumerate(chosen)}
        written(tmp_path, {"class.zip": zipped_in(encoding, contents)})
        students, _ = read.source(tmp_path / "class.zip")
        assert {s.label: whose(s) for s in students} == {x: {n} for n, x in enumerate(chosen)}


@pytest.mark.parametrize(
    ("encoding", "names"), [("cp932", ["山能一", "山能二", "十表"]), ("big5", ["許功蓋", "許功明"])]
)
def test_names_that_are_misread_are_still_kept_apart(read, tmp_path, encoding, names):
    contents = {f"{name}/03.ipynb": work(n) for n, name in enumerate(names)}
    written(tmp_path, {"class.zip": zipped_in(encoding, contents)})
    students, _ = read.source(tmp_path / "class.zip")
    assert sorted([*whose(s)] for s in students) == [[n] for n in range(len(names))]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("gbk", "数据"), ("gbk", "實驗"), ("big5", "資料"), ("cp932", "表データ"), ("cp949", "데이터")]
    + [("cp866", "данные"), ("cp850", "données"), ("utf-8", "données"), ("utf-8", "데이터")],
)
def test_a_data_file_gets_the_name_that_the_students_code_uses(read, encoding, name):
    forms = ["NFC", "NFD"] if encoding == "utf-8" else ["NFC"]
    for saved in (unicodedata.normalize(form, f"{name}.csv") for form in forms):
        (student,), _ = read(
            {"ann.zip": zipped_in(encoding, {"a/3.ipynb": b"", f"a/{saved}": b""})}
        )
        for typed in (unicodedata.normalize(form, f"{name}.csv") for form in forms):
            assert as_spelled_in(f"open('{typed}')", student.files[1].path[-1]) == typed
