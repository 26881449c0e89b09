"""From HTML to the paragraphs that its reader sees."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lxml import etree, html

from timex_it.errors import InputError
from timex_it.formats.markup import syntax

MAX_TAGS = 200_000
MAX_DEPTH = 250

# The last line has trafilatura's names.
BLOCKS = frozenset(
    re.findall(
        r"\w+",
        """address article aside blockquote body caption center dd details div dl dt figcaption figure footer
        h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul
        cell head item list quote row""",
    )
)
_NEVER_READ = ("script", "style", "template", "noscript", "iframe", "object", "svg", "del", "s", "strike")
_ADDRESS = re.compile(r"\b(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\"'»”]")
_RAISED = str.maketrans("0123456789oa", "⁰¹²³⁴⁵⁶⁷⁸⁹ºª")
_SPACES = re.compile(r" ?[\t\n\r\f][ \t\n\r\f]*|  [ \t\n\r\f]*")
_LINE_BREAK = "\0"  # no parsed text holds it
_IS_TOO_DEEP = etree.XPath(f"boolean({'/*' * (MAX_DEPTH + 1)})")
# Without huge_tree the parser stops in silence at a picture of 10 MB that is saved inside its page.
_PARSER = html.HTMLParser(
    encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
)


def parse_html(markup: str) -> html.HtmlElement:
    """The <html> element of a page or a fragment."""
    check_tag_count(markup)
    # The parser would drop whatever follows these, and browsers show it.
    markup = re.sub(r"(?i)</(?:body|html)\s*>", "", syntax.fit_for_xml(markup))
    root = etree.fromstring(markup.encode(), _PARSER) if markup.strip() else None
    if root is None:
        return html.Element("html")
    if _IS_TOO_DEEP(root):
        raise InputError(f"elements are nested more than {MAX_DEPTH} deep")
    return root


def check_tag_count(markup: str) -> None:
    if markup.count("<") > MAX_TAGS:
        raise InputError(f"more than {MAX_TAGS:,} tags, the limit for one article")


def tidy(root: html.HtmlElement, *unwanted: str) -> html.HtmlElement:
    """Remove what is not the article's words, and keep a note's number from joining the year before it."""
    for raised in list(root.iter("sup")):
        if raised.find("a") is not None:
            raised.clear(keep_tail=True)
        elif re.fullmatch(r"[0-9]+|[oa]", raised.text or ""):
            raised.text = (raised.text or "").translate(_RAISED)
    for hidden in root.xpath("//body//*[@hidden]"):
        hidden.clear(keep_tail=True)
    etree.strip_elements(root, *_NEVER_READ, *unwanted, with_tail=False)
    return root


def paragraphs_of(root: etree._Element) -> list[str]:
    """One <br> breaks a line, and two a paragraph. Addresses are left out: their digits are no dates."""
    found = []
    for block in _blocks(root):
        if "://" in block or "www." in block:
            block = _ADDRESS.sub("", block)
        if "\n" in block or "  " in block or "\t" in block or "\r" in block:
            block = _SPACES.sub(" ", block)
        lines = "\n".join([line.strip() for line in block.split(_LINE_BREAK)])
        found += [paragraph for part in lines.split("\n\n") if (paragraph := part.strip())]
    return found


def _blocks(root: etree._Element) -> Iterator[str]:
    pieces: list[str] = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in BLOCKS and pieces:
            yield "".join(pieces)
            pieces = []
        if event == "start" and element.tag in ("br", "lb"):
            pieces.append(_LINE_BREAK)
        if text := element.text if event == "start" else element is not root and element.tail:
            pieces.append(text)
    yield "".join(pieces)
