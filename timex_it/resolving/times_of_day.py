"""Chooses the day of a clock time or a part of the day that is written without one."""

from __future__ import annotations

from collections.abc import Callable

from timex_it.meaning import units
from timex_it.meaning.types import Clock, DayPart, Meaning, Of
from timex_it.meaning.units import Unit
from timex_it.resolving.clocks import NOON_MINUTES, at_minutes, in_part, is_soon_after, part_at
from timex_it.resolving.focus import Focus
from timex_it.resolving.periods import Period, period, unknown
from timex_it.resolving.placing import place
from timex_it.resolving.values import Value, dated, generic

_NO_DAY = Period(units.DAY, "")


def time_of_day(position: Meaning, focus: Focus, period_that_follows: Callable[[], Period | None]) -> Value:
    mention = focus.in_sentence()
    if mention and mention.is_generic and mention.period.grain.seconds <= units.WEEK.seconds:
        return generic(on_no_day(position, mention.period.part), "a habit, like the expression before it")
    if mention and mention.period.grain.seconds <= units.DAY.seconds:
        return dated(
            _on(position, mention.period), f"on the day of {mention.period.val}, in the same sentence"
        )
    following = period_that_follows()
    if following and following.grain.seconds <= units.DAY.seconds:
        if following.date.startswith(("XXXX-WXX", "XXXX-XX-XX")) and focus.today.first_day:
            return generic(on_no_day(position), "a habit, like the expression after it")
        return dated(_on(position, following), f"on the day of {following.val}, which follows")
    tense = focus.tense()
    if tense.is_habitual:
        return generic(on_no_day(position), f"a habit ({tense.cue})")
    is_clock = position.kind == "absolute"
    direction = tense.direction if tense.is_firm else min(0, tense.direction)
    if spoken := focus.story_day(direction, may_be_far=is_clock):
        day = spoken if spoken is focus.nearby() or spoken.part is units.NIGHT else spoken.cut_to(units.DAY)
        return dated(_on(position, day), f"on the day of {spoken.val}, the time being spoken of")
    if focus.is_narrative:
        return dated(_on(position, unknown(units.DAY)), "the text is speaking of no day")
    if focus.today.first_day and direction <= 0 and not is_clock and part_of(position) is units.NIGHT:
        last_night = in_part(units.NIGHT, period(units.DAY, focus.today.first_day, -1))
        return dated(last_night, "the night before the document date")
    return dated(_on(position, focus.today), "on the document date, as the text names no other day")


def on_no_day(position: Meaning, part: Unit | None = None) -> Period | None:
    """A habitual time: T09:00, or XXXX-XX-XXTNI."""
    return place(position, _NO_DAY._replace(part=part) if position.kind == "absolute" else unknown(units.DAY))


def part_of(position: Meaning) -> Unit | None:
    """The part of the day that a position is, or is said to be in."""
    frame = position.frame if isinstance(position, Of) else position
    return frame.part if isinstance(frame, DayPart) else None


def _on(position: Meaning, spoken: Period) -> Period | None:
    """The position on the day being spoken of, whose own time of day says which half an hour is in."""
    own_part = part_of(position)
    part = spoken.part or (None if spoken.minutes is None else part_at(spoken.minutes))
    day = spoken.first_day
    if day and part is units.NIGHT and spoken.minutes is not None and spoken.minutes < NOON_MINUTES:
        # The small hours belong to the night that began the day before.
        spoken = in_part(part, period(units.DAY, day, -1)) if own_part is part else spoken.cut_to(units.DAY)
    elif day and part in (units.EVENING, units.NIGHT) and own_part is units.MORNING:
        spoken = period(units.DAY, day, 1)
    elif isinstance(position, Clock) and spoken.minutes is not None:
        spoken = (
            in_part(part, spoken) if part and is_soon_after(position, spoken) else spoken.cut_to(units.DAY)
        )
    elif isinstance(position, Of) and part not in (units.EVENING, units.NIGHT):
        # With no evening before it, "Monday at 3 at night" stays on the Monday.
        found = place(position, _NO_DAY)
        if found and found.minutes is not None and isinstance(position.inner, Clock):
            return at_minutes(found.minutes, spoken, position.inner, found.part)
    return place(position, spoken)
