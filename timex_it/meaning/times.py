"""Operators for clock times and parts of the day."""

from __future__ import annotations

from dataclasses import replace

from timex_it.meaning import units
from timex_it.meaning.refusal import Refused, require
from timex_it.meaning.types import Clock, DayPart, Meaning, Of
from timex_it.meaning.units import Unit

_EARLIEST_OPENING, _EARLIEST_NIGHT_OPENING, _LATEST_NIGHT_CLOSING = 5, 17, 8
_FARTHEST_ZONE = 14


def day_part(part: Unit) -> DayPart:
    """MORNING, AFTERNOON, EVENING, NIGHT or DAYTIME."""
    require(part in units.DAY_PARTS, "not a part of the day")
    return DayPart(part, cycle=units.DAY)


def the_day() -> DayPart:
    """The whole of the day that a clock time would take."""
    return DayPart(units.DAY, cycle=units.DAY)


def clock(
    hour: int,
    minute: int | None = None,
    second: int | None = None,
    exact: bool = False,
    fraction: str | None = None,
) -> Clock:
    """A clock time. Unless `exact`, context may move an hour up to 12 into the other half of the day."""
    minute = minute or 0
    require(
        0 <= hour * 60 + minute < 25 * 60 and 0 <= minute < 60 and 0 <= (second or 0) < 60, "no such time"
    )
    is_open = 1 <= hour <= 12 and not exact
    return Clock(hour, minute, second, is_open, fraction=fraction or "", kind="absolute", cycle=units.DAY)


def opening_time(opens: Clock | int, closes: Clock | int) -> Clock:
    """The start of hours written as "9-13". Pairs that no shop would keep, such as scores, are refused."""
    first, last = on_24_hours(opens), on_24_hours(closes)
    by_day = first.hour >= _EARLIEST_OPENING and (first.hour, first.minute) < (last.hour, last.minute)
    by_night = first.hour >= _EARLIEST_NIGHT_OPENING and last.hour <= _LATEST_NIGHT_CLOSING
    require(by_day or by_night or (first.hour, last.hour) == (0, 24), "unlikely hours of opening")
    return first


def closing_time(opens: Clock | int, closes: Clock | int) -> Clock:
    """The end of the hours that `opening_time` accepts."""
    opening_time(opens, closes)
    return on_24_hours(closes)


def on_24_hours(time: Clock | int) -> Clock:
    """An hour or a clock time that context must not move into the other half of the day."""
    return clock(time, exact=True) if isinstance(time, int) else replace(time, half_is_open=False)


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
    return _in_zone(time, 1 if hours_east >= 0 else -1, abs(hours_east), 0)


def at_offset(time: Meaning, sign: int | None, offset: Clock | int | None) -> Meaning:
    """A clock time with its offset from UTC as people write it: 2, 0530 or 05:30. It may be missing."""
    if sign is None or offset is None:
        return time
    if isinstance(offset, Clock):
        return _in_zone(time, sign, offset.hour, offset.minute)
    return _in_zone(time, sign, *(divmod(offset, 100) if offset >= 100 else (offset, 0)))


def _in_zone(time: Meaning, sign: int, hours: int, minutes: int) -> Meaning:
    require(hours <= _FARTHEST_ZONE and minutes in (0, 30, 45), "no such zone")
    if isinstance(time, Of):
        return replace(time, inner=_in_zone(time.inner, sign, hours, minutes))
    if not isinstance(time, Clock):
        raise Refused("not a clock time")
    zone = f"{'+' if sign > 0 else '-'}{hours:02}" + (f":{minutes}" if minutes else "")
    return replace(time, zone=zone if hours or minutes else "Z", half_is_open=False)
