"""JSON Lines in: a document on each line."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from timex_it.decoding import TextStream, check_record
from timex_it.document import Document, Range, Timex
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.attributes import ANNOTATORS_ONLY, ATTRIBUTES, BEYOND_TIMEX, POSITIONS
from timex_it.formats.date_order import MAY_HAVE_ORDER
from timex_it.formats.fields import date_field, document_from, look_up, missing_field, named_fields
from timex_it.formats.json_cutting import cut_objects, starts_array
from timex_it.formats.spooling import held_back

_NAMES = {*ATTRIBUTES["timex2"], *ATTRIBUTES["timex3"], *ANNOTATORS_ONLY, *BEYOND_TIMEX, "kind", "rule"}
_STRINGS = sorted(_NAMES - {*POSITIONS, "value"})
_decode = json.JSONDecoder(strict=False).decode

Numbered = tuple[int, str]  # an object as written, after the number of its line


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[Numbered]:
    is_array = starts_array(stream.peek())
    text = TextStream(stream, options.encoding)
    lines = ((number, line) for number, line in enumerate(text.lines(), 1) if line.strip())
    return with_named_fields(cut_objects(text) if is_array else lines, options)


def with_named_fields(objects: Iterator[Numbered], options: ReadOptions) -> Iterator[Numbered]:
    """A record may lack a field that an option names. If all do, the name is mistyped."""
    unseen, names = named_fields(options), dict[str, Any]()

    def look(numbered: Numbered) -> bool:
        fields = _sound_object(numbered[1])
        unseen[:] = [(role, name) for role, name in unseen if not look_up(fields, name)]
        names.update(() if names else dict.fromkeys(fields))
        return not unseen

    def finish() -> None:
        if names:  # else each record has a fault of its own to report
            raise missing_field(*unseen[0], names)

    return held_back(objects, look, finish) if unseen else objects


def written_date(content: str, options: ReadOptions) -> object:
    may_have_order = MAY_HAVE_ORDER.search(content.replace("\\/", "/"))  # pandas and PHP escape a slash
    found = date_field(_sound_object(content), options) if may_have_order else None
    return found and found[1]


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    fields = _object(record.content)
    timexes = fields.pop("timexes", None)
    ranges = None if timexes is None else fields.pop("ranges", None)  # else they are not ours
    document = document_from(fields, record, options, is_tagged=timexes is not None)
    if options.keep_tags:
        _read_tags(document, _objects(timexes, "timexes"), _objects(ranges, "ranges"))
    yield document


def _object(written: str) -> dict[str, Any]:
    check_record(written)
    try:
        fields = _decode(written)
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise InputError(f"not valid JSON ({reason}): each record must be one JSON object") from None
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or holds too long a number") from None
    if not isinstance(fields, dict):
        raise InputError("each record must be one JSON object")
    return fields


def _sound_object(written: str) -> dict[str, Any]:
    """Empty for a record with a fault, which `parse` will report."""
    try:
        return _object(written)
    except InputError:
        return {}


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
    start, end = _whole(tag.get("start")), _whole(tag.get("end"))
    if start is None or end is None:
        written = [tag.get("start"), tag.get("end")]
        raise InputError(f"'start' and 'end' must be whole numbers, not {written!r:.60}")
    if not 0 <= start <= end <= len(text):
        raise InputError(f"the offsets {start!r} to {end!r} do not fit a text of {len(text)} characters")
    timex = Timex(start, end, text[start:end])
    if tag.get("text") not in (None, timex.text):
        raise InputError(f"the offsets {start} to {end} hold {timex.text[:60]!r}, not {tag['text']!r:.60}")
    tag = {"val": tag.get("value"), **tag}
    for name in _STRINGS:
        if not isinstance(tag.get(name), str | None):
            raise InputError(f"{name!r} of the tag at {start} must be a string")
        setattr(timex, name, tag.get(name) or None)
    if not isinstance(is_function := tag.get("temporal_function"), bool | None):
        raise InputError(f"'temporal_function' of the tag at {start} must be true or false")
    timex.temporal_function = bool(is_function)
    for name in POSITIONS:
        if tag.get(name) is not None:
            setattr(timex, name, _position(tag[name], name, count))
    return timex


def _position(value: Any, name: str, count: int) -> int:
    if (position := _whole(value)) is None or not 0 <= position < count:
        raise InputError(f"{name!r} must be a position in 'timexes', not {value!r}")
    return position


def _whole(value: Any) -> int | None:
    """pandas may save 111 as 111.0, and other programs as "111"."""
    if type(value) is int:
        return value
    match = re.fullmatch(r"([0-9]{1,15})(?:\.0+)?", str(value))
    return int(match[1]) if match else None
