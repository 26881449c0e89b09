"""TIMEX3 as It-TimeML has it: a type for each tag, and empty tags for what is only implied."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from timex_it.document import Timex
from timex_it.meaning import lengths, units
from timex_it.meaning.types import Anchored, Every, Length, Meaning, Shift
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.clocks import DAY_MINUTES
from timex_it.resolving.calendar.periods import Period, unknown
from timex_it.resolving.calendar.shifting import other_end
from timex_it.resolving.prose.text import Text
from timex_it.resolving.values import Value
from timex_it.schemes.extents import Marked
from timex_it.schemes.notation import length_string, period_string

_ANY_LENGTH = "PXX"
_ANY_DAY = period_string(unknown(units.DAY))


def as_timex3(text: Text, tags: Iterable[Marked], ends: dict[Node, Node]) -> list[Timex]:
    """The tags with TIMEX3's attributes, and the empty ones among them. `ends` holds the ranges."""
    listed: list[Timex] = []
    positions: dict[int, int] = {}  # by a node's first token, that of the tag which holds its date
    first_ends: dict[Node, Period | None] = dict.fromkeys(ends.values())
    dated_later: list[tuple[Timex, Node]] = []
    for node, value, timex in tags:
        meaning = node.meaning
        _retype(timex, meaning, value)
        listed.append(timex)
        if type(meaning) is Shift and meaning.is_counted:
            listed.append(_date_of_offset(timex, meaning))
        dated = listed[-1]
        if value.basis and dated.type in ("DATE", "TIME") and not value.is_generic:
            dated.temporal_function = True
            if (basis := value.basis.node) and basis.start < node.start:
                dated.anchor_time = positions.get(basis.start)
            elif basis and basis is not node:
                dated_later.append((dated, basis))
        positions[node.start] = len(listed) - 1
        if type(meaning) is Every:
            timex.quant, timex.freq = _quant(text, node), _freq(meaning)
        elif type(meaning) is Anchored and isinstance(meaning.origin, Meaning):
            listed += _ends_of_stretch(timex, value, len(listed))
        if node in first_ends:
            first_ends[node] = value.period
        if node in ends and (first := first_ends[ends[node]]) and value.period:
            empty = _empty_after(timex, "DURATION", _between(first, value.period))
            empty.begin_point, empty.end_point = positions[ends[node].start], positions[node.start]
            listed.append(empty)
    for dated, basis in dated_later:
        dated.anchor_time = positions.get(basis.start)
    return listed


def _retype(timex: Timex, meaning: Meaning, value: Value) -> None:
    timex.set = None
    timex.type = "TIME" if value.period and value.period.has_time else "DATE"
    if type(meaning) is Every:
        timex.type = "SET"
        timex.val = _in_years(meaning.what) if type(meaning.what) is Length else timex.val
    elif value.length is not None:
        timex.type, timex.val = "DURATION", _in_years(value.length)
    elif meaning.kind == "duration":
        timex.type, timex.certainty, timex.bound = "DURATION", None, None
        vague = value.period and lengths.length(None, _counting_unit(value.period))
        timex.val = length_string(vague) if vague else _ANY_LENGTH
    if timex.val is None or (value.period and value.period.is_dayless):
        timex.val = _ANY_DAY + (timex.val or "")


def _date_of_offset(timex: Timex, offset: Shift) -> Timex:
    """Turns an offset with a number into a duration, and gives the empty tag that holds its date."""
    empty = replace(timex, start=timex.end, text="")
    timex.type, timex.val, timex.mod = "DURATION", _in_years(offset.length), offset.length.mod
    timex.anchor_val = timex.anchor_dir = timex.certainty = timex.bound = None
    return empty


def _ends_of_stretch(timex: Timex, value: Value, position: int) -> list[Timex]:
    """The empty tags for the first and the last unit of a duration that a written time frames."""
    direction = {"STARTING": 1, "ENDING": -1}.get(value.anchor_dir or "")
    far = direction and value.anchor and value.length and other_end(value.anchor, value.length, direction)
    if not (direction and far and value.anchor):
        return []
    timex.begin_point, timex.end_point = position, position + 1
    ends = [_empty_after(timex, "DATE", period_string(end)) for end in (value.anchor, far)[::direction]]
    for end in ends:
        end.certainty = value.certainty
    return ends


def _empty_after(timex: Timex, type_: str, val: str) -> Timex:
    empty = Timex(timex.end, timex.end, "", "duration" if type_ == "DURATION" else "relative", val)
    empty.type, empty.sentence = type_, timex.sentence
    return empty


def _quant(text: Text, node: Node) -> str | None:
    position = text.find("quantifier", node.start, node.end)
    return None if position is None else text.tokens[position].strip().lower()


def _freq(every: Every) -> str | None:
    if not every.times:
        return None
    if every.times_unit is None:
        return f"{every.times}X"
    return length_string(lengths.length(every.times, every.times_unit)).lstrip("PT")


def _in_years(length: Length) -> str:
    """TIMEX3 has no letters for decades and centuries."""
    if length.parts[0][1].months <= 12:
        return length_string(length)
    months = sum((amount or 0) * unit.months for amount, unit in length.parts)
    return length_string(lengths.length(None if length.is_vague else months // 12, units.YEAR))


def _counting_unit(span: Period) -> units.Unit:
    return units.YEAR if span.grain.months >= 12 else units.MONTH if span.grain.months else units.DAY


def _between(first: Period, last: Period) -> str:
    """The length from the start of one period to the start of another, in the coarser one's unit."""
    days = (last.first_day - first.first_day).days if first.first_day and last.first_day else None
    if first.minutes is not None and last.minutes is not None:
        minutes = last.minutes - first.minutes
        hours, minutes = divmod(
            minutes % DAY_MINUTES if days is None else abs(minutes + days * DAY_MINUTES), 60
        )
        return f"PT{hours}H{minutes}M" if minutes else f"PT{hours}H"
    unit = _counting_unit(max(first, last, key=lambda span: span.grain.seconds))
    return length_string(lengths.length(days and round(abs(days) * units.DAY.seconds / unit.seconds), unit))
