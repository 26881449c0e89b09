"""Moves a period by a length. The result is as fine as the length's noun."""

from __future__ import annotations

from datetime import MAXYEAR, date

from dateutil.relativedelta import relativedelta

from timex_it.meaning import units
from timex_it.meaning.types import Length
from timex_it.resolving.clocks import at_minutes, in_part
from timex_it.resolving.periods import Period, numbered, period, unknown

_FRIDAY = 5


def shifted(origin: Period, length: Length, direction: int) -> Period:
    # Half a century ago is a year.
    unit = length.parts[-1][1] if length.unit.months > 12 else length.unit
    if unit.seconds < units.DAY.seconds:
        return _shifted_clock(origin, length, direction)
    if not direction:
        return origin.cut_to(unit)
    if found := _across_eras(origin, length, direction):
        return found
    day = origin.first_day
    if day is None or origin.grain.seconds > max(unit.seconds, units.WEEK.seconds * (unit is units.WEEKEND)):
        return unknown(unit)
    amount, counted = length.parts[0]
    if len(length.parts) == 1 and isinstance(amount, int) and (counted is unit or unit.counted_in):
        steps = amount // (unit.counted_in or (1,))[0]
        # On a weekday, the next weekend is the one that ends this week.
        steps -= unit is units.WEEKEND and direction > 0 and day.isoweekday() <= _FRIDAY
        found = period(unit, day, steps * direction)
    else:
        moved = _moved(day, length, direction)
        found = period(unit, moved) if moved else unknown(unit)
    return in_part(unit, found) if unit in units.DAY_PARTS else found


def _across_eras(origin: Period, length: Length, direction: int) -> Period | None:
    """A whole number of years away, where either end lies before Christ. There is no year 0."""
    years, start = length.parts[0][0], origin.cut_to(units.YEAR) if length.unit is units.YEAR else None
    if start is None or not isinstance(years, int) or "X" in start.date:
        return None
    first = start.first_day.year if start.first_day else 1 - int(start.date.removeprefix("BC"))
    year = first + years * direction
    if min(first, year) > 0 or abs(year) >= MAXYEAR:
        return None
    return numbered(units.YEAR, year if year > 0 else 1 - year, before_christ=year <= 0)


def _moved(day: date, length: Length, direction: int) -> date | None:
    months = sum(int((amount or 0) * unit.months) for amount, unit in length.parts)
    seconds = sum(int((amount or 0) * unit.seconds) for amount, unit in length.parts if not unit.months)
    try:
        return day + relativedelta(months=months * direction, days=seconds // units.DAY.seconds * direction)
    except (OverflowError, ValueError):
        return None


def _shifted_clock(origin: Period, length: Length, direction: int) -> Period:
    seconds = int(sum((amount or 0) * unit.seconds for amount, unit in length.parts))
    if origin.minutes is not None and not length.is_vague:
        return at_minutes(origin.minutes + seconds // 60 * direction, origin)
    day = origin.cut_to(units.DAY)
    days, rest = divmod(seconds, units.DAY.seconds)
    if days and day.first_day:
        day = period(units.DAY, day.first_day, days * direction) if not rest else unknown(units.DAY)
    return Period(units.MINUTE, day.date, day.first_day, "TXX:XX")
