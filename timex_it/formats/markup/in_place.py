"""Adds tags to a document's own markup, and changes nothing else."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise
from operator import attrgetter

from timex_it.document import Document, Scheme
from timex_it.formats.markup.source import Piece, PieceKind, Source, Span
from timex_it.formats.markup.tags import inline_tags

_START = attrgetter("start")
_TID = re.compile(r"""=\s*+["']?t([0-9]{1,9})\b""")


def header(scheme: Scheme) -> bytes:
    return b""


def render(document: Document) -> bytes:
    source = document.source
    assert isinstance(source, Source), "only documents read from markup are written in place"
    markup = _annotated(document, source)
    return source.byte_order_mark + markup.encode(source.encoding, "xmlcharrefreplace")


def footer(scheme: Scheme) -> bytes:
    return b""


def _annotated(document: Document, source: Source) -> str:
    spans: list[Span] = []
    ends: dict[int, int] = {}  # from text to markup, so that an empty tag follows the one it completes
    for timex in document.timexes:
        start, end = source.body.to_markup(timex.start, timex.end)
        if timex.start == timex.end:
            start = end = ends.get(timex.end, end)
        else:
            start, end = _well_nested(source, start, end)
            ends[timex.end] = end
        spans.append((start, end))

    # TimeML's links may name ids of tags that are gone: new tags must not answer to them.
    tids = _TID.findall(source.markup) if document.scheme == "timex3" else ()
    first_tid = max(map(int, tids), default=0) + 1

    parts, written = [], 0
    for position, tag in inline_tags(document, spans, first_tid, source.date_tid):
        parts.append(source.markup[written:position])
        parts.append(f"]]>{tag}<![CDATA[" if _in_cdata(source.pieces, position) else tag)
        written = position
    parts.append(source.markup[written:])
    return "".join(parts)


def _well_nested(source: Source, start: int, end: int) -> Span:
    """The span if an element can have it, else its longest part that one can."""
    pieces = source.pieces
    first, last = bisect_right(pieces, start, key=_START) - 1, bisect_left(pieces, end, key=_START)
    if not _obstacles(pieces[first:last]):
        return start, end

    # In "<b>5</b> maggio" the expression holds a whole element, once it takes in the tag beside it.
    while first and pieces[first - 1].kind is PieceKind.OPEN and pieces[first - 1].end == start:
        first -= 1
        start = pieces[first].start
    while last < len(pieces) and pieces[last].kind is PieceKind.CLOSE and pieces[last].start == end:
        end = pieces[last].end
        last += 1

    def length_of_text(span: Span) -> int:
        return len(source.body.text[slice(*source.body.to_text(*span))].strip())

    cuts = [(start, start), *_obstacles(pieces[first:last]), (end, end)]
    start, end = max(((one[1], other[0]) for one, other in pairwise(cuts)), key=length_of_text)
    part = source.markup[start:end].lstrip()
    return end - len(part), end - len(part) + len(part.rstrip())


def _obstacles(pieces: list[Piece]) -> list[Span]:
    """The tags among `pieces` that an element may not hold: paragraphs' and those missing their partner."""
    obstacles, opened = [], []
    for piece in pieces:
        if piece.kind is PieceKind.OPEN:
            opened.append(piece)
        elif piece.kind is PieceKind.CLOSE and opened:
            opened.pop()
        elif piece.kind in (PieceKind.CLOSE, PieceKind.BREAK):
            obstacles += [*opened, piece]
            opened = []
    return [(piece.start, piece.end) for piece in obstacles + opened]


def _in_cdata(pieces: list[Piece], position: int) -> bool:
    after = bisect_right(pieces, position, key=_START)
    return any(p.kind is PieceKind.CDATA and position <= p.end for p in pieces[max(after - 2, 0) : after])
