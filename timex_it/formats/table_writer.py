"""CSV and TSV out: a row for each expression, with the other fields of its document.

The header depends on the fields of all the documents. So `render` gives unfinished rows, and `assemble`
lays them out.
"""

from __future__ import annotations

import codecs
import datetime
import io
import json
import pickle
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

from timex_it.document import Document, Scheme
from timex_it.formats.rows import expression_rows, free_name, table_columns

# A spreadsheet set to another separator starts a new cell after any of these, so they count too.
_FORMULA = re.compile(r"""(?:^|(?<=[,;\t\r\n]))(?=[ "]*+[-=+@])|^(?=[\t\r])""")
_may_hold_formula = re.compile(r"[,;\t\r\n][ \"]*+[-=+@]").search
# No formulas, and an apostrophe would spoil them.
_is_negative_number = re.compile(r"-[0-9]+(?:[.,][0-9]+)?(?:e[-+]?[0-9]+)?").fullmatch
_is_recurrence = re.compile(r"FREQ=[A-Z]+(?:;[A-Z]+=-?\w+(?:,-?\d\w*|,[A-Z]+)*)*").fullmatch
_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
_MOST_FIELDS = 200  # that get a column each
_HELD_FROM_A_PIPE = 1000  # batches: whoever reads a pipe should not wait for the end of the input
_OVERFLOW = "other_fields"
_ROWS_IN_A_BATCH = 1000
_HELD_IN_MEMORY = 2**23

Batch = tuple[dict[str, str], list[bytes]]  # a document's other fields, as JSON, and some unfinished rows


class TableWriter(NamedTuple):
    separator: str

    def render(self, document: Document) -> bytes:
        separator, batches = self.separator, io.BytesIO()
        before = _cell(document.id, separator), _cell(document.date, separator)
        time = _cell(document.time, separator)
        # A reader leaves an id and a date among the fields only to keep their spelling.
        fields = {name: _json(value) for name, value in document.fields.items() if name not in ("id", "date")}
        rows = (
            _encode(separator.join([*before, *["" if v is None else _cell(v, separator) for v in row], time]))
            for row in expression_rows(document)
        )
        while True:
            some = list(islice(rows, _ROWS_IN_A_BATCH))
            pickle.dump((fields, some), batches)
            if len(some) < _ROWS_IN_A_BATCH:
                return batches.getvalue()

    def assemble(self, scheme: Scheme, rendered: Iterable[bytes], stream: IO[bytes]) -> None:
        separator = self.separator
        batches = (batch for data in rendered for batch in _batches(io.BytesIO(data)))
        with SpooledTemporaryFile(_HELD_IN_MEMORY) as held:
            names: dict[str, str] = {}
            for batch in islice(batches, None if stream.seekable() else _HELD_FROM_A_PIPE):
                if len(names) <= _MOST_FIELDS:
                    names |= batch[0]
                pickle.dump(batch, held)
            held.seek(0)
            following = list(islice(batches, 1))
            may_overflow = bool(following) or len(names) > _MOST_FIELDS
            own = dict.fromkeys(islice(names, _MOST_FIELDS))

            header = [_text_cell(name, separator) for name in _header(scheme, own, may_overflow)]
            # DuckDB refuses a quoted cell if it saw no quotes near the top of the file.
            header[header.index("sentence")] = '"sentence"'
            # Without the byte order mark, Excel shows "lunedì" as "lunedÃ¬".
            stream.write(codecs.BOM_UTF8 + _encode(separator.join(header) + "\r\n"))
            for fields, rows in chain(_batches(held), following, batches):
                values = [fields.get(name, "null") for name in own]
                if may_overflow:
                    rest = [f"{_json(name)}: {value}" for name, value in fields.items() if name not in own]
                    values.append("{" + ", ".join(rest) + "}" if rest else "null")
                cells = [_field_cell(value, separator) for value in values]
                ending = _encode(separator.join(["", *cells]) + "\r\n")
                stream.writelines(row + ending for row in rows)


CSV, TSV = TableWriter(","), TableWriter("\t")


def _header(scheme: Scheme, fields: Iterable[str], may_overflow: bool) -> list[str]:
    columns = list(table_columns(scheme))
    taken = {*columns, _OVERFLOW}
    for name in fields:
        columns.append(free_name(name, taken))
        taken.add(columns[-1].lower())
    return columns + [_OVERFLOW] * may_overflow


def _batches(stream: IO[bytes]) -> Iterator[Batch]:
    """What `render` pickled, in this run."""
    while True:
        try:
            yield pickle.load(stream)
        except EOFError:
            return


def _field_cell(encoded: str, separator: str) -> str:
    """A string as it is, and a number, a list or an object as its JSON."""
    text = json.loads(encoded) if encoded.startswith('"') else "" if encoded == "null" else encoded
    return _quoted(text, separator) if _is_negative_number(text) else _text_cell(text, separator)


@lru_cache(maxsize=4096, typed=True)
def _cell(value: Any, separator: str) -> str:
    if isinstance(value, str):
        return _text_cell(value, separator)
    if isinstance(value, datetime.time):
        return value.isoformat("seconds")
    if isinstance(value, datetime.date):
        return value.isoformat()
    return "" if value is None else str(value)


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
