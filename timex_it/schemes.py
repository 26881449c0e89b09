"""Cuts the extents and writes the attributes of TIMEX2 or TIMEX3 from one parse."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from timex_it.document import Range, Timex
from timex_it.meaning import lengths, units
from timex_it.meaning.types import Anchored, Every, Length, Meaning, Shift
from timex_it.parsing.cascade import Node
from timex_it.parsing.scan import Scan
from timex_it.resolving.periods import Period
from timex_it.resolving.values import Value, duration_value
from timex_it.rules.grammar import Grammar

Tags = tuple[dict[Node, Timex], list[Timex], list[Range]]


class Timex2:
    name = "timex2"
    leading = "timex2_article"

    def __init__(self, grammar: Grammar) -> None:
        self._articles = frozenset(grammar.symbols_of(self.leading))

    def write(self, scan: Scan, tags: list[Node], values: dict[Node, Value]) -> Tags:
        """The tag of each node, all tags in order, and the ranges."""
        by_node: dict[Node, Timex] = {}
        timexes: list[Timex] = []
        ranges = []
        previous = None
        for tag in tags:
            for node in _with_nested(tag) if tag.nested else (tag,):
                if node.only in (None, self.name):
                    has_article = node.takes_article and scan.symbols[node.start - 1] in self._articles
                    is_free = previous is None or previous.end < node.start or node is not tag
                    self._add(
                        timexes, by_node, scan, node, node.start - (has_article and is_free), values[node]
                    )
            if tag.link and tag.link.is_range and tag in by_node and previous in by_node:
                ranges.append(Range(by_node[previous], by_node[tag]))
                self._add_range(timexes, ranges[-1], values[previous], values[tag])
            previous = tag
        return by_node, timexes, ranges

    def _add(
        self,
        timexes: list[Timex],
        by_node: dict[Node, Timex],
        scan: Scan,
        node: Node,
        first: int,
        value: Value,
    ) -> None:
        by_node[node] = timex = _timex(scan, node, first, node.end, value)
        timexes.append(timex)

    def _add_range(self, timexes: list[Timex], ends: Range, first: Value, last: Value) -> None:
        """TIMEX2 has no tag for a range."""


class Timex3(Timex2):
    name = "timex3"
    leading = "timex3_article"

    def _add(
        self,
        timexes: list[Timex],
        by_node: dict[Node, Timex],
        scan: Scan,
        node: Node,
        first: int,
        value: Value,
    ) -> None:
        by_node[node] = timex = _timex(scan, node, first, node.tail or node.end, value)
        timex.set = None
        timexes.append(timex)
        meaning = node.meaning
        if isinstance(meaning, Shift) and meaning.is_counted:
            empty = replace(timex, start=timex.end, text="", type=_point_type(value))
            timex.type, timex.val, timex.mod = "DURATION", _in_years(meaning.length), meaning.length.mod
            timex.anchor_val = timex.anchor_dir = None
            timexes.append(empty)
        elif isinstance(meaning, Length | Anchored):
            timex.type, timex.val = (
                "DURATION",
                _in_years(meaning if isinstance(meaning, Length) else meaning.length),
            )
        elif isinstance(meaning, Every):
            timex.type, timex.quant, timex.freq = (
                "SET",
                meaning.quant,
                meaning.times and f"{meaning.times}X" or None,
            )
            if isinstance(meaning.what, Length):
                timex.val = _in_years(meaning.what)
            timex.val = timex.val or units.DAY.unknown
        else:
            timex.type = _point_type(value)
            if timex.val is None or timex.val.startswith("T"):
                timex.val = units.DAY.unknown + (timex.val or "")

    def _add_range(self, timexes: list[Timex], ends: Range, first: Value, last: Value) -> None:
        if first.period and last.period:
            positions = [_position_of(end, timexes) for end in (ends.first, ends.last)]
            end = timexes[-1].end
            timexes.append(
                Timex(end, end, "", "duration", _between(first.period, last.period), type="DURATION")
            )
            timexes[-1].begin_point, timexes[-1].end_point = positions


def _with_nested(node: Node) -> Iterator[Node]:
    yield node
    for inner in node.nested:
        yield from _with_nested(inner)


def _timex(scan: Scan, node: Node, first: int, last: int, value: Value) -> Timex:
    start, end = scan.offsets(first, last)
    meaning: Meaning = node.meaning
    return Timex(
        start,
        end,
        scan.text[start:end],
        meaning.kind,
        value.val,
        meaning.mod if value.val else None,
        "YES" if meaning.kind == "set" else None,
        value.anchor_val,
        value.anchor_dir,
        node.rule.name,
    )


def _position_of(timex: Timex, timexes: list[Timex]) -> int:
    return next(number for number in reversed(range(len(timexes))) if timexes[number] is timex)


def _point_type(value: Value) -> str:
    return "TIME" if value.period and value.period.time else "DATE"


def _in_years(length: Length) -> str:
    """TIMEX3 has no letters for decades and centuries."""
    amount, unit = length.parts[0]
    if unit.months <= 12:
        return duration_value(length)
    years = amount and sum((amount or 0) * unit.months for amount, unit in length.parts) // 12
    return duration_value(lengths.length(years, units.YEAR))


def _between(first: Period, last: Period) -> str:
    """The length from the start of one period to the start of another, in the coarser one's unit."""
    grain = max(first.grain, last.grain, key=lambda unit: unit.seconds)
    days = (last.first_day - first.first_day).days if first.first_day and last.first_day else None
    if first.minutes is not None and last.minutes is not None:
        minutes = last.minutes - first.minutes
        hours, minutes = divmod(minutes % (24 * 60) if days is None else minutes + days * 24 * 60, 60)
        return f"PT{abs(hours)}H{minutes}M" if minutes else f"PT{abs(hours)}H"
    unit = units.YEAR if grain.months >= 12 else units.MONTH if grain.months else units.DAY
    return duration_value(lengths.length(days and round(abs(days) * units.DAY.seconds / unit.seconds), unit))
