"""Bytes to text, and the limit on the size of one document.

A stream is cut into records before they are decoded, since files that were joined may differ in encoding.
Until then, and for good if no encoding fits, a lone surrogate stands for each byte that is not read.
"""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterator
from functools import cache
from typing import Any

from timex_it.errors import InputError

MAX_DOCUMENT_SIZE = 50_000_000  # characters
TOO_LARGE = f"larger than {MAX_DOCUMENT_SIZE // 1_000_000} MB, the limit for one document"
BYTE_ORDER_MARK = "\ufeff"

_UNDECIDED = "ascii"
# Files that declare Latin-1 use Windows' quotes and euro sign, and UTF-16 would have shown by its mark.
_FALSELY_DECLARED = ["iso-8859-1", "iso8859-1", "latin-1", "latin1", "utf-16"]
_UNREADABLE = "not UTF-8, UTF-16 or Windows-1252 text: name its encoding with --encoding"


def decode(data: bytes, encoding: str | None = None, is_html: bool = False) -> tuple[str, str]:
    """The text, less its byte order mark, and the name of its encoding."""
    encoding = encoding or _encoding_of(data, data[:16_384] if is_html else b"", is_html)
    try:
        return data.decode(encoding).removeprefix(BYTE_ORDER_MARK), encoding
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start} is not valid {encoding}") from None


def _encoding_of(data: bytes, declaration: bytes = b"", is_html: bool = False) -> str:
    if data.isascii():  # nothing to decide, so nothing to import
        return "ascii"
    dammit = _library()
    find = dammit.EncodingDetector.find_declared_encoding
    declared = find(declaration, is_html, search_entire_document=True) if declaration else None
    accepted = ["utf-8", declared or "utf-8", "windows-1252"]
    found = dammit.UnicodeDammit(
        data, user_encodings=accepted, exclude_encodings=_FALSELY_DECLARED if declared else []
    )
    if marked := found.detector.sniffed_encoding:
        return str(marked)
    if found.original_encoding not in accepted or found.contains_replacement_characters:
        raise InputError(_UNREADABLE)
    return str(found.original_encoding)


@cache
def _library() -> Any:
    import logging

    from bs4 import dammit

    # It would say on standard error that it replaced some bytes, in a text that we refuse.
    logging.getLogger(dammit.__name__).addHandler(logging.NullHandler())
    return dammit


class TextStream:
    """A stream of any length, to be read in pieces. Pass each piece through `decode`."""

    def __init__(self, stream: io.BufferedReader, encoding: str | None = None) -> None:
        start = stream.peek()[:1024]
        self._declaration = start if b"<?xml" in start[:64] else b""
        self._encoding = _stream_encoding(start, encoding)
        self._text = io.TextIOWrapper(stream, self._encoding or _UNDECIDED, "surrogateescape", newline="")

    def read(self, size: int, is_line: bool = False) -> str:
        try:
            return self._text.readline(size) if is_line else self._text.read(size)
        except UnicodeError:  # UTF-16 cannot be taken up again after a fault
            raise InputError(f"not valid {self._encoding}") from None

    def decode(self, piece: str) -> tuple[str, str]:
        """The text of a piece, and the encoding that writes its bytes back."""
        if self._encoding or piece.isascii():
            return piece, self._encoding or _UNDECIDED
        data = piece.encode(_UNDECIDED, "surrogateescape")
        try:
            encoding = _encoding_of(data, self._declaration)
            return data.decode(encoding), encoding
        except (InputError, UnicodeError):
            return piece, _UNDECIDED

    def lines(self) -> Iterator[str]:
        """The decoded lines, with their ends. Pass each record to `check_record`."""
        while line := self.read(MAX_DOCUMENT_SIZE + 1, is_line=True):
            rest = line
            while len(rest) > MAX_DOCUMENT_SIZE and not rest.endswith(("\n", "\r")):
                rest = self.read(MAX_DOCUMENT_SIZE + 1, is_line=True)
            if len(line) > MAX_DOCUMENT_SIZE:
                yield line
            else:
                yield self.decode(line)[0].removeprefix(BYTE_ORDER_MARK)


def _stream_encoding(start: bytes, named: str | None) -> str | None:
    """The one encoding of a whole stream, under a name that neither drops nor adds a byte order mark."""
    name = named and codecs.lookup(named).name.removesuffix("-sig")
    if name not in (None, "utf-16", "utf-32"):
        return name
    marked = None if start[:4].isascii() else _library().EncodingDetector.strip_byte_order_mark(start)[1]
    return marked or (name and f"{name}-le")


def check_record(text: str) -> None:
    """Refuse text from a `TextStream` that is too long, or that has bytes which were not read."""
    if len(text) > MAX_DOCUMENT_SIZE:
        raise InputError(TOO_LARGE)
    try:
        text.encode()
    except UnicodeEncodeError as error:
        byte, before = ord(text[error.start]) & 0xFF, text[max(error.start - 20, 0) : error.start]
        raise InputError(
            f"some bytes do not fit the encoding, from 0x{byte:X} after {before!r}: "
            "name the right one with --encoding"
        ) from None


def read_text(stream: io.BufferedReader, encoding: str | None = None) -> str:
    """All of a file that is one document."""
    lines, size = [], 0
    for line in TextStream(stream, encoding).lines():
        lines.append(line)
        if (size := size + len(line)) > MAX_DOCUMENT_SIZE:
            break
    text = "".join(lines)
    check_record(text)
    return text
