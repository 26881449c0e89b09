"""Saved web pages in: a file is one document, the article in it."""

from __future__ import annotations

import copy
import io
import warnings
from collections.abc import Iterator
from configparser import ConfigParser

from lxml import etree, html

from timex_it.decoding import MAX_DOCUMENT_SIZE, TOO_LARGE, decode
from timex_it.document import Document
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.opening import is_own_page
from timex_it.formats.web.articles import article
from timex_it.formats.web.html_text import BLOCKS, paragraphs_of, parse_html, tidy
from timex_it.formats.web.page_facts import Page

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # about proxies, for downloads that are never made
    import trafilatura

_FOR_SHORT_ARTICLES = copy.deepcopy(trafilatura.settings.DEFAULT_CONFIG)
_FOR_SHORT_ARTICLES["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "1"
_BLANK_LINE = "⸿"  # a paragraph sign that no Italian text has
_LINE_ELEMENTS = 500
_CROWDED = etree.XPath(f"descendant::*[*[{_LINE_ELEMENTS}]]")
_SENTENCE_LENGTH = 40  # characters beside a <time> that make it part of the text, and not a byline


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[None, bytes]]:
    data = stream.read(MAX_DOCUMENT_SIZE + 1)
    if len(data) > MAX_DOCUMENT_SIZE:
        raise InputError(TOO_LARGE)
    if is_own_page(data):
        raise InputError("timex-it wrote this page, so it is no article: give the files that it was made of")
    yield None, data


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    root = parse_html(decode(record.content, options.encoding, is_html=True)[0])
    page = Page(root)
    date = page.publication_date()
    title, url = page.title, page.url  # first, since finding the text changes the tree
    if not (paragraphs := _article_paragraphs(page)):
        raise InputError("no text in this page: if a script fills it, save it again from a browser")
    yield article(record.name, title, paragraphs, date, url)


def _article_paragraphs(page: Page) -> list[str]:
    # trafilatura takes long to find these, and may fall back on them. One left open can hold the article.
    around_article = page.around_article()
    for margin in list(page.root.iter("nav", "aside", "footer")):
        if margin not in around_article:
            margin.clear(keep_tail=True)
    root = tidy(page.root)
    _break_long_lines(root)
    if page.headline is not None:
        page.headline.clear(keep_tail=True)  # it goes first in any case
    _mark_blank_lines(root)
    if page.marked_body is not None:
        _make_paragraphs(page.marked_body)
    _keep_times_in_sentences(page)
    etree.strip_tags(root, "q")  # trafilatura would make a paragraph of it
    body = _extract(root, trafilatura.settings.DEFAULT_CONFIG)
    if len(body) == 1 and "\n" in (body[0].text or ""):
        # The article was too short to believe, so these are all the lines of the page.
        body = _extract(root, _FOR_SHORT_ARTICLES)
    return [kept for one in paragraphs_of(body) for part in one.split(_BLANK_LINE) if (kept := part.strip())]


def _extract(root: html.HtmlElement, config: ConfigParser) -> etree._Element:
    # Given a tree and no address, it only reads. Its own metadata stays off, since it guesses dates.
    found = trafilatura.bare_extraction(
        copy.copy(root), include_comments=False, with_metadata=False, config=config
    )
    return found.body if isinstance(found, trafilatura.settings.Document) else etree.Element("body")


def _break_long_lines(root: html.HtmlElement) -> None:
    """trafilatura's time grows with the square of the elements in a line."""
    for block in _CROWDED(root):
        for element in block[_LINE_ELEMENTS::_LINE_ELEMENTS]:
            if element.tag not in BLOCKS:
                element.addprevious(root.makeelement("br"))


def _mark_blank_lines(root: html.HtmlElement) -> None:
    """Two <br> end a paragraph, and trafilatura would make one of them."""
    for first in root.iter("br"):
        if (second := first.getnext()) is not None and second.tag == "br" and not (first.tail or "").strip():
            second.tail = _BLANK_LINE + (second.tail or "")


def _make_paragraphs(body: html.HtmlElement) -> None:
    """Put loose text in <p>: trafilatura may lose it, though the page says that it is the article."""
    for inset in body.findall(".//article"):
        if len(inset.findall(".//p")) < 2 and inset.find(".//a") is not None:  # another article's teaser
            inset.clear(keep_tail=True)
    if body.tag not in BLOCKS:
        body.tag = "div"
    children, paragraph = list(body), etree.SubElement(body, "p")
    paragraph.text, body.text = body.text, None
    for child in children:
        if child.tag in BLOCKS or next(child.iter(*BLOCKS), None) is not None:
            body.append(child)
            paragraph = etree.SubElement(body, "p")
            paragraph.text, child.tail = child.tail, None
        else:
            paragraph.append(child)


def _keep_times_in_sentences(page: Page) -> None:
    """trafilatura drops every <time>, which is right only for the dates of the page itself."""
    lengths: dict[html.HtmlElement, int] = {}
    for time in set(page.root.iter("time")).difference(page.marked_as_published):
        block = next((one for one in time.iterancestors() if one.tag in BLOCKS), page.root)
        if block not in lengths:
            lengths[block] = len(
                " ".join(
                    "".join(
                        block.xpath("text() | *[self::b or self::i or self::em or self::strong]/text()")
                    ).split()
                )
            )
        least = {"li": 0, "td": 0, "p": 1}.get(str(block.tag), _SENTENCE_LENGTH)
        if lengths[block] >= least and time.get("itemprop") != "dateModified":
            time.tag = "span"
            time.attrib.clear()
