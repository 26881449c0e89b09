"""A document from named fields: a JSON object or a row of a table."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from timex_it.dates import is_date
from timex_it.document import Document
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.date_order import date_of_record
from timex_it.locations import GRAMMARS

USUAL_NAMES: dict[str, tuple[str, ...]] = {
    role: tuple(names) for role, names in json.loads((GRAMMARS / "field_names.json").read_bytes()).items()
}
_TITLE = USUAL_NAMES["title"][0]  # the others are subtitles
_PANDAS = ': name a field inside it, or, from pandas, save with orient="records"'


def find_field(names: Collection[str], wanted: str) -> str | None:
    """The name that is `wanted`, letter case and the kind of gap between words aside."""
    if wanted in names:
        return wanted
    return _first_among(tuple(names), (wanted,))


def default_field(names: Collection[str], role: str) -> str | None:
    """The first of the usual names for the "text", "title", "date" or "id" that is among `names`."""
    return _first_among(tuple(names), USUAL_NAMES[role])


@lru_cache(maxsize=1024)  # the records of a file mostly have the same names
def _first_among(names: tuple[str, ...], choices: tuple[str, ...]) -> str | None:
    for wanted in choices:
        if found := [name for name in names if _plain(name) == _plain(wanted)]:
            return wanted if wanted in found else found[0]
    return None


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def named_fields(options: ReadOptions) -> list[tuple[str, str]]:
    """The role and the name of each field that an option names."""
    named = [("date", options.date_field), ("id", options.id_field)]
    return [("text", name) for name in options.text_fields] + [(role, name) for role, name in named if name]


def missing_field(role: str, wanted: str, names: Collection[str]) -> InputError:
    found = ", ".join(repr(name[:30]) for name in list(names)[:12]) or "none"
    return InputError(
        f"no field {wanted!r} (found {found}): rename the right one, or name it with tag's --{role}-field"
    )


def look_up(fields: Mapping[str, Any], wanted: str) -> tuple[str, Any] | None:
    """A field's name and value. "meta.date" may be `date` inside `meta`."""
    if (name := find_field(fields, wanted)) is not None:
        return name, fields[name]
    outer, _, rest = wanted.partition(".")
    name = find_field(fields, outer) if rest else None
    inner = look_up(fields[name], rest) if name is not None and isinstance(fields[name], dict) else None
    return (wanted, inner[1]) if inner else None


def date_field(fields: Mapping[str, Any], options: ReadOptions) -> tuple[str, Any] | None:
    name = options.date_field or default_field(fields, "date")
    found = look_up(fields, name) if name else None
    # Beside English names, "data" may be anything.
    is_doubtful = not options.date_field and find_field(fields, "date") is None
    if found and is_doubtful and find_field(fields, "text") and not is_date(found[1]):
        return None
    return found


def text_fields(names: Collection[str], options: ReadOptions, with_titles: bool = True) -> list[str]:
    """The fields whose texts are joined. Offsets into a field called "text" stay offsets into it."""
    if options.text_fields:
        return list(options.text_fields)
    body = default_field(names, "text")
    if body and (not with_titles or _plain(body) == "text"):
        return [body]
    titles = [find_field(names, title) for title in USUAL_NAMES["title"]]
    return list(filter(None, [*titles, body]))


def document_from(
    fields: dict[str, Any], record: Record, options: ReadOptions, is_tagged: bool = False
) -> Document:
    """Take the text, date and id out of `fields`; the rest stays with the document."""
    date_name, written_date = date_field(fields, options) or (None, None)
    id_name = options.id_field or default_field(fields, "id")
    id_name, written_id = (look_up(fields, id_name) if id_name else None) or (None, None)
    joined = text_fields(fields, options, not is_tagged)
    text = _take_text(fields, joined)
    if len(joined) > 1 and joined[0] == find_field(fields, _TITLE) and not find_field(fields, "title"):
        fields["title"] = fields.pop(joined[0])
    _name_title_and_address(fields)
    date, time = date_of_record(written_date, record, options)
    fields = {name: value for name, value in fields.items() if name not in (date_name, id_name)}

    for name in ("id", "date", "text", "ranges"):
        if name in fields:  # the output needs this name for something else
            fields[f"original_{name}"] = fields.pop(name)
    # An id that is a number and a timestamp with its zone are written back as they came.
    has_id = written_id not in (None, "") and written_id == written_id  # NaN differs from itself
    if has_id and not isinstance(written_id, str):
        fields["id"] = written_id
    if date and str(written_date).strip().startswith((f"{date}T", f"{date} ")):
        fields["date"] = written_date
    identifier = str(written_id) if has_id else record.default_id
    return Document(text, date, identifier, fields=fields, time=time)


def _name_title_and_address(fields: dict[str, Any]) -> None:
    """The HTML page looks for "title" and "url". The fields that they come from stay as they are."""
    title = find_field(fields, _TITLE)
    if title and not find_field(fields, "title"):
        fields["title"] = fields[title]
    for name in () if find_field(fields, "url") else USUAL_NAMES["url"]:
        _, address = look_up(fields, name) or (None, None)
        if isinstance(address, str) and address.lstrip().lower().startswith(("http://", "https://")):
            fields.setdefault("url", address.strip())  # and not a street


def _take_text(fields: dict[str, Any], names: list[str]) -> str:
    """Several fields are paragraphs. All but the last, which is taken for the body, also stay fields."""
    found = [field for name in names if (field := look_up(fields, name))]
    if not found:
        raise missing_field("text", names[0] if names else "text", fields)
    filled = [(name, value) for name, value in found if value is not None and value == value]
    for name, value in filled or found:
        if not isinstance(value, str):
            raise InputError(
                f"the field {name!r} is not a string{_PANDAS if isinstance(value, dict) else ''}"
            )
    if body := find_field(fields, names[-1]):
        del fields[body]
    return "\n\n".join([value for _, value in filled if value])
