"""A row for each expression: what CSV, Spark and pandas have in common."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any

from timex_it.document import Document, Scheme, Timex
from timex_it.formats.attributes import BEYOND_TIMEX, FIELDS, POSITIONS, as_written, field_values

# Programs count on the places of the columns: a new one goes last.
_COMPUTED = ("interval_start", "interval_end", "range", "range_start", "range_end")
EXPRESSION_COLUMNS = {
    scheme: (*names, *_COMPUTED, *BEYOND_TIMEX, "zone", "sentence") for scheme, names in FIELDS.items()
}
INTEGER_COLUMNS = ("start", "end", *POSITIONS, "range")
TIMESTAMP_COLUMNS = ("interval_start", "interval_end", "range_start", "range_end")

# A list or a table can be one endless sentence, which each of its rows would repeat.
_LONGEST_SENTENCE, _CONTEXT = 1000, 60
_SENTENCE_END = re.compile(r"""[.!?…]["'»”’)]*\s+(?=["'«“(]?[A-ZÀ-Þ])|\n\s*\n""")
_NO_INTERVAL = (None, None)
_beyond_timex = attrgetter(*BEYOND_TIMEX)


def table_columns(scheme: Scheme) -> tuple[str, ...]:
    """An expression's columns between its document's. The input's other fields come after these."""
    return "id", "date", *EXPRESSION_COLUMNS[scheme], "time"


def free_name(name: str, taken: Collection[str]) -> str:
    """The column of one of the input's fields. `taken` is in lower case, as SQL ignores the difference."""
    while name.lower() in taken:
        name = f"original_{name}"
    return name


def expression_rows(document: Document) -> Iterator[tuple[Any, ...]]:
    """The values of `EXPRESSION_COLUMNS`."""
    ranges = {}
    for count, ends in enumerate(document.ranges, 1):
        ranges[id(ends.first)] = ranges[id(ends.last)] = (count, ends.interval)
    for timex in document.timexes:
        interval = timex.interval
        number, whole = ranges.get(id(timex), (None, None))
        yield (
            *field_values(timex, document.scheme),
            *(as_written(interval) if interval else _NO_INTERVAL),
            number,
            *(as_written(whole) if whole else _NO_INTERVAL),
            *_beyond_timex(timex),
            (interval and interval.zone) or (whole and whole.zone),
            _sentence(document.text, timex),
        )


def _sentence(text: str, timex: Timex) -> str:
    start, end = timex.sentence or _guess_sentence(text, timex)
    if end - start <= _LONGEST_SENTENCE:
        return _on_one_line(text[start:end])
    first, last = max(start, timex.start - _CONTEXT), min(end, timex.end + _CONTEXT)
    return "…" * (first > start) + _on_one_line(text[first:last]) + "…" * (last < end)


@lru_cache(maxsize=1)
def _on_one_line(text: str) -> str:
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def _guess_sentence(text: str, timex: Timex) -> tuple[int, int]:
    """For a tag that was read from a file: punctuation and a capital, or an empty line, end a sentence."""
    start, end = max(0, timex.start - _LONGEST_SENTENCE), min(len(text), timex.end + _LONGEST_SENTENCE)
    for stop in _SENTENCE_END.finditer(text, start, end):
        if stop.end() <= timex.start:
            start = stop.end()
        elif stop.end() > timex.end:
            return start, stop.end()
    return start, end
