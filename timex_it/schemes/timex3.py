"""TIMEX3 as It-TimeML has it: a type for each tag, and empty tags for what is only implied."""

from __future__ import annotations

from dataclasses import replace

from timex_it.document import Timex
from timex_it.meaning import lengths, units
from timex_it.meaning.types import Anchored, Every, Length, Meaning, Origin, Shift
from timex_it.parsing.cascade import Node
from timex_it.resolving.clocks import DAY_MINUTES
from timex_it.resolving.periods import Period
from timex_it.resolving.values import Value, duration_value

_ANY_LENGTH = "PXX"


def as_timex3(timexes: dict[Node, Timex], values: dict[Node, Value], ends: dict[Node, Node]) -> list[Timex]:
    """The tags with TIMEX3's attributes, and the empty ones among them. `ends` holds the ranges."""
    listed: list[Timex] = []
    positions: dict[Node, int] = {}
    implied: dict[Node, Timex] = {}
    for node, timex in timexes.items():
        positions[node] = len(listed)
        listed.append(timex)
        if empty := _retype(timex, node.meaning, values[node]):
            positions[node] = len(listed)
            listed.append(empty)
            implied[node] = empty
        if node in ends and (first := values[ends[node]].period) and (last := values[node].period):
            empty = Timex(timex.end, timex.end, "", "duration", _between(first, last), type="DURATION")
            empty.begin_point, empty.end_point = positions[ends[node]], positions[node]
            listed.append(empty)
    named = {values[node].period: position for node, position in reversed(positions.items())}
    for node, empty in implied.items():
        if node.meaning.origin is not Origin.NOW and values[node].origin:
            empty.anchor_time = named.get(values[node].origin)
    return listed


def _retype(timex: Timex, meaning: Meaning, value: Value) -> Timex | None:
    """Turns a TIMEX2 tag into a TIMEX3 one. Returns the empty tag that follows it, if any."""
    timex.set = None
    timex.type = "TIME" if value.period and value.period.time else "DATE"
    if isinstance(meaning, Shift) and meaning.is_counted:
        empty = replace(timex, start=timex.end, text="")
        timex.type, timex.val, timex.mod = "DURATION", _in_years(meaning.length), meaning.length.mod
        timex.anchor_val = timex.anchor_dir = None
        return empty
    if isinstance(meaning, Length | Anchored):
        timex.type, timex.val = (
            "DURATION",
            _in_years(meaning if isinstance(meaning, Length) else meaning.length),
        )
    elif isinstance(meaning, Every):
        timex.type, timex.quant, timex.freq = (
            "SET",
            meaning.quant,
            f"{meaning.times}X" if meaning.times else None,
        )
        timex.val = _in_years(meaning.what) if isinstance(meaning.what, Length) else timex.val
    elif meaning.kind == "duration":
        timex.type = "DURATION"
        timex.val = (
            _in_years(lengths.length(None, _counting_unit(value.period))) if value.period else _ANY_LENGTH
        )
    elif value.anchor_dir in ("STARTING", "ENDING"):
        timex.type = "DURATION"
    if timex.val is None or timex.val.startswith("T"):
        timex.val = units.DAY.unknown + (timex.val or "")
    return None


def _in_years(length: Length) -> str:
    """TIMEX3 has no letters for decades and centuries."""
    if length.parts[0][1].months <= 12:
        return duration_value(length)
    months = sum((amount or 0) * unit.months for amount, unit in length.parts)
    return duration_value(lengths.length(None if length.is_vague else months // 12, units.YEAR))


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
    return duration_value(lengths.length(days and round(abs(days) * units.DAY.seconds / unit.seconds), unit))
