"""Cuts a file of any length into one share of markup for each document, losing no byte."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from timex_it.decoding import BYTE_ORDER_MARK, MAX_DOCUMENT_SIZE, TOO_LARGE, TextStream
from timex_it.errors import InputError
from timex_it.formats.markup import syntax
from timex_it.formats.markup.elements import DOCUMENTS
from timex_it.formats.markup.records import Records, find_records
from timex_it.formats.markup.source import Sizes

_CHUNK_SIZE = 1 << 20


class Share(NamedTuple):
    markup: str
    encoding: str
    byte_order_mark: bytes
    before: Sizes
    document_names: frozenset[str]  # of the elements that are documents

    @property
    def as_it_was(self) -> bytes:
        return self.byte_order_mark + self.markup.encode(self.encoding, "surrogateescape")


def shares(stream: io.BufferedReader, encoding: str | None) -> Iterator[tuple[int, Share]]:
    """Each share with the number of its first line."""
    text = TextStream(stream, encoding)
    line, before, previous = 1, Sizes(), ""
    for number, (piece, names) in enumerate(_pieces(text)):
        line, before = line + previous.count("\n"), _add_sizes(before, previous)
        previous, found = text.decode(piece)
        mark = b""
        if not number and previous.startswith(BYTE_ORDER_MARK):
            previous, mark = previous[1:], BYTE_ORDER_MARK.encode(found)
        yield line, Share(previous, found, mark, before, names)


def _pieces(text: TextStream) -> Iterator[tuple[str, frozenset[str]]]:
    markup, names = text.read(_CHUNK_SIZE), None
    while True:
        block = text.read(max(len(markup) // 2, _CHUNK_SIZE))  # growing, as the search starts over
        records = Records(names) if names else _records(markup)
        cuts = list(_cuts(markup, records)) if records else []
        if records and records.has_lead:
            yield markup[: cuts[0]], DOCUMENTS
            markup, cuts = markup[cuts[0] :], [cut - cuts[0] for cut in cuts[1:]]
            names = records.names
        if records and cuts:
            names = records.names
            for start, end in pairwise([0, *cuts]):
                yield from _with_tail(markup[start:end], names)
            markup = markup[cuts[-1] :]
        if not block:
            yield from _with_tail(markup, records.names if records else DOCUMENTS)
            return
        if len(markup) > MAX_DOCUMENT_SIZE:
            raise InputError(TOO_LARGE)
        markup += block


def _with_tail(piece: str, names: frozenset[str]) -> Iterator[tuple[str, frozenset[str]]]:
    """Words that follow a record belong to none, so they are a document of their own."""
    end = len(piece)
    if names != DOCUMENTS:
        choices = "|".join(map(re.escape, sorted(names)))
        found = re.finditer(
            rf"(?P<end></(?i:{choices})\s*+>) | {syntax.OPAQUE}", piece, re.VERBOSE | re.DOTALL
        )
        end = max((match.end() for match in found if match["end"]), default=end)
    tail = syntax.TOKEN.sub(lambda token: token["cdata"] or "", piece[end:])
    if any(map(str.isalpha, tail)):
        yield piece[:end], names
        yield piece[end:], DOCUMENTS
    else:
        yield piece, names


def _records(markup: str) -> Records | None:
    return Records(DOCUMENTS) if any(_openings(markup, DOCUMENTS)) else find_records(markup)


def _openings(markup: str, names: frozenset[str]) -> Iterator[re.Match[str]]:
    choices = "|".join(map(re.escape, sorted(names)))
    found = re.finditer(rf"<(?P<name>(?i:{choices}))[\s/>] | {syntax.OPAQUE}", markup, re.VERBOSE | re.DOTALL)
    return (match for match in found if match["name"])


def _cuts(markup: str, records: Records) -> Iterator[int]:
    """Where each document but the first starts."""
    opened = set(records.names if records.has_lead else ())
    for match in _openings(markup, records.names):
        if match["name"].upper() in opened:
            yield match.start()
            opened.clear()
        # A <TimeML> may hold a <DOC>, or the reverse.
        opened |= {match["name"].upper()} if records.names == DOCUMENTS else records.names


def _add_sizes(sizes: Sizes, markup: str) -> Sizes:
    characters, tags, entities, crlfs = sizes
    crlfs += markup.count("\r\n")
    for token in syntax.TOKEN.finditer(markup):
        written = token[0]
        if token["reference"]:
            entities += len(written) - len(syntax.character(written))
        elif token["cdata"] is not None:
            tags += len(written) - len(token["cdata"])
        else:
            crlfs -= written.count("\r\n")
            if (token["name"] or "").upper() == "TIMEX2":  # an inline copy counts like its source
                characters -= len(written)
            else:
                tags += len(written)
    return Sizes(characters + len(markup), tags, entities, crlfs)
