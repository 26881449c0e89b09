"""Dates placed by their own words, or by those next to them."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Date, Generic, Meaning, Occurrence, cycle_of
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.periods import (
    A_SEASON,
    A_YEAR,
    Period,
    period,
)
from timex_it.resolving.calendar.placing import EITHER, Side, in_no_cycle, nearest, place
from timex_it.resolving.context import Context
from timex_it.resolving.strategies.dates.story import following_on
from timex_it.resolving.values import Mention, Value, habit

_DAYS_ACROSS_NEW_YEAR = 62  # members of a list that lie farther apart are in one year
_MONTHS_TO_FIT_A_WEEKDAY = 2


def linked_date(context: Context, position: Meaning) -> Value | None:
    """completed from the date to which it is linked"""
    link, cycle = context.neighbour, cycle_of(position)
    if link is None or (
        link.mention.period.grain.seconds >= cycle.seconds and not link.mention.period.has_time
    ):
        return None
    other = link.mention.period
    # In "Monday and Tuesday next", the last word holds for both.
    named = link.meaning.position if type(link.meaning) is Occurrence and link.direction < 0 else link.meaning
    are_weekdays = cycle is named.cycle is units.WEEK
    if other.first_day is None:
        found = place(position, other.cut_to(cycle))
    elif link.is_range or cycle is units.MONTH or are_weekdays:
        # Lists of weekdays, and of the days of a month, run in order like ranges.
        strictly = are_weekdays and type(context.node.meaning) is Date
        found = nearest(position, other.first_day, Side(link.direction), strictly)
    else:
        found = nearest(position, other.first_day, EITHER)
        if cycle is units.WEEK and found and found.first_day != other.first_day:
            return None  # "yesterday, Monday" is one day, but in "yesterday and Saturday" the tense decides
        if found and abs(found.days_from(other.first_day)) > _DAYS_ACROSS_NEW_YEAR:
            if link.meaning.kind != "absolute":
                return None
            found = place(position, other.cut_to(cycle))
    return found and Value(found, "sure", link.mention, link.mention.is_generic)


def habitual_date(context: Context, position: Meaning) -> Value | None:
    """a habit, as its sentence shows"""
    cycle, text = cycle_of(position), context.text
    for mention in context.earlier:
        recurring, node = mention.period, mention.node
        if not (mention.is_generic and node and text.same_sentence(node, context.node)):
            break
        is_every_cycle = recurring.grain is cycle and text.has("quantifier", node.start, node.end)
        if is_every_cycle or (cycle is units.WEEK and recurring.weekday):
            return habit(in_no_cycle(position))
    is_habit = context.tense.habit and (cycle is units.WEEK or context.tense.kind == "present")
    return habit(in_no_cycle(position)) if is_habit else None


def days_of_a_timetable(context: Context, position: Meaning) -> Value | None:
    """a range of weekdays before a range of hours is a timetable"""
    last = context.linked
    if (
        position.cycle is not units.WEEK
        or last is None
        or not context.later
        or last.meaning.cycle is not units.WEEK
    ):
        return None
    hours = context.later[0]
    is_timetable = last.link and last.link.is_range and len(hours) > 1 and hours[0].meaning.cycle is units.DAY
    return habit(in_no_cycle(position)) if is_timetable and hours[0].start - last.end <= 2 else None


def written_weekday(context: Context, position: Meaning) -> Value | None:
    """the nearest on which its weekday falls"""
    if type(position) is not Date or not (position.weekday and position.day):
        return None
    cycle = cycle_of(position)
    reach = _MONTHS_TO_FIT_A_WEEKDAY if cycle is units.MONTH else 1
    for basis in _times_spoken_of(context, cycle):
        day = basis.period.first_day
        assert day is not None
        placed = (place(position, period(cycle, day, steps)) for steps in range(-reach, reach + 1))
        fitting = [
            found
            for found in placed
            if found and found.first_day and found.first_day.isoweekday() == position.weekday
            if abs(basis.period.days_from(found.first_day)) < A_YEAR
        ]
        if fitting:
            direction = context.tense.direction if len(fitting) > 1 else 0
            best = min(
                fitting, key=lambda found: (found.days_from(day) * direction < 0, abs(found.days_from(day)))
            )
            is_close = abs(best.days_from(day)) <= A_SEASON and cycle is units.YEAR
            return Value(best, "sure" if is_close else "likely", basis)
    return None


def framed_by_its_clause(context: Context, position: Meaning) -> Value | None:
    """in the month or week that its sentence has just named"""
    cycle, mention = cycle_of(position), context.in_sentence()
    if mention is None or mention.node is None or mention.period.grain is not cycle or mention.is_aside:
        return None
    is_this_year = context.today and mention.period.first_day and not mention.period.days_from(context.today)
    if cycle is units.YEAR and not (is_this_year and context.text.same_clause(mention.node, context.node)):
        return None  # another year is a story
    return (
        Value(place(position, mention.period), "likely", mention) if context.tense_allows(mention) else None
    )


def day_of_the_same_month(context: Context, position: Meaning) -> Value | None:
    """a bare day, in the month of the date before it"""
    mention = context.latest()
    if cycle_of(position) is not units.MONTH or mention is None or not context.is_near(mention):
        return None
    if mention.period.grain.seconds > units.MONTH.seconds or not context.tense_allows(mention):
        return None
    again = next((day for day in context.spoken_of() if _is_that_day(day.period, position)), None)
    if again and context.is_near(again):
        return Value(place(position, again.period), "likely", again)
    return Value(following_on(context, position, mention.period), "likely", mention)


def no_time_in_particular(context: Context, generic: Generic) -> Value | None:
    """no time in particular"""
    return habit(in_no_cycle(generic.position))


def _is_that_day(named: Period, position: Meaning) -> bool:
    return type(position) is Date and named.first_day is not None and named.day == position.day


def _times_spoken_of(context: Context, cycle: Unit) -> list[Mention]:
    story = context.story.scene if context.story and context.in_story() else None
    now = None if story and context.in_story() == "likely" and context.tense.narrates else context.now
    # "Saturday 14" may be in any month that the text has named.
    named = context.spoken_of() if cycle is units.MONTH else ()
    return [
        mention
        for mention in (story, now, *named)
        if mention and mention.period.first_day and mention.period.grain.seconds <= cycle.seconds
    ]
