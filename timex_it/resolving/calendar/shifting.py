"""Moves a period by a length. The result is as fine as the length's noun."""

from __future__ import annotations

from dataclasses import replace
from datetime import MAXYEAR, date
from functools import lru_cache

from dateutil.relativedelta import relativedelta

from timex_it.meaning import units
from timex_it.meaning.types import Length, Nth
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.clocks import at_minutes, in_part
from timex_it.resolving.calendar.periods import Period, TimeOfDay, numbered, period, unknown
from timex_it.resolving.calendar.placing import Side, nearest

_FRIDAY = 5
_A_FEW = 5
_PREHISTORY = 10_000  # years ago


@lru_cache(maxsize=4096)
def shifted(origin: Period, length: Length, direction: int) -> Period:
    # Half a century ago is a year.
    unit = length.parts[-1][1] if length.unit.months > 12 else length.unit
    if unit.seconds < units.DAY.seconds:
        return _shifted_clock(origin, length, direction)
    if not direction:
        return in_part(unit, origin) if unit in units.DAY_PARTS else origin.cut_to(unit)
    if unit.months >= 12 and (found := _far_away(origin, length, direction)):
        return found
    years, months = divmod(seconds_in(length), units.YEAR.seconds)
    if unit is units.MONTH and years and not months and origin.grain.months > 1:
        return shifted(origin, Length(((years, units.YEAR),), units.YEAR), direction)  # "twelve months later"
    day = origin.last_day if unit.months >= 12 and origin.grain is units.SEASON else origin.first_day
    fits = origin.grain.seconds <= max(unit.seconds, units.WEEK.seconds * (unit is units.WEEKEND))
    if day is None or not fits or length.is_vague:
        return _somewhere_near(origin, length, unit, direction)
    amount, counted = length.parts[0]
    if unit in units.SEASONS and isinstance(amount, int):
        return _shifted_season(day, unit, amount, direction)
    if len(length.parts) == 1 and isinstance(amount, int) and (counted is unit or unit.counted_in):
        steps = amount // (unit.counted_in or (1,))[0]
        # On a weekday, the next weekend is the one that ends this week.
        steps -= unit is units.WEEKEND and direction > 0 and day.isoweekday() <= _FRIDAY
        found = period(unit, day, steps * direction)
    else:
        moved = moved_day(day, length, direction)
        found = period(unit, moved) if moved else unknown(unit)
    return in_part(unit, found) if unit in units.DAY_PARTS else found


def moved_day(day: date, length: Length, direction: int) -> date | None:
    """The very day that lies a length away, or None if it is off the calendar."""
    months = sum(int((amount or 0) * unit.months) for amount, unit in length.parts)
    seconds = sum(int((amount or 0) * unit.seconds) for amount, unit in length.parts if not unit.months)
    try:
        return day + relativedelta(months=months * direction, days=seconds // units.DAY.seconds * direction)
    except (OverflowError, ValueError):
        return None


@lru_cache(maxsize=4096)
def seconds_in(length: Length) -> int:
    """Roughly. A vague amount counts as one."""
    return int(sum((1 if amount is None else amount) * unit.seconds for amount, unit in length.parts))


def _somewhere_near(origin: Period, length: Length, unit: Unit, direction: int) -> Period:
    """What stays known after a small or vague step: a few days from 10 June it is June still."""
    near = unknown(unit)
    day = origin.first_day
    if day and unit.seconds <= units.MONTH.seconds and unit not in (units.WEEK, units.WEEKEND):
        reach = seconds_in(length) * (_A_FEW if length.is_vague else 1)
        if reach * _A_FEW <= origin.grain.seconds:
            near = origin.cut_to(unit if unit.months else units.DAY)
        elif length.is_vague and origin.grain.seconds <= unit.seconds:
            far = moved_day(day, replace(length, parts=((_A_FEW, length.parts[0][1]),)), direction)
            if far and far.year == day.year:
                is_same_month = far.month == day.month and not unit.months
                near = Period(
                    unit if unit.months else units.DAY, day.year, day.month if is_same_month else None
                )
    if day and unit is units.WEEK and 1 < day.month < 12 and seconds_in(length) <= units.MONTH.seconds:
        near = Period(unit, day.year) if origin.grain.months <= 12 else near
    return in_part(unit, near) if unit in units.DAY_PARTS else near


def _far_away(origin: Period, length: Length, direction: int) -> Period | None:
    """A year in prehistory, or one where either end lies before Christ. There is no year 0."""
    years = seconds_in(length) // units.YEAR.seconds
    if length.is_vague:
        return None
    if direction < 0 and years >= _PREHISTORY:
        return Period(units.YEAR, years, era="years ago")
    start = origin.cut_to(units.YEAR)
    if length.unit is not units.YEAR or start.year is None or start.era not in ("common", "before Christ"):
        return None
    first = start.year if start.era == "common" else 1 - start.year
    year = first + years * direction
    if min(first, year) > 0 or abs(year) >= MAXYEAR:
        return None
    return numbered(units.YEAR, year if year > 0 else 1 - year, before_christ=year <= 0)


def _shifted_season(day: date, season: Unit, count: int, direction: int) -> Period:
    position = Nth(units.SEASONS.index(season) + 1, units.SEASON, cycle=units.YEAR)
    first = nearest(position, day, Side(direction), strictly=True)
    if first is None or first.first_day is None:
        return unknown(season)
    return period(units.SEASON, first.first_day, len(units.SEASONS) * (count - 1) * direction)


def _shifted_clock(origin: Period, length: Length, direction: int) -> Period:
    seconds = 0 if length.is_vague else seconds_in(length)
    if origin.minutes is not None and not length.is_vague:
        return at_minutes(origin.minutes + seconds // 60 * direction, origin)
    day = origin.cut_to(units.DAY)
    days, rest = divmod(seconds, units.DAY.seconds)
    if days and day.first_day:
        day = period(units.DAY, day.first_day, days * direction) if not rest else unknown(units.DAY)
    return day._replace(grain=units.MINUTE, time=TimeOfDay())


def other_end(end: Period, length: Length, direction: int) -> Period | None:
    """The last (1) or first (-1) unit of a stretch, from the unit at its opposite end."""
    count, rest = divmod(seconds_in(length), end.grain.seconds)
    if end.first_day is None or length.is_vague or rest or not count or end.has_time:
        return None
    return period(end.grain, end.first_day, (count - 1) * direction)
