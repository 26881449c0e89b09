"""Bytes to text, for every reader, and the limit on the size of one document."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator

from timex_it.errors import InputError

MAX_DOCUMENT_SIZE = 50_000_000  # bytes of a file, characters of a record
TOO_LARGE = f"larger than {MAX_DOCUMENT_SIZE // 1_000_000} MB, the limit for one document"

_BLOCK_SIZE = 1 << 16
_NOT_ASCII = bytes(range(128, 256))
_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "an RTF file",
    b"\x1f\x8b": "a gzip file",
}
# What a wrong guess looks like: UTF-16 that lacks its byte order mark, and UTF-8 with a damaged byte.
_MISREAD = {"utf_8": re.compile(rb"\0(?:[^\0]\0){3}"), "cp1252": re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80")}
# No codec yields a lone surrogate, so one can stand for bad bytes until their record is refused.
_BAD_BYTES = "\udcff"
codecs.register_error("timex_it.mark", lambda error: (_BAD_BYTES, error.end))


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text of a whole file, less its byte order mark, and the name of its encoding."""
    encoding = encoding or _encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except UnicodeDecodeError as error:
        raise InputError(f"byte {error.start} is not valid {encoding}") from None


def read_whole(stream: io.BufferedReader) -> bytes:
    """All of a file that is one document, or one piece of markup."""
    data = stream.read(_BLOCK_SIZE)
    if len(data) == _BLOCK_SIZE:
        data += stream.read(MAX_DOCUMENT_SIZE)
    if len(data) > MAX_DOCUMENT_SIZE:
        raise InputError(TOO_LARGE)
    return data


def read_lines(stream: io.BufferedReader, encoding: str | None = None) -> Iterator[str]:
    """The lines of a stream of any length, with their ends. Pass each record to `check_record`."""
    unfinished = ""
    try:
        for text in _decoded_blocks(stream, encoding):
            lines = io.StringIO(unfinished + text, newline="").readlines()
            unfinished = lines.pop()[: MAX_DOCUMENT_SIZE + 1] if lines and not text.endswith("\n") else ""
            yield from lines
    except UnicodeError as error:  # a codec that refuses the whole stream
        raise InputError(f"not valid {encoding}: {error}") from None
    if unfinished:
        yield unfinished


def check_record(text: str) -> None:
    """Refuse text from `read_lines` that is too long, or that stands for unreadable bytes."""
    if len(text) > MAX_DOCUMENT_SIZE:
        raise InputError(TOO_LARGE)
    if _BAD_BYTES in text:
        raise InputError("some bytes do not fit the encoding of the rest of the file")


def _decoded_blocks(stream: io.BufferedReader, encoding: str | None) -> Iterator[str]:
    decoder = None
    while block := stream.read(_BLOCK_SIZE) + stream.readline(MAX_DOCUMENT_SIZE):
        if len(block) % 2 and stream.peek(1).startswith(b"\0"):
            block += stream.read(1)  # the other half of a UTF-16 line feed
        if decoder:
            yield decoder.decode(block)
            continue
        is_cut = len(block) > MAX_DOCUMENT_SIZE  # perhaps in the middle of a character
        name = encoding or _encoding_of(block.rstrip(_NOT_ASCII) if is_cut else block)
        if block.isascii() and not encoding:
            yield block.decode(name)  # the first accent, further on, will tell
        else:
            decoder = codecs.getincrementaldecoder(name)("timex_it.mark")
            yield decoder.decode(block).removeprefix("\ufeff")
    if decoder:
        yield decoder.decode(b"", final=True)


def _encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"this is {kind}, which timex-it does not read: save it as plain text")
    match = from_bytes(data, cp_isolation=["ascii", "utf_8", "utf_16", "cp1252"]).best()
    if match is None or (match.encoding in _MISREAD and _MISREAD[match.encoding].search(data)):
        raise InputError("not sound UTF-8, UTF-16 or Windows-1252 text: name its encoding with --encoding")
    return match.encoding
