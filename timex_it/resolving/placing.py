"""Places a position (7 September, Monday, the second quarter) in a frame, or next to a day."""

from __future__ import annotations

from datetime import date, timedelta

from dateutil.easter import EASTER_JULIAN, EASTER_WESTERN, easter

from timex_it.meaning import units
from timex_it.meaning.types import Clock, Date, DayPart, Easter, Meaning, Nth, Of
from timex_it.meaning.units import Unit
from timex_it.resolving.clocks import at_clock, in_part
from timex_it.resolving.periods import Period, last_day, name_in_year, period, unknown
from timex_it.resolving.tense import Tense

_FIRST_GREGORIAN_EASTER = 1583
_LONGEST_LEAP_GAP = 8
_MONTHS_TO_FIT_A_WEEKDAY = 2
# Seasons are counted from the first of a month, but people feel them start three weeks later.
_DAYS_TO_SOLSTICE = 20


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


def nearest(position: Meaning, day: date, tense: Tense, strictly: bool = False) -> Period | None:
    """The occurrence nearest to `day` that the tense allows. With `strictly`, not one that holds `day`."""
    cycle = position.cycle
    assert cycle is not None
    direction = tense.direction
    is_firm = tense.is_firm or cycle is units.WEEK
    weekday = _stated_weekday(position)
    best, best_rank = None, None
    for steps in range(_LONGEST_LEAP_GAP + 1):
        for step in {-steps, steps}:
            found = place(position, period(cycle, day, step))
            if found is None or found.first_day is None:
                continue
            gap = _days_from(day, found)
            against = gap * direction < 0 or (strictly and gap == 0)
            rank = (
                weekday is not None and not found.time and found.first_day.isoweekday() != weekday,
                against and is_firm,
                abs(gap) * (tense.pull if against else 1),
                gap,
            )
            if best_rank is None or rank < best_rank:
                best, best_rank = found, rank
        if best_rank is not None:
            wrong_weekday, wrong_side, distance, _ = best_rank
            # A weekday that fits no near year is a slip, but may tell which of the next few months is meant.
            if wrong_weekday and steps < (_MONTHS_TO_FIT_A_WEEKDAY if cycle is units.MONTH else 1):
                continue
            if wrong_weekday or (not wrong_side and (steps or not distance)):
                break
    return best


def nearest_edge(day: date, unit: Unit, mod: str, tense: Tense) -> Period:
    """The unit meant by "at the end of the year": this one, unless the tense rules its end or start out."""
    current = period(unit, day)
    is_early = (day - (current.first_day or day)).days * units.DAY.seconds < unit.seconds / 2
    if tense.is_firm and tense.direction < 0 and mod == "END" and is_early:
        return period(unit, day, -1)
    if tense.is_firm and tense.direction > 0 and mod == "START" and not is_early:
        return period(unit, day, 1)
    return current


def _stated_weekday(position: Meaning) -> int | None:
    """The weekday written beside a day of the month, which helps to tell which month or year is meant."""
    return position.weekday if type(position) is Date and position.day else None


def _days_from(day: date, span: Period) -> int:
    assert span.first_day is not None
    ahead = (span.first_day - day).days
    if span.grain.seconds <= units.DAY.seconds:
        return ahead
    if span.grain is units.SEASON:
        ahead += _DAYS_TO_SOLSTICE
    return ahead if ahead > 0 else min(0, ((last_day(span) or day) - day).days)


def _place_date(position: Date, frame: Period) -> Period | None:
    month, day = position.month, position.day
    if month is None and day is None:
        return _place_weekday(position.weekday or 1, frame)
    outer = frame.cut_to(units.YEAR if month else units.MONTH)
    if outer.first_day is None:
        digits = "".join(f"-{number:02}" for number in (month, day) if number)
        return Period(units.DAY if day else units.MONTH, outer.date + digits)
    try:
        found = date(outer.first_day.year, month or outer.first_day.month, day or 1)
    except ValueError:
        return None
    return period(units.DAY if day else units.MONTH, found)


def _place_weekday(weekday: int, frame: Period) -> Period:
    if frame.grain is units.MONTH:
        return Period(units.DAY, f"{frame.date}-XX")
    monday = frame.cut_to(units.WEEK).first_day
    return period(units.DAY, monday, weekday - 1) if monday else Period(units.DAY, f"XXXX-WXX-{weekday}")


def _place_nth(position: Nth, frame: Period) -> Period | None:
    number, unit = position.number, position.unit
    first, last = frame.first_day, last_day(frame)
    if first is None or last is None:
        if frame.grain is units.YEAR and number > 0 and (unit.months or unit is units.WEEK):
            return Period(unit, f"{frame.date}-{name_in_year(unit, number)}")
        return (
            Period(unit, f"{frame.date}-XX")
            if (frame.grain, unit) == (units.MONTH, units.DAY)
            else unknown(unit)
        )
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
    return found if found.first_day and (unit is units.SEASON or first <= found.first_day <= last) else None


def _place_easter(position: Easter, frame: Period) -> Period:
    year = frame.cut_to(units.YEAR)
    if year.first_day is None:
        return Period(units.DAY, f"{year.date}-XX-XX")
    number = year.first_day.year
    sunday = easter(number, EASTER_WESTERN if number >= _FIRST_GREGORIAN_EASTER else EASTER_JULIAN)
    return period(units.DAY, sunday, position.days_after)
