"""Cuts a file of any length into one share of markup for each document, losing no byte."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from timex_it.errors import InputError
from timex_it.formats.decoding import MAX_DOCUMENT_SIZE, TOO_LARGE, decode
from timex_it.formats.markup import syntax
from timex_it.formats.markup.source import Sizes

_CHUNK_SIZE = 1 << 20
_OPENING = re.compile(rf"<(?P<name>(?i:DOC|TimeML))[\s/>] | {syntax.OPAQUE}", re.VERBOSE | re.DOTALL)
# Encodings that add no mark of their own, so that a file can be written a share at a time.
_BY_MARK = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Share(NamedTuple):
    markup: str
    encoding: str
    byte_order_mark: bytes
    before: Sizes


def shares(stream: io.BufferedReader, encoding: str | None) -> Iterator[tuple[int, Share]]:
    """Each share with the number of its first line."""
    line, before, previous = 1, Sizes(), ""
    for data in _chunks(stream):
        text, found = decode(data, encoding)
        if not data.isascii():  # else the first accent, further on, will tell
            encoding = found
        mark, unmarked = _mark_and_encoding(data, found)
        for start, end in pairwise([0, *_cuts(text), len(text)]):
            line, before = line + previous.count("\n"), _add_sizes(before, previous)
            previous = text[start:end]
            yield line, Share(previous, unmarked, b"" if start else mark, before)


def _mark_and_encoding(data: bytes, encoding: str) -> tuple[bytes, str]:
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    for mark, unmarked in _BY_MARK.items():
        if data.startswith(mark) and unmarked.startswith(name):
            return mark, unmarked
    return b"", f"{name}-le" if name in ("utf-16", "utf-32") else name


def _chunks(stream: io.BufferedReader) -> Iterator[bytes]:
    """Runs of whole documents. UTF-16 hides its tags from this search, so it comes as one run."""
    data = stream.read(_CHUNK_SIZE)
    while block := stream.read(max(len(data) // 4, _CHUNK_SIZE)):  # growing, as the search starts over
        if cut := max(_cuts(data.decode("latin-1")), default=0):
            yield data[:cut]
        elif len(data) > MAX_DOCUMENT_SIZE:
            raise InputError(TOO_LARGE)
        data = data[cut:] + block
    yield data


def _cuts(markup: str) -> Iterator[int]:
    """Where each document but the first starts."""
    opened: set[str] = set()  # a <TimeML> may hold a <DOC>, or the reverse
    for match in _OPENING.finditer(markup):
        if name := (match["name"] or "").upper():
            if name in opened:
                yield match.start()
                opened.clear()
            opened.add(name)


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
