"""Operators for dates, and for the ways of pointing at one."""

from __future__ import annotations

from calendar import monthrange
from dataclasses import replace

from timex_it.meaning import units
from timex_it.meaning.refusal import Refused, require
from timex_it.meaning.times import the_day
from timex_it.meaning.types import (
    Date,
    Easter,
    Generic,
    Holding,
    Length,
    Meaning,
    Nth,
    Numbered,
    Occurrence,
    Of,
    Origin,
    PointBack,
    Reference,
    SameIn,
    Shift,
    Today,
)
from timex_it.meaning.units import Unit

_LEAP_YEAR = 2000


def year(number: int, bc: bool | None = None) -> Numbered:
    """A year written in full."""
    require(1 <= number <= 9999, "no such year")
    return Numbered(units.YEAR, number, bool(bc), kind="absolute")


def short_year(number: int, after: Meaning | None = None) -> Numbered:
    """A year of two digits: the first such year `after` another, or else a recent one."""
    require(0 <= number < 100, "not two digits")
    if not isinstance(after, Numbered) or after.lacks_century:
        return Numbered(units.YEAR, number, lacks_century=True, kind="absolute")
    gap = (number - after.number) % 100
    require(0 < gap <= 50, "not a later year")
    return year(after.number + gap)


def next_year(first: Numbered, second: Numbered | int) -> Numbered:
    """The later year of a pair such as 2023/24, refused unless it follows the first at once."""
    following = replace(first, number=(first.number + 1) % 100 if first.lacks_century else first.number + 1)
    written = second if isinstance(second, int) else second.number
    require(written in (following.number, following.number % 100), "not the next year")
    return following


def fiscal(of_year: Numbered) -> Numbered:
    """The fiscal year with that number."""
    return replace(of_year, unit=units.FISCAL_YEAR)


def decade(first_year: int, of_century: Numbered | None = None) -> Numbered:
    """The ten years from 1980, or from 80."""
    require(first_year % 10 == 0 and (first_year < 100 or 1000 <= first_year < 2200), "no such decade")
    if of_century is not None:
        first_year = of_century.number * 100 + first_year % 100
    return Numbered(units.DECADE, first_year // 10, lacks_century=first_year < 100, kind="absolute")


def in_century(of_decade: Meaning, frame: Meaning) -> Meaning:
    """A decade of two digits, in a century or leading up to another decade."""
    if not isinstance(of_decade, Numbered) or not of_decade.lacks_century:
        raise Refused("has its century already")
    if isinstance(frame, Shift) and frame.length.unit is units.CENTURY:
        return replace(of_decade, centuries_from_now=frame.direction if frame.origin is Origin.NOW else None)
    if not isinstance(frame, Numbered) or frame.before_christ:
        raise Refused("names no century after Christ")
    # The Nineties before the 2000s are the 1990s, but two neighbours may come in either order.
    is_a_century_earlier = frame.unit is units.DECADE and of_decade.number > frame.number % 10 + 1
    if frame.centuries_from_now is not None:
        return replace(of_decade, centuries_from_now=frame.centuries_from_now - is_a_century_earlier)
    require(not frame.lacks_century, "names no century")
    century = frame.number * frame.unit.months // units.CENTURY.months - is_a_century_earlier
    return replace(of_decade, number=century * 10 + of_decade.number, lacks_century=False)


def era(ordinal: int, unit: Unit, bc: bool | None = None) -> Numbered:
    """The nth CENTURY or MILLENNIUM."""
    require(unit in (units.CENTURY, units.MILLENNIUM), "not a century or a millennium")
    require(1 <= ordinal <= (40 if unit is units.CENTURY else 10), "no such century or millennium")
    return Numbered(unit, ordinal - 1, bool(bc), kind="absolute")


def as_year(written: Meaning | int | None) -> Meaning | None:
    """A year from a capture that may be a plain number. One below 100 is a year of two digits."""
    if not isinstance(written, int):
        return written
    return short_year(written) if written < 100 else year(written)


def date(
    day: int | None = None,
    month: int | None = None,
    year: Meaning | int | None = None,
    weekday: int | None = None,
) -> Meaning:
    """A date, from whichever of its parts are written. The year may be a plain number."""
    year = as_year(year)
    require(month is None or 1 <= month <= 12, "no such month")
    require(
        (month, day, weekday) != (None, None, None) and weekday in (None, *range(1, 8)), "no such weekday"
    )
    if day is not None:
        known = year.number or _LEAP_YEAR if isinstance(year, Numbered) else _LEAP_YEAR
        require(1 <= day <= 28 or 28 < day <= monthrange(known, month or 1)[1], "no such day")
    cycle = units.YEAR if month else units.MONTH if day else units.WEEK
    return of(Date(month, day, weekday, cycle=cycle), year)


def nth(number: int, unit: Unit, cycle: Unit = units.YEAR) -> Nth:
    """The nth unit of a frame (see `of`), or else of some `cycle`. -1 is the last."""
    fits = unit.months >= 12 or abs(number) * unit.seconds <= 53 * units.WEEK.seconds
    require(number and fits and cycle.seconds >= units.WEEK.seconds, "a year has not so many")
    return Nth(number, unit, cycle=cycle)


def half_of(number: int, frame: Meaning) -> Meaning:
    """The first or second half of a year. Other frames are refused, since their halves have no value."""
    unit = frame.length.unit if isinstance(frame, Shift) else getattr(frame, "unit", None)
    require(unit in (units.YEAR, units.FISCAL_YEAR), "not a year")
    return of(nth(number, units.HALF_YEAR), frame)


def with_position(model: Meaning, number: int) -> Meaning:
    """A term like `model`, with another number: "the first" in "the first and third quarters of 2003"."""
    if isinstance(model, Of):
        return of(with_position(model.inner, number), model.frame)
    if not isinstance(model, Nth):
        raise Refused("has no position to replace")
    return nth(number, model.unit)


def nth_weekday(number: int, weekday: Meaning) -> Nth:
    """The nth such weekday of a frame. -1 is the last."""
    if not isinstance(weekday, Date):
        raise Refused("not a bare weekday")
    return Nth(number, units.DAY, weekday.weekday, cycle=units.MONTH)


def holding(position: Meaning, unit: Unit) -> Holding:
    """The whole unit in which a position falls: the year of the coming New Year's Day."""
    return Holding(position, unit, kind="relative")


def unknown(unit: Unit) -> Holding:
    """Some day, month or year, written with X."""
    return Holding(None, unit)


def season(number: int) -> Nth:
    """Winter is 1 and autumn 4."""
    require(1 <= number <= 4, "no such season")
    return nth(number, units.SEASON)


def easter(days_after: int = 0) -> Easter:
    """A day counted from Easter Sunday."""
    require(abs(days_after) < 100, "too far from Easter")
    return Easter(days_after, cycle=units.YEAR)


def of(inner: Meaning, frame: Meaning | None) -> Meaning:
    """A position inside a frame, such as a month of a year or the evening of a day."""
    if frame is None:
        return inner
    if isinstance(inner, Occurrence):  # in "that evening of 3 May" the frame says which evening
        inner = replace(inner.position, mod=inner.mod)
    elif isinstance(inner, Generic):  # "the summer season of 2003" is one summer
        inner = inner.position
    require(inner.cycle, "already a whole date")
    if isinstance(frame, Shift) and not isinstance(inner, Nth):
        is_larger = frame.length.unit.seconds > units.DAY.seconds
        require(is_larger != (inner.cycle is units.DAY), "the frame is of another size")
    mod = inner.mod or (None if inner.kind == "absolute" else frame.mod)
    if isinstance(inner, Of):
        frame = of(inner.frame, frame)
        inner = inner.inner
    kind = inner.kind if frame.kind == "underspecified" else frame.kind
    return Of(inner, frame, kind=kind, mod=mod, cycle=frame.cycle)


def day_of(one_day: Meaning, frame: Meaning) -> Meaning:
    """Some day of a month or a year, from "a day" or "that day". Any other length is refused."""
    is_a_day = isinstance(one_day, Length) and one_day.parts == ((1, units.DAY),)
    require(is_a_day or (isinstance(one_day, PointBack) and one_day.unit is units.DAY), "not one day")
    return of(the_day(), frame)


def whole(point: Meaning) -> Meaning:
    """The same point, refused if it lacks its year."""
    require(point.cycle is None, "lacks its year")
    return point


def occurrence(position: Meaning, direction: int, origin: Origin | Meaning = Origin.NOW) -> Occurrence:
    """The last (-1), current (0) or next (1) Monday, March, summer, night..."""
    require(position.cycle, "already a whole date")
    require(direction in (-1, 0, 1), "not a direction")
    return Occurrence(position, direction, origin, kind="relative", mod=position.mod)


def generic(position: Meaning) -> Generic:
    """A position with X for the rest of its date."""
    require(position.cycle, "already a whole date")
    return Generic(position, mod=position.mod)


def reference(direction: int) -> Reference:
    """PAST_REF (-1), PRESENT_REF (0) or FUTURE_REF (1)."""
    require(direction in (-1, 0, 1), "not a direction")
    return Reference(direction)


def no_value() -> Meaning:
    """A time that gets a tag but no VAL."""
    return Meaning()


def today_or_nowadays() -> Today:
    """The document date, or PRESENT_REF where the text sets it against the past."""
    return Today(kind="relative")


def same_in(model: Meaning, frame: Meaning) -> SameIn:
    """What `model` points back at, moved into another year."""
    return SameIn(model.unit if isinstance(model, PointBack) else None, frame, kind="relative")


def point_back(unit: Unit | None = None, otherwise: Meaning | None = None, near: bool = False) -> PointBack:
    """The time being spoken of, cut to `unit`. With `near`, only a time just named will do."""
    return PointBack(unit, otherwise or no_value(), near, kind="relative")
