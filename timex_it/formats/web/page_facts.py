"""What a page says of its own article: the address, the title and the publication date.

A page also describes other things, such as related articles, comments and videos, in the same words.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import Any

from lxml.etree import XPath
from lxml.html import HtmlElement

from timex_it.dates import DocumentDate, read_date
from timex_it.errors import InputError
from timex_it.formats.markup.syntax import fit_for_xml

# The names of <meta> fields, in lower case and with dots for colons.
_OPEN_GRAPH = ("article.published_time", "og.article.published_time", "og.published_time")
_OTHER_PUBLISHED = (
    *("dcterms.issued", "dc.date.issued", "dc.issued", "datepublished", "pubdate", "publishdate"),
    *("citation_publication_date", "dc.date", "dcterms.date"),
)
_ARTICLE_TYPE = re.compile(r"(?:Article|Posting|Report|Review|Recipe)\b")
_PAGE_TYPE = re.compile(r"(?:WebPage|ItemPage)\b")
_ABOUT_OTHERS = re.compile(r"comment(?!ary|s-open)|relat|correlat|sidebar|teaser", re.IGNORECASE)
_TITLE_GAP = re.compile(r" [-–—|·»:]+ ")
_MARKED_DATES = XPath(
    "(descendant::*/@itemprop | descendant::*/@property)[contains(., 'datePublished')]/.."
    " | descendant::time[@pubdate or contains(concat(' ', @class, ' '), ' published ')]"
)
_MOST = 200  # of each kind of candidate: the article's own comes early

Node = dict[str, Any]  # of JSON-LD


class Page:
    def __init__(self, root: HtmlElement) -> None:
        self.root = root
        self._meta = _meta_fields(root)
        self._nodes = list(_linked_data(root))[:_MOST]
        canonical = [link.get("href") for link in root.iter("link") if link.get("rel") == "canonical"]
        self._addresses = [one.strip() for one in (*canonical[:1], self._meta.get("og.url")) if one]
        titles = (self._meta.get("og.title"), root.findtext("head/title"))
        self._titles = [title for one in titles if (title := _one_line(one))]
        self.headline = self._find_headline()
        self.marked_as_published: list[HtmlElement] = _MARKED_DATES(root)
        bodies = root.xpath("descendant::*/@itemprop[. = 'articleBody']/..")
        self.marked_body: HtmlElement | None = bodies[0] if len(bodies) == 1 else None

    @property
    def url(self) -> str | None:
        stated = (address for node in self._own_nodes(_ARTICLE_TYPE) for address in _addresses_of(node))
        return next((one for one in (*self._addresses, *stated) if re.match("(?i)https?://", one)), None)

    @property
    def title(self) -> str | None:
        shown = _text_of(self.headline) if self.headline is not None else None
        stated = [_headline_of(node) for node in self._own_nodes(_ARTICLE_TYPE)]
        return next(filter(None, [shown, *stated, *self._titles]), None)

    def publication_date(self) -> DocumentDate:
        """The day of the first source that gives one. Its time may come from a later source."""
        sources: list[Iterable[object]] = [
            *([self._meta.get(name)] for name in _OPEN_GRAPH),
            (node.get("datePublished") for node in self._own_nodes(_ARTICLE_TYPE)),
            self._marked_dates(),
            *([self._meta.get(name)] for name in _OTHER_PUBLISHED),
            (node.get("datePublished") for node in self._own_nodes(_PAGE_TYPE)),
        ]
        dates = [date for source in sources for date in _if_one_day(source)]
        timed = (date for date in dates if date.time and date.date == dates[0].date)
        return next(timed, dates[0]) if dates else DocumentDate()

    def around_article(self) -> set[HtmlElement]:
        """The elements that are known to hold the article, or a part of it."""
        marks = (self.headline, self.marked_body)
        return {one for mark in marks if mark is not None for one in (mark, *mark.iterancestors())}

    def _find_headline(self) -> HtmlElement | None:
        """Sites also put their own name, their sections and other articles in <h1>."""
        headings = [(one, _text_of(one)) for one in list(self.root.iter("h1", "h2"))[:_MOST]]
        titled = [one for one, text in headings if any(_is_same_title(text, title) for title in self._titles)]
        if titled:
            return min(titled, key=lambda one: str(one.tag))
        main = [(one, text) for one, text in headings if one.tag == "h1" and text and one.find("a") is None]
        inside = [one for one, _ in main if next(one.iterancestors("article", "main"), None) is not None]
        others = [one for one, text in main if not any(text in title for title in self._titles)]
        choices = inside or others
        return choices[0] if len(choices) == 1 else None

    def _own_nodes(self, kind: re.Pattern[str]) -> list[Node]:
        """Those with the page's address or else its title, or else those that name no other."""
        nodes = [node for node in self._nodes if kind.search(str(node.get("@type")))]
        addresses = set(map(_bare_address, self._addresses))
        titles = self._titles + ([] if self.headline is None else [_text_of(self.headline)])
        return (
            [node for node in nodes if addresses & set(map(_bare_address, _addresses_of(node)))]
            or [node for node in nodes if any(_is_same_title(_headline_of(node), title) for title in titles)]
            or [
                node
                for node in nodes
                if not (addresses and _addresses_of(node)) and not (titles and _headline_of(node))
            ]
        )

    def _marked_dates(self) -> Iterator[str]:
        """From microdata, RDFa, <time pubdate> and the class "published" of microformats."""
        around = self.around_article()
        for element in self.marked_as_published[:_MOST]:
            if not _is_of_something_else(element, around):
                yield element.get("content") or element.get("datetime") or _text_of(element)


def _is_of_something_else(element: HtmlElement, around_article: set[HtmlElement]) -> bool:
    """Whether it lies in a box of its own, apart from the article."""
    for box in (element, *element.iterancestors()):
        if box in around_article or box.tag in ("head", "body", "html"):
            break
        if (
            box.tag in ("article", "aside", "nav")
            or "itemscope" in box.attrib
            or "typeof" in box.attrib
            or _ABOUT_OTHERS.search(f"{box.get('class')} {box.get('id')}")
            or box.xpath("self::li/a[not(.//time)] | *[self::h2 or self::h3 or self::h4][a] | self::a/h3")
        ):
            return True
    return False


def _meta_fields(root: HtmlElement) -> dict[str, str]:
    fields: dict[str, str] = {}
    for meta in root.iter("meta"):
        name = (meta.get("property") or meta.get("name") or "").strip().lower().replace(":", ".")
        # In the body, this one belongs to whatever is around it.
        if name != "datepublished" or next(meta.iterancestors("body"), None) is None:
            fields[name] = fields.get(name) or meta.get("content") or ""
    return fields


def _linked_data(root: HtmlElement) -> Iterator[Node]:
    """The things that the page's JSON-LD is about, without those that they only mention."""
    for script in root.iter("script"):
        if "ld+json" not in (script.get("type") or "").lower():
            continue
        written = (script.text or "").strip().removeprefix("//<![CDATA[").removeprefix("<![CDATA[").lstrip()
        try:
            waiting = [json.JSONDecoder(strict=False).raw_decode(written)[0]]
        except (ValueError, RecursionError):
            continue
        while waiting:
            if isinstance(node := waiting.pop(), list):
                waiting += reversed(node)
            elif isinstance(node, dict):
                yield node
                waiting += [node.get("mainEntity"), node.get("@graph")]


def _addresses_of(node: Node) -> list[str]:
    values = [node.get(name) for name in ("url", "mainEntityOfPage", "@id")]
    values = [value.get("@id") if isinstance(value, dict) else value for value in values]
    return [
        _one_line(value).partition("#")[0] for value in values if isinstance(value, str) and "//" in value
    ]


def _bare_address(address: str) -> str:
    return address.partition("//")[2].removeprefix("www.").rstrip("/")


def _headline_of(node: Node) -> str:
    headline = node.get("headline") or node.get("name")
    return _one_line(unescape(headline[:1000])) if isinstance(headline, str) else ""


def _is_same_title(headline: str, title: str) -> bool:
    """The title of a page often has the site's name too."""
    shorter, longer = sorted((headline[:1000].casefold(), title[:1000].casefold()), key=len)
    return (
        bool(shorter) and shorter in longer and len(shorter) >= max(map(len, _TITLE_GAP.split(longer))) * 0.8
    )


def _if_one_day(written: Iterable[object]) -> list[DocumentDate]:
    """The dates that can be read, or none if they disagree. A field may well hold only a year."""
    dates = []
    for value in written:
        if isinstance(value, list):
            value = value[0] if value else None
        try:
            dates.append(read_date(value.get("@value") if isinstance(value, dict) else value))
        except InputError:
            continue
    # Programs write a missing date as the year 1 or as the start of Unix time.
    dates = [one for one in dates if one.date and one.date.year > 1 and str(one.date) != "1970-01-01"]
    return dates if len({one.date for one in dates}) == 1 else []


def _text_of(element: HtmlElement) -> str:
    parts = element.xpath(".//text()[not(parent::script or parent::style)] | .//br")
    return _one_line("".join([part if isinstance(part, str) else " " for part in parts]))


def _one_line(text: str | None) -> str:
    return " ".join(fit_for_xml(text or "").split())
