"""Which score ranks better, and the table of pairs that predicted labels use too."""

import math
from collections.abc import Iterator
from typing import Any

from ..measuring.pairs import Pair
from ..measuring.ranking import aucs, average_precisions
from ..measuring.study import Study
from .parts import Grid, Section, estimates
from .wording import interval, p_value, visible

CANT_TELL = (
    "Where the interval includes 0, these rows can't tell which is better: that does not show that "
    "the two are equally good (lesson 09)."
)


def sections(study: Study) -> Iterator[Section]:
    if not (pairs := aucs(study).pairs):
        return
    by_ap = average_precisions(study).pairs
    grid = pair_grid(pairs, "AUC", [better(study, pair) for pair in pairs])
    ap_rows = [[f"{visible(p.a)} - {visible(p.b)}", interval(p.test.difference)] for p in by_ap]
    test = (
        "DeLong's paired test" if {p.test.method for p in pairs} == {"DeLong"} else "a paired test"
    )
    text = f"This is {test}, on the rows that have both scores. {CANT_TELL}{on_holm(pairs)}"
    if any(is_reversed(study, pair) for pair in pairs):
        text += (
            " No winner is named while an AUC is below 0.5, because that score may be the better "
            "one, read the other way round: see --lower-is-positive."
        )
    record = [
        pair_record(pair, better(study, pair))
        | estimates(average_precision_difference=other.test.difference)
        for pair, other in zip(pairs, by_ap)
    ]
    blocks: list[str | Grid] = [grid, text, Grid(["Pair", "Difference in AP"], ap_rows, "<<")]
    cautions = list(pair_cautions(pairs))
    yield Section("Which score ranks better", blocks, (), {"comparisons": record}, cautions)


def is_reversed(study: Study, pair: Pair) -> bool:
    return any(aucs(study).each[name].estimate < 0.5 for name in (pair.a, pair.b))


def better(study: Study, pair: Pair) -> str | None:
    return None if is_reversed(study, pair) else pair.leader


def pair_grid(pairs: list[Pair], measure: str, winners: list[str | None]) -> Grid:
    header = ["Pair", "Better", f"Difference in {measure}", "p-value", "Holm", "Rows"]
    rows = [
        [f"{visible(p.a)} - {visible(p.b)}", "can't tell" if winner is None else visible(winner)]
        + [interval(p.test.difference), p_value(p.test.p_value), p_value(p.p_holm), f"{p.rows:,}"]
        for p, winner in zip(pairs, winners)
    ]
    if len(pairs) > 1:
        return Grid(header, rows, "<<<>>>")
    header, *rows = ([*row[:4], row[5]] for row in (header, *rows))
    return Grid(header, rows, "<<<>>")


def on_holm(pairs: list[Pair]) -> str:
    return (len(pairs) > 1) * (
        f" Among {len(pairs):,} pairs, one could look different by luck alone. Holm's p-value "
        "allows for that, and a winner is named only if it is small too. The intervals are not "
        "widened."
    )


def pair_record(pair: Pair, winner: str | None) -> dict[str, Any]:
    return {
        "a": pair.a,
        "b": pair.b,
        "rows": pair.rows,
        **estimates(difference=pair.test.difference),
        "z": pair.test.z,
        "p_value": pair.test.p_value,
        "p_holm": pair.p_holm,
        "method": pair.test.method,
        "better": winner,
    }


def pair_cautions(pairs: list[Pair]) -> Iterator[str]:
    apart = "They can't be compared, because the rows with both scores don't hold both classes."
    for pair in pairs:
        if math.isnan(pair.test.p_value):
            why = pair.test.difference.doubt or apart
            yield f"Columns {pair.a!r} and {pair.b!r}: {why} See lesson 09."
