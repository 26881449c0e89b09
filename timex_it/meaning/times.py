"""Operators for clock times and parts of the day."""

from __future__ import annotations

from dataclasses import replace

from timex_it.meaning import units
from timex_it.meaning.refusal import Refused, require
from timex_it.meaning.types import Clock, DayPart, Meaning
from timex_it.meaning.units import Unit


def day_part(part: Unit) -> DayPart:
    """MORNING, AFTERNOON, EVENING, NIGHT or DAYTIME."""
    require(part in units.DAY_PARTS, "not a part of the day")
    return DayPart(part, cycle=units.DAY)


def the_day() -> DayPart:
    """The whole of the day that a clock time would take."""
    return DayPart(units.DAY, cycle=units.DAY)


def clock(hour: int, minute: int | None = None, second: int | None = None, exact: bool = False) -> Clock:
    """A clock time. Unless `exact`, context may move an hour up to 12 into the other half of the day."""
    minute = minute or 0
    require(
        0 <= hour * 60 + minute < 25 * 60 and 0 <= minute < 60 and 0 <= (second or 0) < 60, "no such time"
    )
    return Clock(hour, minute, second, 1 <= hour <= 12 and not exact, kind="absolute", cycle=units.DAY)


def minutes_past(time: Meaning, minutes: int | None) -> Meaning:
    """A whole hour plus some minutes, or minus them."""
    if minutes is None:
        return time
    if not isinstance(time, Clock) or time.minute or abs(minutes) >= 60:
        raise Refused("no such time")
    return replace(time, minute=minutes)


def usually_pm(time: Clock, when: bool | None) -> Clock:
    """If `when`, a time that is after noon unless the context says otherwise."""
    return replace(time, hour=time.hour + 12) if when else time


def in_half(time: Meaning, first_hour: int) -> Clock:
    """A time of the twelve-hour clock, in the half of the day that starts at hour 0 or 12."""
    if not isinstance(time, Clock) or (time.hour > 12 and not first_hour):
        raise Refused("not an hour of that half of the day")
    return replace(time, hour=time.hour % 12 + first_hour, half_is_open=False)


def zoned(time: Meaning, hours_east: int) -> Meaning:
    """A clock time in a zone that is so many hours ahead of UTC."""
    require(abs(hours_east) <= 14, "no such zone")
    if not isinstance(time, Clock):
        raise Refused("not a clock time")
    return replace(time, zone=f"{hours_east:+03}" if hours_east else "Z", half_is_open=False)
