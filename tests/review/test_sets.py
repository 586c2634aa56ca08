"""Drawing a set, checking an answer, and writing a paper."""

import re
from collections import Counter

import numpy as np
import pytest
from bs4 import BeautifulSoup

from lessonlib import InputError, use_language
from lessonlib.exercises import review


def ids(questions):
    return [question.id for question in questions]


def test_a_seed_fixes_the_set_and_no_seed_does_not():
    assert (
        ids(review.draw(seed=7)) == ids(review.draw(seed=np.int64(7))) != ids(review.draw(seed=8))
    )
    assert ids(review.draw(seed="a phrase")) == ids(review.draw(seed="a phrase"))
    assert ids(review.draw()) != ids(review.draw())


@pytest.mark.parametrize("count", [1, 5, 12, 30, 100])
@pytest.mark.parametrize("lessons", [None, ["03", "05"], [3, "5", "13"], "08", range(1, 7)])
def test_a_set_is_spread_evenly_and_repeats_no_question(count, lessons):
    questions = review.draw(count, lessons, seed=count)
    wanted = [lessons] if isinstance(lessons, str) else lessons or [*range(1, 10), 11, 12, 13]
    counts = Counter(question.lesson for question in questions)
    each = [counts[f"{int(lesson):02}"] for lesson in wanted]
    assert sum(each) == len(questions) == len(set(ids(questions))) == count
    assert max(each) - min(each) <= 1


def test_the_order_does_not_follow_the_lessons():
    places = [[q.lesson for q in review.draw(12, seed=seed)].index("01") for seed in range(30)]
    assert len(set(places)) >= 8


@pytest.mark.parametrize(
    ("options", "words"),
    [
        *(
            ({"count": (n)}, "count must be a whole number from 1 to 100")
            for n in (0, -1, 2.5, "9", 10**9, None)
        ),
        *(
            ({"lessons": (n)}, "with any of 01, 02")
            for n in (["10"], ["14"], ["03", "x"], [], [None], "03,05", 3.5)
        ),
        *(({"seed": n}, "seed must be a whole number or a phrase") for n in (0.5, [1])),
    ],
)
def test_a_bad_argument_is_named_with_its_fix(options, words):
    with pytest.raises(InputError, match=words):
        review.draw(**options)


def test_a_variant_has_the_same_kinds_with_other_numbers():
    first = review.draw(55, seed=1)
    for seed in range(5):
        second = first.variant(seed)
        assert [q.kind for q in first] == [q.kind for q in second]
        assert ids(second) == ids(first.variant(seed)) != ids(first.variant(seed + 1))
        assert not [
            a
            for a, b in zip(first, second)
            if a.id == b.id or (not a.options and a.answer == b.answer)
        ]


def test_part_of_a_set_is_a_set(tmp_path):
    questions = review.draw(6, ["04"], seed=1)
    assert ids(questions[1:3]) == ids(questions)[1:3] and len(questions[1:3].variant(1)) == 2
    with pytest.raises(InputError, match="key=True or key=False"):
        questions[:2].save_html(tmp_path / "paper.html", key="no")


def test_later_sets_are_new_and_keep_to_the_lessons():
    first = review.draw(6, ["03", "12"], seed=1)
    later = [first.later(presses) for presses in range(10)]
    assert later[0] is first and len({tuple(ids(questions)) for questions in later}) == 10
    assert {(len(questions), q.lesson) for questions in later for q in questions} == {
        (6, "03"),
        (6, "12"),
    }


@pytest.mark.parametrize(
    "answer", [[1, 2], "many", {}, object(), float("nan"), float("inf"), -1e308, "E"]
)
def test_anything_can_be_checked(answer):
    for question in review.draw(24, seed=2):
        assert question.check(answer).status in ("wrong", "not tried")
        assert question.check().status == "not tried"


def test_a_number_that_only_needs_writing_again_does_not_show_the_answer():
    question = next(
        q for q in review.draw(20, ["03"], seed=3) if not q.options and 0.3 < q.answer < 0.9
    )
    verdict = question.check(100 * question.answer)
    assert verdict.status == "wrong" and "percentage" in verdict.message
    assert question.working not in verdict.message
    assert question.working in question.check(12345).message


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_paper_holds_no_answer_and_its_key_holds_them_all(tmp_path, language):
    use_language(language)
    questions = review.draw(8, ["03", "07"], seed="my secret")
    questions.save_html(tmp_path / "paper.html")
    questions.save_html(tmp_path / "key.html", key=True)
    raw = [(tmp_path / name).read_text(encoding="utf-8") for name in ("paper.html", "key.html")]
    paper, key = (BeautifulSoup(text, "html.parser") for text in raw)
    assert paper.html["lang"] == language and "secret" not in "".join(raw) and not paper.script
    assert len({re.search("[0-9A-F]{8}", page.h1.text)[0] for page in (paper, key)}) == 1
    for question, asked, answered in zip(questions, paper("section"), key("section"), strict=True):
        for text in question.text, *question.options:
            assert text in asked.text and text in answered.text
        assert bool(asked.img) == bool(question.chart)
        for text in question.solution, question.source, *question.working.splitlines():
            assert text in answered.text and text not in paper.text


def test_a_paper_that_cannot_be_saved_says_why(tmp_path):
    with pytest.raises(InputError, match="there is no folder"):
        review.draw(1, ["04"]).save_html(tmp_path / "missing" / "paper.html")
