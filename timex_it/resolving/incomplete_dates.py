"""Completes a date that is written without its year, month or week."""

from __future__ import annotations

from datetime import date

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
_UNDATED = "there is no document date"


def completed(position: Meaning, cycle: Unit, focus: Focus) -> Value:
    if reason := _why_habitual(cycle, focus):
        return generic(place(position, unknown(cycle)), reason)
    if focus.is_narrative:
        return _following_on(position, cycle, focus.latest() or unknown(cycle))
    frame = _frame_in_text(position, cycle, focus)
    today = focus.today.first_day
    if today is None:
        return (
            _following_on(position, cycle, frame)
            if frame
            else dated(place(position, unknown(cycle)), _UNDATED)
        )
    tense = focus.tense()
    if frame and _agrees(tense, frame, today):
        return _following_on(position, cycle, frame)
    # Said on a Tuesday, "it will be on Tuesday" is a week away.
    strictly = cycle is units.WEEK and tense.direction > 0 and tense.is_firm and isinstance(position, Date)
    return dated(nearest(position, today, tense, strictly), f"the nearest to the document date, {tense}")


def _why_habitual(cycle: Unit, focus: Focus) -> str | None:
    mention = focus.in_sentence()
    if mention and mention.is_generic:
        is_weekday = cycle is units.WEEK and mention.period.date.startswith("XXXX-WXX-")
        if is_weekday or mention.period.grain is cycle:
            return "a habit, like the expression before it"
    if cycle is units.WEEK and (tense := focus.tense()).is_habitual:
        return f"a habit ({tense.cue})"
    return None


def _frame_in_text(position: Meaning, cycle: Unit, focus: Focus) -> Period | None:
    """In news: the year, month or week that the sentence has set, or for a bare day the last date named."""
    mention = focus.in_sentence()
    if mention and mention.period.grain is cycle and focus.sets_the_scene(mention):
        return mention.period
    is_bare_day = cycle is units.MONTH and not (isinstance(position, Date) and position.weekday)
    spoken = focus.nearby() if is_bare_day else None
    return spoken if spoken and spoken.grain.seconds <= cycle.seconds else None


def _agrees(tense: Tense, frame: Period, today: date) -> bool:
    """Whether a clause in this tense can be about the frame."""
    first, last = frame.first_day, last_day(frame)
    if first is None or last is None or (tense.direction > 0 and last < today):
        return False
    return not (tense.direction < 0 and tense.is_firm and first > today)


def _following_on(position: Meaning, cycle: Unit, spoken: Period) -> Value:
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
