"""Puts a time of day on a given day, in the half that the context shows."""

from __future__ import annotations

from dataclasses import replace

from timex_it.meaning import units
from timex_it.meaning.types import Clock, DayPart, Meaning, Of
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.clocks import NO_DAY, NOON, NOON_MINUTES, at_minutes, in_part, part_at
from timex_it.resolving.calendar.periods import Period, period
from timex_it.resolving.calendar.placing import place
from timex_it.resolving.context import Context

_SOON = 4 * 60  # minutes
_LAST_UNLIKELY_HOUR = 6  # nobody makes an appointment for one to six in the morning
_LAST_HOUR_OF_DINNER = 11


def part_of(position: Meaning) -> Unit | None:
    """The part of the day that a position is, or is said to be in."""
    frame = position.frame if isinstance(position, Of) else position
    return frame.part if isinstance(frame, DayPart) else None


def on_day(context: Context, position: Meaning, spoken: Period) -> Period | None:
    """The position on a day that is spoken of, whose own time of day says which half an hour is in."""
    own_part, minutes, day = part_of(position), spoken.minutes, spoken.first_day
    part = spoken.part or (None if minutes is None else part_at(minutes))
    if day and part is units.NIGHT and minutes is not None and minutes < NOON_MINUTES:
        # The small hours belong to the night that began the day before.
        if own_part is part:
            return place(position, in_part(part, period(units.DAY, day, -1)))
        return place(position, spoken.cut_to(units.DAY))
    if day and type(position) is DayPart and own_part is units.NIGHT and context.tense.direction < 0:
        is_over = part is units.MORNING or (day == context.today and part is None)
        return place(position, period(units.DAY, day, -1) if is_over else spoken)
    if day and part in (units.EVENING, units.NIGHT) and own_part is units.MORNING:
        return place(position, period(units.DAY, day, 1))
    if type(position) is Clock:
        return _clock_on(context, _as_written(context, position), spoken, part)
    if type(position) is Of and type(position.inner) is Clock and part not in (units.EVENING, units.NIGHT):
        # With no evening before it, "Monday at 3 at night" stays on the Monday.
        found = place(position, NO_DAY)
        if found and found.minutes is not None:
            return at_minutes(found.minutes, spoken, position.inner, found.part)
    return place(position, spoken)


def with_likely_half(context: Context, clock: Clock) -> Clock:
    """An hour of the twelve-hour clock, moved past noon where common sense puts it."""
    clock = _as_written(context, clock)
    if not clock.half_is_open or clock.hour > _LAST_HOUR_OF_DINNER:
        return clock
    text, node = context.text, context.node
    if text.has_in_sentence("early_activity", node):
        return clock
    is_past_noon = text.has_in_sentence("evening_activity", node) and clock.hour > _LAST_UNLIKELY_HOUR - 2
    if clock.hour <= _LAST_UNLIKELY_HOUR and not is_past_noon:
        is_spoken = not text.has("digital_time", node.start, node.end)
        is_plan = context.tense.direction > 0 and is_spoken
        is_plan = is_plan and (
            clock.hour < _LAST_UNLIKELY_HOUR or text.has_in_sentence("personal_verb", node)
        )
        is_past_noon = is_plan or text.has_in_sentence("daytime_activity", node)
    return replace(clock, hour=clock.hour + NOON, half_is_open=False) if is_past_noon else clock


def _as_written(context: Context, clock: Clock) -> Clock:
    """An hour is on the 24-hour clock if its other end is, or if a timetable writes it so."""
    if not clock.half_is_open or clock.hour > NOON:
        return clock
    other, mention, node = context.linked and context.linked.meaning, context.latest(), context.node
    is_closed = type(other) is Clock and other.hour > NOON and not other.half_is_open
    if (
        not is_closed
        and clock.hour > _LAST_UNLIKELY_HOUR
        and mention
        and mention.period.has_time
        and not context.in_sentence()
    ):
        is_closed = context.text.has("marks_a_timetable", node.start, node.end) and node.meaning is clock
    return replace(clock, half_is_open=False) if is_closed else clock


def _clock_on(context: Context, clock: Clock, spoken: Period, part: Unit | None) -> Period | None:
    if spoken.time is not None:
        day = spoken.cut_to(units.DAY)
        return place(clock, in_part(part, day) if part and _is_soon_after(clock, spoken) else day)
    return place(clock if part else with_likely_half(context, clock), spoken)


def _is_soon_after(clock: Clock, other: Period) -> bool:
    """Whether a twelve-hour clock shows this within a few hours of another time."""
    minutes = other.minutes or 0
    if clock.minute and other.part is None and minutes >= NOON_MINUTES + 60:
        return False  # after "18.05", "6.20" is on the 24-hour clock too
    return 0 < (clock.hour * 60 + clock.minute - minutes) % NOON_MINUTES < _SOON
