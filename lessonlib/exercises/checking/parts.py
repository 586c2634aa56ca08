"""Judge one by one the values of a function that returns several, such as recall and precision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

from ...common.language import tr
from .answers import holds, is_blank, plain
from .feedback import listed

MAX_REORDERED = 5  # more values than this have too many orders to try


@dataclass(frozen=True)
class Parts:
    """The `expected` and the `given` values on each trial, both in the order of `names`."""

    names: Sequence[str]
    same: Callable[[Any, Any], bool]
    expected: list[list[Any]]
    given: list[list[Any]]

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        same: Callable[[Any, Any], bool],
        expected: list[Any],
        results: list[Any],
    ) -> "Parts | None":
        """Split the results, or return None unless each has one value for each name."""
        wanted, given = ([plain(result, names) for result in some] for some in (expected, results))
        fits = all(isinstance(row, list) and len(row) == len(names) for row in wanted + given)
        return cls(names, same, wanted, given) if names and fits else None

    @property
    def is_unfinished(self) -> bool:
        """Whether some values are still `...`, and all of the others are right."""
        places = range(len(self.names))
        tried = [i for i in places if not self._is_blank(i)]
        return len(tried) < len(places) and all(self._is_right(i, i) for i in tried)

    def remarks(self) -> str:
        """Give a line for each value."""
        return listed({name: self._remark(i) for i, name in enumerate(self.names)})

    def wrong_order(self) -> str | None:
        """Say so if the values would all be right in another order."""
        places = range(len(self.names))
        for order in permutations(places) if len(places) <= MAX_REORDERED else ():
            if all(map(self._is_right, places, order)):
                return tr(
                    "The values are right, but their order is `{given}`. It should be `{wanted}`.",
                    given=", ".join(self.names[i] for i in order),
                    wanted=", ".join(self.names),
                )
        return None

    def _remark(self, place: int) -> str:
        if self._is_blank(place):
            return tr("not tried yet.")
        return tr("right.") if self._is_right(place, place) else tr("not right yet.")

    def _is_blank(self, place: int) -> bool:
        return all(is_blank(row[place]) for row in self.given)

    def _is_right(self, place: int, part: int) -> bool:
        """Whether the value at `place` is right for `part` on every trial."""
        return all(
            holds(self.same, wanted, [*wanted[:part], given[place], *wanted[part + 1 :]])
            for wanted, given in zip(self.expected, self.given)
        )
