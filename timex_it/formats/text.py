"""Plain text: a file is one document."""

from __future__ import annotations

import io
from collections.abc import Iterator

from timex_it.document import Document
from timex_it.formats import ReadOptions, Record
from timex_it.formats.decoding import decode, read_whole


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[None, bytes]]:
    yield None, read_whole(stream)


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    text, _ = decode(record.content, options.encoding)
    yield Document(text, id=record.name)
