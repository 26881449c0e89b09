"""APF in. Its documents have no text: their tags keep the file's own offsets, for `counting` to place."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from pathlib import PurePath

from lxml import etree

from timex_it.decoding import read_text
from timex_it.document import Document, Timex
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.markup.real_xml import parse_xml
from timex_it.formats.markup.tags import read_timex

_OFFSET = re.compile("[0-9]{1,15}")


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[None, str]]:
    if not options.keep_tags:
        raise InputError("this is stand-off APF, which has no text to tag")
    yield None, read_text(stream, options.encoding)


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    root = parse_xml(record.content) if "<" in record.content else None
    for element in root.iter(etree.Element) if root is not None else ():
        element.tag = str(element.tag).rpartition("}")[2].rpartition(":")[2].lower()
    if root is None or root.tag != "source_file":
        raise InputError("not APF: it does not start with <source_file>")
    for timex in root.iter("timex2"):
        if next(timex.iterancestors("document"), None) is None:
            raise InputError(f"a timex2 stands outside any <document> (line {timex.sourceline})")

    source_name = PurePath(_attributes(root).get("URI", record.name)).name.split(".")[0]
    for document in root.iter("document"):
        timexes = [mention for timex in document.iter("timex2") for mention in _mentions(timex)]
        yield Document("", id=_attributes(document).get("DOCID") or source_name, timexes=timexes)


def _mentions(timex: etree._Element) -> list[Timex]:
    extents = [e for e in timex.iter("charseq", "charspan") if next(e.iterancestors("head"), None) is None]
    if not extents:
        raise InputError(f"a timex2 has no charseq or charspan (line {timex.sourceline})")
    return [read_timex(_span(e), "".join(e.itertext()), _attributes(timex)) for e in extents]


def _span(extent: etree._Element) -> tuple[int, int]:
    start, end = (_attributes(extent).get(name, "") for name in ("START", "END"))
    if _OFFSET.fullmatch(start) and _OFFSET.fullmatch(end):
        span = int(start), int(end) + (extent.tag == "charseq")  # whose END is inclusive
        if span[0] < span[1]:
            return span
    raise InputError(
        f'START="{start[:20]}" and END="{end[:20]}" are not an extent (line {extent.sourceline})'
    )


def _attributes(element: etree._Element) -> dict[str, str]:
    """By their upper-case names, trimmed. An empty one is absent."""
    return {name.upper(): value.strip() for name, value in element.items() if value.strip()}
