"""Places a position (7 September, Monday, the second quarter) in a frame, or next to a day."""

from __future__ import annotations

from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil.easter import EASTER_JULIAN, EASTER_WESTERN, easter

from timex_it.meaning import units
from timex_it.meaning.types import Clock, Date, DayPart, Easter, Meaning, Nth, Of, cycle_of
from timex_it.resolving.calendar.clocks import NO_DAY, at_clock, in_part
from timex_it.resolving.calendar.periods import Period, period, unknown

_FIRST_GREGORIAN_EASTER = 1583
_LONGEST_LEAP_GAP = 8
# Seasons are counted from the first of a month, but people feel them start three weeks later.
_DAYS_TO_SOLSTICE = 20


class Side(NamedTuple):
    """Where to look from a day: before it (-1), after it (1) or either way (0)."""

    direction: int
    pull: int | None = None  # it yields to a date on the other side that is this many times nearer


BEFORE, EITHER, AFTER = Side(-1), Side(0), Side(1)


@lru_cache(maxsize=8192)
def place(position: Meaning, frame: Period) -> Period | None:
    """The position inside a frame, or None if the frame has no such time."""
    if type(position) is Date:
        return _place_date(position, frame)
    if type(position) is Of:
        inner_frame = place(position.frame, frame)
        return inner_frame and place(position.inner, inner_frame)
    if type(position) is Clock:
        return at_clock(position, frame)
    if type(position) is DayPart:
        return in_part(position.part, frame)
    if type(position) is Nth:
        return _place_nth(position, frame)
    if type(position) is Easter:
        return _place_easter(position, frame)
    return None


def in_no_cycle(position: Meaning) -> Period | None:
    """A position that holds on any day, week or year: T09:00, XXXX-WXX-1, XXXX-05."""
    if position.cycle is units.DAY and position.kind == "absolute":
        return place(position, NO_DAY)
    return place(position, unknown(position.cycle or units.DAY))


@lru_cache(maxsize=4096)
def nearest(position: Meaning, day: date, side: Side, strictly: bool = False) -> Period | None:
    """The occurrence nearest to `day` on a side. With `strictly`, not one that holds `day`."""
    cycle = cycle_of(position)
    best, best_rank = None, None
    for steps in range(_LONGEST_LEAP_GAP + 1):
        for step in {-steps, steps}:
            found = place(position, period(cycle, day, step))
            if found is None or found.first_day is None:
                continue
            gap = _felt_gap(day, found)
            against = gap * side.direction < 0 or (strictly and gap == 0)
            rank = (against and side.pull is None, abs(gap) * ((side.pull or 1) if against else 1), gap)
            if best_rank is None or rank < best_rank:
                best, best_rank = found, rank
        # No other cycle can beat a date on the right side that lies within a third of one.
        if best_rank and not best_rank[0] and (steps or best_rank[1] * 3 * units.DAY.seconds < cycle.seconds):
            break
    return best


def _felt_gap(day: date, found: Period) -> int:
    if found.grain is units.SEASON and found.first_day:
        ahead = (found.first_day - day).days + _DAYS_TO_SOLSTICE
        if ahead > 0:
            return ahead
    return found.days_from(day)


def _place_date(position: Date, frame: Period) -> Period | None:
    month, day = position.month, position.day
    if month is None and day is None:
        return _place_weekday(position.weekday or 1, frame)
    grain = units.DAY if day else units.MONTH
    outer = frame.cut_to(units.YEAR if month else units.MONTH)
    if outer.first_day is None:
        return Period(grain, outer.year, month or outer.month, day, era=outer.era)
    try:
        return period(grain, date(outer.first_day.year, month or outer.first_day.month, day or 1))
    except ValueError:
        return None


def _place_weekday(weekday: int, frame: Period) -> Period:
    if frame.grain is units.MONTH:
        return frame.cut_to(units.DAY)
    monday = frame.cut_to(units.WEEK).first_day
    return period(units.DAY, monday, weekday - 1) if monday else Period(units.DAY, weekday=weekday)


def _place_nth(position: Nth, frame: Period) -> Period | None:
    number, unit = position.number, position.unit
    first, last = frame.first_day, frame.last_day
    if first is None or last is None:
        return _place_nth_in_unknown(position, frame)
    if frame.grain.seconds <= unit.seconds:
        return None
    edge, steps = (first, number - 1) if number > 0 else (last, number + 1)
    # A week belongs where its Thursday lies, as in ISO 8601, and a weekend where its Saturday does.
    weekday = position.weekday or {units.WEEK: 4, units.WEEKEND: 6}.get(unit)
    if weekday is not None:
        ahead = (weekday - edge.isoweekday()) % 7 if number > 0 else -((edge.isoweekday() - weekday) % 7)
        offset = ahead + 7 * steps
        return period(unit, edge + timedelta(offset)) if abs(offset) <= (last - first).days else None
    found = period(unit, edge, steps)
    if frame.grain is units.FISCAL_YEAR and found.term and unit is not units.SEASON:
        found = found._replace(era="fiscal")
    return found if found.first_day and (unit is units.SEASON or first <= found.first_day <= last) else None


def _place_nth_in_unknown(position: Nth, frame: Period) -> Period:
    number, unit = position.number, position.unit
    found = frame.cut_to(unit)
    if frame.grain is units.YEAR and 0 < unit.months < 12:
        number += (12 // unit.months + 1) * (number < 0)
        return found._replace(month=number) if unit is units.MONTH else found._replace(term=number)
    if frame.grain is units.YEAR and unit is units.WEEK and number > 0:
        return Period(unit, frame.year, week=number, era=frame.era)
    if frame.grain is units.MONTH and unit is units.DAY and number > 0 and not position.weekday:
        return found._replace(day=number)
    return found._replace(weekday=position.weekday) if found.month is None else found


def _place_easter(position: Easter, frame: Period) -> Period:
    year = frame.cut_to(units.YEAR)
    if year.first_day is None:
        return year.cut_to(units.DAY)
    number = year.first_day.year
    sunday = easter(number, EASTER_WESTERN if number >= _FIRST_GREGORIAN_EASTER else EASTER_JULIAN)
    return period(units.DAY, sunday, position.days_after)
