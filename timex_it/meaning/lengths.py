"""Operators for lengths of time, and for what is built from them: offsets, stretches, ages and sets."""

from __future__ import annotations

from dataclasses import replace
from decimal import Decimal

from timex_it.meaning import points, units
from timex_it.meaning.refusal import Refused, require
from timex_it.meaning.types import (
    Amount,
    Anchored,
    Date,
    Every,
    Length,
    Meaning,
    Nth,
    Numbered,
    Occurrence,
    Origin,
    Shift,
)
from timex_it.meaning.units import Unit

MODS = ("START", "MID", "END", "APPROX", "MORE_THAN", "LESS_THAN", "EQUAL_OR_MORE", "EQUAL_OR_LESS")
ANCHOR_DIRS = ("ENDING", "STARTING", "WITHIN", "BEFORE", "AFTER")
_OLDEST = 122
# "More than a year" ago is BEFORE a year ago; the same words ahead of us are AFTER.
_MOD_OF_OFFSET = {
    ("MORE_THAN", -1): "BEFORE",
    ("MORE_THAN", 1): "AFTER",
    ("LESS_THAN", -1): "AFTER",
    ("LESS_THAN", 1): "BEFORE",
    ("EQUAL_OR_MORE", -1): "ON_OR_BEFORE",
    ("EQUAL_OR_MORE", 1): "ON_OR_AFTER",
    ("EQUAL_OR_LESS", -1): "ON_OR_AFTER",
    ("EQUAL_OR_LESS", 1): "ON_OR_BEFORE",
}


def length(amount: Amount, unit: Unit) -> Length:
    """So many units. SOME is a vague amount."""
    count, counted = unit.counted_in or (1, unit)
    if amount is None:
        return Length(((None, counted),), unit, kind="duration")
    require(amount >= 0, "a negative length")
    amount *= count
    whole = int(amount)
    if amount == whole:
        return Length(((whole, counted),), unit, kind="duration")
    if counted.splits_into is not None:
        rest = (amount - whole) * counted.splits_into[0]
        if rest == int(rest):
            parts = ((whole, counted), (int(rest), counted.splits_into[1]))
            return Length(parts if whole else parts[1:], unit, kind="duration")
    return Length(((amount, counted),), unit, kind="duration")


def maybe_length(amount: Amount, unit: Unit) -> Length | None:
    """A length whose number is an optional capture."""
    return None if amount is None else length(amount, unit)


def plus(first: Length | None, second: Length | None) -> Length | None:
    """A length and a shorter one added to it. Either may be missing."""
    if first is None or second is None:
        return first or second
    require(not first.is_vague and not second.is_vague, "a vague length")
    require(first.parts[-1][1].seconds > second.parts[0][1].seconds, "not a shorter unit")
    return replace(first, parts=first.parts + second.parts)


def and_fraction(whole: Length, fraction: Decimal) -> Length:
    """A length plus a fraction of its last unit: "two years and a half"."""
    *larger, (amount, unit) = whole.parts
    if not isinstance(amount, int):
        raise Refused("not a whole number")
    return replace(whole, parts=(*larger, *length(amount + fraction, unit).parts))


def shift(steps: int, unit: Unit, origin: Origin | Meaning = Origin.NOW) -> Shift:
    """The unit that is so many steps away: yesterday is shift(-1, DAY)."""
    direction = (steps > 0) - (steps < 0)
    return Shift(length(abs(steps), unit), direction, origin, is_counted=False, kind="relative")


def current(unit: Unit) -> Shift:
    """A bare unit, "the year": this one, though with a MOD the tense may choose its neighbour."""
    return replace(shift(0, unit), kind="underspecified")


def offset(by: Length, direction: int, origin: Origin | Meaning = Origin.NOW) -> Shift:
    """The time that is a length before (-1) or after (1) the origin."""
    require(direction in (-1, 1), "not a direction")
    mod = by.mod and _MOD_OF_OFFSET.get((by.mod, direction), by.mod)
    return Shift(by, direction, origin, is_counted=True, kind="relative", mod=mod)


def counted_from(relative: Meaning, origin: Meaning) -> Meaning:
    """An offset or a stretch, with its anchor written out."""
    if not isinstance(relative, Shift | Anchored) or relative.origin is not Origin.THEN:
        raise Refused("takes no anchor")
    return replace(relative, origin=origin)


def nth_occurrence(first: Occurrence, count: int) -> Occurrence:
    """The second, third... time that a position comes round: "the second Sunday after Easter"."""
    require(count > 0, "not a count")
    return replace(first, count=count)


def anchored(span: Length, anchor_dir: str, origin: Origin | Meaning = Origin.NOW) -> Anchored:
    """A length with an ANCHOR_DIR: ENDING, STARTING or WITHIN."""
    require(anchor_dir in ANCHOR_DIRS, "not an ANCHOR_DIR")
    return Anchored(span, anchor_dir, origin, kind="duration", mod=span.mod)


def stretch(span: Length, direction: int, origin: Origin | Meaning = Origin.NOW) -> Anchored:
    """The past (-1) or coming (1) so many units. Vague ones lie BEFORE or AFTER, or start now."""
    if direction < 0:
        return anchored(span, "BEFORE" if span.is_vague else "ENDING", origin)
    return anchored(span, "AFTER" if span.is_vague and origin is not Origin.NOW else "STARTING", origin)


def these(unit: Unit) -> Shift:
    """The present at large, as of this unit: "these months"."""
    return Shift(length(None, unit), 0, Origin.NOW, is_counted=True)


def age(span: Length, origin: Origin = Origin.NOW, at_least: int = 0) -> Anchored:
    """An age. Lengths of fewer years than `at_least`, or too many for a person, are refused."""
    years = (span.parts[0][0] or 0) if span.unit is units.YEAR else 0
    require(not span.is_vague and at_least <= years <= _OLDEST, "an unlikely age")
    require(units.DAY.seconds <= span.unit.seconds <= units.YEAR.seconds, "not a unit of age")
    return Anchored(span, "ENDING", origin, kind="age", mod=span.mod)


def at_least(span: Length, unit: Unit) -> Length:
    """The same length, refused if it is counted in units shorter than `unit`."""
    require(span.unit.seconds >= unit.seconds, "too short a unit")
    return span


def every(what: Meaning | Unit, times: int | None = None, quant: str | None = None) -> Every:
    """A set: every unit, every so many units, or every Monday. `times` and `quant` serve TIMEX3."""
    if isinstance(what, Unit):
        what = length(1, what)
    require(what.cycle or what.kind == "duration" or type(what) is Meaning, "does not recur")
    return Every(what, quant=quant, times=times, kind="set", mod=what.mod)


def now_and_then(what: Meaning | Unit) -> Every:
    """A set of some occurrences that the words do not pick out: "some Thursdays"."""
    return replace(every(what), is_vague=True)


def repeated(recurrence: Every, times: int) -> Every:
    """A set with so many occasions in each period: "twice every three months"."""
    return replace(recurrence, times=times)


def rate(unit: Unit) -> Every:
    """The period of a rate: so much a month."""
    return Every(length(1, unit), is_rate=True, kind="set")


def shorter_than(span: Length, recurrence: Every) -> Length:
    """The same length, refused unless it fits into each period of a set."""
    what = recurrence.what
    period = what.unit if isinstance(what, Length) else what.cycle
    require(period and span.unit.seconds < period.seconds, "longer than the period")
    return span


def so_long_in(span: Length, recurrence: Every) -> Every:
    """A length that recurs in each period of a set: "three days a week"."""
    amount, unit = span.parts[0]
    is_whole = len(span.parts) == 1 and isinstance(amount, int)
    return replace(recurrence, times=int(amount or 0) if is_whole else None, times_unit=unit, mod=span.mod)


def confined(recurrence: Meaning, frame: Meaning) -> Every:
    """A set inside a period: "every Tuesday of 1999"."""
    if not isinstance(recurrence, Every) or recurrence.frame is not None:
        raise Refused("takes no frame")
    return replace(recurrence, frame=frame)


def modified(meaning: Meaning, mod: str | None) -> Meaning:
    """The same meaning with a MOD."""
    require(mod is None or mod in MODS, "not a MOD")
    return meaning if mod is None else replace(meaning, mod=mod)


def bounded(meaning: Meaning, mod: str) -> Meaning:
    """A length or an offset with a MOD such as MORE_THAN, which on an offset becomes BEFORE or AFTER."""
    if isinstance(meaning, Shift):
        return offset(replace(meaning.length, mod=mod), meaning.direction, meaning.origin)
    return modified(meaning, mod)


def lasting(meaning: Meaning) -> Meaning:
    """Marks a vague noun as a length of time, which TIMEX3 writes as a DURATION."""
    return replace(meaning, kind="duration")


def approximately(meaning: Meaning) -> Meaning:
    """MOD APPROX, unless it has a MOD already."""
    return modified(meaning, meaning.mod or "APPROX")


def with_number(model: Meaning, number: int) -> Meaning:
    """The meaning of a conjunct that shares its head with `model`: "two" in "two or three days ago"."""
    match model:
        case Length():
            return modified(length(number, model.unit), model.mod)
        case Shift() | Anchored():
            return replace(model, length=length(number, model.length.unit))
        case Every(what=Length() as period):
            return replace(model, what=length(number, period.unit))
        case Every(what=Nth() as position):
            return replace(model, what=replace(position, number=number))
        case Every(what=Date(day=int()) as day):
            return replace(model, what=points.date(number, day.month))
        case Numbered(unit=units.YEAR):
            require(1 <= number <= 9999, "no such year")
            return replace(model, number=number)
        case Numbered(unit=units.DECADE):
            require(number % 10 == 0 and number < 100, "no such decade")
            return replace(model, number=model.number // 10 * 10 + number // 10)
        case Numbered(unit=units.CENTURY | units.MILLENNIUM):
            require(1 <= number <= 40, "no such century")
            return replace(model, number=number - 1)
    raise Refused("has no number to replace")
