"""Completes a date that is written without its year, month or week."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Date, Meaning
from timex_it.meaning.units import Unit
from timex_it.resolving.focus import Focus
from timex_it.resolving.periods import Period, last_day, period, unknown
from timex_it.resolving.placing import nearest, place
from timex_it.resolving.tense import NO_TENSE, Tense
from timex_it.resolving.values import Value, dated, generic

_ONWARDS = Tense(1, pull=3)
# A narrative that names a month this much earlier in the year has moved on to the next year.
_MONTHS_TO_WRAP = 7


def completed(position: Meaning, cycle: Unit, focus: Focus) -> Value:
    tense = focus.tense()
    mention = focus.in_sentence()
    if mention and mention.is_generic and mention.period.grain is cycle:
        return generic(place(position, mention.period), "a habit, like the expression before it")
    if cycle is units.WEEK and (
        tense.is_habitual or (mention and mention.period.date.startswith("XXXX-WXX-"))
    ):
        return generic(place(position, unknown(cycle)), "a habit, or one of a list of weekdays")
    if focus.is_narrative:
        return _in_narrative(position, cycle, focus.latest() or unknown(cycle))
    if (
        mention
        and not mention.is_generic
        and mention.period.grain is cycle
        and focus.sets_the_scene(mention)
        and _agrees(tense, mention.period, focus)
    ):
        return dated(place(position, mention.period), f"inside {mention.period.val}, of the same sentence")
    if cycle is units.MONTH and not (isinstance(position, Date) and position.weekday):
        spoken = focus.nearby()
        if (
            spoken
            and spoken.first_day
            and spoken.grain.seconds <= cycle.seconds
            and _agrees(tense, spoken, focus)
        ):
            return _in_narrative(position, cycle, spoken)
    today = focus.today.first_day
    if today is None:
        return dated(place(position, unknown(cycle)), "there is no document date")
    # Said on a Tuesday, "it will be on Tuesday" is a week away.
    strictly = cycle is units.WEEK and tense.direction > 0 and tense.is_firm and isinstance(position, Date)
    return dated(nearest(position, today, tense, strictly), f"the nearest to the document date, {tense}")


def _agrees(tense: Tense, frame: Period, focus: Focus) -> bool:
    """Whether a clause in this tense can be about the frame."""
    today, first, last = focus.today.first_day, frame.first_day, last_day(frame)
    if today is None or first is None or last is None:
        return today is None
    return not (tense.direction > 0 and last < today) and not (
        tense.direction < 0 and tense.is_firm and first > today
    )


def _in_narrative(position: Meaning, cycle: Unit, spoken: Period) -> Value:
    reason = f"from {spoken.val}, the time being spoken of"
    day = spoken.first_day
    if day is None or spoken.grain.seconds >= cycle.seconds:
        return dated(place(position, spoken.cut_to(cycle)), reason)
    if cycle is not units.YEAR:
        return dated(nearest(position, day, _ONWARDS if cycle is units.MONTH else NO_TENSE), reason)
    found = place(position, period(cycle, day))
    if found and found.first_day and day.month - found.first_day.month >= _MONTHS_TO_WRAP:
        found = place(position, period(cycle, day, 1))
    return dated(found, reason)
