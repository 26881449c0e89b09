"""Periods of the calendar as typed fields, any of which may be unknown."""

from __future__ import annotations

from datetime import MAXYEAR, date, timedelta
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from timex_it.meaning import units
from timex_it.meaning.units import Unit

# How a year is counted. In "some century" it has two digits; "years ago" is for prehistory.
Era = Literal["common", "fiscal", "before Christ", "some century", "years ago"]

A_WEEK, A_FORTNIGHT, A_MONTH, A_SEASON, A_YEAR = 7, 14, 31, 120, 365  # roughly, in days
_SATURDAY = 5
_THURSDAY = timedelta(3)


class TimeOfDay(NamedTuple):
    hour: int | None = None
    minute: int | None = None
    second: int | None = None
    fraction: str = ""
    zone: str = ""


class Period(NamedTuple):
    """A stretch of the calendar, of the size of its `grain`."""

    grain: Unit
    year: int | None = None  # a decade or century has its first year, and a week its ISO year
    month: int | None = None
    day: int | None = None
    first_day: date | None = None  # None unless the date is wholly known
    week: int | None = None
    weekday: int | None = None  # only of a day that is known by nothing else
    term: int | None = None  # which season, quarter or half of its year
    part: Unit | None = None  # the part of the day that it is, or that its time was said to be in
    time: TimeOfDay | None = None
    era: Era = "common"
    is_dayless: bool = False  # an hour that holds on any day

    @property
    def minutes(self) -> int | None:
        """Since midnight, if its time is known."""
        time = self.time
        return None if time is None or time.hour is None else time.hour * 60 + (time.minute or 0)

    @property
    def is_in_a_day(self) -> bool:
        """Whether it is a day, or a time of one."""
        return self.grain.seconds <= units.DAY.seconds

    @property
    def has_time(self) -> bool:
        return self.time is not None or self.part is not None

    @property
    def last_day(self) -> date | None:
        if self.first_day is None or self.is_in_a_day:
            return self.first_day
        grain = units.WEEK if self.grain is units.WEEKEND else self.grain
        following = period(grain, self.first_day, 1).first_day
        return following - timedelta(1) if following else date.max

    def days_from(self, day: date) -> int:
        """How far it lies after a day or, if negative, before it. 0 if it holds the day, or may."""
        if self.first_day is None:
            return 0
        ahead = (self.first_day - day).days
        if ahead >= 0 or self.is_in_a_day:
            return ahead
        return min(0, ((self.last_day or day) - day).days)

    def cut_to(self, grain: Unit) -> Period:
        """The period of another grain that holds this one or, if finer, some such period inside it."""
        return self if grain is self.grain else _cut(self, grain)


@lru_cache(maxsize=4096)
def _cut(whole: Period, grain: Unit) -> Period:
    if whole.first_day is not None and grain.seconds >= whole.grain.seconds:
        if whole.grain is units.SEASON and grain.months >= 12:
            return period(grain, whole.last_day or whole.first_day)
        return period(
            grain, whole.first_day + _THURSDAY * (whole.grain is units.WEEK and whole.year != MAXYEAR)
        )
    if whole.grain.months > 12 or grain.months > 12 or whole.era == "years ago":
        return unknown(grain)
    if grain is units.DAY and whole.is_in_a_day:
        return whole._replace(grain=grain, part=None, time=None, is_dayless=False)
    if {grain, whole.grain} & {units.WEEK, units.WEEKEND, units.FISCAL_YEAR}:
        return unknown(grain)
    has_month = grain.seconds <= units.MONTH.seconds
    return Period(grain, whole.year, whole.month if has_month else None, era=whole.era)


@cache
def unknown(grain: Unit) -> Period:
    if grain in units.DAY_PARTS:
        return Period(grain, part=grain)
    if grain in units.SEASONS:
        return Period(units.SEASON, term=units.SEASONS.index(grain) + 1)
    return Period(grain, time=TimeOfDay() if grain.seconds < units.DAY.seconds else None)


@lru_cache(maxsize=8192)
def period(grain: Unit, day: date, steps: int = 0) -> Period:
    """The period that holds `day`, or the one so many steps from it. Unknown if it is off the calendar."""
    try:
        if grain.months:
            return _period_of_months(grain, day, steps)
        if grain is units.WEEK or grain is units.WEEKEND:
            monday = day + timedelta(7 * steps - day.weekday())
            year, week, _ = monday.isocalendar()
            first_day = monday if grain is units.WEEK else monday + timedelta(_SATURDAY)
            return Period(grain, year, first_day=first_day, week=week)
        day += timedelta(steps)
        return Period(units.DAY, day.year, day.month, day.day, day)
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
    if grain is units.MONTH:
        return Period(grain, year, month + 1, first_day=first_day)
    term = month // grain.months + 1 if grain.months < 12 else None
    return Period(grain, year, first_day=first_day, term=term)


@lru_cache(maxsize=4096)
def numbered(grain: Unit, number: int, before_christ: bool = False) -> Period:
    """A year, decade, century or millennium by the digits of its value: 2004, 198, 19, 2."""
    year = number * grain.months // 12
    if before_christ:
        return Period(grain, year, era="before Christ")
    return period(grain, date(max(1, year), 1, 1)) if 0 <= year <= MAXYEAR else unknown(grain)
