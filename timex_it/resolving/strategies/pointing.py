"""What "that day", "back then" and "the same period" point at."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Length, PointBack, Reference, SameIn
from timex_it.resolving.calendar.clocks import in_part
from timex_it.resolving.calendar.periods import Period, period
from timex_it.resolving.choice import Strategy
from timex_it.resolving.context import Context
from timex_it.resolving.story import is_present
from timex_it.resolving.values import Mention, Value

_REPORTED = (units.BIMESTER, units.QUARTER, units.FOUR_MONTHS, units.HALF_YEAR, units.FISCAL_YEAR)


def back_then(context: Context, pointer: PointBack) -> Value | None:
    """points back at the last time named that is over"""
    if type(pointer.fallback) is not Reference:
        return None
    mention, today = context.latest(), context.today
    if mention and today and mention.period.first_day and is_present(mention.period, today):
        mention = context.story and context.story.scene  # "back then" is never these days
    if mention is None or mention.period.year is None:
        return None
    found = mention.period.cut_to(units.DAY) if mention.period.has_time else mention.period
    return Value(found, "likely" if context.is_near(mention) else "guess", mention)


def period_under_report(context: Context, pointer: PointBack) -> Value | None:
    """the quarter, half or run of months that the text is reporting on"""
    if pointer.kind != "duration":
        return None
    for mention in context.earlier:
        period = mention.period
        if mention.is_generic or period.year is None or (mention.is_aside and not mention.start):
            continue
        if months := _months_in(mention):
            return _run_of_months(months, mention.start or period, Value(None, "likely", mention))
        if period.grain in _REPORTED:
            return Value(period, "likely" if context.is_near(mention) else "guess", mention)
        if not pointer.only_nearby:
            break
    return Value() if pointer.only_nearby else None


def last_time_spoken_of(context: Context, pointer: PointBack) -> Value | None:
    """points back at the time that the text is speaking of"""
    mention, unit = context.latest(), pointer.unit
    if mention is None or type(pointer.fallback) is Reference:
        return None
    is_near = context.is_near(mention)
    is_lost = not is_near and (pointer.only_nearby or (unit is None and not context.in_story()))
    if is_lost or (unit and mention.period.grain.seconds > unit.seconds):
        return None
    if (
        pointer.only_nearby
        and unit is None
        and not (mention.period.is_in_a_day and context.tense.direction < 0)
    ):
        return None  # "at the time of booking" is no time that the text has named
    found = mention.period
    if unit is not None:
        found = in_part(unit, found) if unit in units.DAY_PARTS else found.cut_to(unit)
    return Value(found, "likely" if is_near and not pointer.only_nearby else "guess", mention)


def counterpart(context: Context, same: SameIn, frame: Value) -> Value:
    """the last stretch of a year that the text named, in another year"""
    year = frame.period
    if year is None or year.grain.months != 12:
        return Value()
    value = Value(None, "likely" if frame.certainty == "sure" else frame.certainty, strategy=counterpart)
    for mention in context.earlier:
        model = mention.period
        if same.unit is None and (months := _months_in(mention)):
            return _run_of_months(months, _in_year(mention.start or model, year), value)
        if units.DAY.seconds < model.grain.seconds < units.YEAR.seconds and same.unit in (None, model.grain):
            value.period, value.basis = _in_year(model, year), mention
            return value
    value.period, value.certainty = year.cut_to(same.unit or year.grain), "guess"
    return value


def _run_of_months(months: int, first: Period, value: Value) -> Value:
    value.length = Length(((months, units.MONTH),), units.MONTH)
    value.anchor, value.anchor_dir = first, "STARTING"
    return value


def _months_in(mention: Mention) -> int | None:
    """How many months of one year a range or a stretch covers."""
    first, last = mention.start, mention.period
    if first and first.grain is last.grain is units.MONTH and first.month and last.month:
        return last.month - first.month + 1 if first.year == last.year and last.month > first.month else None
    return None


def _in_year(model: Period, year: Period) -> Period:
    era = "fiscal" if model.era == "fiscal" else year.era
    if (
        model.first_day is None
        or year.first_day is None
        or model.year is None
        or model.week
        or era == "fiscal"
    ):
        return model._replace(year=year.year, era=era, first_day=None)
    return period(model.grain, model.first_day, (year.first_day.year - model.year) * 12 // model.grain.months)


STRATEGIES: tuple[Strategy[PointBack], ...] = (back_then, period_under_report, last_time_spoken_of)
