"""The rules that turn a run's log into a mark, on every short notebook of these kinds of cell."""

from itertools import product

from lessonlib.marking.marks import marks_from

NAME = "lesson13.kappa"
TIME_OUT = "ran for more than 9 seconds"
KINDS = {  # a cell's code, and what the worker would log
    "right": (f"{NAME}.check(a)", {"status": "right"}),
    "wrong": (f"{NAME}.check(a)", {"status": "wrong"}),
    "blank": (f"{NAME}.check(...)", {"status": "not tried"}),
    "fails": (f"print('working...')\n{NAME}.check(a)", {"error": "NameError"}),
    "blank and fails": (f"a = ... + 1\n{NAME}.check(a)", {"error": "TypeError"}),
    "slow": ("a = slow()", None),
}
NOTEBOOKS = [kinds for length in range(1, 5) for kinds in product(KINDS, repeat=length)]


def mark_of(kinds):
    logged = {}
    for number, (_, event) in enumerate(map(KINDS.get, kinds)):
        verdict = (
            {"exercise": NAME, "mistakes": [], "code": "", "hint": ""}
            if "status" in (event or {})
            else {}
        )
        logged[number] = [event | verdict | {"message": ""}] if event else []
    lost = {number: TIME_OUT for number, kind in enumerate(kinds) if kind == "slow"}
    return marks_from([KINDS[kind][0] for kind in kinds], [], logged, lost, []).get(NAME)


def test_the_last_answer_that_was_checked_counts_and_a_failing_cell_is_wrong():
    for kinds in (kinds for kinds in NOTEBOOKS if set(kinds) != {"slow"}):
        checked = [kind for kind in kinds if kind in ("right", "wrong")]
        expected = checked[-1] if checked else "wrong" if "fails" in kinds else "not tried"
        assert mark_of(kinds).status == expected, kinds


def test_a_wrong_mark_names_a_time_out_before_it_and_no_other_mark_does():
    for kinds in NOTEBOOKS:
        if (mark := mark_of(kinds)) is None:
            continue
        checks = [n for n, kind in enumerate(kinds) if kind in ("right", "wrong")]
        counted = checks[-1] if checks else (*kinds, "fails").index("fails")
        is_due = mark.status == "wrong" and "slow" in kinds[:counted]
        assert (TIME_OUT in mark.note) == mark.is_in_doubt == is_due, kinds
        assert not (is_due and "NameError" in mark.note)
