"""The document model: all that the tagger, the formats and the scorer share."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import Any, Literal

from dateutil.relativedelta import relativedelta

from timex_it.intervals import Interval, interval_between, interval_of, length_of

Scheme = Literal["timex2", "timex3"]
Kind = Literal["absolute", "relative", "duration", "age", "set", "underspecified"]
Certainty = Literal["sure", "likely", "guess"]
Bound = Literal["before", "after", "until", "since"]
POSITIONS = ("anchor_time", "begin_point", "end_point")  # the fields by which TIMEX3 tags point at others


@dataclass(slots=True)
class Timex:
    """One temporal expression. Offsets are code points into the document's text, `end` exclusive."""

    start: int
    end: int
    text: str
    kind: Kind | None = None  # None on tags read from other people's files
    val: str | None = None
    mod: str | None = None
    set: str | None = None
    anchor_val: str | None = None
    anchor_dir: str | None = None
    rule: str | None = None
    non_specific: str | None = None  # these two are read for scoring, and never given by the tagger
    comment: str | None = None
    # TIMEX3 only. The last three are positions in `Document.timexes`.
    type: str | None = None
    quant: str | None = None
    freq: str | None = None
    anchor_time: int | None = None
    begin_point: int | None = None
    end_point: int | None = None
    temporal_function: bool = False  # TIMEX3 only: the value was worked out from another time
    certainty: Certainty | None = None  # on calendar values: how strong the evidence that placed it is
    bound: Bound | None = None  # what a preposition makes of a date: a deadline is "until"
    recurrence: str | None = None  # a set, as the RRULE of RFC 5545
    sentence: tuple[int, int] | None = field(default=None, repr=False, compare=False)  # its start and end

    @property
    def value(self) -> str | None:
        """TIMEX3's name for `val`."""
        return self.val

    @property
    def interval(self) -> Interval | None:
        """The half-open stretch of time that the value names, or None if it names no single one."""
        if self.set or self.type == "SET" or self.kind == "age":
            return None
        return interval_of(self.val, self.anchor_val, self.anchor_dir)

    @property
    def length(self) -> relativedelta | None:
        """How long the duration or the interval is, or None if the value does not say."""
        return length_of(self.val)


@dataclass(slots=True)
class Range:
    """Two expressions that are the ends of one stretch of time."""

    first: Timex
    last: Timex

    @property
    def interval(self) -> Interval | None:
        """From the start of the first end to the end of the last; a clock time ends where it starts."""
        first, last = (
            end.anchor_val if end.val == "PRESENT_REF" else end.val for end in (self.first, self.last)
        )
        return interval_between(first, last)


@dataclass(slots=True)
class Document:
    """A text with its expressions: a flat list, ordered by start with the outer tag first."""

    text: str
    date: datetime.date | None = None
    id: str | None = None
    timexes: list[Timex] = field(default_factory=list)
    ranges: list[Range] = field(default_factory=list)
    scheme: Scheme = "timex2"
    fields: dict[str, Any] = field(default_factory=dict)  # the rest of the record that it was read from
    source: Any = field(default=None, repr=False, compare=False)  # a reader's own notes, for its writer
    time: datetime.time | None = None  # the time of day of `date`, as written, if it came with one

    @property
    def iso_date(self) -> str | None:
        """The date as ISO 8601 spells it, with the time of day if there is one."""
        if self.date and self.time:
            return datetime.datetime.combine(self.date, self.time).isoformat(timespec="seconds")
        return self.date.isoformat() if self.date else None

    def range_positions(self) -> list[tuple[int, int]]:
        """For each range, the positions of its two ends in `timexes`."""
        if not self.ranges:
            return []
        positions = {id(timex): position for position, timex in enumerate(self.timexes)}
        return [(positions[id(ends.first)], positions[id(ends.last)]) for ends in self.ranges]

    # The two conveniences below import on use: the formats depend on the model, not the model on them.

    def to_dict(self) -> dict[str, Any]:
        """The record that `timex-it tag --to jsonl` writes."""
        from timex_it.formats.jsonl_writer import to_dict

        return to_dict(self)

    def to_xml(self) -> str:
        """What `timex-it tag` writes for plain text: inline TIMEX2 under <DOCS>, or TimeML for TIMEX3."""
        from timex_it.formats.markup.writing import to_xml

        return to_xml(self)
