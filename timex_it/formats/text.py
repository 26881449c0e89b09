"""Plain text: a file is one document."""

from __future__ import annotations

import io
from collections.abc import Iterator

from timex_it.decoding import read_text
from timex_it.document import Document
from timex_it.formats import ReadOptions, Record


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[None, str]]:
    yield None, read_text(stream, options.encoding)


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    yield Document(record.content, id=record.name)
