"""Dates placed beside the time of speaking, on the side that the tense gives."""

from __future__ import annotations

from datetime import date

from timex_it.document import Certainty
from timex_it.meaning import units
from timex_it.meaning.types import Date, Meaning, Nth, cycle_of
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.periods import (
    A_MONTH,
    A_SEASON,
    Period,
    unknown,
)
from timex_it.resolving.calendar.placing import AFTER, EITHER, Side, nearest, place
from timex_it.resolving.context import Context
from timex_it.resolving.values import Value


def no_date_to_go_by(context: Context, position: Meaning) -> Value | None:
    """the document has no date"""
    return None if context.today else Value(place(position, unknown(cycle_of(position))), "guess")


def firm_tense(context: Context, position: Meaning) -> Value | None:
    """the nearest to the time of speaking, on the side that its verb gives"""
    tense = context.tense
    return _beside_today(context, position, tense.side, "likely") if tense.is_firm else None


def preferred_side(context: Context, position: Meaning) -> Value | None:
    """the nearest on the side that was asked for"""
    tense, prefer = context.tense, context.outline.prefer
    has_sign = tense.direction == -prefer and tense.kind != "present" and not tense.is_borrowed
    return _beside_today(context, position, Side(prefer), "likely") if prefer and not has_sign else None


def term_reported_on(context: Context, position: Meaning) -> Value | None:
    """a quarter or a half of the year is one whose figures are in, or are soon to come"""
    is_term = type(position) is Nth and position.unit.months > 1 and position.unit is not units.SEASON
    return (
        _beside_today(context, position, Side(-1, pull=2), "guess")
        if is_term and context.tense.kind != "future"
        else None
    )


def leaning_tense(context: Context, position: Meaning) -> Value | None:
    """the nearest to the time of speaking, leaning to the side that the words around suggest"""
    tense = context.tense
    if not tense.direction:
        return None
    side = Side(tense.direction) if position.cycle is units.WEEK else tense.side
    return _beside_today(context, position, side, "guess")


def nearest_date(context: Context, position: Meaning) -> Value | None:
    """the nearest to the time of speaking, with no tense to go by"""
    return _beside_today(context, position, EITHER, "guess")


def _beside_today(context: Context, position: Meaning, side: Side, certainty: Certainty) -> Value:
    """One step surer where the date is so close that no other year is plausible."""
    today = context.today
    assert today is not None
    tense, cycle = context.tense, cycle_of(position)
    # Said on a Tuesday, "it will be on Tuesday" is a week away.
    is_bare_weekday = cycle is units.WEEK and type(position) is Date
    strictly = is_bare_weekday and side is not EITHER and tense.kind == "future" and tense.is_firm
    found = nearest(position, today, AFTER if strictly else side, strictly)
    if found and found.first_day and tense.kind != "story" and _is_close(found, today, cycle, side):
        certainty = "sure" if certainty == "likely" and tense.is_firm else "likely"
    return Value(found, "guess" if tense.kind == "story" else certainty, context.now)


def _is_close(found: Period, today: date, cycle: Unit, side: Side) -> bool:
    gap = found.days_from(today)
    if cycle is units.YEAR:
        return abs(gap) <= (A_SEASON if gap * side.direction > 0 else A_MONTH)
    return 0 < gap * side.direction <= 3
