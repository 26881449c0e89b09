"""Chooses the day of a clock time or a part of the day that is written without one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from timex_it.meaning import units
from timex_it.meaning.types import Clock, DayPart, Meaning, Of
from timex_it.parsing.cascade import Node
from timex_it.resolving.clocks import at_minutes, in_part, part_at
from timex_it.resolving.periods import Period, period, unknown
from timex_it.resolving.placing import place

if TYPE_CHECKING:
    from timex_it.resolving.resolver import Resolver

_NO_DAY = Period(units.DAY, "")


def time_of_day(
    position: Meaning,
    resolver: Resolver,
    node: Node,
    today: Period,
    day_that_follows: Callable[[], Period | None],
) -> tuple[Period | None, str]:
    is_clock = position.kind == "absolute"
    mention = resolver.focus.in_sentence(node.start)
    if mention and mention.is_generic and mention.period.grain.seconds <= units.WEEK.seconds:
        day = _NO_DAY._replace(part=mention.period.part) if is_clock else unknown(units.DAY)
        return place(position, day), "a habit, like the expression before it"
    if mention and mention.period.grain.seconds <= units.DAY.seconds and not mention.is_generic:
        return _on(position, mention.period), f"on the day of {mention.period.val}, in the same sentence"
    if following := day_that_follows():
        if following.first_day is None and is_clock and following.date in ("XXXX-XX-XX",):
            return place(position, _NO_DAY), "a habit, like the expression after it"
        return _on(position, following), f"on the day of {following.val}, which follows"
    tense = resolver.clauses.tense_at(resolver.symbols, node.start, node.end)
    if tense.is_habitual:
        return place(position, _NO_DAY if is_clock else unknown(units.DAY)), f"a habit ({tense.cue})"
    if spoken := resolver.focus.story_day(tense.direction if tense.is_firm else 0):
        return _on(position, spoken), f"on the day of {spoken.val}, the time being spoken of"
    if resolver.is_narrative:
        return place(position, unknown(units.DAY)), "the text is speaking of no day"
    if (
        today.first_day
        and tense.direction <= 0
        and isinstance(position, DayPart)
        and position.part is units.NIGHT
    ):
        return in_part(
            units.NIGHT, period(units.DAY, today.first_day, -1)
        ), "the night before the document date"
    return place(position, today), "on the document date, as the text names no other day"


def _on(position: Meaning, spoken: Period) -> Period | None:
    """The position on the day being spoken of, whose own time of day says which half an hour is in."""
    part = spoken.part
    if spoken.minutes is not None:
        part = part or part_at(spoken.minutes)
        is_small_hours = part is units.NIGHT and spoken.minutes < 12 * 60
        if (
            is_small_hours
            and isinstance(position, DayPart)
            and position.part is units.NIGHT
            and spoken.first_day
        ):
            return in_part(units.NIGHT, period(units.DAY, spoken.first_day, -1))
        if type(position) is Clock:
            return place(position, spoken._replace(part=part))
    elif part is units.NIGHT and spoken.first_day:
        # What follows a night in the morning is on the next day.
        frame = position.frame if isinstance(position, Of) else position
        if isinstance(frame, DayPart) and frame.part is units.MORNING:
            return place(position, period(units.DAY, spoken.first_day, 1))
    if isinstance(position, Of) and isinstance(position.frame, DayPart) and part is not position.frame.part:
        # "Monday at 3 at night" is on the Monday.
        found = place(position, _NO_DAY)
        if found and found.minutes is not None and isinstance(position.inner, Clock):
            return at_minutes(found.minutes, spoken, position.inner, found.part)
    return place(position, spoken)
