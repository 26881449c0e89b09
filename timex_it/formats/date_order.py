"""The dates of one file have one order: 3/20/2024 anywhere in it makes 3/5/2024 the fifth of March."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from timex_it.dates import EITHER_ORDER, DocumentDate, order_shown, read_date
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.spooling import held_back

# Only a string or an element that starts like this makes a record worth parsing twice.
MAY_HAVE_ORDER = re.compile(rf"""["'=>]\s*+{EITHER_ORDER}""")


def in_one_order(
    records: Iterator[Record], written_date: Callable[[Any], object], options: ReadOptions
) -> Iterator[Record]:
    """The records, told their order. From the first date that has one, they wait for the end of the file."""
    for first in records:
        if order_shown(written_date(first.content)):
            break
        yield first
    else:
        return
    examples: dict[str | None, str] = {}

    def look(record: Record) -> bool:
        written = written_date(record.content)
        examples.setdefault(order_shown(written), f"{str(written).strip()[:30]!r} on line {record.line}")
        return False

    def finish() -> None:
        if options.needs_dates and "day first" in examples and "month first" in examples:
            raise InputError(
                f"the day comes first in {examples['day first']} and the month in {examples['month first']}, "
                f"so nothing from line {first.line} on is read: write all the dates in one order"
            )

    for record in held_back(chain([first], records), look, finish):
        yield record._replace(month_first=True) if "month first" in examples else record


def date_of_record(written: object, record: Record, options: ReadOptions) -> DocumentDate:
    try:
        return read_date(written, record.month_first)
    except InputError:
        if options.needs_dates:
            raise
        return DocumentDate()
