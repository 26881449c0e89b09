"""JSON Lines out: each document's record, with its expressions and ranges."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from typing import Any

from timex_it.document import Document, Scheme
from timex_it.formats.attributes import ANNOTATORS_ONLY, BEYOND_TIMEX, FIELDS, iso_ends
from timex_it.intervals import Interval

_NAMES = {scheme: (*names, *ANNOTATORS_ONLY, *BEYOND_TIMEX) for scheme, names in FIELDS.items()}
_AT_A_TIME = 1000  # as dictionaries, the tags of a huge document would take several times their JSON
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def to_dict(document: Document) -> dict[str, Any]:
    return _head(document) | {"timexes": list(_timexes(document)), "ranges": list(_ranges(document))}


def header(scheme: Scheme) -> bytes:
    return b""


def render(document: Document) -> bytes:
    line = io.BytesIO()
    line.write(_json(_head(document))[:-1])
    for name, items in (b"timexes", _timexes(document)), (b"ranges", _ranges(document)):
        line.write(b', "%s": [' % name)
        comma = b""
        while some := list(islice(items, _AT_A_TIME)):
            line.write(comma + _json(some)[1:-1])
            comma = b", "
        line.write(b"]")
    line.write(b"}\n")
    return line.getvalue()


def footer(scheme: Scheme) -> bytes:
    return b""


def _json(value: object) -> bytes:
    # JSON allows these three as they are, but many readers would end the line at them.
    text = _encode(value).replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    return text.encode("utf-8", "backslashreplace")  # a lone surrogate becomes its JSON escape


def _head(document: Document) -> dict[str, Any]:
    head = {"id": document.id, "date": document.iso_date, "text": document.text, **document.fields}
    return {name: value for name, value in head.items() if name not in ("timexes", "ranges")}


def _timexes(document: Document) -> Iterator[dict[str, Any]]:
    names = _NAMES[document.scheme]
    values = attrgetter(*names)
    for timex in document.timexes:
        fields = {name: value for name, value in zip(names, values(timex), strict=True) if value is not None}
        if timex.temporal_function:
            fields["temporal_function"] = True
        yield _with_interval(fields, timex.interval)


def _ranges(document: Document) -> Iterator[dict[str, Any]]:
    for (first, last), ends in zip(document.range_positions(), document.ranges, strict=True):
        yield _with_interval({"first": first, "last": last}, ends.interval)


def _with_interval(fields: dict[str, Any], interval: Interval | None) -> dict[str, Any]:
    if interval:
        start, end = iso_ends(interval)
        fields["interval"] = {"start": start, "end": end}
        if zone := interval.zone:
            fields["interval"]["zone"] = zone
    return fields
