"""Ranges and lists, whose members take from each other what they leave out: "from 30 to 2 May"."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import inf

from timex_it.meaning import units
from timex_it.meaning.types import Clock, Date, Meaning, Of
from timex_it.parsing.cascade import Node
from timex_it.resolving.clocks import beside
from timex_it.resolving.periods import Period, period
from timex_it.resolving.placing import nearest, place
from timex_it.resolving.tense import FUTURE, NO_TENSE, PAST, Tense
from timex_it.resolving.values import Value

_DAYS_ACROSS_NEW_YEAR = 62  # members of a list that lie farther apart are in one year
_TYPICAL_HOUR = {units.MORNING: 8, units.DAYTIME: 12, units.AFTERNOON: 16, units.EVENING: 21, units.NIGHT: 24}


def order(chain: Sequence[Node], tense: Callable[[], Tense]) -> Iterator[tuple[Node, Node | None, int]]:
    """Each tag with the neighbour to resolve it from, and its direction from that one. The fullest leads."""
    fullness = [_fullness(node.meaning) for node in chain]
    fullest = max(fullness)
    lead = fullness.index(fullest)
    # "It will stay open from 6 to 29 February" may have begun already: the future holds for its end.
    if fullness[-1] == fullest and units.WEEK.seconds < fullest[0] < inf and _is_range(chain[-1]):
        lead = len(chain) - 1 if tense().direction > 0 else lead
    yield chain[lead], None, 0
    for number in range(lead - 1, -1, -1):
        yield chain[number], chain[number + 1], -1
    for number in range(lead + 1, len(chain)):
        yield chain[number], chain[number - 1], 1


def from_neighbour(node: Node, neighbour: Node, resolved: Value, direction: int) -> Value | None:
    """The value that a tag takes from its neighbour, or None if it has to stand alone."""
    position, other = node.meaning, resolved.period
    cycle = position.cycle
    if cycle is None or other is None or (other.grain.seconds >= cycle.seconds and not other.time):
        return None
    if type(position) is Clock and other.minutes is not None:
        other_clock = neighbour.meaning.inner if isinstance(neighbour.meaning, Of) else neighbour.meaning
        either_half = isinstance(other_clock, Clock) and other_clock.half_is_open
        found: Period | None = beside(position, other, direction, either_half)
    elif other.first_day is None or cycle is units.DAY:
        found = place(position, other.cut_to(cycle))
        if found and found.first_day and other.time and (_time(found) - _time(other)) * direction < 0:
            found = place(position, period(cycle, found.first_day, direction))
    elif _is_range(node if direction > 0 else neighbour) or _runs_in_order(position, neighbour.meaning):
        strictly = cycle is units.WEEK and type(position) is Date and neighbour.meaning.cycle is cycle
        found = nearest(position, other.first_day, FUTURE if direction > 0 else PAST, strictly)
    else:
        found = nearest(position, other.first_day, NO_TENSE)
        if cycle is units.WEEK and found and found.first_day != other.first_day:
            return None  # "yesterday, Monday" is one day, but in "yesterday and Saturday" the tense decides
        if (
            found
            and found.first_day
            and abs((found.first_day - other.first_day).days) > _DAYS_ACROSS_NEW_YEAR
        ):
            found = place(position, other.cut_to(cycle))
    side = "after" if direction > 0 else "before"
    return found and Value(
        found.val,
        found,
        reason=f"comes {side} {other.val}, to which it is linked",
        is_generic=resolved.is_generic,
    )


def _time(span: Period) -> int:
    """Roughly when in its day a period falls, in minutes."""
    return span.minutes or (_TYPICAL_HOUR.get(span.part, 0) * 60 if span.part else 0)


def _runs_in_order(position: Meaning, neighbour: Meaning) -> bool:
    """Lists of weekdays, and of the days of a month, are in calendar order."""
    return position.cycle is units.MONTH or position.cycle is neighbour.cycle is units.WEEK


def _is_range(node: Node) -> bool:
    return node.link is None or node.link.is_range  # tags nested side by side have no link, and are in order


def _fullness(meaning: Meaning) -> tuple[float, bool]:
    return (meaning.cycle.seconds if meaning.cycle else inf), type(meaning) is Of
