"""CSV and TSV in, as spreadsheets save them: a document on each row under the header."""

from __future__ import annotations

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from timex_it.document import Document
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.decoding import MAX_DOCUMENT_SIZE, TOO_LARGE, check_record, read_lines
from timex_it.formats.fields import document_from, find_field, missing_field

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 30  # at most: a title, notes, empty rows
_BAD_QUOTES = "a cell that starts with a quote must end with one, and double those inside it"

csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_SIZE))


class Row(NamedTuple):
    columns: list[str]
    cells: list[str]
    fault: str | None = None


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[int, Row]]:
    lines = read_lines(stream, options.encoding)
    top = list(islice(lines, _LINES_ABOVE_HEADER + 1))
    if not any(line.strip() for line in top) and len(top) <= _LINES_ABOVE_HEADER:
        return
    header_line, separator, header = _find_header(top, options)
    columns = _columns(header, options)
    row_lines: deque[str] = deque(maxlen=2)  # enough to tell a row of one line
    rows = csv.reader(
        _remembered(chain(top[header_line:], lines), row_lines),
        delimiter=separator,
        skipinitialspace=f"{separator} " in top[header_line - 1],
        strict=True,
    )
    while True:
        line = header_line + rows.line_num + 1
        row_lines.clear()
        try:
            cells = next(rows)
        except StopIteration:
            return
        except csv.Error as error:
            if "limit" in str(error):
                raise InputError(f"the row on line {line} is {TOO_LARGE}") from None
            # Programs often write TSV with no quoting at all: then the quotes are the text's.
            is_unquoted = separator == "\t" and len(row_lines) == 1
            cells = row_lines[0].rstrip("\r\n").split("\t") if is_unquoted else []
            fault = f"{_BAD_QUOTES}; skipped to the end of line {header_line + rows.line_num}"
            yield line, Row(columns, cells, None if len(cells) == len(columns) else fault)
        else:
            if cells != header and any(map(str.strip, cells)):  # joined files repeat their header
                yield line, Row(columns, cells)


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
    if len(cells) < len(columns) and find_field(fields, options.text_field or "text") is None:
        raise InputError(f"the row ends before its text, after {len(cells)} of {len(columns)} columns")
    yield document_from(fields, record, options)


def _remembered(lines: Iterator[str], seen: deque[str]) -> Iterator[str]:
    for line in lines:
        seen.append(line)
        yield line


def _find_header(top: list[str], options: ReadOptions) -> tuple[int, str, list[str]]:
    """The first line that names the text column, the separator that cuts it so, and its cells."""
    wanted = options.text_field or "text"
    widest: list[str] = []
    for number, line in enumerate(top, 1):
        check_record(line)
        readings = [(_cells(line, separator), separator) for separator in _SEPARATORS]
        cells, separator = max(
            readings, key=lambda one: (find_field(one[0], wanted) is not None, len(one[0]))
        )
        if find_field(cells, wanted) is not None:
            # A lone column has no separator: commas in it are the text's.
            return number, separator if len(cells) > 1 else "\x1f", cells
        if sum(map(bool, widest)) < 2:
            widest = cells
    raise missing_field("text", wanted, widest)


def _cells(line: str, separator: str) -> list[str]:
    spaced = f"{separator} " in line
    return next(csv.reader([line], delimiter=separator, skipinitialspace=spaced), [])


def _columns(header: list[str], options: ReadOptions) -> list[str]:
    """A different name for each column, once those that the options name are known to be there."""
    named = {"text": options.text_field, "date": options.date_field, "id": options.id_field}
    for role, wanted in named.items():
        if wanted and find_field(header, wanted) is None:
            raise missing_field(role, wanted, header)
        if sum(find_field([name], wanted or role) is not None for name in header) > 1:
            raise InputError(f"two columns are named {wanted or role!r}: rename one")
    columns: dict[str, None] = {}
    for number, name in enumerate(map(str.strip, header), 1):
        columns[name if name and name not in columns else f"{name or 'column'}_{number}"] = None
    return list(columns)
