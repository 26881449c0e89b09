"""The value of each kind of meaning, seen from the reader's place in the text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from datetime import MAXYEAR
from itertools import islice
from typing import Any

from timex_it.meaning import types, units
from timex_it.meaning.types import Meaning, Origin
from timex_it.meaning.units import Unit
from timex_it.parsing.cascade import Node
from timex_it.resolving.clocks import in_part
from timex_it.resolving.focus import Focus
from timex_it.resolving.incomplete_dates import completed
from timex_it.resolving.periods import Period, numbered, period, unknown
from timex_it.resolving.placing import nearest, nearest_edge, place
from timex_it.resolving.shifting import shifted
from timex_it.resolving.tense import FUTURE, NO_TENSE, PAST
from timex_it.resolving.times_of_day import on_no_day, part_of, time_of_day
from timex_it.resolving.values import Value, anchor_grain, dated, duration_value, generic

_REFERENCES = {-1: ("PAST_REF", "BEFORE"), 0: ("PRESENT_REF", "AS_OF"), 1: ("FUTURE_REF", "AFTER")}
_YEARS_AHEAD = 15  # how far after the document date a year of two digits may lie
_YEARS_ONWARDS = 75  # and how far after the year that a narrative has reached
_HISTORY_ENDS = 1950  # in news, only a year before this one draws "'18" into its own century
_LAST_YEAR_OF_UNDATED_DECADES = 1999
_TAGS_TO_COMPARE_WITH = 8


class Evaluator:
    __slots__ = ("_earlier", "_focus", "following")

    def __init__(self, focus: Focus, earlier: dict[Node, Value]) -> None:
        self._focus = focus
        self._earlier = earlier  # the tags resolved so far
        self.following: Node | None = None  # the tag after the current one

    def value_of(self, node: Node) -> Value:
        self._focus.node = node
        return _EVALUATORS[type(node.meaning)](self, node.meaning)

    def _evaluate(self, meaning: Meaning) -> Value:
        for inner in self._focus.node.nested:
            if inner.meaning is meaning:
                return self._earlier[inner]
        return _EVALUATORS[type(meaning)](self, meaning)

    def _origin(self, origin: Origin | Meaning, unit: Unit) -> tuple[Period, str]:
        """What to count `unit`s from, and why."""
        if origin is Origin.NOW:
            return self._focus.today, "counted from the document date"
        if isinstance(origin, Meaning):
            return self._evaluate(origin).period or unknown(unit), "counted from its written anchor"
        for spoken in self._focus.recent():
            if spoken.grain.seconds <= max(unit.seconds, units.DAY.seconds) or self._focus.is_narrative:
                return spoken, f"counted from {spoken.val}, the time being spoken of"
            if spoken is self._focus.nearby():
                break
        return unknown(unit), "the text has named no time to count from"

    def _period_that_follows(self) -> Period | None:
        """The period named later in the clause, as in "at nine, tomorrow"."""
        node, following = self._focus.node, self.following
        if following is None or following.meaning.cycle is units.DAY or following.nested:
            return None
        if not self._focus.shares_clause(following):
            return None
        self.following = None
        found = self.value_of(following).period
        self._focus.node, self.following = node, following
        return found

    def _no_value(self, meaning: Meaning) -> Value:
        return Value()

    def _numbered(self, meaning: types.Numbered) -> Value:
        unit, number = meaning.unit, meaning.number
        if not meaning.lacks_century:
            return dated(numbered(unit, number, meaning.before_christ), "written in full")
        years = unit.months // 12
        limits = []
        focus = self._focus
        spoken = focus.latest() if focus.is_narrative or focus.in_sentence() else None
        if spoken and spoken.first_day and (focus.is_narrative or spoken.first_day.year < _HISTORY_ENDS):
            limits.append(spoken.first_day.year + (99 if spoken.grain is units.CENTURY else _YEARS_ONWARDS))
        if today := focus.today.first_day:
            # In 2021 "the Twenties" are still the 1920s.
            limits.append(today.year + (_YEARS_AHEAD if years == 1 else -10 if number < 3 else 0))
        if not limits and years == 1:
            return dated(Period(unit, f"XX{number:02}"), "no date gives the century")
        latest = min(limits, default=_LAST_YEAR_OF_UNDATED_DECADES)
        year = latest - (latest - number * years) % 100
        found = numbered(unit, year // years, False) if 0 < year <= MAXYEAR else unknown(unit)
        return dated(found, f"the last such one up to {latest}")

    def _position(self, position: Meaning) -> Value:
        """A date without its year, a weekday, a clock time: whatever comes round again."""
        if position.cycle is units.DAY:
            return time_of_day(position, self._focus, self._period_that_follows)
        return completed(position, position.cycle or units.YEAR, self._focus)

    def _of(self, meaning: types.Of) -> Value:
        if meaning.cycle is not None and not self._focus.node.nested:
            return self._position(meaning)
        frame = self._evaluate(meaning.frame)
        return dated(frame.period and place(meaning.inner, frame.period), frame.reason)

    def _occurrence(self, meaning: types.Occurrence) -> Value:
        position, direction = meaning.position, meaning.direction
        cycle = position.cycle or units.YEAR
        origin, reason = self._origin(meaning.origin, cycle)
        if origin.first_day is None:
            return dated(place(position, unknown(cycle) if direction else origin.cut_to(cycle)), reason)
        is_current = not direction and meaning.origin is Origin.NOW
        if is_current and part_of(position) is units.NIGHT:
            # "Tonight" is the night just past, unless the clause looks ahead.
            direction = 0 if self._focus.tense().direction > 0 else -1
        if cycle is units.DAY or origin.grain.seconds >= cycle.seconds:
            return dated(place(position, period(cycle, origin.first_day, direction)), reason)
        if direction:
            return dated(nearest(position, origin.first_day, PAST if direction < 0 else FUTURE, True), reason)
        tense = self._focus.tense() if is_current else NO_TENSE
        return dated(nearest(position, origin.first_day, tense), f"{reason}, {tense}")

    def _generic(self, meaning: types.Generic) -> Value:
        position = meaning.position
        cycle = position.cycle or units.DAY
        found = on_no_day(position) if cycle is units.DAY else place(position, unknown(cycle))
        return generic(found, "no time in particular")

    def _holding(self, meaning: types.Holding) -> Value:
        held = self._evaluate(meaning.position) if meaning.position else None
        if held is None or held.period is None:
            return dated(unknown(meaning.unit), "tied to an event with no date")
        return dated(held.period.cut_to(meaning.unit), held.reason)

    def _length(self, length: types.Length) -> Value:
        return Value(duration_value(length))

    def _shift(self, meaning: types.Shift) -> Value:
        length, direction = meaning.length, meaning.direction
        origin, reason = self._origin(meaning.origin, length.unit)
        if (
            origin.first_day is None
            and meaning.origin is Origin.THEN
            and length.unit.months
            and not meaning.is_counted
        ):
            # Figures set against "the previous year" are about the present, unless the text said otherwise.
            origin, reason = self._origin(
                Origin.THEN if self._focus.is_narrative else Origin.NOW, length.unit
            )
        if meaning.kind == "underspecified" and meaning.mod and origin.first_day:
            return dated(
                nearest_edge(origin.first_day, length.unit, meaning.mod, self._focus.tense()), reason
            )
        is_short = length.unit.seconds < units.DAY.seconds
        if not length.is_vague or (is_short and meaning.origin is not Origin.NOW):
            found = shifted(origin, length, direction)
            return Value(found.val, found, None, None, reason, origin)
        # After "some days ago" the text speaks of a day, though of none that we know.
        vague = None if is_short else unknown(length.unit)
        if meaning.origin is not Origin.NOW and origin.first_day is None:
            if direction > 0 or self._focus.is_narrative:
                return dated(vague, "a vague offset from no known time")
            origin = self._focus.today
        val, anchor_dir = _REFERENCES[direction]
        return Value(val, vague, origin.cut_to(anchor_grain(length.unit)).date, anchor_dir, reason, origin)

    def _anchored(self, meaning: types.Anchored) -> Value:
        length, anchor_dir = meaning.length, meaning.anchor_dir
        grain = units.YEAR if meaning.kind == "age" else anchor_grain(length.unit)
        origin = self._origin_of_age(meaning) if meaning.kind == "age" else meaning.origin
        if origin is Origin.NOW and self._focus.is_narrative and self._focus.latest():
            origin = Origin.THEN
        anchor, reason = self._origin(origin, grain)
        if origin is Origin.THEN and anchor.first_day is None and not self._focus.is_narrative:
            anchor, reason = self._origin(Origin.NOW, grain)
        if anchor.grain.seconds <= grain.seconds:
            anchor = anchor.cut_to(grain)
        elif anchor_dir in ("STARTING", "ENDING") and isinstance(origin, Meaning):
            anchor = place(types.Nth(1 if anchor_dir == "STARTING" else -1, grain), anchor) or anchor
        vague = unknown(units.DAY) if anchor_dir == "BEFORE" and length.unit is units.DAY else None
        return Value(duration_value(length), vague, anchor.date, anchor_dir, reason)

    def _origin_of_age(self, age: types.Anchored) -> Origin | Meaning:
        """An age is as of the dated event of its sentence. A bare year counts only for "at 42"."""
        coarsest = units.YEAR if age.origin is Origin.THEN else units.MONTH
        mention = self._focus.in_sentence()
        if mention and mention.period.first_day and mention.period.grain.seconds <= coarsest.seconds:
            return Origin.THEN
        if age.origin is Origin.THEN or (self._focus.is_narrative and not self._focus.latest()):
            following = self._period_that_follows()
            if following and following.first_day:
                return types.Numbered(units.YEAR, following.first_day.year)
        return Origin.NOW

    def _reference(self, meaning: types.Reference) -> Value:
        val, anchor_dir = _REFERENCES[meaning.direction]
        return Value(val, None, self._focus.today.date, anchor_dir, "anchored to the document date")

    def _today(self, meaning: types.Today) -> Value:
        """The word means "nowadays" when a clause in the present sets it against years gone by."""
        today, mention = self._focus.today, self._focus.in_sentence()
        spoken = mention and mention.period
        is_contrast = spoken and spoken.grain.months >= 12 and spoken.date < today.date[:4]
        if self._focus.is_narrative or (is_contrast and not self._focus.tense().is_firm):
            return replace(self._reference(types.Reference(0)), reason="set against the past: nowadays")
        return dated(today, "the document date")

    def _point_back(self, meaning: types.PointBack) -> Value:
        spoken = self._focus.nearby() if meaning.only_nearby else self._focus.latest()
        if isinstance(meaning.fallback, types.Reference) and spoken == self._focus.today:
            spoken = None  # "back then" is never today
        if spoken is None or (meaning.unit and spoken.grain.seconds > meaning.unit.seconds):
            return self._evaluate(meaning.fallback)
        if meaning.unit in units.DAY_PARTS:
            found = in_part(meaning.unit, spoken)
        else:
            found = spoken.cut_to(meaning.unit) if meaning.unit else spoken
        return dated(found, f"points back at {spoken.val}")

    def _same_in(self, meaning: types.SameIn) -> Value:
        """The last stretch of a year that the text named, moved to another year."""
        year = self._evaluate(meaning.frame).period
        if year is None or year.grain is not units.YEAR:
            return Value()
        for node, model in islice(reversed(self._earlier.items()), _TAGS_TO_COMPARE_WITH):
            found, reason = model.period, f"the counterpart of {model.val}"
            if found and units.DAY.seconds < found.grain.seconds < units.YEAR.seconds:
                if meaning.unit in (None, found.grain):
                    return Value(year.date + _after_year(found.date), reason=reason)
            elif node.nested and model.anchor_val and "-" in model.anchor_val and meaning.unit is None:
                return Value(
                    model.val, None, year.date + _after_year(model.anchor_val), model.anchor_dir, reason
                )
        return Value(year.date + _after_year(meaning.unit.unknown) if meaning.unit else None)

    def _every(self, meaning: types.Every) -> Value:
        what = meaning.what
        if what.cycle is not None:
            return generic(place(what, unknown(what.cycle)), "a set")
        if not isinstance(what, types.Length):
            return Value(period=unknown(units.DAY), is_generic=True)
        if what.parts != ((1, what.unit),) or meaning.is_rate or what.unit.months > 12:
            # "Every twenty minutes" makes the clock times after it habitual.
            is_frequent = not meaning.is_rate and what.unit.seconds <= units.DAY.seconds
            return Value(duration_value(what), unknown(units.DAY) if is_frequent else None, is_generic=True)
        return generic(unknown(what.unit), "a set")


def _after_year(value: str) -> str:
    return "".join(value.partition("-")[1:])


_EVALUATORS: dict[type[Meaning], Callable[[Evaluator, Any], Value]] = {
    Meaning: Evaluator._no_value,
    types.Numbered: Evaluator._numbered,
    **dict.fromkeys((types.Date, types.Nth, types.Easter, types.DayPart, types.Clock), Evaluator._position),
    types.Of: Evaluator._of,
    types.Occurrence: Evaluator._occurrence,
    types.Generic: Evaluator._generic,
    types.Holding: Evaluator._holding,
    types.Length: Evaluator._length,
    types.Shift: Evaluator._shift,
    types.Anchored: Evaluator._anchored,
    types.Reference: Evaluator._reference,
    types.Today: Evaluator._today,
    types.PointBack: Evaluator._point_back,
    types.SameIn: Evaluator._same_in,
    types.Every: Evaluator._every,
}
