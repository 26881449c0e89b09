"""SGML, XML and TimeML in."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import replace

from timex_it.decoding import check_record
from timex_it.document import Document, Scheme, Timex
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.date_order import MAY_HAVE_ORDER, date_of_record
from timex_it.formats.markup.parsing import Mark, ParsedMarkup
from timex_it.formats.markup.source import HEADER_TAGS, Source, Zone
from timex_it.formats.markup.splitting import Share, shares
from timex_it.formats.markup.syntax import MarkupError, first_name
from timex_it.formats.markup.tags import KNOWN_ATTRIBUTES, link_timexes, ranges_of, read_timex

_NOT_FIELDS = ("ID", "DOCID", "DATE", "TEXT", "TIMEXES", "RANGES", "XMLNS")
_OTHER_ELEMENT = re.compile(r"<(?!(?:DOCS?|TEXT|TimeML|DOCID|DOCNO|DCT|TIMEX3)\b)[^\W\d]", re.IGNORECASE)


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[int, Share]]:
    return shares(stream, options.encoding)


def written_date(share: Share, options: ReadOptions) -> str | None:
    if not MAY_HAVE_ORDER.search(share.markup):
        return None
    try:
        return ParsedMarkup(share.markup, share.document_names).header.get("DATE")
    except InputError:  # which `parse` will report
        return None


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    share: Share = record.content
    check_record(share.markup)
    if first_name(share.markup) == "SOURCE_FILE":
        raise InputError("this is stand-off APF, which has no text to tag")
    try:
        parsed = ParsedMarkup(share.markup, share.document_names, options.keep_tags)
        if parsed.marks and not (options.keep_tags or options.retag):
            first = parsed.marks[0]
            raise MarkupError(f"has {first.name} tags already: give --retag to replace them", first.position)
    except MarkupError as error:
        raise error.with_line(share.markup, record.line or 1) from None

    source = Source(
        parsed.markup,
        parsed.pieces,
        parsed.body_zone,
        date_tid=parsed.header.get("TID"),
        before=share.before,
        encoding=share.encoding,
        byte_order_mark=share.byte_order_mark,
    )
    is_first = not share.before.characters
    identifier = parsed.header.get("ID") or (record.name if is_first else record.default_id)
    date, time = date_of_record(parsed.header.get("DATE"), record, options)
    document = Document(source.body.text, date, identifier, source=source, time=time)
    document.fields = {
        name.lower(): value
        for name, value in parsed.attributes.items()
        if name not in _NOT_FIELDS and ":" not in name and value != parsed.header.get("DATE")
    }
    if options.keep_tags:
        document.scheme = _scheme(parsed)
        source.marks, document.timexes = _timexes(parsed.marks, source)
        document.ranges = ranges_of(document.timexes)
        source.unread = list(_unread(parsed, source, len(document.timexes)))
    yield document


def _unread(parsed: ParsedMarkup, source: Source, tags_read: int) -> Iterator[str]:
    if tags_read < len(parsed.marks):
        yield HEADER_TAGS
    if any(not KNOWN_ATTRIBUTES.issuperset(mark.attributes) for mark in parsed.marks):
        yield "attributes that timex-it does not know were left out"
    kept = (source.body_zone, Zone.HEADLINE, Zone.HEADER)
    if _OTHER_ELEMENT.search(source.markup) or any(
        p.text.strip() for p in source.pieces if p.zone not in kept
    ):
        yield "the markup around the text and the tags, such as headers, events and links, was left out"


def _scheme(parsed: ParsedMarkup) -> Scheme:
    names = {mark.name for mark in parsed.marks}
    if len(names) > 1:
        raise InputError("one document has both TIMEX2 and TIMEX3 tags")
    return "timex3" if "TIMEX3" in names or (parsed.is_timeml and not names) else "timex2"


def _timexes(marks: list[Mark], source: Source) -> tuple[list[Timex], list[Timex]]:
    """All the tags at their places in the markup, and the body's at their places in its text."""
    in_markup = [read_timex((mark.start, mark.end), "", mark.attributes, mark.name) for mark in marks]
    in_body = []
    for mark, timex in zip(marks, in_markup, strict=True):
        start, end = source.body.to_text(mark.start, mark.end)
        if start < end or mark.zone is source.body_zone:
            in_body.append((replace(timex, start=start, end=end, text=source.body.text[start:end]), mark))
    timexes = [timex for timex, _ in in_body]
    link_timexes(timexes, [mark.attributes for _, mark in in_body])
    return in_markup, timexes
