"""Parses formats that are XML proper. Nothing is fetched, and no entity of a DTD is expanded."""

from __future__ import annotations

import re

from lxml import etree

from timex_it.errors import InputError
from timex_it.formats.markup import syntax

_AMPERSAND = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?:\#?\w{1,40}+;)?", re.DOTALL)


def parse_xml(markup: str, keeps_comments: bool = False) -> etree._Element:
    """The root of decoded markup. A bare & and HTML's entities are forgiven."""
    syntax.check_size(markup)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=not keeps_comments,
        remove_pis=not keeps_comments,
    )
    markup = syntax.fit_for_xml(markup)
    markup = _AMPERSAND.sub(_escaped, markup) if "&" in markup else markup
    try:
        return etree.fromstring(markup.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"not well-formed XML: {error.msg}") from None


def _escaped(match: re.Match[str]) -> str:
    if match[0].startswith("<"):
        return match[0]
    return "".join(f"&#{ord(character)};" for character in syntax.fit_for_xml(syntax.unescape(match[0])))
