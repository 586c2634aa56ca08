"""What the notes and the pages say, for copies of the real lessons."""

import json
import random
import re

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell

from lessonlib.common.files import NOTEBOOKS
from lessonlib.common.language import LANGUAGES, catalogue
from lessonlib.course import notebooks
from lessonlib.exercises import lesson03
from lessonlib.marking.questions import answer_in, question_in
from tests.course.folders import notebook_of, rows_of, written
from tests.marking.classes import grade, zipped_in

BY_HAND = "lesson03.by_hand.check([0.75, 0.6, 0.125])"
IMPORT = "from lessonlib.exercises import lesson03"


def copy_of(number, old="", new="", language="en"):
    """A lesson that has been worked in, with some text replaced."""
    (path,) = notebooks.lessons_in(NOTEBOOKS, language).glob(f"{number}_*.ipynb")
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell["source"], cell["outputs"] = "".join(cell["source"]).replace(old, new), []
    notebook["cells"].append({"cell_type": "code", "source": "mine = 1"})
    return json.dumps(notebook).encode()


def page_of(out, student):
    return BeautifulSoup((out / "pages" / f"{student}_feedback.html").read_bytes(), "html.parser")


def text_of(element):
    return " ".join(element.text.split())


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_exercise_has_its_own_question_under_the_lessons_number(language):
    numbered = 0
    for lesson in notebooks.in_folder(notebooks.lessons_in(NOTEBOOKS, language)).values():
        text = "\n".join(cell.source for cell in lesson.cells if not cell.is_code)
        questions = [question_in(lesson, name) for name in lesson.asked]
        assert len(set(questions)) == len(questions)
        for number, question in enumerate(questions, 1):
            assert question.startswith("**") and "Run All Above" not in question
            assert "\n#" not in question
            opening = question[2:].partition("\n")[0]
            printed = re.findall(r"\*\*([0-9]+)\. " + re.escape(opening), text)
            assert printed in ([], [str(number)])
            numbered += len(printed)
    assert numbered > 40


def test_an_answer_includes_the_cell_that_last_set_what_is_checked():
    code = ["def f(): 1", "answer = 1", "def f(): 2", "other = 3", "x.check(f)", "def f(): 3"]
    assert answer_in(code, 4) == "def f(): 2\n\nx.check(f)"
    assert answer_in([*code, "answer = 2\nx.check(answer)"], 6) == "answer = 2\nx.check(answer)"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_note_says_why_an_exercise_was_never_checked(tmp_path, marked_as_typed, seed):
    rng = random.Random(seed)
    assigned, other, absent = rng.sample([f"{n:02}" for n in range(1, 14)], 3)
    (path,) = NOTEBOOKS.glob(f"{assigned}_*.ipynb")
    asked = notebooks.read(path).asked
    name, language = rng.choice(asked), rng.choice(LANGUAGES)
    (line,) = re.findall(rf"{name}\.check\(\w+\)", path.read_text(encoding="utf-8"))
    lost = {"hint": f"{name}.hint()", "comment": f"# {line}", "deleted": "", "typo": line[1:]}
    work = {f"{who}/a.ipynb": copy_of(assigned, line, new, language) for who, new in lost.items()}
    work |= {"fine/a.ipynb": copy_of(assigned), "other/a.ipynb": copy_of(other)}
    work["hint/earlier/then/a.ipynb"] = path.read_bytes()
    said = grade(written(tmp_path / "class", work), tmp_path, f"--lessons={assigned},{absent}")

    rows = [row for row in rows_of(tmp_path / "marks.csv") if row["lesson"] == assigned]
    totals = {row["student"]: row["note"] for row in rows_of(tmp_path / "totals.csv")}
    exercise = name.partition(".")[2]
    for who in lost:
        (row,) = (row for row in rows if row["student"] == who and row["note"])
        assert (row["exercise"], row["status"]) == (exercise, "not tried")
        assert "is missing" in row["note"] and f"{who}: {assigned} {exercise}" in said
        assert f"missing in {assigned} {exercise}" in totals[who]
        assert catalogue(language).get(row["note"], row["note"]) in page_of(tmp_path, who).text
    assert totals["fine"] == f"No notebook of lesson {absent} was found."
    assert assigned in totals["other"] and f"holds lesson {other}" in totals["other"]
    assert all("No notebook" in row["note"] for row in rows if row["student"] == "other")
    page = page_of(tmp_path, "other")
    assert f"holds lesson {other}" in page.text and len(page("section")) == len(asked)


@pytest.mark.slow
def test_a_page_leaves_out_the_lessons_that_nobody_worked_on(tmp_path, marked_as_typed):
    untouched = {f"ann/{path.name}": path.read_bytes() for path in NOTEBOOKS.glob("05_*.ipynb")}
    work = {"ann/a.ipynb": copy_of("03"), "bo/a.ipynb": copy_of("04")} | untouched
    grade(written(tmp_path / "class", work), tmp_path)
    page = page_of(tmp_path, "ann")
    assert [h.text for h in page("h2")] == ["About your files", "Lesson 03", "Lesson 04"]
    assert f"0 of {len(page('section'))} exercises" in page.text


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_page_gives_the_number_the_question_the_answer_and_the_hint(tmp_path, language):
    wrong = "def four_counts(y_true, y_score, threshold):\n    return 1 < 2, 2, 3, '<img src=x>'"
    notebook = json.loads(
        notebook_of(IMPORT, BY_HAND, wrong, "lesson03.four_counts.check(four_counts)")
    )
    notebook["metadata"][notebooks.LANGUAGE] = language
    work = {"ann/a.ipynb": json.dumps(notebook).encode()}
    grade(written(tmp_path / "class", work), tmp_path, "--lessons=03")
    page, words = page_of(tmp_path, "ann"), catalogue(language)
    first, second, third, _ = page("section")

    def hint(exercise):
        english = exercise.hint().message
        return " ".join(words.get(english, english).replace("`", "").split())

    assert "2" in second.h3.text and second.h3.code.text == "four_counts"
    assert {"en": "Count.", "zh": "。"}[language] in second.div.strong.text
    assert "y_score" in [code.text for code in second.div("code")]
    assert second.pre.text.startswith(wrong) and first.pre.text == BY_HAND and not page("img")
    assert hint(lesson03.four_counts) in text_of(second)
    assert hint(lesson03.three_rates) in text_of(third)
    assert hint(lesson03.by_hand) not in text_of(first)


@pytest.mark.slow
def test_a_teachers_own_exercise_has_its_question_as_text_and_its_hint(tmp_path):
    own = """from lessonlib.exercises.checking import calculation
@calculation(hint="Add them.", why="It is 5.", mistakes={})
def q1():
    return {"total": 5}"""
    notebook = json.loads(notebook_of(own, "q1.check(4)"))
    markup = "<script>x</script> [a](b) ![c](d) $<img src=x>$\n\n$$\n<img src=x>\n$$"
    notebook["cells"].insert(1, new_markdown_cell(f"What is 2 + 3? {markup}"))
    grade(written(tmp_path / "class", {"ann/hw.ipynb": json.dumps(notebook).encode()}), tmp_path)
    page = page_of(tmp_path, "ann")
    (section,) = page("section")
    assert "What is 2 + 3? <script>" in section.text and "Add them." in section.text
    assert not page(["script", "a", "img"])


@pytest.mark.slow
def test_a_removed_exercise_makes_no_answer_wrong_wherever_it_is_called(tmp_path):
    answer, check = "answer = [0.75, 0.6, 0.125]", "lesson03.by_hand.check(answer)"
    work = {
        "before": [f"answer = 1\nlesson03.gone.check(answer)\n{answer}", check],
        "hint": ["lesson03.gone.check(1)", f"lesson03.gone.hint()\n{answer}\n{check}"],
        "import": [f"from lessonlib.exercises.lesson03 import gone\n{answer}", check],
    }
    download = {
        f"{who}/a.ipynb": notebook_of(IMPORT, *cells, "assert lesson03.gone.check(1)")
        for who, cells in work.items()
    }
    grade(written(tmp_path / "class", download), tmp_path, "--lessons=03")
    assert "wrong" not in {row["status"] for row in rows_of(tmp_path / "marks.csv")}
    for row in rows_of(tmp_path / "totals.csv"):
        assert row["right"] == "1" and "an older copy" in row["note"]


@pytest.mark.slow
def test_a_notebook_opens_its_data_whichever_computer_zipped_it(tmp_path):
    def handed_in(encoding, folder, saved, typed):
        code = f"lesson03.by_hand.check(eval(open('{typed}').read()))"
        held = {"a.ipynb": notebook_of(IMPORT, code), saved: b"[0.75, 0.6, 0.125]"}
        return zipped_in(encoding, {f"{folder}/{name}": held[name] for name in held})

    download = {
        "王錦华.zip": handed_in("gbk", "作业", "数据.csv", "数据.csv"),
        "王錦明.zip": handed_in("utf-8", "lec\u0327on", "donne\u0301es.csv", "données.csv"),
    }
    written(tmp_path, {"class.zip": zipped_in("gbk", download)})
    grade(tmp_path / "class.zip", tmp_path, "--lessons=03")
    totals = [(row["student"], row["right"]) for row in rows_of(tmp_path / "totals.csv")]
    assert totals == [("王錦华", "1"), ("王錦明", "1")]


@pytest.mark.slow
def test_an_unfinished_answer_is_called_so_without_a_new_status_in_the_gradebook(tmp_path):
    begun = 'lesson03.by_hand.check({"recall": 0.75, "precision": 0.6, "fpr": ...})'
    grade(written(tmp_path / "class", {"ann/a.ipynb": notebook_of(IMPORT, begun)}), tmp_path)
    (row,) = (row for row in rows_of(tmp_path / "marks.csv") if row["note"])
    assert (row["exercise"], row["status"]) == ("by_hand", "not tried")
    assert "not finished" in row["note"] and "Not finished" in page_of(tmp_path, "ann").section.text
