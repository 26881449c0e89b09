"""The year in which somebody has an age."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Anchored, Origin
from timex_it.resolving.calendar.periods import unknown
from timex_it.resolving.calendar.shifting import shifted
from timex_it.resolving.choice import Strategy
from timex_it.resolving.context import Context
from timex_it.resolving.prose.layout import is_birth
from timex_it.resolving.values import Value


def age_at_the_event(context: Context, age: Anchored) -> Value | None:
    """as of the dated event of its sentence"""
    mention = context.in_sentence()
    if mention and mention.node and mention.period.year and not mention.is_generic and not mention.is_aside:
        # A bare year counts for "at 42", but not in "Rossi, in office since 2010, 42 years old".
        coarsest = units.YEAR if age.origin is Origin.THEN else units.MONTH
        if mention.period.grain.seconds <= coarsest.seconds and not is_birth(context.text, mention.node):
            return Value(mention.period, "likely", mention)
    following = context.later[0] if context.later else None
    if (
        following
        and following[0].meaning.kind == "absolute"
        and context.text.same_clause(context.node, following[0])
    ):
        is_dated = age.origin is Origin.THEN or context.tense.narrates
        return next(
            (Value(later.period, "likely", later) for later in context.peek(following) if is_dated), None
        )
    return None


def age_since_birth(context: Context, age: Anchored) -> Value | None:
    """so many years after the birth that the text has dated"""
    birth = context.outline.birth if age.origin is Origin.THEN else None
    if birth is None or birth.node is None or birth.node.start > context.node.start:
        return None
    year = shifted(birth.period, age.length, 1).cut_to(units.YEAR)
    is_reached = year.first_day and (
        context.today is None or year.first_day <= context.today or context.tense.kind == "future"
    )
    return Value(year, "guess", birth, scene=year) if is_reached else None


def age_in_the_story(context: Context, age: Anchored) -> Value | None:
    """as of the year that the story has reached"""
    story = context.story
    if story is None or (story.is_left and age.origin is Origin.NOW) or not (certainty := context.in_story()):
        return None
    if story.scene.node and is_birth(context.text, story.scene.node):
        return None
    is_its_time = age.origin is Origin.THEN or story.is_declared
    is_told = context.tense.narrates and certainty != "guess" and not story.is_hinted
    return Value(story.scene.period, certainty, story.scene) if is_its_time or is_told else None


def age_at_an_unknown_time(context: Context, age: Anchored) -> Value | None:
    """as of a time in the past that the text does not date"""
    is_remembered = context.text.has_before("when_word", context.node, 4) and context.tense.narrates
    return Value(unknown(units.YEAR), "guess") if is_remembered else None


def present_age(context: Context, age: Anchored) -> Value | None:
    """as of the time of speaking"""
    return Value(context.now.period, "likely", context.now)


STRATEGIES: tuple[Strategy[Anchored], ...] = (
    age_at_the_event,
    age_since_birth,
    age_in_the_story,
    age_at_an_unknown_time,
    present_age,
)
