"""The one table of formats, and what a reader and a writer must provide.

Each reader and writer is a module, imported when first used.
"""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple, Protocol, cast

from timex_it.document import Document, Scheme
from timex_it.errors import InputError


class ReadOptions(NamedTuple):
    encoding: str | None = None
    text_field: str | None = None  # None means "text", and likewise below
    date_field: str | None = None
    id_field: str | None = None
    keep_tags: bool = False  # read the input's own tags into `timexes`, to score them
    retag: bool = False  # accept markup that is tagged already, and drop its tags


class Record(NamedTuple):
    """A piece of a file, as `Reader.split` cut it."""

    name: str  # the file's name without its extension, for documents that have no id
    line: int | None  # None for a whole file
    content: Any


class Reader(Protocol):
    """Raises InputError without naming the file or the record's line: the caller adds them."""

    def split(self, stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[int | None, Any]]:
        """Cut a file into (line, picklable content), doing little: only one process runs this."""

    def parse(self, record: Record, options: ReadOptions) -> Iterable[Document]:
        """The documents of one record."""


class Writer(Protocol):
    """An output is a header, each document's bytes and a footer. Workers render, so keep no state."""

    def header(self, scheme: Scheme) -> bytes: ...

    def render(self, document: Document) -> bytes: ...

    def footer(self, scheme: Scheme) -> bytes: ...


class Format(NamedTuple):
    name: str
    extensions: tuple[str, ...]  # output files take the first
    reader: str | None = None  # these three name a module of timex_it, or "module:object"
    writer: str | None = None
    in_place: str | None = None  # writes instead of "xml" when the output holds one file of this format


FORMATS = {
    entry.name: entry
    for entry in [
        Format("text", (".txt", ".text"), reader="formats.text"),
        Format(
            "xml",
            (".xml", ".tml"),
            "formats.markup.reading",
            "formats.markup.writing",
            "formats.markup.in_place",
        ),
        Format(
            "sgml", (".sgm", ".sgml"), reader="formats.markup.reading", in_place="formats.markup.in_place"
        ),
        Format("apf", (".apf.xml", ".apf"), writer="formats.markup.apf"),
        Format("jsonl", (".jsonl", ".ndjson"), reader="formats.jsonl_reader", writer="formats.jsonl_writer"),
        Format("csv", (".csv",), reader="formats.table_reader", writer="formats.table_writer:CSV"),
        Format("tsv", (".tsv", ".tab"), reader="formats.table_reader", writer="formats.table_writer:TSV"),
        Format("iob2", (".iob2", ".iob", ".conll"), writer="formats.iob"),
        Format("html", (".html", ".htm"), writer="formats.html"),
    ]
}


def format_of(path: str | os.PathLike[str]) -> Format | None:
    """The format that a file's extension names; the longest wins, so .apf.xml is not .xml."""
    name = os.fspath(path).lower()
    found = [
        (len(end), entry) for entry in FORMATS.values() for end in entry.extensions if name.endswith(end)
    ]
    return max(found)[1] if found else None


def stem_of(path: str) -> str:
    """`path` without its format's extension, or without its last suffix if it has no format."""
    entry = format_of(path)
    if entry is None:
        return os.path.splitext(path)[0]
    return path[: -max(len(end) for end in entry.extensions if path.lower().endswith(end))]


@cache
def load_reader(entry: Format | None) -> Reader:
    if entry is None or entry.reader is None:
        readable = ", ".join(known.extensions[0] for known in FORMATS.values() if known.reader)
        raise InputError(
            f"not a format that timex-it reads ({readable}): convert it, or name one with --from"
        )
    return cast(Reader, resolve_name(f"timex_it.{entry.reader}"))


@cache
def load_writer(name: str) -> Writer:
    return cast(Writer, resolve_name(f"timex_it.{name}"))


def describe(error: Exception, path: str | os.PathLike[str], line: int | None = None) -> str:
    """One line that says what went wrong and where."""
    reason = error.strerror if isinstance(error, OSError) and error.strerror else error
    return f"{path}:{line}: {reason}" if line else f"{path}: {reason}"


def read_documents(path: str | os.PathLike[str], options: ReadOptions) -> Iterator[Document]:
    """The documents of one file. The first fault is an InputError that names the file and the line."""
    line = None
    try:
        reader = load_reader(format_of(path))
        with open(path, "rb") as stream:
            for line, content in reader.split(stream, options):
                yield from reader.parse(Record(stem_of(os.path.basename(path)), line, content), options)
                line = None
    except (InputError, OSError) as error:
        raise InputError(describe(error, path, line)) from None
