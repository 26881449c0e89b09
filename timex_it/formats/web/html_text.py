"""From HTML to the paragraphs that its reader sees."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lxml import etree, html

from timex_it.errors import InputError

MAX_TAGS = 100_000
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
_IN_HEAD = ("title", "meta", "link", "base", "script", "style", "noscript", "template")
_NEVER_READ = ("script", "style", "template", "noscript", "iframe", "object", "svg", "del", "s", "strike")
_ADDRESS = re.compile(r"\b(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\"'»”]")
_RAISED = str.maketrans("0123456789oa", "⁰¹²³⁴⁵⁶⁷⁸⁹ºª")
_SPACES = re.compile(r" ?[\t\n\r\f][ \t\n\r\f]*|  [ \t\n\r\f]*")
_ENDS = re.compile(rb"</(?i:body|html)\s*+>")
# The parser lets control characters, U+FFFE and U+FFFF into the tree, which then refuses to be changed.
_UNFIT_REFERENCE = re.compile(
    rb"&#(?:0*+(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d)"
    rb"|(?i:x0*+(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f])));?"
)
_CONTROLS_AS_SPACES = bytes(32 if byte < 32 and byte not in b"\t\n\r" else byte for byte in range(256))
_LINE_BREAK = "\0"  # no parsed text holds it
_IS_TOO_DEEP = etree.XPath(f"boolean({'/*' * (MAX_DEPTH + 1)})")
# Without huge_tree the parser stops in silence at a picture of 10 MB that is saved inside its page.
_PARSER = html.HTMLParser(
    encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True
)
_PARSER.set_element_class_lookup(etree.ElementDefaultClassLookup(html.HtmlElement))  # one that runs in C


def parse_html(markup: str) -> html.HtmlElement:
    """The <html> element of a page or a fragment."""
    check_tag_count(markup)
    # The parser would drop whatever follows these, and browsers show it.
    data = _ENDS.sub(b"", markup.encode().translate(_CONTROLS_AS_SPACES))
    data = _UNFIT_REFERENCE.sub(b" ", data).replace(b"\xef\xbf\xbe", b" ").replace(b"\xef\xbf\xbf", b" ")
    root = etree.fromstring(data, _PARSER) if data.strip() else None
    if root is None:
        return html.Element("html")
    if _IS_TOO_DEEP(root):
        raise InputError(f"elements are nested more than {MAX_DEPTH} deep")
    _end_head(root)
    return root


def _end_head(root: html.HtmlElement) -> None:
    """HTML may leave out <body>, and the parser does not know that <article> or <main> starts it."""
    if strays := [element for element in root.iterfind("head/*") if element.tag not in _IN_HEAD]:
        body = root.find("body")
        body = etree.SubElement(root, "body") if body is None else body
        strays[-1].tail, body.text = (strays[-1].tail or "") + (body.text or ""), None
        body[:0] = strays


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
    # Emptied, not removed: joining the texts on both sides of each would take quadratic time.
    for unread in list(root.iter(*_NEVER_READ, *unwanted)):
        unread.clear(keep_tail=True)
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
