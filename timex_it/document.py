"""The document model: all that the tagger, the formats and the scorer share."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from timex_it.formats.markup.source import Source

from dateutil.relativedelta import relativedelta

from timex_it.intervals import Interval, interval_between, interval_of, length_of

Scheme = Literal["timex2", "timex3"]
Kind = Literal["absolute", "relative", "duration", "age", "set", "underspecified"]
Certainty = Literal["sure", "likely", "guess"]
Bound = Literal["before", "after", "until", "since"]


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

    @property
    def value(self) -> str | None:
        """TIMEX3's name for `val`."""
        return self.val

    @property
    def interval(self) -> Interval | None:
        """The half-open stretch of time that the value names, or None if it names no single one."""
        if self.set or self.type == "SET":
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
    source: Source | None = field(default=None, repr=False, compare=False)  # the markup that it was read from
    time: datetime.time | None = None  # the time of day of `date`, as written, if it came with one

    def to_xml(self) -> str:
        """What `timex-it tag` writes for plain text: inline TIMEX2 under <DOCS>, or TimeML for TIMEX3."""
        from timex_it.formats.markup.writing import to_xml

        return to_xml(self)
