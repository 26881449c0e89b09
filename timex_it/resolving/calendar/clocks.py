"""Times of day: which half of the day an hour is in, and which day the small hours belong to."""

from __future__ import annotations

import datetime

from timex_it import day_parts
from timex_it.meaning import units
from timex_it.meaning.types import Clock
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.periods import Period, TimeOfDay, period, unknown

NOON = 12
NOON_MINUTES, DAY_MINUTES = NOON * 60, 24 * 60
NO_DAY = Period(units.DAY, is_dayless=True)
_PARTS = dict(zip(("MO", "AF", "EV", "NI", "DT"), units.DAY_PARTS, strict=True))
HOURS = {_PARTS[code]: hours for code, hours in day_parts.HOURS.items()}
_END_OF_NIGHT = HOURS[units.NIGHT][1] - 24


def moment(day: datetime.date, time: datetime.time | None) -> Period:
    """A day, or a minute of it."""
    found = period(units.DAY, day)
    return (
        found if time is None else found._replace(grain=units.MINUTE, time=TimeOfDay(time.hour, time.minute))
    )


def in_part(part: Unit, frame: Period) -> Period:
    day = frame.cut_to(units.DAY)
    return day if part is units.DAY else day._replace(grain=part, part=part)


def at_clock(clock: Clock, frame: Period) -> Period:
    """A clock time in a day, or in a part of one. A night runs on into the next day."""
    hour, part = clock.hour, frame.part
    if clock.half_is_open and part:
        hour = _hour_in(part, hour)
    minutes = hour * 60 + clock.minute
    is_small_hour = part in (units.NIGHT, units.EVENING) and hour <= _END_OF_NIGHT
    if is_small_hour and frame.time is None and frame.first_day:
        minutes += DAY_MINUTES
    return at_minutes(minutes, frame, clock, part)


def _hour_in(part: Unit, hour: int) -> int:
    """Of the two hours that a twelve-hour clock shows alike, the one nearer to the middle of the part."""
    middle = sum(HOURS[part]) / 2
    hour %= NOON
    if not hour:
        return 24 if part in (units.EVENING, units.NIGHT) else NOON
    if part is units.MORNING:  # "two in the morning"
        return hour
    return min(hour, hour + NOON, key=lambda option: min((option - middle) % 24, (middle - option) % 24))


def at_minutes(minutes: int, frame: Period, clock: Clock | None = None, part: Unit | None = None) -> Period:
    """So many minutes after the start of a day. Midnight stays with the day that it ends."""
    day = frame if frame.is_dayless else frame.cut_to(units.DAY)
    days, minutes = divmod(minutes, DAY_MINUTES)
    if not minutes and (clock.hour if clock else days):
        days, minutes = days - 1, DAY_MINUTES
    if days and not day.is_dayless:
        day = period(units.DAY, day.first_day, days) if day.first_day else unknown(units.DAY)
    if clock:
        time = TimeOfDay(*divmod(minutes, 60), clock.second, clock.fraction, clock.zone)
    else:
        time = TimeOfDay(*divmod(minutes, 60), zone=frame.time.zone if frame.time else "")
    return day._replace(grain=units.MINUTE, part=part, time=time)


def beside(clock: Clock, other: Period, direction: int, either_half: bool) -> Period:
    """The first time that the clock shows this after (1) or before (-1) another clock time."""
    assert other.minutes is not None
    cycle = NOON_MINUTES if either_half and clock.half_is_open else DAY_MINUTES
    gap = (clock.hour * 60 + clock.minute - other.minutes) * direction % cycle or cycle
    return at_minutes(other.minutes + gap * direction, other, clock)


def part_at(minutes: int) -> Unit:
    return _PARTS[day_parts.part_at(minutes)]


def is_late(time: Period) -> bool:
    """Whether the night that ends its day has begun."""
    return typical_minutes(time) >= HOURS[units.NIGHT][0] * 60


def typical_minutes(time: Period) -> int:
    """Roughly when in its day a period falls."""
    if time.minutes is not None:
        return time.minutes
    return sum(HOURS[time.part]) * 30 if time.part else 0
