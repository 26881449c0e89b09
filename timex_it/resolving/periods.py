"""Periods of the calendar, known or partly unknown, and their TIMEX values."""

from __future__ import annotations

import datetime
from datetime import MAXYEAR, date, timedelta
from functools import lru_cache
from typing import NamedTuple

from timex_it.meaning import units
from timex_it.meaning.units import Unit

_SEASONS = ("WI", "SP", "SU", "FA")
_LETTERS = {units.BIMESTER: "B", units.QUARTER: "Q", units.FOUR_MONTHS: "Qu", units.HALF_YEAR: "H"}
_DIGITS = {units.YEAR: 4, units.DECADE: 3, units.CENTURY: 2, units.MILLENNIUM: 1}
_DEPTH = {units.DAY: 2, units.MONTH: 1, units.YEAR: 0}
_SATURDAY = 5


class Period(NamedTuple):
    grain: Unit
    date: str  # the value up to its time of day, with X for what is unknown
    first_day: datetime.date | None = None  # None unless the date is wholly known
    time: str = ""  # "T21:00" or "TEV"
    part: Unit | None = None  # the part of the day that it is, or that it was said to be in
    minutes: int | None = None  # since midnight
    zone: str = ""

    @property
    def val(self) -> str:
        return self.date + self.time

    def cut_to(self, grain: Unit) -> Period:
        """The period of another grain that holds this one, as far as it is known."""
        if grain is self.grain:
            return self
        if grain.seconds < self.grain.seconds:
            return unknown(grain)
        if self.first_day is not None:
            return period(grain, self.first_day)
        if grain is units.DAY:
            return Period(grain, self.date or grain.unknown)
        if grain in _DEPTH and self.date and (grain is units.YEAR or "W" not in self.date):
            return Period(grain, "-".join(self.date.split("-")[: _DEPTH[grain] + 1]))
        return unknown(grain)


def unknown(grain: Unit) -> Period:
    day, mark, time = grain.unknown.partition("T")
    return Period(grain, day, None, mark + time)


@lru_cache(maxsize=8192)
def period(grain: Unit, day: date, steps: int = 0) -> Period:
    """The period that holds `day`, or the one so many steps from it. Unknown if it is off the calendar."""
    try:
        if grain.months:
            return _period_of_months(grain, day, steps)
        if grain is units.WEEK or grain is units.WEEKEND:
            monday = day + timedelta(7 * steps - day.weekday())
            year, week, _ = monday.isocalendar()
            if grain is units.WEEK:
                return Period(grain, f"{year:04}-W{week:02}", monday)
            return Period(grain, f"{year:04}-W{week:02}-WE", monday + timedelta(_SATURDAY))
        day += timedelta(steps)
        return Period(units.DAY, day.isoformat(), day)
    except (OverflowError, ValueError):
        return unknown(grain)


def _period_of_months(grain: Unit, day: date, steps: int) -> Period:
    lead = grain is units.SEASON  # a winter starts in December, and takes the year of its January
    index = (day.year * 12 + day.month - 1 + lead) // grain.months + steps
    year, month = divmod(index * grain.months, 12)
    if not 0 <= year <= MAXYEAR or (year == 0 and grain.months <= 12):
        return unknown(grain)
    first_year, first_month = divmod(index * grain.months - lead, 12)
    first_day = date(first_year, first_month + 1, 1) if first_year > 0 else date.min
    if grain in _DIGITS:
        return Period(grain, f"{year:04}"[: _DIGITS[grain]], first_day)
    if grain is units.FISCAL_YEAR:
        return Period(grain, f"FY{year:04}", first_day)
    return Period(grain, f"{year:04}-{name_in_year(grain, month // grain.months + 1)}", first_day)


def name_in_year(grain: Unit, number: int) -> str:
    """What follows the year in the value of its nth month, season, quarter or week."""
    if grain is units.SEASON:
        return _SEASONS[number - 1]
    if grain is units.WEEK:
        return f"W{number:02}"
    return f"{_LETTERS[grain]}{number}" if grain in _LETTERS else f"{number:02}"


def numbered(grain: Unit, number: int, before_christ: bool) -> Period:
    """A year, decade, century or millennium by the digits of its value."""
    if before_christ:
        return Period(grain, f"BC{number:0{_DIGITS.get(grain, 4)}}")
    return period(grain, date(max(1, number * grain.months // 12), 1, 1))


def last_day(span: Period) -> date | None:
    if span.first_day is None or span.grain.seconds <= units.DAY.seconds:
        return span.first_day
    grain = units.WEEK if span.grain is units.WEEKEND else span.grain
    following = period(grain, span.first_day, 1).first_day
    return following - timedelta(1) if following else date.max
