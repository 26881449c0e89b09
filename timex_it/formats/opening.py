"""Opens an input, through gzip if need be, and refuses what is not text."""

from __future__ import annotations

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from timex_it.errors import InputError

STANDARD = "-"  # the path of standard input and of standard output


class Foreign(NamedTuple):
    """A kind of file that has text, which another program must take out."""

    extensions: tuple[str, ...]
    remedy: str


FOREIGN = {
    "PDF": Foreign((".pdf",), "get the text with `pdftotext FILE`"),
    "Word": Foreign((".docx", ".doc", ".odt", ".rtf"), "get the text with `soffice --convert-to txt FILE`"),
    "Excel": Foreign((".xlsx", ".xls", ".ods"), "save each sheet as CSV"),
    "archive": Foreign((".zip", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz", ".zst"), "unpack first"),
    "HTML": Foreign((), "install the reader of web pages with `pip install 'timex-it[web]'`"),
}
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "an RTF file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


@contextmanager
def open_input(path: str) -> Iterator[io.BufferedReader]:
    is_file = path != STANDARD
    with ExitStack() as stack:
        stream = stack.enter_context(open(path if is_file else 0, "rb", closefd=is_file))
        if stream.peek().startswith(b"\x1f\x8b"):
            import gzip

            stream = stack.enter_context(io.BufferedReader(gzip.GzipFile(fileobj=stream)))
        try:
            yield stream
        except (EOFError, zlib.error):
            raise InputError("the gzip file is damaged or cut short") from None


def without_gz(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name


def first_bytes(path: str) -> bytes:
    """Empty if the file cannot be read: that is reported when its turn comes."""
    try:
        with open_input(path) as stream:
            return stream.read(8192)
    except (InputError, OSError):
        return b""


def is_binary(start: bytes) -> bool:
    """Text has a zero byte only by accident, unless it is UTF-16."""
    return start.count(0) > max(len(start) // 500, 1) and not start.startswith((b"\xff\xfe", b"\xfe\xff"))


def is_own_page(start: bytes) -> bool:
    """Whether this is a page that `--to html` wrote."""
    return re.search(rb"<title>timex-it</title>\s*<style>", start[:8192]) is not None


def check_is_text(start: bytes, encoding: str | None) -> None:
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            raise InputError(f"this is {kind}, which timex-it does not read: save it as plain text")
    if not encoding and is_binary(start):
        raise InputError("not text, or UTF-16 without a byte order mark: then give --encoding utf-16-le")
