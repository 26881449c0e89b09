"""Our own XML: documents with inline TIMEX2, or TimeML."""

from __future__ import annotations

import io

from timex_it.document import Document, Scheme
from timex_it.formats.markup.syntax import escape, fit_for_xml, write_attributes
from timex_it.formats.markup.tags import inline_tags

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def header(scheme: Scheme) -> bytes:
    return f"{DECLARATION}<DOCS>\n".encode()


def render(document: Document) -> bytes:
    opening, closing = _around_the_text(document)
    text, element, written = fit_for_xml(document.text), io.BytesIO(), 0
    element.write(f"{opening}<TEXT>".encode())
    for position, tag in inline_tags(document, date_tid="t0" if document.date else None):
        element.write((escape(text[written:position]) + tag).encode())
        written = position
    element.write(f"{escape(text[written:])}</TEXT>{closing}".encode())
    return element.getvalue()


def footer(scheme: Scheme) -> bytes:
    return b"</DOCS>\n"


class _OneDocument:
    """The writer of an output that has just one document. TimeML's tools expect it as the root."""

    render = staticmethod(render)

    def header(self, scheme: Scheme) -> bytes:
        return DECLARATION.encode() if scheme == "timex3" else header(scheme)

    def footer(self, scheme: Scheme) -> bytes:
        return b"" if scheme == "timex3" else footer(scheme)


ONE_DOCUMENT = _OneDocument()


def to_xml(document: Document) -> str:
    scheme = document.scheme
    return (ONE_DOCUMENT.header(scheme) + render(document) + ONE_DOCUMENT.footer(scheme)).decode()


def _around_the_text(document: Document) -> tuple[str, str]:
    """The two ends of a <DOC>, or of a <TimeML> for TIMEX3."""
    date = document.iso_date
    if document.scheme == "timex2":
        return f"<DOC{write_attributes({'ID': document.id, 'DATE': date})}>", "</DOC>\n"

    lines = ["<TimeML>"]
    if document.id:
        lines.append(f"<DOCID>{escape(fit_for_xml(document.id))}</DOCID>")
    if date:
        lines.append(
            f'<DCT><TIMEX3 tid="t0" type="{"TIME" if document.time else "DATE"}" value="{date}"'
            f' temporalFunction="false" functionInDocument="CREATION_TIME">{date}</TIMEX3></DCT>'
        )
    return "\n".join([*lines, ""]), "\n</TimeML>\n"
