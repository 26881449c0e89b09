"""RSS and Atom in: an item is one document. Each is parsed by itself, so a broken one costs no other."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urljoin

from lxml import etree

from timex_it.decoding import MAX_DOCUMENT_SIZE, TextStream, check_record
from timex_it.document import Document
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.date_order import date_of_record
from timex_it.formats.fields import find_field
from timex_it.formats.markup import syntax
from timex_it.formats.markup.real_xml import parse_xml
from timex_it.formats.web.articles import article
from timex_it.formats.web.html_text import check_tag_count, paragraphs_of, parse_html, tidy

Item = tuple[str, str]  # the attributes that it inherits, and its markup

_NAMESPACES = {
    "atom": "http://www.w3.org/2005/Atom",
    "content": "http://purl.org/rss/1.0/modules/content/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
}
_PREFIXES = {address.rstrip("/"): prefix for prefix, address in _NAMESPACES.items()}
# An item's elements, the best first.
_BODIES = ("content:encoded", "content", "atom:content", "description", "summary", "dc:description")
_DATES = ("pubdate", "published", "issued", "atom:published", "dcterms:issued", "dc:date")

_ROOTS = ("rss", "feed", "rdf")
_TOKEN = re.compile(
    rf"""(?=<)(?:{syntax.OPAQUE}
    | <(?P<closing>/)?(?P<prefix>\w{{1,20}}+:)?
       (?P<name>item|entry|channel|rss|feed|RDF)(?=[\s/>])[^<>]*+>)""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_INHERITED = re.compile(r"""\s(xmlns(?::[\w.-]++)?|xml:base)\s*+=\s*+("[^"]*+"|'[^']*+')""")
_PREFIX_IN_USE = re.compile(r"<(?!xml)([A-Za-z]\w*+):|\s(rdf):")
# RSS does not say whether a text is HTML.
_LOOKS_LIKE_HTML = re.compile(r"</\w++>|<(?:br|p|img|hr)\b|&#?\w++;", re.IGNORECASE)
_HAS_PARAGRAPHS = re.compile(r"<(?:p|br|div)\b", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[ \t\r]*+\n")
_SHORT_YEAR = re.compile(r"^((?:\w+, *)?\d\d? [A-Za-z]{3} )(\d\d)(?= \d\d?:|$)")


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[int, Item]]:
    text = TextStream(stream, options.encoding)
    feed = text.read(MAX_DOCUMENT_SIZE + 1)
    if len(feed) > MAX_DOCUMENT_SIZE:
        raise InputError(f"larger than {MAX_DOCUMENT_SIZE // 1_000_000} MB, the limit for one feed")
    line, counted = 1, 0
    for start, end, inherited in _items(feed):
        line, counted = line + feed.count("\n", counted, start), start
        yield line, (text.decode(inherited)[0], text.decode(feed[start:end])[0])


def _items(feed: str) -> Iterator[tuple[int, int, str]]:
    tags = (token for token in _TOKEN.finditer(feed) if token["name"])
    root = next(tags, None)
    if root is None or root["name"].lower() not in _ROOTS:
        raise InputError("not an RSS or Atom feed: it has no <rss>, <rdf:RDF> or <feed>")
    start, inherited, is_closed = None, _inherited(root[0]), root[0].endswith("/>")
    for tag in tags:
        name, is_end = tag["name"].lower(), tag["closing"] or tag[0].endswith("/>")
        if name == ("entry" if root["name"].lower() == "feed" else "item"):
            if tag["prefix"] not in (None, root["prefix"], "rss:"):
                continue
            if start is not None:
                yield start, tag.end() if tag["closing"] else tag.start(), inherited
            start = None if is_end else tag.start()
        elif name == root["name"].lower() or (is_closed and name in _ROOTS):  # feeds may have been joined
            is_closed = bool(is_end)
            root, inherited = (root, inherited) if is_end else (tag, _inherited(tag[0]))
        elif name == "channel" and not is_end:
            inherited = _inherited(root[0][:10_000] + tag[0])
    if start is not None or not is_closed:
        raise InputError("the feed is cut short, so its last items are missing")


def _inherited(start_tags: str) -> str:
    declared = dict(_INHERITED.findall(start_tags[:10_000]))
    return "".join(f" {name}={value}" for name, value in declared.items())


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    item = _parse_item(*record.content)
    own, parts = etree.QName(item).namespace, dict[str, etree._Element]()
    for child in item.iterchildren("{*}*"):
        name = etree.QName(child)
        prefix = _PREFIXES.get((name.namespace or "").rstrip("/"), child.prefix)
        if len(child) or (child.text or "").strip():
            parts.setdefault(
                (name.localname if name.namespace == own else f"{prefix}:{name.localname}").lower(), child
            )

    def first_text(*names: str | None) -> str | None:
        return next(((parts[name].text or "").strip() for name in names if name in parts), None)

    title = next(
        (" ".join(_paragraphs(parts[name])) for name in ("title", "dc:title") if name in parts), None
    )
    body = next(filter(None, (_paragraphs(parts[name]) for name in _BODIES if name in parts)), [])
    written_date = first_text(*_DATES, options.date_field and find_field(parts, options.date_field))
    date = date_of_record(written_date and _with_century(written_date), record, options)
    identifier = first_text("guid", "id")
    is_address = (
        "guid" in parts and parts["guid"].get("isPermaLink") != "false" and "://" in (identifier or "")
    )
    url = _linked_address(item) or first_text("link") or (identifier if is_address else None)
    yield article(identifier or record.default_id, title, body, date, url)


def _parse_item(inherited: str, markup: str) -> etree._Element:
    check_record(inherited + markup)
    check_tag_count(markup)
    # Feeds often use a prefix, such as dc:, that they never declare.
    for prefix in {"".join(found) for found in _PREFIX_IN_USE.findall(markup)}:
        if f" xmlns:{prefix}=" not in inherited and len(inherited) < 20_000:
            inherited += f' xmlns:{prefix}="{_NAMESPACES.get(prefix, "urn:unknown")}"'
    feed = parse_xml(f"<feed{inherited}>{markup}</feed>")
    return next(feed.iterchildren("{*}*"))


def _paragraphs(element: etree._Element) -> list[str]:
    kind, written = (element.get("type") or "").lower(), element.text or ""
    if element.get("mode") == "base64" or ("/" in kind and not re.search("^text/|xml$", kind)):
        return []  # a picture or the like
    if len(element):  # XHTML, or HTML that was not escaped
        for inner in element.iterdescendants("{*}*"):
            inner.tag = etree.QName(inner).localname
        written = syntax.escape(written) + "".join(
            [etree.tostring(inner, encoding="unicode", method="html") for inner in element]
        )
    elif kind in ("text", "text/plain") or not ("html" in kind or _LOOKS_LIKE_HTML.search(written)):
        written = syntax.escape(written)
    if not _HAS_PARAGRAPHS.search(written):
        written = _BLANK_LINE.sub("<p>", written)
    return paragraphs_of(tidy(parse_html(written), "title"))


def _linked_address(item: etree._Element) -> str | None:
    for link in item.iterchildren("{*}link"):
        if (address := link.get("href")) and link.get("rel", "alternate") == "alternate":
            with suppress(ValueError):
                return urljoin(link.base or "", address.strip())
    return None


def _with_century(date: str) -> str:
    """RSS allows a year of two digits, and RFC 2822 says which century it is in."""
    return _SHORT_YEAR.sub(lambda match: match[1] + ("20" if match[2] < "50" else "19") + match[2], date)
