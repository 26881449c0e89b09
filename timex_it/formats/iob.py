"""IOB2 out: a token and its label on each line, and an empty line after each document."""

from __future__ import annotations

import io
import re

from timex_it.document import Document, Scheme

# A word, with its combining accents and its apostrophe, or any other visible character.
_find_tokens = re.compile(r"\w[\w\u0300-\u036f]*+['’]?|[^\s\x00-\x1f\x7f-\x9f]").findall


def header(scheme: Scheme) -> bytes:
    return b""


def render(document: Document) -> bytes:
    text, lines, written = document.text, io.BytesIO(), 0
    for timex in document.timexes:
        if written <= timex.start < timex.end:  # neither nested nor empty
            label = timex.type or document.scheme.upper()
            lines.write(_lines(text[written : timex.start], "\tO\n"))
            lines.write(_lines(text[timex.start : timex.end], f"\tI-{label}\n").replace(b"\tI-", b"\tB-", 1))
            written = timex.end
    lines.write(_lines(text[written:], "\tO\n") + b"\n")
    return lines.getvalue()


def footer(scheme: Scheme) -> bytes:
    return b""


def _lines(text: str, ending: str) -> bytes:
    return ending.join([*_find_tokens(text), ""]).encode("utf-8", "backslashreplace")
