"""Keeps the expressions of a document that lie in a period, or are of some kinds or certainties."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import get_args

from timex_it.document import POSITIONS, Certainty, Document, Kind, Range, Timex
from timex_it.errors import InputError
from timex_it.intervals import Interval, interval_between, interval_of

KINDS: tuple[str, ...] = get_args(Kind)
CERTAINTIES: tuple[str, ...] = get_args(Certainty)


class Selection:
    """An expression must pass every filter that is given. Times are compared as written, zones aside.

    `during` is a calendar value (2012, 2012-SU) or two joined by "/". It keeps the expressions whose
    interval lies inside it, and both ends of the ranges that overlap it. `kind` and `certainty` are each a
    name, or several.
    """

    def __init__(
        self,
        during: str | None = None,
        kind: str | Iterable[str] | None = None,
        certainty: str | Iterable[str] | None = None,
    ) -> None:
        self.period = None if during is None else read_period(during)
        self.kinds = read_names(kind or (), "kind", KINDS)
        self.certainties = read_names(certainty or (), "certainty", CERTAINTIES)

    def apply(self, document: Document) -> Document | None:
        """A copy of `document` with only what passes, or None if nothing does."""
        timexes, range_positions = document.timexes, document.range_positions()
        fitting = {position for position, timex in enumerate(timexes) if self._fits(timex)}
        kept = {position for position in fitting if self._holds(timexes[position])}
        for positions, ends in zip(range_positions, document.ranges, strict=True):
            if fitting.issuperset(positions) and self._overlaps(ends.interval):
                kept.update(positions)
        if not kept:
            return None
        return _only(document, _with_supports(kept, timexes), range_positions)

    def _fits(self, timex: Timex) -> bool:
        return (not self.kinds or timex.kind in self.kinds) and (
            not self.certainties or timex.certainty in self.certainties
        )

    def _holds(self, timex: Timex) -> bool:
        if self.period is None:
            return True
        if (interval := timex.interval) is None:
            return False
        start, end = interval.naive()
        return self.period.start <= start and end <= self.period.end

    def _overlaps(self, interval: Interval | None) -> bool:
        if self.period is None or interval is None:
            return False
        start, end = interval.naive()
        return start < self.period.end and self.period.start < end


def in_order(document: Document) -> Document:
    """The document with its tags ordered by start, the outer first, as other people's files may not be."""
    places = [(timex.start, timex.start < timex.end, -timex.end) for timex in document.timexes]
    filled = [place for place in places if place[1]]
    if filled == sorted(filled):
        return document
    return _only(document, sorted(range(len(places)), key=places.__getitem__), document.range_positions())


def read_period(written: str) -> Interval:
    values = [value.strip().upper().replace("QU", "Qu") for value in str(written).split("/")]
    intervals = [interval_of(value, None, None) for value in values]
    # 06/2012 is June to a person, and from the seventh century to 2012 as two values.
    is_slashed_date = len(values) == 2 and min(map(len, values)) < 3 < max(map(len, values))
    if len(values) > 2 or None in intervals or is_slashed_date:
        raise InputError(
            f"cannot read the period {written!r:.60}: write a calendar value such as 2012, 2012-06, "
            "2012-06-21, 2012-SU or 2012-Q2, or two joined by a slash, as in 2012-06/2013"
        )
    period = intervals[0] if len(values) == 1 else interval_between(*values)
    if period is None:
        raise InputError(f"the period {written!r} ends before it starts")
    return period.naive()


def read_names(written: str | Iterable[str], what: str, choices: tuple[str, ...]) -> frozenset[str]:
    names = [name.strip().lower() for name in (written.split(",") if isinstance(written, str) else written)]
    for name in names:
        if name not in choices:
            raise InputError(f"unknown {what} {name!r:.60}: choose among {', '.join(choices)}")
    return frozenset(names)


def _with_supports(kept: set[int], timexes: list[Timex]) -> list[int]:
    """An empty TIMEX3 tag means nothing alone: it brings what it points to, or else the words before it."""
    waiting = list(kept)
    while waiting:
        position = waiting.pop()
        timex = timexes[position]
        if timex.start == timex.end:
            supports = {getattr(timex, name) for name in POSITIONS} - {None}
            if timex.type != "DURATION" and position and timexes[position - 1].end == timex.start:
                supports.add(position - 1)
            waiting += supports - kept
            kept |= supports
    return sorted(kept)


def _only(document: Document, kept: list[int], range_positions: list[tuple[int, int]]) -> Document:
    new_positions = {old: new for new, old in enumerate(kept)}
    timexes = [_repointed(document.timexes[position], new_positions) for position in kept]
    ranges = [
        Range(timexes[new_positions[first]], timexes[new_positions[last]])
        for first, last in range_positions
        if first in new_positions and last in new_positions
    ]
    return replace(document, timexes=timexes, ranges=ranges)


def _repointed(timex: Timex, new_positions: dict[int, int]) -> Timex:
    targets = {name: target for name in POSITIONS if (target := getattr(timex, name)) is not None}
    if not targets:
        return timex
    moved = copy(timex)
    for name, target in targets.items():
        setattr(moved, name, new_positions.get(target))
    if timex.anchor_time is not None and moved.anchor_time is None:
        moved.temporal_function = False  # or it would seem to count from the document date
    return moved
