"""From a file to its records, and from a record to its documents. Every command reads through these."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from timex_it.decoding import read_text
from timex_it.document import Document
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record, describe, load_reader
from timex_it.formats.date_order import in_one_order
from timex_it.formats.opening import check_is_text, open_input
from timex_it.formats.walking import InputFile


def read_records(file: InputFile, options: ReadOptions) -> Iterator[Record]:
    with open_input(file.path) as stream:
        reader = load_reader(file.format)
        check_is_text(stream.peek(), options.encoding)
        companion = _read_companion(file.companion, options) if file.companion else None
        records = (
            Record(file.label, line, content, companion=companion, rank=rank)
            for line, pieces in groupby(reader.split(stream, options), itemgetter(0))
            for rank, (_, content) in enumerate(pieces, 1)
        )
        if written_date := getattr(reader, "written_date", None):
            yield from in_one_order(records, lambda content: written_date(content, options), options)
        else:
            yield from records


def parse_record(file: InputFile, record: Record, options: ReadOptions) -> list[Document]:
    return list(load_reader(file.format).parse(record, options))


def read_file(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    """The first fault is an InputError that names the file and the line."""
    line = None
    try:
        for record in read_records(file, options):
            line = record.line
            yield from parse_record(file, record, options)
            line = None
    except (InputError, OSError) as error:
        raise InputError(describe(error, file.path, line)) from None


def _read_companion(path: str, options: ReadOptions) -> str:
    try:
        with open_input(path) as stream:
            return read_text(stream, options.encoding)
    except (InputError, OSError) as error:
        raise InputError(describe(error, f"its text, {path}")) from None
