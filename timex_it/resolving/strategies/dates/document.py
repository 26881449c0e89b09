"""Dates that the document gives more fully somewhere else."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Date, Meaning, Of, cycle_of
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.periods import (
    A_FORTNIGHT,
    A_MONTH,
    A_WEEK,
    A_YEAR,
    Period,
)
from timex_it.resolving.calendar.placing import AFTER, EITHER, in_no_cycle, nearest, place
from timex_it.resolving.context import Context
from timex_it.resolving.strategies.dates.story import following_on
from timex_it.resolving.values import Mention, Value


def dated_elsewhere(context: Context, position: Meaning) -> Value | None:
    """the document gives the same date in full"""
    if position.cycle is not units.YEAR or context.outline.first_full_date is None:
        return None
    yearless = in_no_cycle(position)
    if yearless is None or not (yearless.day or yearless.term or yearless.grain is units.MONTH):
        return None
    mention = context.outline.dated_in_full(yearless, context.node)
    if mention is None or not _is_the_same_event(context, position, mention):
        return None
    return Value(place(position, mention.period.cut_to(units.YEAR)), "likely", mention)


def entry_of_a_chronology(context: Context, position: Meaning) -> Value | None:
    """in a list of dates, shortly before one that the document gives in full"""
    node, outline = context.node, context.outline
    if (
        position is not node.meaning
        or not context.text.starts_line(node.start)
        or node not in outline.chronology
    ):
        return None
    found, full = outline.chronology[node]
    return Value(found, "likely", full)


def weekday_dated_elsewhere(context: Context, position: Meaning) -> Value | None:
    """the document gives this weekday its date"""
    if type(position) is not Date or cycle_of(position) is not units.WEEK:
        return None
    named = [mention for mention in context.spoken_of() if _dates_weekday(mention.node, position)]
    if not named and context.later and context.outline.is_heading(context.node):
        chains = (chain for chain in context.later if any(_dates_weekday(node, position) for node in chain))
        named = context.peek(chain) if (chain := next(chains, None)) else []
    for mention in named:
        day = mention.period.first_day
        if day and day.isoweekday() == position.weekday and context.tense_allows(mention):
            return Value(mention.period.cut_to(units.DAY), "likely", mention)
    return None


def day_of_a_programme(context: Context, position: Meaning) -> Value | None:
    """that weekday among the days that the text has announced"""
    if type(position) is not Date or position.cycle is not units.WEEK:
        return None
    for mention in context.spoken_of():
        first, last = mention.start.first_day if mention.start else None, mention.period.first_day
        if first and last and mention.period.is_in_a_day and (last - first).days < A_WEEK:
            found = nearest(position, first, AFTER)
            if found and found.days_from(last) <= 0 and context.tense_allows(mention):
                return Value(found, "likely", mention)
    return None


def heading_from_the_body(context: Context, position: Meaning) -> Value | None:
    """a headline or a caption, dated by the rest of the document"""
    if not context.later or not context.outline.is_heading(context.node):
        return None
    body = (chain for chain in context.later if not context.outline.is_heading(chain[0]))
    for mention in (mention for chain in body for mention in context.peek(chain)):
        found = place(position, mention.period.cut_to(cycle_of(position)))
        if found and _holds(found, mention.period) and context.tense_allows(mention):
            return Value(found, "likely", mention)
    return None


def _is_the_same_event(context: Context, position: Meaning, full: Mention) -> bool:
    story, today = context.story, context.today
    if story and context.in_story():
        reached = following_on(context, position, story.scene.period)
        has_moved_on = reached and reached.year != full.period.year and context.in_sentence() is story.scene
        return full.period.is_in_a_day and not has_moved_on
    if today is None:
        return True
    # "25 April 1945" does not date this week's celebrations.
    closest = nearest(position, today, EITHER)
    is_anniversary = closest and abs(closest.days_from(today)) <= A_FORTNIGHT
    is_recent = abs(full.period.days_from(today)) < A_YEAR - 2 * A_MONTH
    is_told = full.period.is_in_a_day and context.tense.direction <= 0 and not is_anniversary
    return (is_recent or is_told) and context.tense_allows(full)


def _holds(outer: Period, inner: Period) -> bool:
    if outer.first_day is None or inner.first_day is None:
        return False
    return inner.grain.seconds <= outer.grain.seconds and not outer.days_from(inner.first_day)


def _dates_weekday(node: Node | None, weekday: Date) -> bool:
    meaning = node.meaning if node else None
    while type(meaning) is Of:
        meaning = meaning.inner if type(meaning.inner) is Date else meaning.frame
    return type(meaning) is Date and meaning.weekday == weekday.weekday and meaning.day is not None
