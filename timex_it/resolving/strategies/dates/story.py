"""Dates that follow the time of the story."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Generic, Meaning, cycle_of
from timex_it.resolving.calendar.periods import (
    A_FORTNIGHT,
    A_MONTH,
    A_SEASON,
    Period,
    period,
    unknown,
)
from timex_it.resolving.calendar.placing import AFTER, BEFORE, EITHER, Side, in_no_cycle, nearest, place
from timex_it.resolving.context import Context
from timex_it.resolving.prose.text import NEARBY
from timex_it.resolving.story import is_long_ago
from timex_it.resolving.values import Mention, Value

_ONWARDS, _BACKWARDS, _DAY_AFTER_DAY = Side(1, pull=2), Side(-1, pull=2), Side(1, pull=5)
_DAYS_TO_START_AGAIN = 40
_REACH_OF_AN_ENDING = 6  # tokens


def end_of_the_span(context: Context, position: Meaning) -> Value | None:
    """something ends, so it is near the end of the span that the story has given"""
    story = context.story
    if story is None or story.span is None or position.cycle is not units.YEAR or not context.in_story():
        return None
    found = nearest(position, story.span[1], BEFORE)
    # What ends just before the span starts is whatever came before it.
    before = nearest(position, story.span[0], BEFORE)
    is_a_prelude = before and before.days_from(story.span[0]) >= -2 * A_MONTH
    is_at_the_end = found and found.days_from(story.span[1]) >= -A_SEASON and not is_a_prelude
    if not is_at_the_end or not context.text.has_before("ends_a_span", context.node, _REACH_OF_AN_ENDING):
        return None
    return Value(found, "likely", story.scene)


def soon_after_a_full_date(context: Context, position: Meaning) -> Value | None:
    """within a few weeks of the date that the story has just given"""
    story = context.story
    if story is None or story.is_left or story.is_hinted or position.cycle is not units.YEAR:
        return None
    scene, day = story.scene, story.scene.period.first_day
    is_recent = scene.node and context.node.start - scene.node.end <= 2 * NEARBY
    if day is None or not scene.period.is_in_a_day or not is_recent or context.tense.kind == "future":
        return None
    found = nearest(position, day, AFTER)
    reach = A_SEASON if scene is context.in_sentence() and context.tense.direction <= 0 else A_MONTH
    if found is None or not found.is_in_a_day or found.days_from(day) > reach or scene.start:
        return None
    return (
        None
        if _in_the_news(context, position, BEFORE) and not context.in_story()
        else Value(found, "likely", scene)
    )


def close_to_today(context: Context, position: Meaning) -> Value | None:
    """it is only days from the time of speaking, which outweighs a story that may be over"""
    story, tense = context.story, context.tense
    if context.today is None or story is None or tense.narrates or not tense.direction:
        return None
    if context.in_story() != "guess" or (
        story.scene.node and context.outline.tense(story.scene.node).kind == "present"
    ):
        return None
    found = _in_the_news(context, position, Side(context.tense.direction))
    return found and Value(found, "guess", context.now)


def in_the_story(context: Context, position: Meaning) -> Value | None:
    """following on from the time that the story has reached"""
    certainty, story = context.in_story(), context.story
    if certainty is None or story is None:
        return None
    scene = story.scene
    is_its_week = scene.period.is_in_a_day and context.is_near(scene) and context.tense.kind != "past"
    if cycle_of(position) is units.WEEK and not is_its_week:
        is_told = context.today is None or context.tense.kind == "story" or story.is_declared
        return Value(place(position, unknown(units.WEEK)), "guess") if is_told else None
    found = following_on(context, position, _reached(scene))
    if found is None or found.first_day is None or scene.period.first_day is None:
        return Value(found, certainty, scene)
    gap = scene.period.days_from(found.first_day)
    again = (
        _from_the_start(context, position, found)
        if story.span and scene is not context.in_sentence()
        else None
    )
    if again and again != found:
        is_at_the_start = story.span and 0 <= again.days_from(story.span[0]) <= A_MONTH
        return Value(again, certainty if is_at_the_start else "guess", scene)
    is_plain = abs(gap) <= A_SEASON and not (story.span and gap < -A_FORTNIGHT)
    return Value(found, certainty if is_plain else "guess", scene)


def story_dated_later(context: Context, position: Meaning) -> Value | None:
    """in a story that the text goes on to date"""
    first = None if context.story or position.cycle is not units.YEAR else context.outline.first_full_date
    if first is None or first.period.first_day is None:
        return None
    found = nearest(position, first.period.first_day, _BACKWARDS)
    is_beside_it = (
        found is not None
        and found.is_in_a_day
        and abs(found.days_from(first.period.first_day)) <= 2 * A_MONTH
    )
    if context.today is None:
        return Value(found, "guess", first) if is_beside_it and not context.outline.is_topical else None
    if context.outline.is_topical or not is_long_ago(first.period, context.today):
        return None
    return Value(found, "guess", first) if is_beside_it or context.tense.kind == "story" else None


def some_day_of_the_story(context: Context, generic: Generic) -> Value | None:
    """one such time, in the year that the story has reached"""
    story = context.story
    is_one = context.text.is_at("indefinite", context.node.start - 1) or context.text.is_at(
        "indefinite", context.node.start
    )
    if story is None or not is_one or not context.tense.narrates or not context.in_story():
        return None
    found = in_no_cycle(generic.position)
    return found and Value(found._replace(year=story.scene.period.year), "guess", story.scene)


def following_on(context: Context, position: Meaning, reached: Period) -> Period | None:
    cycle = cycle_of(position)
    if reached.first_day is None or reached.grain.seconds >= cycle.seconds:
        return place(position, reached.cut_to(cycle))
    tense, today = context.tense, context.today
    if tense.kind == "past" and today and not is_long_ago(reached, today) and _is_a_month_or_more(position):
        return place(position, reached.cut_to(cycle))  # a report goes back and forth in its year
    if cycle is units.MONTH:
        return nearest(position, reached.first_day, _DAY_AFTER_DAY)
    if context.text.is_at("of", context.node.start - 1):
        return nearest(position, reached.first_day, EITHER)
    if tense.kind == "earlier":
        return nearest(position, reached.first_day, _BACKWARDS)
    found = nearest(position, reached.first_day, _ONWARDS)
    is_last_year = found and cycle is units.YEAR and (found.year or 0) < (reached.year or 0)
    if found and is_last_year and found.days_from(reached.first_day) < -A_FORTNIGHT:
        return nearest(position, reached.first_day, AFTER)  # from January, November is the coming one
    return found


def _from_the_start(context: Context, position: Meaning, onwards: Period) -> Period | None:
    """A text that has summed up "from 1993 to 1994" may tell it all again from the beginning."""
    story = context.story
    assert story and story.span and story.scene.period.first_day
    (first, last), scene = story.span, story.scene
    if position.cycle is not units.YEAR or scene.node is None:
        return None
    if scene.node.meaning.cycle is not None and onwards.days_from(last) <= 2 * A_MONTH:
        return None  # it is telling it in order already
    is_in_span = first <= story.scene.period.first_day and story.scene.period.days_from(last) <= A_MONTH
    if not is_in_span or not (again := nearest(position, first, _ONWARDS)):
        return None
    gap = onwards.days_from(story.scene.period.first_day)
    cost = max(gap, -2 * gap) + 2 * max(0, onwards.days_from(last))
    return (
        again if _DAYS_TO_START_AGAIN * (scene.start is None) + abs(again.days_from(first)) < cost else None
    )


def _in_the_news(context: Context, position: Meaning, side: Side) -> Period | None:
    """The day that it would be, if that is within a fortnight of the time of speaking."""
    today = context.today
    found = nearest(position, today, side) if today else None
    return (
        found
        if found and today and found.is_in_a_day and abs(found.days_from(today)) <= A_FORTNIGHT
        else None
    )


def _reached(scene: Mention) -> Period:
    """After "at the end of 1953" a story stands in December."""
    last = scene.period.last_day
    is_year_end = scene.node and scene.node.meaning.mod == "END" and scene.period.grain is units.YEAR
    return period(units.MONTH, last) if is_year_end and last else scene.period


def _is_a_month_or_more(position: Meaning) -> bool:
    found = in_no_cycle(position)
    return found is not None and found.grain.months > 0
