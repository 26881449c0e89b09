"""CSV and TSV out: a row for each expression, with the other fields of its document.

The header depends on the fields of all the documents. So `render` gives unfinished rows, and `assemble`
lays them out.
"""

from __future__ import annotations

import codecs
import datetime
import io
import json
import math
import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from timex_it.document import Document, Scheme
from timex_it.formats.rows import expression_rows, free_name, table_columns
from timex_it.formats.spooling import held_back

# A spreadsheet set to another separator starts a new cell after any of these, so they count too.
_FORMULA = re.compile(r"""(?:^|(?<=[,;\t\r\n]))(?=[ "]*+[-=+@])|^(?=[\t\r])""")
_may_hold_formula = re.compile(r"[,;\t\r\n][ \"]*+[-=+@]").search
# No formulas, and an apostrophe would spoil them.
_is_negative_number = re.compile(r"-[0-9]+(?:[.,][0-9]+)?(?:e[-+]?[0-9]+)?").fullmatch
_is_recurrence = re.compile(r"(?=.*FREQ=)(?:[A-Z]+=-?\w++(?:,-?\d\w*+|,[A-Z]++)*+(?:;|\Z))++").fullmatch
_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
_MOST_FIELDS = 200  # that get a column each
_HELD_FROM_A_PIPE = 1000  # batches: whoever reads a pipe should not wait for the end of the input
_OVERFLOW = "other_fields"
_ROWS_IN_A_BATCH = 1000

Batch = tuple[dict[str, str], list[bytes]]  # a document's other fields, as JSON, and some unfinished rows


class TableWriter(NamedTuple):
    separator: str

    def render(self, document: Document) -> bytes:
        separator, batches, cell = self.separator, io.BytesIO(), _speller(self.separator)
        before, time = (cell(document.id), cell(document.date)), cell(document.time)
        # A reader leaves an id and a date among the fields only to keep their spelling.
        fields = {name: _json(value) for name, value in document.fields.items() if name not in ("id", "date")}
        rows = (
            _encode(separator.join([*before, *["" if value is None else cell(value) for value in row], time]))
            for row in expression_rows(document)
        )
        while True:
            some = list(islice(rows, _ROWS_IN_A_BATCH))
            pickle.dump((fields, some), batches)
            if len(some) < _ROWS_IN_A_BATCH:
                return batches.getvalue()

    def assemble(self, scheme: Scheme, rendered: Iterable[bytes], stream: IO[bytes]) -> None:
        separator = self.separator
        survey = _Survey(math.inf if stream.seekable() else _HELD_FROM_A_PIPE)
        batches = held_back(
            chain.from_iterable(map(_batches, rendered)), survey.has_seen_enough, lambda: None
        )
        first = list(islice(batches, 1))  # it comes when the survey is over

        header = [_text_cell(name, separator) for name in _header(scheme, survey)]
        # DuckDB refuses a quoted cell if it saw no quotes near the top of the file.
        header[header.index("sentence")] = '"sentence"'
        # Without the byte order mark, Excel shows "lunedì" as "lunedÃ¬".
        stream.write(codecs.BOM_UTF8 + _encode(separator.join(header) + "\r\n"))
        for fields, rows in chain(first, batches):
            cells = [_field_cell(value, separator) for value in survey.in_columns(fields)]
            ending = _encode(separator.join(["", *cells]) + "\r\n")
            stream.writelines(row + ending for row in rows)


CSV, TSV = TableWriter(","), TableWriter("\t")


class _Survey:
    """Finds the fields that get a column, and whether others may need one to share."""

    def __init__(self, most_batches: float) -> None:
        self.names: dict[str, None] = {}
        self.may_overflow = False
        self._batches_left = most_batches

    def has_seen_enough(self, batch: Batch) -> bool:
        self.names |= dict.fromkeys(batch[0])
        self._batches_left -= 1
        if self._batches_left < 0 or len(self.names) > _MOST_FIELDS:
            self.names, self.may_overflow = dict.fromkeys(islice(self.names, _MOST_FIELDS)), True
        return self.may_overflow

    def in_columns(self, fields: dict[str, str]) -> list[str]:
        values = [fields.get(name, "null") for name in self.names]
        if self.may_overflow:
            rest = [f"{_json(name)}: {value}" for name, value in fields.items() if name not in self.names]
            values.append("{" + ", ".join(rest) + "}" if rest else "null")
        return values


def _header(scheme: Scheme, survey: _Survey) -> list[str]:
    columns = list(table_columns(scheme))
    taken = {*columns, _OVERFLOW}
    for name in survey.names:
        columns.append(free_name(name, taken))
        taken.add(columns[-1].lower())
    return [*columns, _OVERFLOW] if survey.may_overflow else columns


def _batches(rendered: bytes) -> Iterator[Batch]:
    stream = io.BytesIO(rendered)
    while stream.tell() < len(rendered):
        yield pickle.load(stream)


def _field_cell(encoded: str, separator: str) -> str:
    """A string as it is, and a number, a list or an object as its JSON."""
    text = json.loads(encoded) if encoded.startswith('"') else "" if encoded == "null" else encoded
    return _quoted(text, separator) if _is_negative_number(text) else _text_cell(text, separator)


@cache
def _speller(separator: str) -> Callable[[Any], str]:
    @lru_cache(maxsize=8192)
    def cell(value: Any) -> str:
        if isinstance(value, str):
            return _text_cell(value, separator)
        if isinstance(value, (datetime.datetime, datetime.time)):
            return value.isoformat(timespec="seconds")
        return "" if value is None else str(value)

    return cell


def _text_cell(text: str, separator: str) -> str:
    if (text[:1] in '-=+@ "\t\r' or _may_hold_formula(text)) and not _is_recurrence(text):
        text = _FORMULA.sub("'", text)  # an apostrophe stops a spreadsheet from running it
    return _quoted(text, separator)


def _quoted(text: str, separator: str) -> str:
    """What the csv module does, a cell at a time: most cells repeat, and are spelled only once."""
    if separator in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")
