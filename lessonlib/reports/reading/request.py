"""Which columns to read, and how. The names are those of `Report`'s arguments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...common.errors import InputError
from .options import ask, option


@dataclass(frozen=True)
class Request:
    label: str
    scores: Sequence[str] = ()
    predicted: Sequence[str] = ()
    class_scores: str | None = None
    groups: Sequence[str] = ()
    cluster: str | None = None
    population_weight: str | None = None
    choose_on: tuple[str, Any] | None = None
    pos_label: Any = None
    ignore: Sequence[Any] = ()
    order: Sequence[Any] = ()
    lower_is_positive: Sequence[str] = ()
    threshold: float | str | None = None
    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None

    def __post_init__(self) -> None:
        if not (self.scores or self.predicted or self.class_scores is not None):
            raise InputError(
                f"Name at least one column to judge, with {option('scores')}, "
                f"{option('predicted')} or {option('class_scores')}."
            )
        if self.decimal not in (None, ".", ","):
            raise ask(f"The decimal mark can't be {self.decimal!r}. Use '.' or", "decimal", ",")
        for name in self.lower_is_positive:
            if name not in self.scores:
                problem = f"{option('lower_is_positive')} names {name!r}, which is not a score."
                raise ask(f"{problem} Check its spelling, or add", "scores", name)

    @property
    def columns(self) -> list[str]:
        others = self.cluster, self.population_weight, self.choose_on and self.choose_on[0]
        named = [self.label, *self.scores, *self.predicted, *self.groups, *others]
        return list(dict.fromkeys(name for name in named if name is not None))
