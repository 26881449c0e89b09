"""The ways in which a stand-off file may count the characters of its source."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from timex_it.document import Timex
from timex_it.formats.markup import syntax
from timex_it.formats.markup.source import Layout, Piece, PieceKind, Source, Span, Zone

_WITHOUT_CR = re.compile(r"(?:[^\r]++|\r(?!\n))++")


class Counting(NamedTuple):
    """The defaults are ACE's custom: from the start of the file, tags out, everything else as written."""

    with_tags: bool = False
    origin: str = "file"  # or "doc", or "text"
    entity_is_one: bool = False
    crlf_is_one: bool = False

    @property
    def name(self) -> str:
        departures = {
            "tags": self.with_tags,
            f"from-{self.origin}": self.origin != "file",
            "entity=1": self.entity_is_one,
            "crlf=1": self.crlf_is_one,
        }
        return "+".join(["ace", *(name for name, applies in departures.items() if applies)])


ACE = Counting()
COUNTINGS = [
    Counting(*choice)
    for choice in product((False, True), ("file", "doc", "text"), (False, True), (False, True))
]


class Ruler:
    """Converts between a source's markup and the offsets of one counting."""

    def __init__(self, source: Source, counting: Counting = ACE) -> None:
        self._layout = Layout(_counted_pieces(source, counting))
        self._zero = self._origin(source, counting)

    def _origin(self, source: Source, counting: Counting) -> int:
        if counting.origin == "file":
            characters, tags, entities, crlfs = source.before
            left_out = tags * (not counting.with_tags) + entities * counting.entity_is_one
            return left_out + crlfs * counting.crlf_is_one - characters
        if counting.origin == "text":
            start = next((piece.start for piece in source.pieces if piece.zone is source.body_zone), 0)
        else:  # the <DOC> tag is the piece before the first one inside it
            inside = next((i for i, piece in enumerate(source.pieces) if piece.zone is not Zone.OUTSIDE), 0)
            start = source.pieces[inside - 1].start if inside else 0
        return self._layout.to_text(start, start)[0]

    def measure(self, span: Span) -> tuple[int, int, str]:
        """The offsets of a span of the markup, and the characters that they count."""
        start, end = self._layout.to_text(*span)
        return start - self._zero, end - self._zero, self._layout.text[start:end]

    def text_at(self, timex: Timex) -> str | None:
        """What stands at a stand-off tag's offsets, or None if they are outside the source."""
        start, end = timex.start + self._zero, timex.end + self._zero
        return self._layout.text[start:end] if 0 <= start <= end <= len(self._layout.text) else None

    def locate(self, timex: Timex) -> Span | None:
        """A stand-off tag's span in the markup, or None if its text does not stand at its offsets."""
        found = self.text_at(timex)
        if found is None or not _quotes(timex.text, found):
            return None
        return self._layout.to_markup(timex.start + self._zero, timex.end + self._zero)


def _counted_pieces(source: Source, counting: Counting) -> Iterator[Piece]:
    for piece in source.pieces:
        if piece.kind <= PieceKind.CDATA and counting.crlf_is_one:
            for run in _WITHOUT_CR.finditer(piece.text):
                yield Piece(
                    PieceKind.TEXT, piece.start + run.start(), piece.start + run.end(), run[0], piece.zone
                )
        elif piece.kind <= PieceKind.CDATA or (piece.kind is PieceKind.ENTITY and counting.entity_is_one):
            yield piece
        elif piece.kind is PieceKind.ENTITY or counting.with_tags:
            yield Piece(
                PieceKind.TEXT, piece.start, piece.end, source.markup[piece.start : piece.end], piece.zone
            )


def _quotes(quoted: str, found: str) -> bool:
    """A charspan quotes nothing, and a charseq may be indented."""
    return quoted in ("", found) or _as_read(found) in (_as_read(quoted), _as_read(quoted.strip()))


def _as_read(text: str) -> str:
    """`text` apart from its tags and from how it spells characters and spaces."""
    text = syntax.TOKEN.sub(lambda token: token[0] if token["reference"] else "", syntax.fit_for_xml(text))
    return re.sub(r"\s+", " ", unicodedata.normalize("NFC", syntax.unescape(text)))
