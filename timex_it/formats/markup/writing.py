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
    return _element(document).encode()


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


def _element(document: Document) -> str:
    """A <DOC>, or a <TimeML> for TIMEX3."""
    date = document.iso_date
    if document.scheme == "timex2":
        attributes = write_attributes({"ID": document.id, "DATE": date})
        return f"<DOC{attributes}><TEXT>{_tagged_text(document, None)}</TEXT></DOC>\n"

    lines = ["<TimeML>"]
    if document.id:
        lines.append(f"<DOCID>{escape(fit_for_xml(document.id))}</DOCID>")
    if date:
        lines.append(
            f'<DCT><TIMEX3 tid="t0" type="{"TIME" if document.time else "DATE"}" value="{date}"'
            f' temporalFunction="false" functionInDocument="CREATION_TIME">{date}</TIMEX3></DCT>'
        )
    lines += [f"<TEXT>{_tagged_text(document, 't0' if date else None)}</TEXT>", "</TimeML>\n"]
    return "\n".join(lines)


def _tagged_text(document: Document, date_tid: str | None) -> str:
    text = fit_for_xml(document.text)
    spans = [(timex.start, timex.end) for timex in document.timexes]
    tagged, written = io.StringIO(newline=""), 0
    for position, tag in inline_tags(document, spans, date_tid=date_tid):
        tagged.write(escape(text[written:position]) + tag)
        written = position
    tagged.write(escape(text[written:]))
    return tagged.getvalue()
