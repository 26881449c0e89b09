"""What the names of elements and attributes mean, in upper case."""

from __future__ import annotations

import re

from timex_it.dates import is_date
from timex_it.formats.fields import USUAL_NAMES


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _usual(role: str) -> list[str]:
    return [name.upper().replace(" ", "_") for name in USUAL_NAMES[role]]


DOCUMENTS = _names("DOC TIMEML")
TIMEXES = _names("TIMEX2 TIMEX3")
HEADLINES = _names("HEADLINE HL TITLE SUBTITLE SUBHEAD") | frozenset(_usual("title"))
# An element in neither list is inline where text stands beside it, and a paragraph otherwise.
BLOCKS = DOCUMENTS | _names(
    "TEXT BODY P DIV HEAD HEADLINE TITLE SUBTITLE DATELINE BYLINE TURN SPEAKER POST SECTION BLOCKQUOTE "
    "H1 H2 H3 H4 H5 H6 HR UL OL LI DT DD TABLE TR TD TH"
)
INLINE = _names("A B BR I U EM STRONG SPAN FONT SUB SUP HI W T TOKEN ENAMEX NUMEX EVENT SIGNAL")
# Elements whose end tag is often left out. Closing them keeps long documents within the limit on depth.
UNNESTED = _names("P LI DT DD TD TH TR TURN")
METADATA = _names("META METADATA HEAD HEADER INFO")  # what they hold is about the element above them

_HEADERS = {"DOCNO": "ID", "DOCID": "ID", "DATE_TIME": "DATE", "DATETIME": "DATE", "DCT": "DATE"}
# These may hold anything, so they count only if it reads as a date.
_OTHER_DATES = [*_usual("date")[1:], "PUBDATE", "PUBLISHED"]
_CONTENT = re.compile(r"[^<]{0,100}")


def header_kind(name: str, tag: re.Match[str], is_top: bool) -> str | None:
    """Whether an element holds the "ID" or the "DATE". Common names count only at the top of a document."""
    if name in _HEADERS or not is_top:
        return _HEADERS.get(name)
    if name in _OTHER_DATES:
        content = _CONTENT.match(tag.string, tag.end())
        return "DATE" if content and content[0].strip() and is_date(content[0]) else None
    return name if name in ("ID", "DATE") else None


def id_attribute(attributes: dict[str, str]) -> str | None:
    return attributes.get("ID") or attributes.get("DOCID")


def date_attribute(attributes: dict[str, str]) -> str | None:
    others = (attributes[name] for name in ("DATETIME", *_OTHER_DATES) if name in attributes)
    return attributes.get("DATE") or next(filter(is_date, others), None)
