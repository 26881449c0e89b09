"""The day of a clock time, or of a part of the day, that is written without one."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Clock, Meaning, Of
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.clocks import DAY_MINUTES, NO_DAY, NOON, beside, in_part, typical_minutes
from timex_it.resolving.calendar.periods import Period, period, unknown
from timex_it.resolving.calendar.placing import in_no_cycle, place
from timex_it.resolving.choice import Strategy
from timex_it.resolving.context import Context
from timex_it.resolving.prose.text import NEARBY
from timex_it.resolving.strategies.hours import on_day, part_of, with_likely_half
from timex_it.resolving.values import Mention, Value, habit

_DAYS_OF_NEWS = 21


def linked_time(context: Context, position: Meaning) -> Value | None:
    """completed from the time to which it is linked"""
    link = context.neighbour
    if link is None or not link.mention.period.has_time:
        return None
    other, direction = link.mention.period, link.direction
    if type(position) is Clock and other.minutes is not None:
        clock = link.meaning.inner if type(link.meaning) is Of else link.meaning
        either_half = position.hour > NOON or (type(clock) is Clock and clock.half_is_open)
        # "Between eleven and midnight" is one hour, though "from nine to midnight" may be a day's opening.
        is_before_midnight = direction < 0 and other.minutes == DAY_MINUTES
        either_half |= is_before_midnight and context.text.is_introduced_by("between_word", context.node)
        found = beside(position, other, direction, either_half)
    else:
        placed = place(
            position, NO_DAY if other.is_dayless and position.kind == "absolute" else other.cut_to(units.DAY)
        )
        if placed and other.first_day and (typical_minutes(placed) - typical_minutes(other)) * direction < 0:
            placed = place(position, period(units.DAY, other.first_day, direction))
        if placed is None:
            return None
        found = placed
    return Value(found, "sure", link.mention, link.mention.is_generic)


def hour_of_a_habit(context: Context, position: Meaning) -> Value | None:
    """a habit, like the expression before it"""
    mention = context.in_sentence()
    if mention and mention.is_generic and mention.period.grain.seconds <= units.WEEK.seconds:
        is_one_event = (
            context.tense.kind in ("past", "story") and mention.node and mention.node.meaning.kind != "set"
        )
        return None if is_one_event else _on_any_day(context, position, mention.period.part)
    return None


def hour_of_several_days(context: Context, position: Meaning) -> Value | None:
    """it holds on several days"""
    mention = context.in_sentence()
    return _on_any_day(context, position) if mention and _spans_days(context, mention) else None


def day_in_the_sentence(context: Context, position: Meaning) -> Value | None:
    """on the day that its sentence has named"""
    mention = context.in_sentence()
    day = mention.very_day or mention.period if mention else None
    if mention is None or mention.node is None or day is None or not day.is_in_a_day or mention.is_generic:
        return None
    if context.text.same_clause(mention.node, context.node):
        return Value(
            on_day(context, position, day), "sure" if position.kind == "absolute" else "likely", mention
        )
    return Value(on_day(context, position, day), "likely", mention) if _can_be_on(context, mention) else None


def day_that_follows(context: Context, position: Meaning) -> Value | None:
    """on the day that its sentence goes on to name"""
    last = context.linked or context.node
    for chain in context.later_in_sentence():
        if chain[0].meaning.cycle is not units.DAY and context.text.same_clause(last, chain[0]):
            mentions = context.peek(chain)
            is_plain = position.kind == "absolute" and not context.text.has("pause", last.end, chain[0].start)
            is_its_own = is_plain or context.text.side_by_side(last, chain[0])
            if not mentions or not mentions[-1].period.is_in_a_day or not is_its_own:
                return None
            if mentions[-1].is_generic or _spans_days(context, mentions[-1]):
                return _on_any_day(context, position)
            return Value(on_day(context, position, mentions[-1].period), "likely", mentions[-1])
        last = chain[-1]
    return None


def habitual_hour(context: Context, position: Meaning) -> Value | None:
    """a habit, as its sentence shows"""
    tense, text = context.tense, context.text
    is_plain = tense.kind in ("present", "background") and not tense.is_borrowed
    is_typical = (
        position.kind != "absolute"
        and is_plain
        and text.is_at("makes_a_part_typical", context.node.start - 1)
    )
    is_typical = is_typical and not text.has("part_of_one_day", context.node.start, context.node.end)
    if is_typical and (mention := context.latest()):
        is_typical = not (mention.period.is_in_a_day and context.is_near(mention))
    return _on_any_day(context, position) if tense.habit or is_typical else None


def heading_on_the_day_of_the_body(context: Context, position: Meaning) -> Value | None:
    """a headline or a caption, on the day that the rest of the document tells of"""
    if not context.later or context.latest() or not context.outline.is_heading(context.node):
        return None
    for chain in context.later:
        if chain[0].meaning.cycle is not units.DAY:
            for mention in context.peek(chain):
                if mention.period.is_in_a_day and mention.period.first_day and not mention.is_aside:
                    return Value(on_day(context, position, _apart_from_its_hour(mention)), "guess", mention)
    return None


def day_of_the_story(context: Context, position: Meaning) -> Value | None:
    """on the day that the story has reached, as far as that is known"""
    certainty, story = context.in_story(), context.story
    if certainty is None or story is None:
        return None
    latest = context.latest()
    scene = latest if latest and latest.period.is_in_a_day else story.scene
    if not scene.period.is_in_a_day and context.today and not context.tense.narrates:
        return None
    return Value(on_day(context, position, scene.period), certainty, scene)


def inside_a_longer_time(context: Context, position: Meaning) -> Value | None:
    """on some day of the past week or month that its sentence names"""
    mention, today = context.in_sentence(), context.today
    if mention is None or today is None or mention.period.first_day is None or mention.period.is_in_a_day:
        return None
    is_its_frame = mention.period.grain.months <= 1 and mention.period.days_from(today) < 0
    return (
        Value(place(position, mention.period.cut_to(units.DAY)), "guess", mention) if is_its_frame else None
    )


def day_spoken_of(context: Context, position: Meaning) -> Value | None:
    """on the day that the text is speaking of"""
    days = [mention for mention in context.spoken_of() if mention.period.is_in_a_day]
    mention = next((day for day in days if _is_still_current(context, position, day)), None)
    mention = mention or next((day for day in days if day.period.first_day is None), None)
    if mention is None:
        return None
    spoken, today = mention.period, context.today
    gap = spoken.days_from(today) if today and spoken.first_day else None
    if gap == 0 and spoken.time and context.now.period.time:
        return None  # the hour of speaking tells more than another hour of today
    if gap and gap > 0 and _spans_days(context, mention):
        return _on_any_day(context, position)
    is_near = _has_just_been_named(context, mention)
    day = spoken if is_near or spoken.part is units.NIGHT else spoken.cut_to(units.DAY)
    return Value(on_day(context, position, day), "likely" if is_near else "guess", mention)


def story_with_no_day(context: Context, position: Meaning) -> Value | None:
    """the text tells of no day that is known"""
    tense = context.tense
    is_tale = tense.narrates and not context.outline.is_topical
    if is_tale and position.kind == "absolute":  # "it was nine o'clock" may well be today's news
        is_tale = context.text.has("remote_verb", context.node.start - NEARBY, context.node.end + NEARBY)
    if context.today is None or tense.kind == "story" or is_tale:
        return Value(on_day(context, position, unknown(units.DAY)), "guess")
    return None


def next_to_the_time_of_speaking(context: Context, position: Meaning) -> Value | None:
    """the next such hour after the time of speaking, or the last before it"""
    now, tense = context.now.period, context.tense
    is_sign = tense.direction and tense.kind != "present" and not tense.is_borrowed
    direction = tense.direction if is_sign else context.outline.prefer or tense.direction
    if now.minutes is None or now.first_day is None or not direction:
        return None
    found = on_day(context, position, now.cut_to(units.DAY))
    if found is None or part_of(position) is units.DAY:
        return None
    is_under_way = found.time is None and abs(typical_minutes(found) - now.minutes) <= 3 * 60
    if (typical_minutes(found) - now.minutes) * direction < 0 and not is_under_way:
        found = on_day(context, position, period(units.DAY, now.first_day, direction))
    return Value(found, "likely", context.now)


def last_night(context: Context, position: Meaning) -> Value | None:
    """the night before the document date"""
    is_night = position.kind != "absolute" and part_of(position) is units.NIGHT
    if not is_night or context.today is None or (context.tense.direction or context.outline.prefer) > 0:
        return None
    return Value(in_part(units.NIGHT, period(units.DAY, context.today, -1)), "guess", context.now)


def day_of_speaking(context: Context, position: Meaning) -> Value | None:
    """on the document date, as the text names no other day"""
    return Value(on_day(context, position, context.now.period.cut_to(units.DAY)), "guess", context.now)


def _on_any_day(context: Context, position: Meaning, part: Unit | None = None) -> Value:
    if type(position) is not Clock:
        return habit(in_no_cycle(position))
    return habit(place(position if part else with_likely_half(context, position), NO_DAY._replace(part=part)))


def _spans_days(context: Context, mention: Mention) -> bool:
    """Whether a mention ends a run of days: "from 5 to 8 May", "today and tomorrow", "until Sunday"."""
    period, start = mention.period, mention.start
    if period.has_time or mention.node is None:
        return False
    if start is not None:
        return not start.has_time and start.cut_to(period.grain) != period
    is_opening_time = context.text.is_introduced_by("since_word", context.node)
    return is_opening_time and context.text.has_before("deadline_word", mention.node, 3)


def _has_just_been_named(context: Context, mention: Mention) -> bool:
    return context.is_near(mention) and mention is context.latest()


def _is_still_current(context: Context, position: Meaning, mention: Mention) -> bool:
    """Whether a time of day can be on a day that was named earlier."""
    today, is_clock = context.today, position.kind == "absolute"
    if today is None or mention.period.first_day is None:
        return today is None or _has_just_been_named(context, mention)
    if not _can_be_on(context, mention):
        return False
    gap = mention.period.days_from(today)
    if is_clock:  # the hours of an announced event take its day, even paragraphs later
        return gap >= -_DAYS_OF_NEWS or _has_just_been_named(context, mention)
    has_moved_on = gap < 0 and context.tense.kind == "present" and not context.is_near(mention)
    is_announced = gap > 0 and context.tense.direction > 0
    return (abs(gap) <= _DAYS_OF_NEWS or is_announced) and not has_moved_on


def _can_be_on(context: Context, mention: Mention) -> bool:
    """Whether the clause's tense allows that day."""
    if context.today is None or mention.period.first_day is None:
        return True
    tense = context.tense
    direction = tense.direction if tense.is_firm else 0 if tense.is_borrowed else min(0, tense.direction)
    return mention.period.days_from(context.today) * direction >= 0


def _apart_from_its_hour(mention: Mention) -> Period:
    spoken = mention.period
    return spoken if spoken.time is None or spoken.part else spoken.cut_to(units.DAY)


STRATEGIES: tuple[Strategy[Meaning], ...] = (
    linked_time,
    hour_of_a_habit,
    hour_of_several_days,
    day_in_the_sentence,
    day_that_follows,
    habitual_hour,
    heading_on_the_day_of_the_body,
    day_of_the_story,
    inside_a_longer_time,
    day_spoken_of,
    story_with_no_day,
    next_to_the_time_of_speaking,
    last_night,
    day_of_speaking,
)
