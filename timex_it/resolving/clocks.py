"""Times of day: which half of the day an hour is in, and which day the small hours belong to."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Clock
from timex_it.meaning.units import Unit
from timex_it.resolving.periods import Period, period, unknown

DAY_MINUTES = 24 * 60
_NOON = 12
NOON_MINUTES = _NOON * 60
_SOON = 4 * 60
_LAST_HOUR_OF_NIGHT = 6
# For each part of the day, the hours of the twelve-hour clock that it puts after noon.
_AFTER_NOON = {
    units.AFTERNOON: range(1, 9),
    units.EVENING: range(4, 13),
    units.NIGHT: range(8, 13),
    units.DAYTIME: range(1, 6),
}


def in_part(part: Unit, day: Period) -> Period:
    day = _day_of(day)
    if part is units.DAY:
        return day.cut_to(part)
    return Period(part, day.date, day.first_day, f"T{part.code}", part)


def at_clock(clock: Clock, frame: Period) -> Period:
    """A clock time in a day, or in a part of one. A night runs on into the next day."""
    hour = clock.hour
    part = frame.part
    if clock.half_is_open and part:
        hour = hour % _NOON or _NOON
        hour += _NOON * (hour in _AFTER_NOON.get(part, ()))
    minutes = hour * 60 + clock.minute
    if part in (units.NIGHT, units.EVENING) and frame.minutes is None and hour <= _LAST_HOUR_OF_NIGHT:
        minutes += DAY_MINUTES if frame.first_day else 0
    return at_minutes(minutes, frame, clock, part)


def at_minutes(minutes: int, day: Period, clock: Clock | None = None, part: Unit | None = None) -> Period:
    """So many minutes after the start of a day. Midnight stays with the day that it ends."""
    zone = clock.zone if clock else day.zone
    day = _day_of(day)
    days, minutes = divmod(minutes, DAY_MINUTES)
    if not minutes and (clock.hour if clock else days):
        days, minutes = days - 1, DAY_MINUTES
    if days and day.date:
        day = period(units.DAY, day.first_day, days) if day.first_day else unknown(units.DAY)
    time = f"T{minutes // 60:02}:{minutes % 60:02}"
    if clock and clock.second is not None:
        time += f":{clock.second:02}" + (clock.fraction and f".{clock.fraction}")
    return Period(units.MINUTE, day.date, day.first_day, time + zone, part, minutes, zone)


def beside(clock: Clock, other: Period, direction: int, either_half: bool) -> Period:
    """The first time that the clock shows this after (1) or before (-1) another clock time."""
    assert other.minutes is not None
    cycle = NOON_MINUTES if either_half and clock.half_is_open else DAY_MINUTES
    gap = (clock.hour * 60 + clock.minute - other.minutes) * direction % cycle or cycle
    return at_minutes(other.minutes + gap * direction, other, clock)


def is_soon_after(clock: Clock, other: Period) -> bool:
    """Whether a twelve-hour clock shows this within a few hours of another time."""
    if clock.minute and other.part is None and (other.minutes or 0) >= (_NOON + 1) * 60:
        return False  # after "18.05", "6.20" is on the 24-hour clock too
    return 0 < (clock.hour * 60 + clock.minute - (other.minutes or 0)) % (NOON_MINUTES) < _SOON


def part_at(minutes: int) -> Unit:
    hour = minutes // 60
    if hour < _LAST_HOUR_OF_NIGHT or hour >= 23:
        return units.NIGHT
    return units.MORNING if hour < _NOON else units.AFTERNOON if hour < 19 else units.EVENING


def _day_of(frame: Period) -> Period:
    if frame.grain is units.MONTH:
        return Period(units.DAY, f"{frame.date}-XX")
    return frame if frame.grain.seconds <= units.DAY.seconds else unknown(units.DAY)
