"""Markdown in: a file is one document, with the text that its page would show."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import pyromark

from timex_it.dates import is_date
from timex_it.document import Document
from timex_it.formats import ReadOptions, Record
from timex_it.formats.date_order import date_of_record
from timex_it.formats.fields import USUAL_NAMES, find_field, look_up
from timex_it.formats.text import split
from timex_it.formats.web.articles import article
from timex_it.formats.web.front_matter import split_front_matter
from timex_it.formats.web.html_text import paragraphs_of, parse_html, tidy

__all__ = ["parse", "split"]

# Fields of the front matter, the best first.
_DATES = ("publishDate", "publish_date", "pubDate", "datePublished", "published", "date")
_TITLES = ("title", USUAL_NAMES["title"][0])
_ADDRESSES = ("canonical_url", "canonicalURL", "url", "permalink")

_JEKYLL_NAME = re.compile(r"(?:^|/)(\d{4}-\d\d?-\d\d?)(?:[-.][^/]*+)?$")
_EXTENSIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_GFM
)
# Hugo's shortcodes, Jekyll's Liquid and kramdown's attributes. None holds a brace, so none is searched twice.
_TEMPLATE = re.compile(r"\{\{[^{}]*+\}\}|\{%[^{}]*%\}|\{:[^{}\n]*+\}")
_CODE_START = re.compile(r"\{(?:\{[<%]|%-?)\s*+(?:highlight|comment)\b")
_CODE_END = re.compile(r"\{(?:\{[<%]|%-?)\s*+(?:/\s*+|end)(?:highlight|comment)\b")


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    fields, body = split_front_matter(record.content.replace("\r\n", "\n").replace("\r", "\n"))
    root = parse_html(pyromark.html(_without_templates(body), options=_EXTENSIONS))
    for number in root.xpath("//sup[@class='footnote-definition-label']"):
        number.clear(keep_tail=True)
    paragraphs = paragraphs_of(tidy(root, "pre", "code", "title"))
    headings = root.xpath("body/*[1][self::h1]")
    title = _first(fields, _TITLES) or (" ".join(paragraphs_of(headings[0])) if headings else None)
    date = date_of_record(_written_date(fields, record.name, options), record, options)
    yield article(record.name, title, paragraphs, date, _first(fields, _ADDRESSES))


def _written_date(fields: dict[str, Any], name: str, options: ReadOptions) -> str | None:
    named = look_up(fields, options.date_field) if options.date_field else None
    italian = _first(fields, USUAL_NAMES["date"])  # in English, "data" may be anything
    in_name = _JEKYLL_NAME.search(name)
    return (
        (named and named[1])
        or _first(fields, _DATES)
        or (italian if is_date(italian) else None)
        or (in_name[1] if in_name else None)
    )


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> str | None:
    """Jekyll's `published` is a yes or a no."""
    for name in filter(None, (find_field(fields, wanted) for wanted in names)):
        value = fields[name]
        if not isinstance(value, dict | list | None) and str(value).lower() not in ("", "true", "false"):
            return str(value)
    return None


def _without_templates(body: str) -> str:
    if "{" not in body:
        return body
    kept, position = [], 0
    while (start := _CODE_START.search(body, position)) and (end := _CODE_END.search(body, start.end())):
        kept.append(body[position : start.start()])
        position = end.start()
    return _TEMPLATE.sub("", "".join([*kept, body[position:]]))
