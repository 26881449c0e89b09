"""CSV and TSV in, as spreadsheets save them: a document on each row under the header."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from timex_it.decoding import MAX_DOCUMENT_SIZE, TOO_LARGE, TextStream, check_record
from timex_it.document import Document
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.fields import (
    USUAL_NAMES,
    date_field,
    default_field,
    document_from,
    find_field,
    missing_field,
    named_fields,
    text_fields,
)

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # of a lone column: commas in it are the text's
_LINES_ABOVE_HEADER = 30  # at most: a title, notes, empty rows
_BAD_QUOTES = "a cell that starts with a quote must end with one, and double those inside it"

csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_SIZE))


class Row(NamedTuple):
    columns: list[str]
    cells: list[str]
    fault: str | None = None


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[int, Row]]:
    lines = TextStream(stream, options.encoding).lines()
    top = list(islice(lines, _LINES_ABOVE_HEADER + 1))
    if not any(line.strip() for line in top) and len(top) <= _LINES_ABOVE_HEADER:
        return
    header_line, separator, header = _find_header(top, options)
    columns = _columns(header, options)
    body = _Body(chain(top[header_line:], lines), separator, len(columns), header_line)
    rows = csv.reader(
        body, delimiter=separator, skipinitialspace=f"{separator} " in top[header_line - 1], strict=True
    )
    while True:
        line = body.start_row()
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            if "limit" in str(error):
                raise InputError(f"the row on line {line} is {TOO_LARGE}") from None
            fault = f"{_BAD_QUOTES}; skipped to the end of line {body.line}"
            yield line, Row(columns, body.unquoted or [], None if body.unquoted else fault)
        else:
            if len(cells) < len(columns):
                cells = body.unquoted or cells
            if cells != header and any(map(str.strip, cells)):  # joined files repeat their header
                yield line, Row(columns, cells)


class _Body:
    """The lines under the header, for `csv.reader`.

    Programs often write TSV with no quoting at all, and then a quote that opens a cell is the text's.
    So a row that has all its tabs on one line is not let run on into another line that has them.
    """

    def __init__(self, lines: Iterator[str], separator: str, width: int, line: int) -> None:
        self._lines, self._separator, self._width = lines, separator, width
        self._ahead: str | None = None
        self._is_started = False
        self.line = line  # the number of the last one given
        self.unquoted: list[str] | None = None  # the row's cells, if it is one whole line without quoting

    def start_row(self) -> int:
        self._is_started, self.unquoted = False, None
        return self.line + 1

    def __iter__(self) -> _Body:
        return self

    def __next__(self) -> str:
        line, self._ahead = self._ahead or next(self._lines), None
        cells = line.rstrip("\r\n").split(self._separator) if self._separator in ("\t", _NO_SEPARATOR) else []
        is_whole = len(cells) == self._width
        if not self._is_started:
            self._is_started, self.unquoted = True, cells if is_whole else None
        elif self.unquoted and is_whole and self._width > 1:
            self._ahead = line
            raise StopIteration
        elif line.strip():
            self.unquoted = None
        self.line += 1
        return line


def written_date(row: Row, options: ReadOptions) -> object:
    found = date_field(dict(zip(row.columns, row.cells, strict=False)), options)
    return found and found[1]


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    columns, cells, fault = record.content
    if fault:
        raise InputError(fault)
    for cell in cells:
        check_record(cell)
    if any(map(str.strip, cells[len(columns) :])):
        raise InputError(
            f"{len(cells)} cells under {len(columns)} columns: quote each text that holds the separator"
        )
    fields = dict(zip(columns, cells, strict=False))
    if len(cells) < len(columns) and find_field(fields, text_fields(columns, options)[-1]) is None:
        raise InputError(f"the row ends before its text, after {len(cells)} of {len(columns)} columns")
    yield document_from(fields, record, options)


def _find_header(top: list[str], options: ReadOptions) -> tuple[int, str, list[str]]:
    """The first line that names the text column, the separator that cuts it so, and its cells."""
    widest: list[str] = []
    # A column of titles is the text only if there is no other: "Titolo" may start a line above the header.
    for wanted in (
        [options.text_fields] if options.text_fields else [USUAL_NAMES["text"], USUAL_NAMES["title"]]
    ):
        for number, line in enumerate(top, 1):
            check_record(line)
            readings = [(_cells(line, separator), separator) for separator in _SEPARATORS]
            has_text, _, cells, separator = max(
                (
                    (any(find_field(cells, name) for name in wanted), len(cells), cells, gap)
                    for cells, gap in readings
                ),
                key=lambda reading: reading[:2],
            )
            if has_text:
                return number, separator if len(cells) > 1 else _NO_SEPARATOR, cells
            if sum(map(bool, widest)) < 2:
                widest = cells
    raise missing_field("text", next(iter(options.text_fields), "text"), widest)


def _cells(line: str, separator: str) -> list[str]:
    spaced = f"{separator} " in line
    return next(csv.reader([line], delimiter=separator, skipinitialspace=spaced), [])


def _columns(header: list[str], options: ReadOptions) -> list[str]:
    """A different name for each column, once those that the options name are known to be there."""
    named = named_fields(options)
    usual = [
        (role, default_field(header, role)) for role in ("text", "date", "id") if role not in dict(named)
    ]
    for role, wanted in [*named, *usual]:
        count = sum(find_field([name], wanted) is not None for name in header) if wanted else 1
        if count == 0:
            raise missing_field(role, wanted or role, header)
        if count > 1:
            raise InputError(f"two columns are named {wanted!r}: rename one")
    columns: dict[str, None] = {}
    for number, name in enumerate(map(str.strip, header), 1):
        columns[name if name and name not in columns else f"{name or 'column'}_{number}"] = None
    return list(columns)
