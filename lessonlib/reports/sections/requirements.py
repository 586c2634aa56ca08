"""Whether each column meets what was required of it."""

from collections.abc import Iterator
from dataclasses import asdict

from ...common.display import typed
from ..measuring.requirements import Requirement, requirements
from ..measuring.study import Study
from .parts import Grid, Section
from .wording import rate, visible


def sections(study: Study) -> Iterator[Section]:
    found = requirements(study)
    rows = [
        [visible(r.column), required(r), value(r), "met" if r.is_met else "NOT MET"] for r in found
    ]
    grid = Grid(["Column", "Required", "Value", "Result"], rows, "<<><")
    record = {"requirements": [asdict(r) | {"met": r.is_met} for r in found]}
    yield Section("Requirements", [grid] if found else [], record=record)


def required(requirement: Requirement) -> str:
    side = requirement.side.replace("_", " ")
    return f"{requirement.measure} {side} {typed(requirement.limit)}"


def value(requirement: Requirement) -> str:
    """Never so rounded that it seems to be on the other side of the limit."""
    text, limit = rate(requirement.value), requirement.limit
    if text == "undefined" or (float(text) - limit) * (requirement.value - limit) > 0:
        return text
    return typed(requirement.value)
