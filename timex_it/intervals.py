"""Values to compute with: the interval and the length that a TIMEX2 or TIMEX3 value stands for."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from timex_it import day_parts


class Interval(NamedTuple):
    """From `start` up to, and not including, `end`. Naive, unless the value has a time zone."""

    start: datetime
    end: datetime

    @property
    def zone(self) -> str | None:
        """As in "UTC+02:00", if the value has one. A bare "+02:00" would be a formula in a spreadsheet."""
        return self.start.tzname()

    def naive(self) -> Interval:
        """The same clock times without their zone, so that they compare with those that have none."""
        if self.start.tzinfo is None:
            return self
        start = self.start.replace(tzinfo=None)
        return Interval(start, start + (self.end - self.start))


# First month, counted from the year's January, and number of months. Seasons are the meteorological ones.
_PARTS_OF_YEAR = {
    "WI": (-1, 3),
    "SP": (2, 3),
    "SU": (5, 3),
    "FA": (8, 3),
    **{f"{month + 1:02}": (month, 1) for month in range(12)},
    **{
        f"{letter}{index + 1}": (index * months, months)
        for letter, months in [("B", 2), ("Q", 3), ("Qu", 4), ("H", 6)]
        for index in range(12 // months)
    },
}
# Each unit in months and in seconds; "T" marks the units of the clock.
_UNITS = {
    "ML": (12_000, 0),
    "CE": (1200, 0),
    "DE": (120, 0),
    "Y": (12, 0),
    "M": (1, 0),
    "W": (0, 7 * 86_400),
    "D": (0, 86_400),
    "TH": (0, 3600),
    "TM": (0, 60),
    "TS": (0, 1),
}

_DAY = re.compile(r"\d{4}-(?:\d\d-\d\d|W\d\d-\d)")
_WEEK = re.compile(r"(\d{4})-W(\d\d)(-WE)?")
_YEARS = re.compile(r"(?:FY(?=\d{4}))?(\d{1,4})")
_PART_OF_YEAR = re.compile(r"(\d{4})-(\w+)")
_CLOCK = re.compile(r"([01]\d|2[0-4])(?::([0-5]\d))?(?::([0-5]\d)(?:[.,](\d+))?)?(Z|[+-]\d\d(?::?[0-5]\d)?)?")
_AMOUNT = r"(\d{1,15}(?:\.\d{1,9})?)(ML|CE|DE|[YMWDHS])"
_DURATION = re.compile(rf"P(?=.*\d)(?P<days>(?:{_AMOUNT})*)(?:T(?P<clock>(?:{_AMOUNT})+))?")


@lru_cache(maxsize=4096)
def interval_of(value: str | None, anchor_val: str | None, anchor_dir: str | None) -> Interval | None:
    """The interval of a calendar value, or of a duration that starts or ends at its anchor."""
    try:
        if anchor_val and anchor_dir in ("STARTING", "ENDING"):
            return _anchored(value or "", anchor_val, anchor_dir)
        return _calendar_interval(value or "")
    except (ValueError, OverflowError):  # no such day, or outside datetime's years 1 to 9999
        return None


@lru_cache(maxsize=1024)
def length_of(value: str | None) -> relativedelta | None:
    """The length of a duration, or of the interval of a calendar value."""
    interval = interval_of(value, None, None)
    return relativedelta(interval.end, interval.start) if interval else _duration(value or "")


def interval_between(first: str | None, last: str | None) -> Interval | None:
    """From the start of one calendar value to the end of another; a clock time ends where it starts."""
    opening, closing = interval_of(first, None, None), interval_of(last, None, None)
    if opening is None or closing is None:
        return None
    start, end = opening.start, closing.start if _is_clock(last or "") else closing.end
    # A zone is written once for both ends.
    start, end = (
        start.replace(tzinfo=start.tzinfo or end.tzinfo),
        end.replace(tzinfo=end.tzinfo or start.tzinfo),
    )
    return Interval(start, end) if start < end else None


def _anchored(value: str, anchor_val: str, anchor_dir: str) -> Interval | None:
    length, anchor = _duration(value), _calendar_interval(anchor_val)
    if length is None or anchor is None:
        return None
    if _is_clock(anchor_val):
        anchor = Interval(anchor.start, anchor.start)
    if anchor_dir == "STARTING":
        interval = Interval(anchor.start, anchor.start + length)
    else:
        interval = Interval(anchor.end - length, anchor.end)
    # Two hours that end on some day could be any two of that day.
    holds_anchor = interval.start <= anchor.start and anchor.end <= interval.end
    return interval if holds_anchor and interval.start < interval.end else None


def _calendar_interval(value: str) -> Interval | None:
    day, has_time, time = value.partition("T")
    if _DAY.fullmatch(day):
        midnight = datetime.fromisoformat(day)
        return _time_of_day(midnight, time) if has_time else Interval(midnight, midnight + timedelta(days=1))
    if match := _WEEK.fullmatch(value):
        monday = datetime.fromisocalendar(int(match[1]), int(match[2]), 1)
        return Interval(monday + timedelta(days=5 if match[3] else 0), monday + timedelta(days=7))
    if match := _YEARS.fullmatch(value):
        years = 10 ** (4 - len(match[1]))  # 198 is a decade, 19 a century
        first = int(match[1]) * years
        return (
            Interval(datetime(max(first, 1), 1, 1), datetime(first + years, 1, 1))
            if first + years > 1
            else None
        )
    if (match := _PART_OF_YEAR.fullmatch(value)) and match[2] in _PARTS_OF_YEAR:
        offset, months = _PARTS_OF_YEAR[match[2]]
        first = int(match[1]) * 12 + offset
        return Interval(*(datetime(month // 12, month % 12 + 1, 1) for month in (first, first + months)))
    return None


def _time_of_day(midnight: datetime, time: str) -> Interval | None:
    if time in day_parts.HOURS:
        first, last = day_parts.HOURS[time]
        return Interval(midnight + timedelta(hours=first), midnight + timedelta(hours=last))
    match = _CLOCK.fullmatch(time)
    if match is None:
        return None
    hours, minutes, seconds, fraction, zone = match.groups()
    start = midnight + timedelta(hours=int(hours), minutes=int(minutes or 0), seconds=int(seconds or 0))
    if zone:
        start = start.replace(tzinfo=datetime.fromisoformat(f"2000-01-01T00:00{zone}").tzinfo)
    if fraction:
        digits = fraction[:6]  # datetime stops at microseconds
        step = timedelta(microseconds=10 ** (6 - len(digits)))
        return Interval(start + int(digits) * step, start + (int(digits) + 1) * step)
    return Interval(start, start + timedelta(seconds=1 if seconds else 60 if minutes else 3600))


def _is_clock(value: str) -> bool:
    return value.partition("T")[2][:1].isdigit()


def _duration(value: str) -> relativedelta | None:
    match = _DURATION.fullmatch(value)
    if match is None:
        return None
    months = seconds = 0.0
    for prefix, amounts in [("", match["days"]), ("T", match["clock"] or "")]:
        for amount, unit in re.findall(_AMOUNT, amounts):
            if prefix + unit not in _UNITS:
                return None
            months += float(amount) * _UNITS[prefix + unit][0]
            seconds += float(amount) * _UNITS[prefix + unit][1]
    whole, micro = divmod(round(seconds * 1_000_000), 1_000_000)
    return (
        relativedelta(months=int(months), seconds=whole, microseconds=micro) if months.is_integer() else None
    )
