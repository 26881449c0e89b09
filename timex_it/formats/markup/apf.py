"""APF out: the stand-off format of the ACE scorer."""

from __future__ import annotations

import io
import re

from timex_it.document import Document, Scheme
from timex_it.errors import InputError
from timex_it.formats.markup import syntax
from timex_it.formats.markup.counting import Ruler
from timex_it.formats.markup.source import Source
from timex_it.formats.markup.syntax import escape, fit_for_xml
from timex_it.formats.markup.tags import timex2_attributes
from timex_it.formats.markup.writing import DECLARATION

_DOCTYPE = '<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">\n'  # MITRE's scorer needs it
_NOT_IN_NAME = re.compile(r"[^A-Za-z0-9_.-]|_(?=x)")


def header(scheme: Scheme) -> bytes:
    if scheme != "timex2":
        raise InputError("APF holds TIMEX2 only: leave out --scheme timex3, or choose another format")
    return f'{DECLARATION}{_DOCTYPE}<source_file URI="-" SOURCE="newswire" TYPE="text">\n'.encode()


def footer(scheme: Scheme) -> bytes:
    return b"</source_file>\n"


def render(document: Document) -> bytes:
    if isinstance(source := document.source, Source):
        ruler = Ruler(source)
        extents = (ruler.measure(source.body.to_markup(t.start, t.end)) for t in document.timexes)
    else:
        extents = ((timex.start, timex.end, timex.text) for timex in document.timexes)

    prefix, element = _xml_name(document.id or ""), io.BytesIO()
    element.write(f'<document DOCID="{syntax.quote(document.id or "")}">\n'.encode())
    for number, (timex, (start, end, text)) in enumerate(zip(document.timexes, extents, strict=True), 1):
        element.write(
            f'<timex2 ID="{prefix}-T{number}"{timex2_attributes(timex)}>\n'
            f' <timex2_mention ID="{prefix}-T{number}-1"><extent>'
            f'<charseq START="{start}" END="{end - 1}">{escape(fit_for_xml(text))}</charseq>'
            "</extent></timex2_mention>\n</timex2>\n".encode()
        )
    element.write(b"</document>\n")
    return element.getvalue()


def _xml_name(identifier: str) -> str:
    """What the DTD allows as an ID. Different ids give different names."""
    name = _NOT_IN_NAME.sub(lambda match: f"_x{ord(match[0]):X}_", identifier)
    return name if name[:1].isalpha() else f"_{name}"
