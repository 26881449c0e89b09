"""The one table of formats, and what a reader and a writer must provide.

Each reader and writer is a module, imported when first used. `walking` finds the files under some paths,
and `loading` takes them to documents.
"""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple, Protocol, cast

from timex_it.document import Document, Scheme
from timex_it.errors import InputError


class ReadOptions(NamedTuple):
    encoding: str | None = None
    text_fields: tuple[str, ...] = ()  # with none, the usual names are looked for; likewise below
    date_field: str | None = None
    id_field: str | None = None
    keep_tags: bool = False  # read the input's own tags into `timexes`, to score or convert them
    retag: bool = False  # accept markup that is tagged already, and drop its tags
    needs_dates: bool = True  # else a date that cannot be read is no date


class Record(NamedTuple):
    """A piece of a file, as `Reader.split` cut it."""

    name: str  # what the file calls documents that have no id
    line: int | None  # None for a whole file
    content: Any
    month_first: bool = False  # how this file's dates such as 3/5/2024 are read
    companion: str | None = None  # the text of the other file of a pair
    rank: int = 1  # among the records that start on its line

    @property
    def default_id(self) -> str:
        """As in "news:12", and "news:12.2" for the next record on that line."""
        return f"{self.name}:{self.line}" + (f".{self.rank}" if self.rank > 1 else "")


class Reader(Protocol):
    """Raises InputError without naming the file or the record's line: the caller adds them.

    If its files hold many dates, it also has `written_date(content, options)`: see `date_order`.
    """

    def split(self, stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[int | None, Any]]:
        """Cut a file into (line, picklable content), doing little: only one process runs this."""

    def parse(self, record: Record, options: ReadOptions) -> Iterable[Document]:
        """The documents of one record."""


class Writer(Protocol):
    """An output is a header, each document's bytes and a footer. Workers render, so keep no state.

    One whose header depends on all the documents, as a table's does, has `assemble` instead of `header`
    and `footer`: see `batch.output.assemble`.
    """

    def header(self, scheme: Scheme) -> bytes: ...

    def render(self, document: Document) -> bytes: ...

    def footer(self, scheme: Scheme) -> bytes: ...


class FolderWriter(Protocol):
    """An output is a folder, where each document has files of its own, named after its id."""

    def common_files(self, scheme: Scheme) -> Mapping[str, bytes]:
        """By name, the files that the folder has once."""

    def files(self, document: Document) -> Mapping[str, bytes]:
        """By extension, the files of a document."""


class Format(NamedTuple):
    name: str
    extensions: tuple[str, ...]  # output files take the first
    reader: str | None = None  # these four name a module of this package, or "module:object"
    writer: str | None = None
    lone_writer: str | None = None  # instead of `writer`, when the output holds one plain text
    in_place: str | None = None  # instead of "xml", when the output holds one file of this format
    root: str | None = None  # a file named as XML or SGML has this format if its first tag matches
    companion: str | None = None  # the extension of the file of the same name that holds its text
    has_text: bool = True  # else it only annotates another file, and `tag` passes over it in a folder
    has_tags: bool = False  # it can hold annotations, so `eval` reads it
    writes_folder: bool = False  # its writer is a FolderWriter
    has_unique_ids: bool = False  # no two documents of a run may be written with one id


FORMATS = {
    entry.name: entry
    for entry in [
        Format("text", (".txt", ".text"), reader="text"),
        Format(
            "xml",
            (".xml", ".tml"),
            reader="markup.reading",
            writer="markup.writing",
            lone_writer="markup.writing:ONE_DOCUMENT",
            in_place="markup.in_place",
            has_tags=True,
        ),
        Format("sgml", (".sgm", ".sgml"), reader="markup.reading", in_place="markup.in_place", has_tags=True),
        Format(
            "apf",
            (".apf.xml", ".apf"),
            reader="markup.apf_reader",
            writer="markup.apf",
            root=r"<source_file\b",
            has_text=False,
            has_tags=True,
            has_unique_ids=True,
        ),
        Format(
            "brat",
            (".ann",),
            reader="brat.reading",
            writer="brat.writing",
            companion=".txt",
            has_tags=True,
            writes_folder=True,
            has_unique_ids=True,
        ),
        Format(
            "cat",
            (".xml",),
            reader="cat.reading",
            writer="cat.writing",
            in_place="cat.writing",
            root=r"<Document\b[^>]*+>(?:\s|<!--.*?-->)*+<(?:token\s[^>]*\b(?:t_)?id\s*=|Markables\b)",
            has_tags=True,
            writes_folder=True,
            has_unique_ids=True,
        ),
        Format("ag", (".ag.xml",), root=r"<AGSet\b", has_text=False),  # LDC ships these beside APF
        Format("jsonl", (".jsonl", ".ndjson"), reader="jsonl_reader", writer="jsonl_writer", has_tags=True),
        Format("json", (".json",), reader="json_reader"),
        Format("csv", (".csv",), reader="table_reader", writer="table_writer:CSV"),
        Format("tsv", (".tsv", ".tab"), reader="table_reader", writer="table_writer:TSV"),
        Format("iob2", (".iob2", ".iob", ".conll"), writer="iob"),
        Format("html", (".html", ".htm", ".xhtml", ".shtml"), reader="web.page_reader", writer="html"),
        Format(
            "feed",
            (".rss", ".atom", ".rdf"),
            reader="web.feed_reader",
            root=r"<rss\b|<(?:\w+:)?feed\s[^>]*atom|<(?:\w+:)?RDF\s[^>]*(?:/rss/1\.0|netscape\.com/rdf)",
        ),
        Format("markdown", (".md", ".markdown"), reader="web.markdown_reader"),
    ]
}


def format_of(path: str | os.PathLike[str]) -> Format | None:
    """The format that a file's extension names; the longest wins, so .apf.xml is not .xml."""
    name = os.fspath(path).lower()
    found = [
        (len(end), entry) for entry in FORMATS.values() for end in entry.extensions if name.endswith(end)
    ]
    return max(found, key=lambda one: one[0])[1] if found else None


def stem_of(path: str) -> str:
    """`path` without its format's extension, or without its last suffix if it has no format."""
    entry = format_of(path)
    if entry is None:
        return os.path.splitext(path)[0]
    return path[: -max(len(end) for end in entry.extensions if path.lower().endswith(end))]


def load_reader(entry: Format | None) -> Reader:
    if entry is None or entry.reader is None:
        readable = ", ".join({f.extensions[0]: f for f in FORMATS.values() if f.reader and f.has_text})
        raise InputError(
            f"not a format that timex-it reads ({readable}): convert it, or name one with --from"
        )
    return cast(Reader, _load(entry.reader))


def load_writer(name: str) -> Writer:
    return cast(Writer, _load(name))


def load_folder_writer(name: str) -> FolderWriter:
    return cast(FolderWriter, _load(name))


@cache
def _load(name: str) -> object:
    return resolve_name(f"{__name__}.{name}")


def describe(error: Exception, path: str | os.PathLike[str], line: int | None = None) -> str:
    """One line that says what went wrong and where."""
    reason = error.strerror if isinstance(error, OSError) and error.strerror else error
    return f"{path}:{line}: {reason}" if line else f"{path}: {reason}"
