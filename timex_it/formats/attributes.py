"""An expression as named values, for the writers of records and tables."""

from __future__ import annotations

from functools import lru_cache
from operator import attrgetter
from typing import Any

from timex_it.document import Document, Range, Scheme, Timex
from timex_it.intervals import Interval

_ATTRIBUTES: dict[Scheme, tuple[str, ...]] = {
    "timex2": ("val", "mod", "set", "anchor_val", "anchor_dir"),
    "timex3": ("type", "value", "mod", "quant", "freq", "anchor_time", "begin_point", "end_point"),
}
FIELDS = {scheme: ("start", "end", "text", "kind", *names) for scheme, names in _ATTRIBUTES.items()}
COMPUTED = ("interval_start", "interval_end", "range", "range_start", "range_end")  # a table's last columns
_GETTERS = {scheme: attrgetter(*names) for scheme, names in FIELDS.items()}


def field_values(timex: Timex, scheme: Scheme) -> tuple[Any, ...]:
    """The values of `FIELDS[scheme]`."""
    return _GETTERS[scheme](timex)


def iso_ends(interval: Interval) -> tuple[str, str]:
    return _iso_ends(interval, interval.start.tzinfo)  # equal instants differ in spelling by zone


@lru_cache(maxsize=4096)
def _iso_ends(interval: Interval, zone: object) -> tuple[str, str]:
    return interval.start.isoformat(), interval.end.isoformat()


def ranges_by_position(document: Document) -> list[tuple[int, int, Range]]:
    """Each range, after the positions of its ends in `document.timexes`."""
    if not document.ranges:
        return []
    positions = {id(timex): position for position, timex in enumerate(document.timexes)}
    return [(positions[id(ends.first)], positions[id(ends.last)], ends) for ends in document.ranges]


def ranges_of_ends(document: Document) -> dict[int, tuple[int, Interval | None]]:
    """The number and the interval of each range, by the position of either end: how a table links them."""
    ranges = {}
    for number, (first, last, ends) in enumerate(ranges_by_position(document), 1):
        ranges[first] = ranges[last] = (number, ends.interval)
    return ranges
