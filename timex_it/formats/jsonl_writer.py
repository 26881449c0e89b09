"""JSON Lines out: each document's record, with its expressions and ranges."""

from __future__ import annotations

import json
from typing import Any

from timex_it.document import Document, Scheme, Timex
from timex_it.formats.attributes import FIELDS, field_values, iso_ends, ranges_by_position
from timex_it.intervals import Interval

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def header(scheme: Scheme) -> bytes:
    return b""


def render(document: Document) -> bytes:
    line = _encode(
        {
            "id": document.id,
            "date": document.date and document.date.isoformat(),
            "text": document.text,
            **document.fields,
            "timexes": [_timex(timex, document.scheme) for timex in document.timexes],
            "ranges": [
                _with_interval({"first": first, "last": last}, ends.interval)
                for first, last, ends in ranges_by_position(document)
            ],
        }
    )
    # JSON allows these three as they are, but many readers would end the line at them.
    line = line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    return line.encode("utf-8", "backslashreplace") + b"\n"  # a lone surrogate becomes its JSON escape


def footer(scheme: Scheme) -> bytes:
    return b""


def _timex(timex: Timex, scheme: Scheme) -> dict[str, Any]:
    fields = zip(FIELDS[scheme], field_values(timex, scheme), strict=True)
    return _with_interval({name: value for name, value in fields if value is not None}, timex.interval)


def _with_interval(fields: dict[str, Any], interval: Interval | None) -> dict[str, Any]:
    if interval:
        start, end = iso_ends(interval)
        fields["interval"] = {"start": start, "end": end}
    return fields
