"""Evaluates the meanings of a text, in the order in which they are read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

from timex_it.meaning import units
from timex_it.meaning.types import (
    Anchored,
    Clock,
    Date,
    DayPart,
    Easter,
    Every,
    Generic,
    Holding,
    Length,
    Meaning,
    Nth,
    Numbered,
    Occurrence,
    Of,
    Origin,
    PointBack,
    Reference,
    Shift,
)
from timex_it.parsing.cascade import Node
from timex_it.resolving import chains
from timex_it.resolving.clocks import in_part
from timex_it.resolving.focus import Focus
from timex_it.resolving.periods import Period, numbered, period, unknown
from timex_it.resolving.placing import nearest, place
from timex_it.resolving.shifting import shifted
from timex_it.resolving.tense import FUTURE, NO_TENSE, PAST, Clauses, Tense
from timex_it.resolving.times_of_day import time_of_day
from timex_it.resolving.values import Value, anchor_grain, duration_value

_REFERENCES = {-1: ("PAST_REF", "BEFORE"), 0: ("PRESENT_REF", "AS_OF"), 1: ("FUTURE_REF", "AFTER")}
_YEARS_AHEAD = 15  # how far after the reference a year of two digits may lie
_ONWARDS = Tense(1, cue="the order of a narrative")
_NO_DAY = Period(units.DAY, "")


class Resolver:
    __slots__ = (
        "_following",
        "_node",
        "_today",
        "_written",
        "clauses",
        "focus",
        "is_narrative",
        "symbols",
        "values",
    )

    def __init__(self, symbols: str, clauses: Clauses, today: date | None, is_narrative: bool) -> None:
        self.symbols, self.clauses, self.is_narrative = symbols, clauses, is_narrative
        self.focus = Focus(symbols, clauses, today, is_narrative)
        self.values: dict[Node, Value] = {}
        self._today = period(units.DAY, today) if today else unknown(units.DAY)
        self._written: dict[Meaning, Value] = {}  # the values of the tags nested in the current one
        self._following: Node | None = None

    def resolve(self, tags: list[Node]) -> dict[Node, Value]:
        start = 0
        for end in range(1, len(tags) + 1):
            if end == len(tags) or tags[end].link is None:
                self._following = tags[end] if end < len(tags) else None
                self._resolve_chain(tags[start:end])
                start = end
        return self.values

    def _resolve_chain(self, chain: Sequence[Node]) -> None:
        """Linked tags share what one of them leaves out: the fullest is resolved first, the others from it."""
        if len(chain) == 1:
            self._resolve_tag(chain[0])
        else:
            for node, neighbour, direction in chains.order(chain, lambda: self._tense(chain[0])):
                value = neighbour and chains.from_neighbour(
                    node, neighbour, self.values[neighbour], direction
                )
                if value is None or node.nested:
                    self._resolve_tag(node)
                else:
                    self.values[node] = value
        for node in chain:
            found = self.values[node].period
            if found is not None:
                self.focus.note(found, node.end, isinstance(node.meaning, Generic | Every) or not found.date)

    def _resolve_tag(self, node: Node) -> None:
        if node.nested:
            self._resolve_chain(node.nested)
            self._written = {inner.meaning: self.values[inner] for inner in node.nested}
        self._node = node
        self.values[node] = self._evaluate(node.meaning)
        if node.nested:
            self._written = {}

    def _evaluate(self, meaning: Meaning) -> Value:
        return self._written.get(meaning) or _EVALUATORS[type(meaning)](self, meaning)

    def _tense(self, node: Node) -> Tense:
        return self.clauses.tense_at(self.symbols, node.start, node.end)

    def _origin(self, origin: Origin | Meaning, unit: units.Unit) -> tuple[Period, str]:
        """What to count `unit`s from, and why."""
        if origin is Origin.NOW:
            return self._today, "counted from the document date"
        if isinstance(origin, Meaning):
            return self._evaluate(origin).period or unknown(unit), "counted from its written anchor"
        for spoken in self.focus.recent():
            if spoken.grain.seconds <= max(unit.seconds, units.DAY.seconds) or self.is_narrative:
                return spoken, f"counted from {spoken.val}, the time being spoken of"
            if self.focus.in_sentence(self._node.start):
                break
        return unknown(unit), "the text has named no time to count from"

    def _no_value(self, meaning: Meaning) -> Value:
        return Value()

    def _numbered(self, meaning: Numbered) -> Value:
        number = meaning.number
        if not meaning.lacks_century:
            return _dated(numbered(meaning.unit, number, meaning.before_christ), "written in full")
        years = meaning.unit.months // 12
        spoken = self.focus.latest() if self.is_narrative else None
        if spoken and spoken.first_day and spoken.grain.months < units.CENTURY.months:
            latest = spoken.first_day.year + 50
        elif self._today.first_day:
            latest = self._today.first_day.year + (_YEARS_AHEAD if years == 1 else -10)
        elif years > 1:  # with nothing to go by, "the Eighties" can only be the last ones
            latest = 1999
        else:
            return _dated(Period(meaning.unit, f"XX{number:02}"), "no date gives the century")
        year = latest - (latest - number * years) % 100
        found = (
            numbered(meaning.unit, year // years, False)
            if 0 < year <= date.max.year
            else unknown(meaning.unit)
        )
        return _dated(found, f"the last such one up to {latest}")

    def _position(self, position: Meaning) -> Value:
        """A date without its year, a weekday, a clock time: whatever comes round again."""
        cycle = position.cycle
        assert cycle is not None
        node = self._node
        if cycle is units.DAY:
            return _dated(*time_of_day(position, self, node, self._today, self._day_that_follows))
        mention = self.focus.in_sentence(node.start)
        if mention and not mention.is_generic and mention.period.grain is cycle:
            return _dated(
                place(position, mention.period), f"inside {mention.period.val}, of the same sentence"
            )
        tense = self._tense(node)
        if cycle is units.WEEK and tense.is_habitual:
            return _dated(place(position, unknown(cycle)), f"a habit ({tense.cue})")
        origin, name = self._today, "the document date"
        spoken = self.focus.latest() if self.is_narrative or cycle is units.MONTH else None
        if self.is_narrative or (
            spoken and spoken.grain.seconds <= cycle.seconds and _lacks_weekday(position)
        ):
            origin, name = spoken or unknown(cycle), "the time being spoken of"
            tense = _ONWARDS if self.is_narrative and cycle is not units.YEAR else NO_TENSE
            if self.is_narrative and cycle is units.YEAR and not chains.crosses_new_year(position, origin):
                return _dated(place(position, origin.cut_to(cycle)), f"in the year of {origin.val}, {name}")
        if origin.first_day is None or origin.grain.seconds >= cycle.seconds:
            return _dated(place(position, origin.cut_to(cycle)), f"placed in {origin.val}, {name}")
        # Said on a Tuesday, "it will be on Tuesday" is a week away.
        strictly = cycle is units.WEEK and tense == (1, True, False, tense.cue)
        found = nearest(position, origin.first_day, tense, strictly)
        return _dated(found, f"the nearest to {name}, {_describe(tense)}")

    def _day_that_follows(self) -> Period | None:
        """The day named just after a clock time, as in "at nine, tomorrow"."""
        node, following = self._node, self._following
        if following is None or following.meaning.cycle is units.DAY or following.nested:
            return None
        if not self.clauses.same_clause(self.symbols, node.end, following.start):
            return None
        self._node, self._following = following, None
        found = self._evaluate(following.meaning).period
        self._node, self._following = node, following
        return found if found and found.grain.seconds <= units.DAY.seconds else None

    def _of(self, meaning: Of) -> Value:
        if meaning.cycle is not None and not self._written:
            return self._position(meaning)
        frame = self._evaluate(meaning.frame)
        return _dated(frame.period and place(meaning.inner, frame.period), frame.reason)

    def _occurrence(self, meaning: Occurrence) -> Value:
        position, direction = meaning.position, meaning.direction
        cycle = position.cycle
        assert cycle is not None
        origin, reason = self._origin(meaning.origin, cycle)
        if origin.first_day is None and meaning.origin is Origin.THEN and cycle is not units.DAY:
            origin, reason = self._origin(Origin.NOW, cycle) if not self.is_narrative else (origin, reason)
        if origin.first_day is None:
            return _dated(place(position, origin.cut_to(cycle) if not direction else unknown(cycle)), reason)
        if cycle is units.DAY:
            if not direction and meaning.origin is Origin.NOW and chains.is_at_night(position):
                direction = min(
                    0, self._tense(self._node).direction
                )  # "tonight", said of the night just past
            return _dated(place(position, period(cycle, origin.first_day, direction)), reason)
        if origin.grain.seconds >= cycle.seconds:
            return _dated(place(position, period(cycle, origin.first_day, direction)), reason)
        if direction:
            return _dated(
                nearest(position, origin.first_day, PAST if direction < 0 else FUTURE, True), reason
            )
        tense = self._tense(self._node) if meaning.origin is Origin.NOW else NO_TENSE
        return _dated(nearest(position, origin.first_day, tense), f"{reason}, {_describe(tense)}")

    def _generic(self, meaning: Generic) -> Value:
        cycle = meaning.position.cycle or units.DAY
        is_clock = meaning.position.kind == "absolute" and cycle is units.DAY
        return _dated(
            place(meaning.position, _NO_DAY if is_clock else unknown(cycle)), "no time in particular"
        )

    def _holding(self, meaning: Holding) -> Value:
        held = meaning.position and self._evaluate(meaning.position)
        if held is None or held.period is None:
            return _dated(unknown(meaning.unit), "tied to an event with no date")
        return _dated(held.period.cut_to(meaning.unit), held.reason)

    def _length(self, length: Length) -> Value:
        return Value(duration_value(length))

    def _shift(self, meaning: Shift) -> Value:
        length, direction = meaning.length, meaning.direction
        origin, reason = self._origin(meaning.origin, length.unit)
        if not length.is_vague or (
            length.unit.seconds < units.DAY.seconds and meaning.origin is not Origin.NOW
        ):
            return _dated(shifted(origin, length, direction), reason)
        # After "some days ago" the text speaks of a day, though of none that we know.
        vague = unknown(length.unit) if length.unit.seconds >= units.DAY.seconds else None
        if meaning.origin is not Origin.NOW and (direction > 0 or origin.first_day is None):
            return _dated(vague, "a vague offset")
        val, anchor_dir = _REFERENCES[direction]
        return Value(val, vague, origin.cut_to(anchor_grain(length.unit)).date, anchor_dir, reason)

    def _anchored(self, meaning: Anchored) -> Value:
        grain = units.YEAR if meaning.kind == "age" else anchor_grain(meaning.length.unit)
        origin = meaning.origin
        if origin is Origin.NOW and self.is_narrative and self.focus.latest():
            origin = Origin.THEN
        elif meaning.kind == "age" and not self.is_narrative and not self.focus.in_sentence(self._node.start):
            origin = Origin.NOW
        anchor, reason = self._origin(origin, grain)
        if origin is Origin.THEN and anchor.first_day is None and not self.is_narrative:
            anchor, reason = self._origin(Origin.NOW, grain)
        if anchor.grain.seconds <= grain.seconds:
            anchor = anchor.cut_to(grain)
        elif meaning.anchor_dir in ("STARTING", "ENDING") and isinstance(origin, Meaning):
            edge = Nth(1 if meaning.anchor_dir == "STARTING" else -1, grain)
            anchor = place(edge, anchor) or anchor
        vague = (
            unknown(units.DAY)
            if meaning.anchor_dir == "BEFORE" and meaning.length.unit is units.DAY
            else None
        )
        return Value(duration_value(meaning.length), vague, anchor.date, meaning.anchor_dir, reason)

    def _reference(self, meaning: Reference) -> Value:
        val, anchor_dir = _REFERENCES[meaning.direction]
        return Value(val, None, self._today.date, anchor_dir, "anchored to the document date")

    def _point_back(self, meaning: PointBack) -> Value:
        spoken = self.focus.latest()
        if meaning.same_sentence and not self.focus.in_sentence(self._node.start):
            spoken = None
        if spoken is None or (meaning.unit and spoken.grain.seconds > meaning.unit.seconds):
            return self._evaluate(meaning.fallback)
        if meaning.unit in units.DAY_PARTS:
            found = in_part(meaning.unit, spoken)
        else:
            found = spoken.cut_to(meaning.unit) if meaning.unit else spoken
        return _dated(found, f"points back at {spoken.val}")

    def _every(self, meaning: Every) -> Value:
        what = meaning.what
        if what.cycle is not None:
            return _dated(place(what, unknown(what.cycle)), "a set")
        if not isinstance(what, Length):
            return Value()
        if what.parts != ((1, what.unit),) or meaning.is_rate or what.unit.months > 12:
            return Value(duration_value(what))
        return _dated(unknown(what.unit), "a set")


def _dated(found: Period | None, reason: str) -> Value:
    return Value(found.val, found, reason=reason) if found else Value(reason="no such date")


def _lacks_weekday(position: Meaning) -> bool:
    return not (isinstance(position, Date) and position.weekday)


def _describe(tense: Tense) -> str:
    if not tense.direction:
        return "with no tense to go by"
    side = "past" if tense.direction < 0 else "future"
    return f"{'in' if tense.is_firm else 'leaning to'} the {side} ({tense.cue})"


_EVALUATORS: dict[type[Meaning], Callable[[Resolver, Any], Value]] = {
    Meaning: Resolver._no_value,
    Numbered: Resolver._numbered,
    **dict.fromkeys((Date, Nth, Easter, DayPart, Clock), Resolver._position),
    Of: Resolver._of,
    Occurrence: Resolver._occurrence,
    Generic: Resolver._generic,
    Holding: Resolver._holding,
    Length: Resolver._length,
    Shift: Resolver._shift,
    Anchored: Resolver._anchored,
    Reference: Resolver._reference,
    PointBack: Resolver._point_back,
    Every: Resolver._every,
}
