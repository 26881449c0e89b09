"""A document's original markup, and where each character of its text stands in it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from timex_it.document import Timex

Span = tuple[int, int]
HEADER_TAGS = "tags outside the text, as in a date header, were left out"


class PieceKind(IntEnum):
    TEXT = 0
    CDATA = 1
    ENTITY = 2
    OPEN = 3  # OPEN and CLOSE are the tags of an inline element, and always come in pairs
    CLOSE = 4
    EMPTY = 5  # a comment, an empty element, or a tag that has no partner
    BREAK = 6  # a tag that starts or ends a paragraph


class Zone(IntEnum):
    OUTSIDE = 0  # of any <DOC>
    DOCUMENT = 1
    TEXT = 2
    HEADER = 3  # the id or the date
    HEADLINE = 4  # beside <TEXT>


@dataclass(slots=True)
class Piece:
    """A run of characters, an entity or a tag, with the text that it stands for."""

    kind: PieceKind
    start: int
    end: int
    text: str
    zone: Zone


class Sizes(NamedTuple):
    """The length of some markup, and how much of it each way of counting offsets would leave out."""

    characters: int = 0
    tags: int = 0
    entities: int = 0  # beyond the characters that they stand for
    crlfs: int = 0


class Layout:
    """A text made of pieces of the markup. It converts spans from either one to the other."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        parts: list[str] = []
        self._in_text: tuple[list[int], list[int]] = [], []  # the starts and ends of the pieces
        self._in_markup: tuple[list[int], list[int]] = [], []
        self._divisible: list[bool] = []
        length, has_words, break_due = 0, False, False
        for piece in pieces:
            if piece.kind is PieceKind.BREAK:
                break_due = has_words
            if not piece.text:
                continue
            if not piece.text.isspace():
                if break_due:
                    parts.append("\n\n")
                    length += 2
                has_words, break_due = True, False
            parts.append(piece.text)
            self._in_text[0].append(length)
            self._in_text[1].append(length := length + len(piece.text))
            self._in_markup[0].append(piece.start)
            self._in_markup[1].append(piece.end)
            self._divisible.append(piece.kind <= PieceKind.CDATA)
        self.text = "".join(parts)

    def to_markup(self, start: int, end: int) -> Span:
        return self._convert(start, end, self._in_text, self._in_markup)

    def to_text(self, start: int, end: int) -> Span:
        """The span is empty where the markup between `start` and `end` adds nothing to this text."""
        return self._convert(start, end, self._in_markup, self._in_text)

    def _convert(
        self, start: int, end: int, old: tuple[list[int], list[int]], new: tuple[list[int], list[int]]
    ) -> Span:
        (old_starts, old_ends), (starts, ends) = old, new
        first, last = bisect_right(old_ends, start), bisect_left(old_starts, end) - 1
        if last < 0:
            return (starts[0], starts[0]) if starts else (0, 0)
        new_end = (
            min(starts[last] + end - old_starts[last], ends[last]) if self._divisible[last] else ends[last]
        )
        if first > last or start == end:
            return new_end, new_end
        inset = max(start - old_starts[first], 0) if self._divisible[first] else 0
        return starts[first] + inset, new_end


@dataclass
class Source:
    """One document's share of a file. The shares, joined, are the file without its TIMEX2 or TIMEX3 tags."""

    markup: str
    pieces: list[Piece]  # they cover the markup
    body_zone: Zone = Zone.OUTSIDE  # the zone that is tagged, with the headlines
    marks: list[Timex] = field(default_factory=list)  # the tags taken out, with offsets into the markup
    date_tid: str | None = None  # of TimeML's creation time
    before: Sizes = field(default_factory=Sizes)  # of the file up to this share
    encoding: str = "utf-8"
    byte_order_mark: bytes = b""  # on a file's first share
    unread: list[str] = field(default_factory=list)  # what a conversion loses, as sentences

    @classmethod
    def of_plain_text(cls, text: str) -> Source:
        return cls(text, [Piece(PieceKind.TEXT, 0, len(text), text, Zone.OUTSIDE)])

    @cached_property
    def body(self) -> Layout:
        """The text that is tagged: the document's `text`."""
        return self._layout(self.body_zone, Zone.HEADLINE)

    @cached_property
    def views(self) -> list[Layout]:
        """The texts that another copy of the document may have: the whole, the body, or <TEXT> alone."""
        has_headline = any(piece.zone is Zone.HEADLINE for piece in self.pieces)
        return [self.whole, self.body, *([self._layout(self.body_zone)] if has_headline else [])]

    def _layout(self, *zones: Zone) -> Layout:
        return Layout(p for p in self.pieces if p.zone in zones or p.kind is PieceKind.BREAK)

    @cached_property
    def whole(self) -> Layout:
        """The text of the whole document, with its id, its date and its other headers."""
        return Layout(p for p in self.pieces if p.zone is not Zone.OUTSIDE or p.zone is self.body_zone)
