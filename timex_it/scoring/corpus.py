"""A corpus: one entry for each document id, with all that its files have under that id."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from timex_it.document import Document, Scheme, Timex
from timex_it.errors import InputError
from timex_it.formats.markup.source import Source
from timex_it.scoring.alignment import common_views, move_tags
from timex_it.scoring.comparison import COMPARED, attributes_of


@dataclass
class Copy:
    """A document as one file has it."""

    path: str
    document: Document
    marks: list[Timex]  # its tags, with offsets into `source.markup`

    @cached_property
    def source(self) -> Source:
        return self.document.source if self.is_marked_up else Source.of_plain_text(self.document.text)

    @property
    def is_marked_up(self) -> bool:
        return isinstance(self.document.source, Source)

    @classmethod
    def of_file(cls, path: str, document: Document) -> Copy:
        return cls(
            path, document, document.source.marks if isinstance(document.source, Source) else document.timexes
        )

    @classmethod
    def in_memory(cls, name: str, document: Document) -> Copy:
        if not all(0 <= timex.start <= timex.end <= len(document.text) for timex in document.timexes):
            raise InputError(f"{name}: document {document.id}: a tag lies outside the text")
        if not isinstance(source := document.source, Source):
            return cls(name, document, document.timexes)
        spans = [source.body.to_markup(timex.start, timex.end) for timex in document.timexes]
        marks = [
            replace(t, start=start, end=end) for t, (start, end) in zip(document.timexes, spans, strict=True)
        ]
        return cls(name, document, marks)


@dataclass
class StandOff:
    path: str
    timexes: list[Timex]  # with the file's own offsets


@dataclass
class Entry:
    """All that a corpus has under one id. Its tags are the stand-off file's, if there is one."""

    copies: list[Copy] = field(default_factory=list)
    stand_offs: list[StandOff] = field(default_factory=list)

    @property
    def copy(self) -> Copy | None:
        """The copy with the tags or, beside a stand-off file, the one that its offsets are likely about."""
        if self.stand_offs:
            return min(self.copies, key=lambda c: (not c.is_marked_up, bool(c.marks)), default=None)
        return min(self.copies, key=lambda copy: not copy.marks)

    @property
    def scheme(self) -> Scheme | None:
        """None if it has no tag."""
        if self.stand_offs:
            return "timex2" if self.stand_offs[0].timexes else None
        return next((copy.document.scheme for copy in self.copies if copy.marks), None)


@dataclass
class Corpus:
    name: str
    entries: dict[str, Entry]


def reconcile(identifier: str, entry: Entry, needs_dates: bool) -> None:
    """Checks that the copies of a document agree, and gives the chosen one the date that any has."""

    def differ(what: str, one: Copy | StandOff, other: Copy | StandOff) -> InputError:
        return InputError(f"{other.path}: document {identifier} is also in {one.path}, with {what}")

    dated = [copy for copy in entry.copies if copy.document.date]
    tagged = [copy for copy in entry.copies if copy.marks and not entry.stand_offs]
    for copy in entry.copies[1:]:
        if not common_views(copy.source, entry.copies[0].source):
            raise differ("another text", entry.copies[0], copy)
    for copy in dated[1:] if needs_dates else ():
        if copy.document.date != dated[0].document.date:
            raise differ("another date", dated[0], copy)
    for copy in tagged[1:]:
        if _summary(move_tags(copy.marks, copy.source, tagged[0].source)) != _summary(
            move_tags(tagged[0].marks, tagged[0].source, tagged[0].source)
        ):
            raise differ("other tags", tagged[0], copy)
    for stand_off in entry.stand_offs[1:]:
        if _summary(stand_off.timexes) != _summary(entry.stand_offs[0].timexes):
            raise differ("other tags", entry.stand_offs[0], stand_off)
    if dated and (chosen := entry.copy):
        chosen.document = replace(chosen.document, date=dated[0].document.date, time=dated[0].document.time)


def _summary(timexes: list[Timex]) -> list[tuple[int, int, list[tuple[str, str]]]]:
    names = COMPARED["timex2"] + COMPARED["timex3"]
    return sorted((t.start, t.end, sorted(attributes_of(t, names).items())) for t in timexes)
