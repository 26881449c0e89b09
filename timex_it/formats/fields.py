"""A document from named fields: a JSON object or a row of a table."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from timex_it.dates import parse_date
from timex_it.document import Document
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record


def find_field(names: Collection[str], wanted: str) -> str | None:
    """The name that is `wanted`, letter case and outer spaces aside."""
    if wanted in names:
        return wanted
    return next((name for name in names if name.strip().lower() == wanted.strip().lower()), None)


def missing_field(role: str, wanted: str, names: Collection[str]) -> InputError:
    found = ", ".join(repr(name[:30]) for name in list(names)[:12]) or "none"
    return InputError(f"no field {wanted!r} (found {found}): name the right one with --{role}-field")


def document_from(fields: dict[str, Any], record: Record, options: ReadOptions) -> Document:
    """Take the text, date and id out of `fields`; the rest stays with the document."""
    text_field = find_field(fields, options.text_field or "text")
    if text_field is None:
        raise missing_field("text", options.text_field or "text", fields)
    text = fields.pop(text_field)
    if not isinstance(text, str):
        raise InputError(f"the field {text_field!r} is not a string")
    written_date = _take(fields, options.date_field or "date")
    written_id = _take(fields, options.id_field or "id")
    date = parse_date(written_date)

    for name in ("id", "date", "text", "ranges"):
        if name in fields:  # the output needs this name for something else
            fields[f"original_{name}"] = fields.pop(name)
    # An id that is a number and the time of day in a timestamp are written back as they came.
    if not isinstance(written_id, str | None):
        fields["id"] = written_id
    if date and str(written_date).strip().startswith((f"{date}T", f"{date} ")):
        fields["date"] = written_date
    identifier = f"{record.name}:{record.line}" if written_id in (None, "") else str(written_id)
    return Document(text, date, identifier, fields=fields)


def _take(fields: dict[str, Any], wanted: str) -> Any:
    name = find_field(fields, wanted)
    return None if name is None else fields.pop(name)
