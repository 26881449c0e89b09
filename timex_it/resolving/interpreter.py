"""Gives each kind of meaning its value, asking the strategies for whatever the words leave open."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from timex_it.meaning import types, units
from timex_it.meaning.types import Meaning, Origin
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.clocks import is_late
from timex_it.resolving.calendar.periods import Period, numbered, period, unknown
from timex_it.resolving.calendar.placing import EITHER, Side, nearest, place
from timex_it.resolving.calendar.shifting import moved_day, other_end, shifted
from timex_it.resolving.choice import choose
from timex_it.resolving.context import Context
from timex_it.resolving.strategies import ages, anchors, centuries, dates, days, origins, pointing, today
from timex_it.resolving.strategies.hours import on_day, part_of
from timex_it.resolving.values import Value, habit

_ANCHOR_DIRS = {-1: "BEFORE", 0: "AS_OF", 1: "AFTER"}


def value_of(context: Context, meaning: Meaning) -> Value:
    for nested, value in context.written:
        if nested.meaning is meaning:
            return value
    return _INTERPRETERS[type(meaning)](context, meaning)


def _origin(context: Context, origin: Origin | Meaning, unit: Unit) -> Value:
    """What to count `unit`s from."""
    if origin is Origin.NOW:
        return choose(origins.OF_DEICTICS, context, unit)
    if origin is Origin.THEN:
        return choose(origins.STRATEGIES, context, unit)
    node = next((nested for nested, _ in context.written if nested.meaning is origin), None)
    return origins.written_anchor(value_of(context, origin), node, unit)


def _numbered(context: Context, meaning: types.Numbered) -> Value:
    """written in full"""
    if meaning.lacks_century:
        return choose(centuries.STRATEGIES, context, meaning)
    is_old = meaning.number < centuries.FIRST_MODERN_YEAR
    if is_old and (value := choose(centuries.OF_FULL_YEARS, context, meaning)).strategy:
        return value
    return Value(numbered(meaning.unit, meaning.number, meaning.before_christ), strategy=_numbered)


def _position(context: Context, position: Meaning) -> Value:
    """A date without its year, a weekday, a clock time: whatever comes round again."""
    return choose(days.STRATEGIES if position.cycle is units.DAY else dates.STRATEGIES, context, position)


def _of(context: Context, meaning: types.Of) -> Value:
    inner = meaning.inner
    is_time_of_a_day = inner.cycle is units.DAY and meaning.cycle is not units.DAY
    if meaning.cycle is not None and not is_time_of_a_day and not context.written:
        return _position(context, meaning)
    frame = value_of(context, meaning.frame)
    if frame.period is None:
        return Value()
    found = on_day(context, inner, frame.period) if inner.cycle is units.DAY else place(inner, frame.period)
    return frame.with_period(found)


def _occurrence(context: Context, meaning: types.Occurrence) -> Value:
    position, direction = meaning.position, meaning.direction
    cycle = position.cycle or units.YEAR
    origin = _origin(context, meaning.origin, cycle)
    start = origin.period or unknown(cycle)
    if start.first_day is None:
        return origin.with_period(place(position, unknown(cycle) if direction else start.cut_to(cycle)))
    is_current = not direction and meaning.origin is Origin.NOW
    if is_current and part_of(position) is units.NIGHT:
        direction = today.direction_of_tonight(context)
        origin.certainty = "likely" if origin.certainty == "sure" else origin.certainty
    if direction > 0 and meaning.origin is Origin.THEN and part_of(position) is units.NIGHT:
        direction = int(is_late(start) or meaning.count > 1)  # the night that follows a day has its date
    if cycle is units.DAY and not start.is_in_a_day:
        return origin.with_period(place(position, start.cut_to(cycle)))
    if cycle is units.DAY or start.grain.seconds >= cycle.seconds:
        return origin.with_period(place(position, period(cycle, start.first_day, direction * meaning.count)))
    if not direction:
        side = context.tense.side if is_current else EITHER
        return origin.with_period(nearest(position, start.first_day, side))
    found = nearest(position, start.first_day, Side(direction), strictly=True)
    if found and found.first_day and meaning.count > 1:
        found = place(position, period(cycle, found.first_day, direction * (meaning.count - 1)))
    return origin.with_period(found)


def _generic(context: Context, meaning: types.Generic) -> Value:
    return choose(dates.OF_GENERICS, context, meaning)


def _holding(context: Context, meaning: types.Holding) -> Value:
    """tied to an event with no date"""
    held = value_of(context, meaning.position) if meaning.position else None
    if held is None or held.period is None:
        return Value(unknown(meaning.unit), "guess", strategy=_holding)
    day = held.period.first_day
    # The weekend of a Monday is the one that it prolongs.
    if meaning.unit is units.WEEKEND and day and held.period.is_in_a_day:
        return held.with_period(period(units.WEEKEND, day, -(day.isoweekday() == 1)))
    return held.with_period(held.period.cut_to(meaning.unit))


def _length(context: Context, length: types.Length) -> Value:
    value = choose(anchors.STRATEGIES, context, length)
    value.length = length
    return value


def _shift(context: Context, meaning: types.Shift) -> Value:
    length, direction, unit = meaning.length, meaning.direction, meaning.length.unit
    is_at_large = length.is_vague and meaning.origin is Origin.NOW
    if not is_at_large and (value := choose(origins.INSTEAD_OF_COUNTING, context, meaning)).strategy:
        return value
    origin = _origin(context, meaning.origin, unit)
    start = origin.period or unknown(unit)
    if is_at_large:
        value = _anchored_at(origin, start.cut_to(anchors.grain_of(unit)), _ANCHOR_DIRS[direction])
        value.reference = direction
        # After "some days ago" the text speaks of a day, though of none that we know.
        value.scene = unknown(unit) if direction and unit.seconds >= units.DAY.seconds else None
        return value
    value = origin.with_period(shifted(start, length, direction))
    if meaning.is_counted and unit is units.WEEK and start.is_in_a_day and start.first_day:
        day = moved_day(start.first_day, length, direction)
        value.very_day = period(units.DAY, day) if day else None
    return value


def _anchored(context: Context, meaning: types.Anchored) -> Value:
    length, anchor_dir = meaning.length, meaning.anchor_dir
    grain = units.YEAR if meaning.kind == "age" else anchors.grain_of(length.unit)
    if meaning.kind == "age":
        origin = choose(ages.STRATEGIES, context, meaning)
    elif isinstance(meaning.origin, Origin):
        origin = choose(anchors.OF_STRETCHES, context, meaning)
    else:
        origin = _origin(context, meaning.origin, grain)
    anchor = origin.period or unknown(grain)
    if anchor.grain.seconds <= grain.seconds or meaning.kind == "age":
        anchor = anchor.cut_to(grain)
    elif anchor_dir in ("STARTING", "ENDING") and isinstance(meaning.origin, Meaning):
        anchor = place(types.Nth(1 if anchor_dir == "STARTING" else -1, grain), anchor) or anchor
    value = _anchored_at(origin, anchor, anchor_dir) if origin.strategy else Value()
    value.length = length
    value.scene = origin.scene
    if anchor_dir == "BEFORE" and length.unit is units.DAY:
        value.scene = unknown(units.DAY)
    elif anchor_dir == "STARTING" and isinstance(meaning.origin, Meaning):
        value.scene = other_end(anchor, length, 1)
    return value


def _reference(context: Context, meaning: types.Reference) -> Value:
    origin = _origin(context, Origin.NOW, units.DAY)
    value = _anchored_at(origin, context.now.period.cut_to(units.DAY), _ANCHOR_DIRS[meaning.direction])
    value.reference = meaning.direction
    return value


def _today(context: Context, meaning: types.Today) -> Value:
    value = choose(today.STRATEGIES, context, meaning)
    if value.reference is not None:
        value.anchor, value.anchor_dir = context.now.period.cut_to(units.DAY), _ANCHOR_DIRS[0]
    return value


def _point_back(context: Context, meaning: types.PointBack) -> Value:
    value = choose(pointing.STRATEGIES, context, meaning)
    if value.strategy:
        return value
    value = value_of(context, meaning.fallback)
    if value.certainty == "sure":  # it may point at a time that the text does not name
        value.certainty = "likely"
    return value


def _same_in(context: Context, meaning: types.SameIn) -> Value:
    return pointing.counterpart(context, meaning, value_of(context, meaning.frame))


def _every(context: Context, meaning: types.Every) -> Value:
    """a set"""
    what = meaning.what
    frame = value_of(context, meaning.frame).period if meaning.frame else None
    if what.cycle is not None:
        value = habit(_framed(place(what, unknown(what.cycle)), frame))
    elif not isinstance(what, types.Length):
        value = Value(is_generic=True, scene=unknown(units.DAY))
    elif what.parts != ((1, what.unit),) or meaning.is_rate or what.unit.months > 12:
        # "Every twenty minutes" makes the clock times after it habitual.
        is_frequent = not meaning.is_rate and what.unit.seconds <= units.WEEK.seconds
        value = Value(is_generic=True, length=what, scene=unknown(units.DAY) if is_frequent else None)
    else:
        value = habit(_framed(unknown(what.unit), frame))
    value.strategy, value.frame = _every, frame
    return value


def _framed(recurring: Period | None, frame: Period | None) -> Period | None:
    """Every Tuesday of 1999 is 1999-WXX-2."""
    if recurring is None or frame is None or frame.grain.months > 12:
        return recurring
    has_month = frame.grain is units.MONTH and recurring.is_in_a_day and not recurring.weekday
    return recurring._replace(year=frame.year, month=frame.month if has_month else recurring.month)


def _anchored_at(origin: Value, anchor: Period, anchor_dir: str) -> Value:
    value = origin.with_period(None)
    value.anchor, value.anchor_dir = anchor, anchor_dir
    return value


_INTERPRETERS: dict[type[Meaning], Callable[[Context, Any], Value]] = {
    Meaning: lambda context, meaning: Value(),
    types.Numbered: _numbered,
    **dict.fromkeys((types.Date, types.Nth, types.Easter, types.DayPart, types.Clock), _position),
    types.Of: _of,
    types.Occurrence: _occurrence,
    types.Generic: _generic,
    types.Holding: _holding,
    types.Length: _length,
    types.Shift: _shift,
    types.Anchored: _anchored,
    types.Reference: _reference,
    types.Today: _today,
    types.PointBack: _point_back,
    types.SameIn: _same_in,
    types.Every: _every,
}
