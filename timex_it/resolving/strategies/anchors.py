"""The anchor of a duration: the time at which it starts or ends, or on which side of the present it lies."""

from __future__ import annotations

from collections.abc import Iterator

from timex_it.meaning import units
from timex_it.meaning.types import Anchored, Length, Origin
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.shifting import seconds_in
from timex_it.resolving.choice import Strategy
from timex_it.resolving.context import Context
from timex_it.resolving.prose.bounds import bound_of
from timex_it.resolving.values import Mention, Value

_ANCHOR_DIRS = {"since": "STARTING", "until": "ENDING"}


def grain_of(unit: Unit) -> Unit:
    """The grain at which a length in this unit is anchored."""
    if unit.months:
        return units.YEAR if unit.months >= 12 else units.MONTH
    return units.WEEK if unit is units.WEEK else units.DAY


def both_ends_dated(context: Context, length: Length) -> Value | None:
    """its sentence dates its start and its end"""
    mention = context.in_sentence()
    if mention is None or mention.node is None or mention.start is None or mention.start.first_day is None:
        return None
    if mention.node.link is None or not mention.node.link.is_range or mention.period.first_day is None:
        return None
    seconds = (
        mention.period.days_from(mention.start.first_day) * units.DAY.seconds + mention.period.grain.seconds
    )
    is_its_length = length.is_vague or seconds / 2 <= seconds_in(length) <= seconds * 2
    return Value(basis=mention, anchor=mention.start, anchor_dir="STARTING") if is_its_length else None


def one_end_dated(context: Context, length: Length) -> Value | None:
    """its clause dates its start or its end"""
    for mention in _dates_in_clause(context):
        bound = mention.node and bound_of(context.text, mention.node)
        if bound in _ANCHOR_DIRS and mention.period.grain.seconds <= seconds_in(length) * 2:
            return Value(basis=mention, anchor=mention.period, anchor_dir=_ANCHOR_DIRS[bound])
    return None


def held_by_a_date(context: Context, length: Length) -> Value | None:
    """its clause dates a time that holds it"""
    for mention in _dates_in_clause(context):
        holder = mention.period
        is_plain = holder.time is None and mention.certainty != "guess"
        is_plain = is_plain and mention.node is not None and not bound_of(context.text, mention.node)
        if is_plain and seconds_in(length) < holder.grain.seconds <= units.YEAR.seconds:
            return Value(basis=mention, anchor=holder, anchor_dir="WITHIN")
    return None


def sentence_to_serve(context: Context, length: Length) -> Value | None:
    """a sentence or a prognosis, which is still to run"""
    text, node = context.text, context.node
    is_imposed = text.has_before("imposes_a_term", node, 7) or text.has("served_in", node.start, node.end)
    if not is_imposed:
        return None
    is_void = context.tense.narrates or text.has_before("asks_for_a_term", node, 9)
    return Value() if is_void else _beside_now(context, "AFTER")


def gathered_so_far(context: Context, length: Length) -> Value | None:
    """it has been running until now"""
    text, node = context.text, context.node
    is_gathered = (
        text.has("gathered_over_time", node.start, node.end)
        or (not node.rule.takes_article and seconds_in(length) > units.DECADE.seconds)  # "age-old"
        or (text.is_at("in_word", node.start - 1) and text.has_before("ranks_an_event", node, 5))
    )
    if (
        not is_gathered
        or (length.is_vague and text.is_at("the", node.start - 1))
        or context.tense.kind == "story"
    ):
        return None
    anchor = context.now.period.cut_to(grain_of(length.unit))
    return Value(basis=context.now, anchor=anchor, anchor_dir="ENDING")


def norm_or_measure(context: Context, length: Length) -> Value | None:
    """a norm, a habit or a measure, of no particular time"""
    text, node, tense = context.text, context.node, context.tense
    if text.has_before("took_word", node, 1) and tense.direction < 0:
        return None
    is_measure = (
        text.has_before("measures_a_length", node, 4)
        or text.is_at("follows_a_measure", node.end)
        or not node.rule.takes_article  # an adjective: "a ten-year plan"
        or text.is_at("opens_a_gap", node.start - 1)
        or (seconds_in(length) < units.MINUTE.seconds and text.is_at("of", node.start - 1))
        or _is_of_a_set(context)
    )
    return Value() if is_measure or tense.habit or tense.kind == "hypothetical" else None


def over_or_to_come(context: Context, length: Length) -> Value | None:
    """over or still to come, as its tense shows"""
    tense = context.tense
    if tense.kind == "present" or not tense.direction:
        return None
    return _beside_now(context, "BEFORE" if tense.direction < 0 else "AFTER")


def taken_or_awaited(context: Context, length: Length) -> Value | None:
    """over or still to come, as the words before it show"""
    text, node = context.text, context.node
    if text.has_before("lies_ahead", node, 6):
        return _beside_now(context, "AFTER")
    is_over = text.has_before("took_word", node, 2) or (context.today and context.in_story())
    return _beside_now(context, "BEFORE") if is_over else None


def stretch_in_the_story(context: Context, stretch: Anchored) -> Value | None:
    """counted from the time that the story has reached"""
    story = context.story
    if stretch.origin is not Origin.NOW or story is None or story.scene.period.year is None:
        return None
    if stretch.anchor_dir in ("BEFORE", "AFTER") or story.is_hinted or story.is_left:
        return None  # "last" and "next" count from the time of writing
    is_told = story.is_declared or (context.tense.narrates and not context.outline.is_topical)
    certainty = context.in_story() if is_told or story.scene is context.in_sentence() else None
    return Value(story.scene.period, certainty, story.scene) if certainty else None


def stretch_from_the_last_time_named(context: Context, stretch: Anchored) -> Value | None:
    """counted from the time that the text is speaking of"""
    if stretch.origin is not Origin.THEN:
        return None
    known = (mention for mention in context.spoken_of() if mention.period.year is not None)
    mention = next(known, None)
    return Value(mention.period, "likely", mention) if mention else None


def stretch_from_now(context: Context, stretch: Anchored) -> Value | None:
    """counted from the time of speaking"""
    return Value(context.now.period, "sure", context.now)


def _is_of_a_set(context: Context) -> bool:
    """As in "eight hours a day"."""
    following = context.outer or (context.later[0][0] if context.later else None)
    return (
        following is not None and following.meaning.kind == "set" and following.start <= context.node.end + 1
    )


def _dates_in_clause(context: Context) -> Iterator[Mention]:
    text, node, before = context.text, context.node, context.in_sentence()
    beside = [before] if before and before.node and text.same_clause(before.node, node) else []
    if context.later and type(context.later[0][0].meaning) is not Length:
        beside += context.peek(context.later[0])[:1] if text.same_clause(node, context.later[0][0]) else []
    return (mention for mention in beside if mention.period.first_day)


def _beside_now(context: Context, anchor_dir: str) -> Value:
    if anchor_dir == "AFTER" and context.story and context.story.scene.period.year and context.in_story():
        scene = context.story.scene  # what lay ahead in 1954 does not lie ahead now
        return Value(basis=scene, anchor=scene.period, anchor_dir=anchor_dir)
    return Value(basis=context.now, anchor=context.now.period.cut_to(units.DAY), anchor_dir=anchor_dir)


STRATEGIES: tuple[Strategy[Length], ...] = (
    both_ends_dated,
    one_end_dated,
    held_by_a_date,
    sentence_to_serve,
    gathered_so_far,
    norm_or_measure,
    over_or_to_come,
    taken_or_awaited,
)
OF_STRETCHES: tuple[Strategy[Anchored], ...] = (
    stretch_in_the_story,
    stretch_from_the_last_time_named,
    stretch_from_now,
)
