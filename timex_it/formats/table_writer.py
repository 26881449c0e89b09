"""CSV and TSV out: a row for each expression."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from timex_it.document import Document, Scheme
from timex_it.formats.attributes import COMPUTED, FIELDS, field_values, iso_ends, ranges_of_ends
from timex_it.intervals import Interval

# A spreadsheet set to another separator starts a new cell after any of these, so they count too.
_FORMULA = re.compile(r"""(?:^|(?<=[,;\t\r\n]))(?=[ "]*+[-=+@])|^(?=[\t\r])""")


class TableWriter(NamedTuple):
    separator: str

    def header(self, scheme: Scheme) -> bytes:
        # Without the byte order mark, Excel shows "lunedì" as "lunedÃ¬".
        return codecs.BOM_UTF8 + self._table([("id", "date", *FIELDS[scheme], *COMPUTED)])

    def render(self, document: Document) -> bytes:
        return self._table(_rows(document))

    def footer(self, scheme: Scheme) -> bytes:
        return b""

    def _table(self, rows: Iterable[Iterable[Any]]) -> bytes:
        table = io.StringIO()
        csv.writer(table, delimiter=self.separator).writerows(rows)
        return table.getvalue().encode("utf-8", "backslashreplace")


CSV, TSV = TableWriter(","), TableWriter("\t")


def _rows(document: Document) -> Iterator[tuple[Any, ...]]:
    identifier, date = _as_text(document.id or ""), document.date and document.date.isoformat()
    ranges = ranges_of_ends(document)
    for position, timex in enumerate(document.timexes):
        start, end, text, *attributes = field_values(timex, document.scheme)
        number, interval = ranges.get(position, (None, None))
        computed = *_cells(timex.interval), number, *_cells(interval)
        yield identifier, date, start, end, _as_text(text), *attributes, *computed


def _cells(interval: Interval | None) -> tuple[str | None, str | None]:
    return iso_ends(interval) if interval else (None, None)


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    return _FORMULA.sub("'", cell)
