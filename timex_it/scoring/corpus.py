"""A corpus from files in any mix of formats: one entry for each document id."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from timex_it.document import Document, Scheme, Timex
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, describe, format_of, read_documents, stem_of
from timex_it.formats.decoding import decode, read_whole
from timex_it.formats.markup.apf import is_apf, read_apf
from timex_it.formats.markup.source import Source
from timex_it.scoring.alignment import common_views, move_tags
from timex_it.scoring.comparison import ATTRIBUTES, attributes_of

Origin = str | os.PathLike[str] | Document | Iterable[Document]

_MARKUP = ("xml", "sgml")
_SCORED_FORMATS = ("jsonl", "apf", *_MARKUP)


@dataclass
class Copy:
    """A document as one file has it."""

    path: str
    document: Document
    marks: list[Timex]  # its tags, with offsets into `source.markup`

    @cached_property
    def source(self) -> Source:
        return self.document.source or Source.of_plain_text(self.document.text)

    @classmethod
    def in_memory(cls, name: str, document: Document) -> Copy:
        copy = cls(name, document, [])
        for timex in document.timexes:
            if not 0 <= timex.start <= timex.end <= len(document.text):
                raise InputError(f"{name}: document {document.id}: a tag lies outside the text")
            start, end = copy.source.body.to_markup(timex.start, timex.end)
            copy.marks.append(replace(timex, start=start, end=end))
        return copy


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
            return min(self.copies, key=lambda c: (not c.document.source, bool(c.marks)), default=None)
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


def load_corpus(origin: Origin, role: str, encoding: str | None = None) -> Corpus:
    """The corpus in a file, a folder tree or documents in memory, which messages call `role`."""
    entries: defaultdict[str, Entry] = defaultdict(Entry)
    if isinstance(origin, str | os.PathLike):
        name = os.fspath(origin)
        for path in _files(name):
            _read_file(path, entries, encoding)
    else:
        name = role
        for number, document in enumerate([origin] if isinstance(origin, Document) else origin, 1):
            entries[document.id or f"#{number}"].copies.append(Copy.in_memory(name, document))
    for identifier, entry in entries.items():
        _check_agreement(identifier, entry)
    return Corpus(name, dict(entries))


def _files(root: str) -> list[str]:
    if not os.path.exists(root):
        raise InputError(f"{root}: no such file or folder")
    paths = [path for path in _walk(root, set()) if _format_name(path) in _SCORED_FORMATS]
    if not paths:
        raise InputError(f"{root}: eval reads .sgm, .sgml, .xml, .tml, .apf.xml and .jsonl, and found none")
    return paths


def _walk(path: str, seen: set[str]) -> Iterator[str]:
    """Links are followed, once: a part of a corpus must not go missing in silence."""
    if not os.path.isdir(path):
        yield path
    elif (real := os.path.realpath(path)) not in seen:
        seen.add(real)
        for name in sorted(os.listdir(path)):
            if not name.startswith("."):
                yield from _walk(os.path.join(path, name), seen)


def _format_name(path: str) -> str | None:
    entry = format_of(path)
    return entry and entry.name


def _read_file(path: str, entries: defaultdict[str, Entry], encoding: str | None) -> None:
    try:
        if markup := _stand_off_markup(path, encoding):
            for identifier, timexes in read_apf(markup, stem_of(os.path.basename(path))):
                entries[identifier].stand_offs.append(StandOff(path, timexes))
            return
    except (InputError, OSError) as error:
        raise InputError(describe(error, path)) from None
    for document in read_documents(path, ReadOptions(encoding, keep_tags=True)):
        marks = document.source.marks if document.source else document.timexes
        entries[str(document.id).strip()].copies.append(Copy(path, document, marks))


def _stand_off_markup(path: str, encoding: str | None) -> str | None:
    """The file's text if it is APF, which corpora also name plain .xml."""
    name = _format_name(path)
    with open(path, "rb") as stream:
        start = stream.peek().replace(b"\0", b"").decode("latin-1")  # enough to see a tag in UTF-16 too
        if name != "apf" and not (name in _MARKUP and is_apf(start)):
            return None
        markup, _ = decode(read_whole(stream), encoding)
    if not is_apf(markup):
        raise InputError("not APF: it does not start with <source_file>")
    return markup


def _check_agreement(identifier: str, entry: Entry) -> None:
    def differ(what: str, one: Copy | StandOff, other: Copy | StandOff) -> InputError:
        return InputError(f"{other.path}: document {identifier} is also in {one.path}, with {what}")

    dated = [copy for copy in entry.copies if copy.document.date]
    tagged = [copy for copy in entry.copies if copy.marks and not entry.stand_offs]
    for copy in entry.copies[1:]:
        if not common_views(copy.source, entry.copies[0].source):
            raise differ("another text", entry.copies[0], copy)
    for copy in dated[1:]:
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
        chosen.document = replace(chosen.document, date=dated[0].document.date)


def _summary(timexes: list[Timex]) -> list[tuple[int, int, list[tuple[str, str]]]]:
    names = ATTRIBUTES["timex2"] + ATTRIBUTES["timex3"]
    return sorted((t.start, t.end, sorted(attributes_of(t, names).items())) for t in timexes)
