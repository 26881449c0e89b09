"""What an offset counts from: "yesterday", "the day after", "two years earlier"."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Origin, Shift
from timex_it.meaning.units import Unit
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.periods import A_YEAR, period, unknown
from timex_it.resolving.calendar.shifting import shifted
from timex_it.resolving.choice import Strategy
from timex_it.resolving.context import Context
from timex_it.resolving.story import is_long_ago
from timex_it.resolving.values import Mention, Value


def day_of_the_quotation(context: Context, unit: Unit) -> Value | None:
    """counted from the day, long ago, on which the words that it is in were said or written"""
    story, today, node = context.story, context.today, context.node
    if story is None or today is None or story.scene.node is None or not story.scene.period.is_in_a_day:
        return None
    scene, said, text = story.scene, story.scene.node, context.text
    if not is_long_ago(scene.period, today) or not text.same_sentence(said, node):
        return None
    opening = text.find("opening_quote", said.end, node.start)
    is_quoted = opening is not None and not text.has("closing_quote", opening, node.start)
    is_then = is_quoted and context.outline.tense(said).narrates
    return Value(scene.period.cut_to(units.DAY), "guess", scene) if is_then else None


def time_of_speaking(context: Context, unit: Unit) -> Value | None:
    """counted from the time of speaking"""
    now = context.now.period if unit.seconds < units.DAY.seconds else context.now.period.cut_to(units.DAY)
    # A firm's year need not be the calendar's, and its reports come out in the next one.
    return Value(now, "likely" if unit is units.FISCAL_YEAR else "sure", context.now)


def written_anchor(anchor: Value, node: Node | None, unit: Unit) -> Value:
    """counted from its written anchor"""
    found = anchor.period or unknown(unit)
    basis = Mention(found, node, anchor.certainty) if node else anchor.basis
    return Value(found, anchor.certainty, basis, strategy=written_anchor)


def last_time_named(context: Context, unit: Unit) -> Value | None:
    """counted from the time that the text is speaking of"""
    for mention in context.spoken_of():
        if mention.is_aside and mention.node and type(mention.node.meaning) is Shift:
            continue  # a second "the year before" is the same year as the first
        is_close = context.is_near(mention) and mention is context.latest()
        if (
            _names_its_event(context)
            and mention.node
            and not context.text.same_paragraph(mention.node, context.node)
        ):
            return None  # the event, not the last date, is what it counts from
        if mention.period.grain.seconds <= max(unit.seconds, units.DAY.seconds):
            is_plain = is_close and not _names_its_event(context)
            return Value(mention.period, "likely" if is_plain else "guess", mention)
        if (is_close and context.tense.direction <= 0) or (
            context.story and mention is context.story.scene and context.in_story()
        ):
            return Value(mention.period, "guess", mention)
    return None


def no_time_named(context: Context, unit: Unit) -> Value | None:
    """the text has named no time to count from"""
    return Value(unknown(unit), "guess")


def date_beside_it(context: Context, shift: Shift) -> Value | None:
    """the date that stands beside it says which day it is"""
    if (
        shift.origin is not Origin.THEN
        or not shift.direction
        or shift.length.unit.seconds < units.DAY.seconds
    ):
        return None
    text, node, before = context.text, context.node, context.in_sentence()
    beside: list[Mention] = []
    if before and before.node and text.side_by_side(before.node, node) and _names_its_event(context):
        beside = [before]
    elif context.later and text.side_by_side(node, context.later[0][0]) and text.is_at("pause", node.end):
        beside = context.peek(context.later[0])[:1]
    for mention in beside:
        if mention.period.first_day and mention.period.grain.seconds <= shift.length.unit.seconds:
            return Value(mention.period.cut_to(shift.length.unit), "likely", mention)
    return None


def back_in_the_present(context: Context, shift: Shift) -> Value | None:
    """the years that have passed have brought it to the time of speaking"""
    today, mention = context.today, context.latest()
    if shift.origin is not Origin.THEN or shift.direction <= 0 or today is None or mention is None:
        return None
    found = shifted(mention.period, shift.length, shift.direction)
    if shift.length.unit.months < 12 or found.first_day is None or found.first_day <= today:
        return None
    is_ahead = context.tense.kind == "future" or mention.period.days_from(today) > 0
    return (
        None if is_ahead or not shift.is_counted else Value(period(found.grain, today), "guess", context.now)
    )


def weekend_just_over(context: Context, shift: Shift) -> Value | None:
    """the weekend that has just ended, as it is told in the past"""
    today = context.today
    if (
        shift.length.unit is not units.WEEKEND
        or shift.direction
        or shift.origin is not Origin.NOW
        or today is None
    ):
        return None
    is_ahead = period(units.WEEKEND, today).days_from(today) > 0
    is_over = (
        is_ahead and (context.tense.direction or context.outline.prefer) < 0 and not context.tense.is_borrowed
    )
    return Value(period(units.WEEKEND, today, -1), "likely", context.now) if is_over else None


def year_before_the_report(context: Context, shift: Shift) -> Value | None:
    """counted from the document date, as the text tells of no other time"""
    unit = shift.length.unit
    if shift.origin is not Origin.THEN or shift.is_counted or not unit.months or context.today is None:
        return None
    named = (mention for mention in context.spoken_of() if mention.period.grain.seconds <= unit.seconds)
    if context.in_story() or any(
        context.is_near(mention) or not is_long_ago(mention.period, context.today) for mention in named
    ):
        return None
    return Value(shifted(context.now.period, shift.length, shift.direction), "guess", context.now)


def unit_reported_on(context: Context, shift: Shift) -> Value | None:
    """the quarter or the year on which the text is reporting"""
    unit, today = shift.length.unit, context.today
    if shift.kind != "underspecified" or not unit.months or today is None or context.tense.direction >= 0:
        return None
    for mention in context.spoken_of():
        is_just_over = -A_YEAR < mention.period.days_from(today) < 0
        if (
            mention.period.grain is unit
            and is_just_over
            and mention.node
            and mention.node.meaning.kind == "absolute"
        ):
            return Value(mention.period, "guess", mention)
    return None


def unit_of_the_story(context: Context, shift: Shift) -> Value | None:
    """the year, month or week that the story is in"""
    if shift.kind != "underspecified" or context.story is None or not (certainty := context.in_story()):
        return None
    scene = context.story.scene
    return Value(scene.period.cut_to(shift.length.unit), certainty if shift.mod else "guess", scene)


def unit_under_way(context: Context, shift: Shift) -> Value | None:
    """this year, month or week, unless the tense rules its end or its start out"""
    today, unit = context.today, shift.length.unit
    if shift.kind != "underspecified" or today is None:
        return None
    steps = 0
    if shift.mod in ("START", "END") and context.tense.is_firm:
        elapsed = (today - (period(unit, today).first_day or today)).days * units.DAY.seconds
        ruled_out = (-1, "END") if elapsed < unit.seconds / 2 else (1, "START")
        steps = context.tense.direction if (context.tense.direction, shift.mod) == ruled_out else 0
    return Value(period(unit, today, steps), "likely" if shift.mod else "guess", context.now)


def _names_its_event(context: Context) -> bool:
    """Whether a noun follows that the offset counts from: "three days after the vote"."""
    text, end = context.text, context.node.end
    is_named = text.is_at("names_an_event", end) and text.is_at("sentence_end", end + 1)
    return is_named or text.is_at("opens_an_event", end)


OF_DEICTICS: tuple[Strategy[Unit], ...] = (day_of_the_quotation, time_of_speaking)
STRATEGIES: tuple[Strategy[Unit], ...] = (last_time_named, no_time_named)
INSTEAD_OF_COUNTING: tuple[Strategy[Shift], ...] = (
    date_beside_it,
    back_in_the_present,
    weekend_just_over,
    year_before_the_report,
    unit_of_the_story,
    unit_reported_on,
    unit_under_way,
)
