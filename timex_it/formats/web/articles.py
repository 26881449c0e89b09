"""The document that an article becomes, whatever it was read from."""

from __future__ import annotations

from timex_it.dates import DocumentDate
from timex_it.document import Document


def article(
    identifier: str, title: str | None, paragraphs: list[str], date: DocumentDate, url: str | None
) -> Document:
    """Its text is the title, once, and the paragraphs."""
    title = " ".join((title or "").split())
    if title:
        # A kicker or a byline may stand above the headline.
        opening = [one for one in paragraphs[:3] if " ".join(one.split()).casefold() != title.casefold()]
        paragraphs = [title, *opening, *paragraphs[3:]]
    fields = {name: value for name, value in (("title", title), ("url", (url or "").strip())) if value}
    return Document("\n\n".join(paragraphs), date.date, identifier, fields=fields, time=date.time)
