"""HTML out: one self-contained page. The script in page.html draws the timelines from the marks."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from timex_it.document import Document, Range, Scheme, Timex
from timex_it.formats.attributes import FIELDS, field_values, iso_ends

_HEADER, _FOOTER = (files("timex_it.formats") / "page.html").read_bytes().split(b"<!-- documents -->\n")


def header(scheme: Scheme) -> bytes:
    return _HEADER


def render(document: Document) -> bytes:
    date = f"<time>{document.date}</time>" if document.date else "<span>no document date</span>"
    return (
        f"<article><header><h2>{escape(document.id or '')}</h2>{date}</header>"
        f'<p lang="it">{"".join(_marked_text(document))}</p></article>\n'
    ).encode("utf-8", "xmlcharrefreplace")


def footer(scheme: Scheme) -> bytes:
    return _FOOTER


def _marked_text(document: Document) -> Iterator[str]:
    text, written = document.text, 0
    ranges = {id(ends.first): ends for ends in document.ranges}
    open_ends: list[int] = []
    for timex in [*document.timexes, None]:
        start = timex.start if timex else len(text)
        while open_ends and open_ends[-1] <= start:
            yield escape(text[written : open_ends[-1]], quote=False) + "</mark>"
            written = open_ends.pop()
        yield escape(text[written:start], quote=False)
        written = start
        if timex:
            yield _opening_tag(timex, ranges.get(id(timex)), document)
            open_ends.append(timex.end)


def _opening_tag(timex: Timex, opens: Range | None, document: Document) -> str:
    fields = zip(FIELDS[document.scheme][3:], field_values(timex, document.scheme)[3:], strict=True)
    title = "\n".join([f"{name}: {value}" for name, value in fields if isinstance(value, str)])
    tag = f'<mark class="{timex.kind or ""}" title="{escape(title)}"'
    if interval := timex.interval:
        tag += f' data-interval="{"/".join(iso_ends(interval))}"'
    if opens and (interval := opens.interval):
        words = escape(document.text[timex.start : opens.last.end])
        tag += f' data-range="{"/".join(iso_ends(interval))}" data-range-text="{words}"'
    return tag + ">"
