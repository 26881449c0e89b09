"""The resolved value of an expression, before a scheme writes it, and the mention that it leaves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from timex_it.document import Certainty
from timex_it.meaning.types import Length
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.periods import Period


@dataclass(slots=True, eq=False)
class Mention:
    """A time that the text has named, or the document date."""

    period: Final[Period]
    node: Final[Node | None]  # None for the document date
    certainty: Final[Certainty] = "sure"
    is_generic: Final[bool] = False
    is_aside: Final[bool] = False  # the text does not go on to speak of it
    is_placed_by_tense: Final[bool] = False  # it lacked its year, and took it from the time of speaking
    very_day: Final[Period | None] = None
    start: Final[Period | None] = None  # if it ends a range or a list, where that began


@dataclass(slots=True)
class Value:
    """A calendar value has a `period`, a duration a `length`, and PAST_REF and its like a `reference`."""

    period: Period | None = None
    certainty: Certainty = "sure"
    basis: Mention | None = None  # the time that it was worked out from
    is_generic: bool = False  # a habit or a set: no time in particular
    length: Length | None = None
    reference: int | None = None  # -1 for the past, 0 for the present, 1 for the future
    anchor: Period | None = None
    anchor_dir: str | None = None
    scene: Period | None = None  # what the text speaks of after it, if that is not `period`
    very_day: Period | None = None  # "in a week" is a week, but an hour after it falls on this day
    frame: Period | None = None  # what a set is confined to
    strategy: Callable[..., object] | None = None  # its name and its docstring say why

    def with_period(self, period: Period | None) -> Value:
        """Another period, on the same evidence."""
        value = Value(period, self.certainty, self.basis, self.is_generic)
        value.strategy = self.strategy
        return value


# A tag, and a table that holds its value and those of the tags nested in it.
Resolved = tuple[Node, dict[Node, Value]]


def habit(period: Period | None) -> Value:
    return Value(period, is_generic=True)
