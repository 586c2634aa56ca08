"""Exercises on the site: the same verdicts as in Python, and a memory of them."""

import importlib
import re
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lessonlib import use_language
from lessonlib.common.files import NOTEBOOKS
from lessonlib.common.language import tr
from lessonlib.course import notebooks
from lessonlib.exercises import lesson03
from lessonlib.exercises.checking.answers import plain
from lessonlib.exercises.checking.calculation import Calculation

pytestmark = pytest.mark.slow

LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("[0-9]*.ipynb"))
LESSON = "notebooks/03_confusion_matrix.html"
ODD = [
    "",
    "0",
    "-1",
    "1e400",
    "1/0",
    "0/0",
    "undefined",
    "half",
    "0.7²",
    "0,5",
    "2/3",
    "1 / 8",
    "１２",
    "−0.5",
    "1,650",
    "1,650.5",
    "-0,500",
    "6 1/2",
    "2万",
    "200",
]
WORDINGS = ["It is {}.", "not {}", "{} is better", "{}更好", "不是{}", "{}ish"]
DOUBTS = ["can't tell", "Can’t tell", "too close to call", "a tie", "无法判断", "一样好", "7"]
DOUBTS += ["sulphur", "total sulphur dioxide"]
TYPE_EACH = """(form, answers) => answers.map((answer) => {
    for (const name in answer) form.elements[name].value = answer[name];
    form.requestSubmit();
    const reply = form.nextElementSibling;
    const lines = [...reply.querySelectorAll("p")].map((line) => line.textContent);
    return [reply.querySelector("b").textContent, ...(lines.length ? lines : [reply.textContent])];
})"""


def ways_to_write(value):
    if isinstance(value, str):
        return [value, value.replace("_", " ").upper(), *(way.format(value) for way in WORDINGS)]
    rounded = [f"{value:.{digits}f}" for digits in range(5)]
    cut_short = [f"{value:.6f}"[:-digits] for digits in (3, 4, 5)]
    near = [f"{value * factor:.5g}" for factor in (0.95, 0.98, 0.995, 1.005, 1.02, 100)]
    shares = [f"{100 * value:.1f}%", f"{100 * value:.0f}%"]
    marks = [rounded[2].replace(".", ","), rounded[3].replace(".", ","), f"${rounded[2]}"]
    marks += [rounded[3].replace(".", "。"), f"{rounded[0]}封"]
    return [repr(value), *rounded, *cut_short, *near, *shares, *marks]


def answers_to(exercise):
    """The right answer with one part changed in each way, every part wrong alike, and swaps."""
    right = {name: str(plain(value)) for name, value in exercise._expected.items()}
    for name, value in exercise._expected.items():
        values = [plain(value), *exercise._wrong_values_in(name)]
        odd = DOUBTS if isinstance(values[0], str) else ODD
        if odd is ODD:  # what rounding along the way gives, and numbers just beside that
            reached = exercise._number(name).reached[::5]
            odd = [*odd, *(f"{v * f:.{n}g}" for v in reached for f in (1, 1.002) for n in (3, 4))]
        for typed in dict.fromkeys([*(way for v in values for way in ways_to_write(v)), *odd]):
            if typed or len(right) > 1:
                yield right | {name: typed}
    yield dict.fromkeys(right, "0.123")
    for a, b in combinations(right, 2):
        yield right | {a: right[b], b: right[a]}


def in_python(exercise, answer):
    """The verdict as the page words it, where a field needs no quotes and the hint is a fold."""
    heading, *lines = repr(exercise.check({k: v or ... for k, v in answer.items()})).split("\n")
    lines = lines or [heading]
    for typed in answer.values():
        in_notebook = tr(
            "{given} is not right. Try `{name}.hint()`.", given=repr(typed), name=exercise._name()
        )
        on_page = tr("{given} is not right. Try the hint below.", given=typed)
        lines = [line.replace(in_notebook, on_page).replace(repr(typed), typed) for line in lines]
    names = tr("one of the names, in quotes"), tr("one of the names")
    return [heading.strip(), *(line.replace(*names).replace("`", "") for line in lines)]


@pytest.mark.parametrize(
    ("language", "lesson"),
    [*(("en", name) for name in LESSONS), *(("zh", LESSONS[n]) for n in (3, 9))],
)
def test_the_page_says_what_python_says(page, site, language, lesson):
    use_language(language)
    page.goto(f"{site}/{'zh/' * (language == 'zh')}notebooks/{lesson}.html")
    module = importlib.import_module(f"lessonlib.exercises.lesson{lesson[:2]}")
    asked = notebooks.read(NOTEBOOKS / f"{lesson}.ipynb").asked
    exercises = [getattr(module, name.partition(".")[2]) for name in asked]
    calculations = [exercise for exercise in exercises if isinstance(exercise, Calculation)]
    expect(page.locator("form[data-exercise]")).to_have_count(len(calculations))
    for exercise in calculations:
        answers = list(answers_to(exercise))
        form = page.locator(f"form[data-exercise='{exercise._name()}']")
        said = form.evaluate(TYPE_EACH, answers)
        for answer, (heading, *lines) in zip(answers, said, strict=True):
            wanted_heading, *wanted = in_python(exercise, answer)
            assert wanted_heading.startswith(heading) and lines == wanted, answer
        assert {tr("✓ Right."), tr("✗ Not yet.")} <= {heading for heading, *_ in said}

        result = form.locator("xpath=ancestor::div[contains(@class, 'exercise')]").locator(
            ".result"
        )
        assert exercise.check(eval(result.text_content().removeprefix(">>> answer\n")))


def fill(page, **answer):
    form = page.locator("form[data-exercise='lesson03.by_hand']")
    for name, text in answer.items():
        form.get_by_label(name, exact=True).fill(text)
    form.get_by_role("button").click()
    return form.locator("+ [role=status]")


def test_answers_are_remembered_across_visits_and_editions_and_counted(page, site):
    page.goto(f"{site}/{LESSON}")
    badge = page.locator(".bd-links .so-far")
    expect(badge).to_have_count(0)
    expect(fill(page, recall="0.6", precision="3/5")).to_contain_text("recall: that is precision.")
    expect(badge).to_have_text(
        "0/4"
    )  # one exercise needs no code, and the quiz has three questions
    expect(fill(page, recall="75%", fpr="0.125")).to_contain_text("✓ Right.")
    question = lesson03.quiz()._questions[0]
    right = next(option for option in question.options if option.right)
    page.get_by_role("button", name=right.answer).click()
    expect(badge).to_have_text("2/4")

    for edition, verdict in ("", "✓ Right."), ("zh/", "✓ 正确。"):
        page.goto(f"{site}/{edition}{LESSON}")
        expect(page.locator("input[name=recall]").first).to_have_value("75%")
        expect(page.get_by_role("status").filter(has_text=verdict)).to_have_count(2)
    page.goto(f"{site}/index.html")
    expect(page.locator(".toctree-wrapper li:has(.so-far)")).to_have_text(re.compile("03 .*2/4"))
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget my answers").click()
    expect(page.locator(".so-far")).to_have_count(0)


def test_answers_stored_in_the_first_format_are_read(page, site):
    stored = Path(__file__).parents[1] / "stored" / "site-answers-1.json"
    page.add_init_script(f"Object.assign(localStorage, {stored.read_text(encoding='utf-8')})")
    page.add_init_script("localStorage['lessonlib:1:exercise:lesson03.choose_then_report'] = '{'")
    page.goto(f"{site}/{LESSON}")
    expect(page.get_by_role("status").filter(has_text="✓ Right.")).to_have_count(2)
    expect(page.locator("input[name=recall]").first).to_have_value("3/4")
    expect(page.locator(".bd-links .so-far")).to_have_text("2/4")


def test_it_checks_with_no_room_to_remember_and_typed_text_stays_text(page, site):
    page.goto(f"{site}/{LESSON}")
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('full'); }; 0")
    expect(fill(page, recall="<img src=x>")).to_contain_text("one number, but it is <img src=x>.")


def test_an_exercise_that_needs_code_says_so_and_offers_the_notebook(page, site):
    page.goto(f"{site}/{LESSON}")
    notes = page.locator(".exercise .needs-python")
    expect(notes).to_have_text([re.compile("This one needs code")] * 3)
    with page.expect_download() as download:
        notes.first.get_by_role("link", name="Download this notebook").click()
    assert (
        download.value.path().read_bytes() == (NOTEBOOKS / "03_confusion_matrix.ipynb").read_bytes()
    )


def test_a_right_answer_to_one_that_needs_code_joins_the_count(page, site):
    page.goto(f"{site}/{LESSON}")
    exercise = page.locator(".exercise:has(.needs-python):has(form)").first
    answer = eval(exercise.locator(".result").text_content().removeprefix(">>> answer\n"))
    for name, value in answer.items():
        exercise.get_by_label(name, exact=True).fill(str(value))
    page.keyboard.press("Enter")
    expect(exercise.get_by_role("status")).to_contain_text("✓ Right.")
    expect(page.locator(".bd-links .so-far")).to_have_text(re.compile(r"^1/\d+$"))
