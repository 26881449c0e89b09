"""A spaCy component: `nlp.add_pipe("timex_it")`."""

from dataclasses import fields

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from timex_it.dates import parse_date
from timex_it.document import Scheme, Timex
from timex_it.tagger import Tagger

_TIMEX_FIELDS = [field.name for field in fields(Timex)]


class TimexComponent:
    """Puts the expressions in `doc.spans`, and leaves only plain data on the Doc, so that it can be saved."""

    def __init__(self, tagger: Tagger, spans_key: str, date: str | None) -> None:
        self.tagger, self.spans_key, self.date = tagger, spans_key, parse_date(date)

    def __call__(self, doc: Doc) -> Doc:
        own_date = parse_date(doc._.timex_date)
        doc._.timex_date = own_date and own_date.isoformat()
        document = self.tagger.tag(doc.text, own_date or self.date)
        spans = [
            _span(doc, timex, timex.type or document.scheme.upper(), f"{self.spans_key}:{position}")
            for position, timex in enumerate(document.timexes)
        ]
        attrs = {
            "timexes": [
                {name: value for name in _TIMEX_FIELDS if (value := getattr(timex, name)) is not None}
                for timex in document.timexes
            ],
            "ranges": [list(ends) for ends in document.range_positions()],
        }
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, spans=spans, attrs=attrs)
        return doc


@Language.factory(
    "timex_it",
    assigns=["doc.spans"],
    default_config={"spans_key": "timex", "date": None, "scheme": "timex2", "genre": "news", "grammars": []},
)
def make_component(
    nlp: Language,
    name: str,
    spans_key: str,
    date: str | None,
    scheme: Scheme,
    genre: str,
    grammars: list[str],
) -> TimexComponent:
    return TimexComponent(Tagger(scheme=scheme, genre=genre, grammars=grammars), spans_key, date)


def _span(doc: Doc, timex: Timex, label: str, identifier: str) -> Span:
    """The tokens that the expression touches. An empty tag is an empty span after the token before it."""
    is_empty = timex.start == timex.end
    tokens = doc.char_span(timex.start - is_empty, timex.end, alignment_mode="expand")
    assert tokens is not None
    first = tokens.end if is_empty else tokens.start
    return Span(doc, first, tokens.end, label, kb_id=timex.val or "", span_id=identifier)


def _timex_of(span: Span) -> Timex | None:
    spans_key, _, position = span.id_.rpartition(":")
    timexes = span.doc.spans[spans_key].attrs.get("timexes") if spans_key in span.doc.spans else None
    return Timex(**timexes[int(position)]) if timexes else None


Doc.set_extension("timex_date", default=None, force=True)
Span.set_extension("timex", getter=_timex_of, force=True)
