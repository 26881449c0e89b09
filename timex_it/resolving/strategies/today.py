"""Whether "today" is the document date or means "nowadays", and which night "tonight" is."""

from __future__ import annotations

from timex_it.meaning import units
from timex_it.meaning.types import Today
from timex_it.resolving.calendar.clocks import NOON_MINUTES
from timex_it.resolving.choice import Strategy
from timex_it.resolving.context import Context
from timex_it.resolving.values import Value

_REACH_BEFORE, _LONGEST_POST = 5, 70  # tokens
_YEARS_GONE_BY = 365  # days


def event_of_the_day(context: Context, meaning: Today) -> Value | None:
    """the document date, on which something happens"""
    tense = context.tense
    is_done = tense.kind == "past" and (
        tense.is_firm or context.text.is_at("participle", context.node.start - 1)
    )
    is_event = (is_done or tense.kind == "future") and not tense.is_borrowed and not _is_apposed(context)
    return _the_day(context, tense.is_firm) if is_event and not _is_of_a_noun(context) else None


def occasion(context: Context, meaning: Today) -> Value | None:
    """the document date, as its sentence speaks of an occasion or an hour"""
    text, node = context.text, context.node
    is_beside_a_date = any(
        chain[0].meaning.cycle and text.same_clause(node, chain[0]) for chain in context.later[:1]
    )
    is_occasion = text.has("occasion_word", *_around(context, 8))
    return (
        _the_day(context, False) if is_beside_a_date or is_occasion or node.link or node.meaning.mod else None
    )


def against_the_past(context: Context, meaning: Today) -> Value | None:
    """set against years gone by: nowadays"""
    mention, today = context.latest(), context.today
    if today is None and _is_of_a_noun(context):
        return None
    if mention is None or mention.period.year is None or not context.is_near(mention):
        return _nowadays(context) if context.story and context.story.is_declared else None
    is_long_ago = (
        today is None or not mention.period.first_day or mention.period.days_from(today) < -_YEARS_GONE_BY
    )
    return _nowadays(context) if is_long_ago else None


def lasting_state(context: Context, meaning: Today) -> Value | None:
    """it tells of a lasting state: nowadays"""
    text, node = context.text, context.node
    if context.tense.is_borrowed or text.is_at("since_word", node.start - 1):
        return None
    if _is_of_a_noun(context):  # "today's vote", but "today's world"
        return _nowadays(context) if text.is_at("lasting_word", node.start - 2) else None
    if _is_apposed(context):
        return _nowadays(context)
    start, end = _around(context, 12)
    lasting, doing = text.find("lasting_word", start, end), text.find("doing_today", start, end)
    if lasting is not None and (doing is None or abs(lasting - node.start) <= abs(doing - node.start)):
        return _nowadays(context) if context.tense.direction >= 0 else None
    is_news = context.outline.is_heading(node) or len(text.symbols) < _LONGEST_POST
    return _nowadays(context) if context.tense.kind == "present" and doing is None and not is_news else None


def the_document_date(context: Context, meaning: Today) -> Value | None:
    """the document date"""
    return _the_day(context, False)


def direction_of_tonight(context: Context) -> int:
    """-1 for the night just past, 0 for the one to come."""
    direction = context.tense.direction or context.outline.prefer
    minutes = context.now.period.minutes
    if minutes is not None and not direction:
        direction = 1 if minutes >= NOON_MINUTES else -1
    return 0 if direction > 0 else -1


def _around(context: Context, reach: int) -> tuple[int, int]:
    """The tokens of the sentence from just before "today" to so many after it."""
    node = context.node
    start, end = context.text.sentence_around(node)
    return max(start, node.start - _REACH_BEFORE), min(end, node.end + reach)


def _is_of_a_noun(context: Context) -> bool:
    """As in "today's music", of which the verb says little."""
    return context.text.is_at("of", context.node.start - 1)


def _is_apposed(context: Context) -> bool:
    """As in "Rossi, today a minister": after a comma, before a noun or a preposition."""
    text, node = context.text, context.node
    return text.is_at("comma", node.start - 1) and text.is_at("follows_an_apposed_today", node.end)


def _the_day(context: Context, is_sure: bool) -> Value:
    return Value(context.now.period.cut_to(units.DAY), "sure" if is_sure else "likely", context.now)


def _nowadays(context: Context) -> Value:
    return Value(basis=context.now, reference=0)


STRATEGIES: tuple[Strategy[Today], ...] = (
    event_of_the_day,
    occasion,
    against_the_past,
    lasting_state,
    the_document_date,
)
