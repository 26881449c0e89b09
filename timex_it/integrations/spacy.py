"""A spaCy component: `nlp.add_pipe("timex_it")`."""

import json
from dataclasses import fields
from operator import attrgetter
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from timex_it.dates import read_date
from timex_it.document import Document, Scheme, Timex
from timex_it.tagger import Tagger

# A span's id holds its Timex, since nothing else follows a span into other groups and Docs. spaCy keeps
# every id for good, so what the span itself tells is left out, and most ids repeat.
_ID_PREFIX = "timex="
_IN_ID = [
    field.name for field in fields(Timex) if field.name not in ("start", "end", "text", "val", "sentence")
]
_values_in_id = attrgetter(*_IN_ID)
_DATE_KEY: Any = ("._.", "timex_date", None, None)  # where spaCy keeps an extension of a Doc


class TimexComponent:
    """Puts the expressions in `doc.spans`, and leaves only plain data on the Doc, so that it can be saved."""

    def __init__(self, tagger: Tagger, spans_key: str, date: str | None) -> None:
        self.tagger, self.spans_key, self.date = tagger, spans_key, _iso_date(date)

    def __call__(self, doc: Doc) -> Doc:
        document = self.tagger.tag(doc.text, _date_of(doc) or self.date)
        spans = [_span(doc, timex, timex.type or document.scheme.upper()) for timex in document.timexes]
        attrs = {"ranges": [list(ends) for ends in document.range_positions()]}
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, spans=spans, attrs=attrs)
        return doc


@Language.factory(
    "timex_it",
    assigns=["doc.spans"],
    default_config={
        "spans_key": "timex",
        "date": None,
        "scheme": "timex2",
        "genre": "news",
        "grammars": [],
        "prefer": None,
    },
)
def make_component(
    nlp: Language,
    name: str,
    spans_key: str,
    date: str | None,
    scheme: Scheme,
    genre: str,
    grammars: list[str],
    prefer: str | None,
) -> TimexComponent:
    return TimexComponent(
        Tagger(scheme=scheme, genre=genre, grammars=grammars, prefer=prefer), spans_key, date
    )


def _span(doc: Doc, timex: Timex, label: str) -> Span:
    """The tokens that the expression touches.

    An empty tag takes the token before it, since `Doc.from_docs` fails on an empty span.
    """
    tokens = doc.char_span(min(timex.start, timex.end - 1), timex.end, alignment_mode="expand")
    assert tokens is not None
    values = {
        name: value for name, value in zip(_IN_ID, _values_in_id(timex), strict=True) if value is not None
    }
    identifier = _ID_PREFIX + json.dumps([timex.start - tokens.start_char, timex.end - timex.start, values])
    return Span(doc, tokens.start, tokens.end, label, kb_id=timex.val or "", span_id=identifier)


def _timex_of(span: Span) -> Timex | None:
    if not span.id_.startswith(_ID_PREFIX):
        return _timex_saved_in_group(span)
    offset, length, values = json.loads(span.id_.removeprefix(_ID_PREFIX))
    start, text = span.start_char + offset, span.text[offset : offset + length]
    return Timex(start, start + length, text, val=span.kb_id_ or None, **values)


def _timex_saved_in_group(span: Span) -> Timex | None:
    """In Docs saved by 0.1.0, the id is a position in a list that the span's group holds."""
    spans_key, _, position = span.id_.rpartition(":")
    timexes = span.doc.spans[spans_key].attrs.get("timexes") if spans_key in span.doc.spans else None
    return Timex(**timexes[int(position)]) if timexes else None


def _iso_date(date: object) -> str | None:
    day, time = read_date(date)
    return Document("", day, time=time).iso_date


def _date_of(doc: Doc) -> str | None:
    return doc.user_data.get(_DATE_KEY)


def _set_date(doc: Doc, date: object) -> None:
    """As a string: spaCy cannot save a `date`, or send one to another process."""
    doc.user_data[_DATE_KEY] = _iso_date(date)


Doc.set_extension("timex_date", getter=_date_of, setter=_set_date, force=True)
Span.set_extension("timex", getter=_timex_of, force=True)
