"""JSON Lines in: a document on each line."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from typing import Any

from timex_it.document import Document, Range, Timex
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.decoding import check_record, read_lines
from timex_it.formats.fields import document_from

_STRINGS = (
    *("kind", "val", "mod", "set", "anchor_val", "anchor_dir", "non_specific", "comment"),
    *("type", "quant", "freq", "rule"),
)
_POSITIONS = ("anchor_time", "begin_point", "end_point")


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_lines(stream, options.encoding), 1):
        if not line.isspace():
            yield number, line


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    check_record(record.content)
    try:
        # Files joined with `cat` bring their byte order marks along.
        fields = json.loads(record.content.removeprefix("\ufeff"), strict=False)
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at column {error.pos + 1}"
        raise InputError(f"not valid JSON ({reason}): each line must be one JSON object") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or holds too long a number") from None
    if not isinstance(fields, dict):
        raise InputError("each line must be one JSON object")
    timexes = fields.pop("timexes", None)
    ranges = None if timexes is None else fields.pop("ranges", None)  # else they are not ours
    document = document_from(fields, record, options)
    if options.keep_tags:
        _read_tags(document, _objects(timexes, "timexes"), _objects(ranges, "ranges"))
    yield document


def _objects(value: Any, name: str) -> list[dict[str, Any]]:
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise InputError(f"{name!r} must be a list of objects")
    return value


def _read_tags(document: Document, tags: list[dict[str, Any]], ranges: list[dict[str, Any]]) -> None:
    timexes = document.timexes = [_timex(tag, document.text, len(tags)) for tag in tags]
    if any("type" in tag or "value" in tag for tag in tags):
        document.scheme = "timex3"
    for ends in ranges:
        first, last = (_position(ends.get(name), name, len(tags)) for name in ("first", "last"))
        document.ranges.append(Range(timexes[first], timexes[last]))


def _timex(tag: dict[str, Any], text: str, count: int) -> Timex:
    start, end = tag.get("start"), tag.get("end")
    if type(start) is not int or type(end) is not int or not 0 <= start <= end <= len(text):
        raise InputError(f"the offsets {start!r} to {end!r} do not fit a text of {len(text)} characters")
    timex = Timex(start, end, text[start:end])
    if tag.get("text") not in (None, timex.text):
        raise InputError(f"the offsets {start} to {end} hold {timex.text[:60]!r}, not {tag['text']!r:.60}")
    tag = {"val": tag.get("value"), **tag}
    for name in _STRINGS:
        if not isinstance(tag.get(name), str | None):
            raise InputError(f"{name!r} of the tag at {start} must be a string")
        setattr(timex, name, tag.get(name) or None)
    for name in _POSITIONS:
        if tag.get(name) is not None:
            setattr(timex, name, _position(tag[name], name, count))
    return timex


def _position(value: Any, name: str, count: int) -> int:
    if type(value) is not int or not 0 <= value < count:
        raise InputError(f"{name!r} must be a position in 'timexes', not {value!r}")
    return value
