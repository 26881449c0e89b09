"""The entry point: a text goes through scan, cascade, resolve and a scheme."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from timex_it.compiler.files import GrammarFile, read_folder
from timex_it.compiler.grammar import compile_grammar
from timex_it.dates import read_date
from timex_it.document import Document, Range, Scheme, Timex
from timex_it.errors import InputError
from timex_it.locations import GRAMMARS
from timex_it.parsing.cascade import Node, Parse, parse
from timex_it.parsing.scan import Scan
from timex_it.resolving.calendar.clocks import moment
from timex_it.resolving.outline import Outline
from timex_it.resolving.prose.signs import Signs
from timex_it.resolving.prose.tense import TenseFinder
from timex_it.resolving.prose.text import Text
from timex_it.resolving.resolver import resolve
from timex_it.resolving.story import declared_story
from timex_it.resolving.values import Value
from timex_it.schemes.extents import Extents, Marked, range_ends
from timex_it.schemes.recurrence import add_recurrences
from timex_it.schemes.timex3 import as_timex3

Folders = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

SCHEMES = ("timex2", "timex3")
GENRES = ("news", "narrative")
PREFERENCES = {"future": 1, "past": -1}


class Analysis(NamedTuple):
    """A tagged document with the steps that led to it."""

    document: Document
    scan: Scan
    parse: Parse
    outline: Outline
    values: dict[Node, Value]
    timexes: dict[Node, Timex]


class Tagger:
    """Holds the options and the compiled rules. Safe to share between threads, and to pickle.

    `genre="narrative"` says that a text starts inside a story, not at the time of its writing. `prefer`,
    "future" or "past", places the dates whose text gives no sign. `grammars` is a folder of .toml files,
    or several, to add to the shipped ones.
    """

    def __init__(
        self,
        *,
        scheme: Scheme = "timex2",
        genre: str = "news",
        grammars: Folders | None = None,
        prefer: str | None = None,
    ) -> None:
        if scheme not in SCHEMES:
            raise InputError(f"unknown scheme {scheme!r}: choose {' or '.join(SCHEMES)}")
        if genre not in GENRES:
            raise InputError(f"unknown genre {genre!r}: choose {' or '.join(GENRES)}")
        if prefer not in (None, *PREFERENCES):
            raise InputError(f"cannot prefer {prefer!r}: choose {' or '.join(PREFERENCES)}")
        folders = [grammars] if isinstance(grammars, str | os.PathLike) else grammars or ()
        own = [source for folder in folders for source in read_folder(Path(folder))]
        self.__setstate__((scheme, genre, prefer, tuple(own)))

    # The text of the user's rules travels with a pickle: a worker on another machine has no such folder.
    def __getstate__(self) -> tuple[Scheme, str, str | None, tuple[GrammarFile, ...]]:
        return self.scheme, self.genre, self.prefer, self.own_sources

    def __setstate__(self, state: tuple[Scheme, str, str | None, tuple[GrammarFile, ...]]) -> None:
        self.scheme, self.genre, self.prefer, self.own_sources = state
        self.grammar = compile_grammar(_shipped_sources() + self.own_sources)
        self._signs, self._tenses = Signs(self.grammar), TenseFinder(self.grammar.cues)
        self._extents = Extents(self.grammar, self.scheme)

    @property
    def grammar_digest(self) -> str:
        """A short hash of the rules in use, for signing scores."""
        import hashlib

        texts = [source.text for source in _shipped_sources() + self.own_sources]
        return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:8]

    def tag(self, text: str, date: datetime.date | str | None = None) -> Document:
        """Finds and normalises the expressions of a text. With no date, what depends on it gets X."""
        return self._fill(_document(text, date)).document

    def annotate(self, document: Document) -> Document:
        """A copy of `document` whose expressions, ranges and scheme are this tagger's."""
        return self._fill(replace(document)).document

    def analyse(self, text: str, date: datetime.date | str | None = None) -> Analysis:
        """Like `tag`, but keeps the steps, for those who work on rules."""
        return self._fill(_document(text, date), keeps_steps=True)

    def cue_at(self, analysis: Analysis, node: Node) -> str | None:
        """The name of the tense cue that governs a tag."""
        tense = analysis.outline.tense(node)
        return tense.habit or tense.cue

    def _fill(self, document: Document, keeps_steps: bool = False) -> Analysis:
        if not isinstance(document.text, str):
            raise TypeError(f"the text must be a str, not {type(document.text).__name__}")
        scan = Scan(document.text, self.grammar)
        parsed = parse(scan)
        text = Text(scan, self._signs)
        written_on = moment(document.date, document.time) if document.date else None
        outline = Outline(text, parsed.tags, self._tenses, written_on, PREFERENCES.get(self.prefer or "", 0))
        story = declared_story() if self.genre == "narrative" else None
        ends = range_ends(parsed.tags)

        # On a text dense with tags the steps take more memory than the result, so keep only those in use.
        steps = Analysis(document, scan, parsed, outline, {}, {})
        in_use = None if keeps_steps else {*ends, *ends.values()}
        resolved = resolve(parsed.tags if keeps_steps else _drained(parsed.tags), outline, story)
        tags = _noted(self._extents.cut(scan, text, resolved), steps, in_use)
        if self.scheme == "timex3":
            document.timexes = as_timex3(text, tags, ends)
        else:
            document.timexes = [timex for _, _, timex in tags]
        add_recurrences(text, steps.timexes, steps.values)
        document.scheme, document.ranges = self.scheme, _ranges(ends, steps.timexes)
        return steps


def _ranges(ends: dict[Node, Node], timexes: dict[Node, Timex]) -> list[Range]:
    """Those of which the scheme marks both ends."""
    pairs = [(timexes.get(first), timexes.get(last)) for last, first in ends.items()]
    return [Range(first, last) for first, last in pairs if first and last]


def _noted(tags: Iterable[Marked], steps: Analysis, in_use: set[Node] | None) -> Iterator[Marked]:
    """Passes the tags on, and notes in `steps` the habits and those `in_use`, or with None all."""
    for node, value, timex in tags:
        if in_use is None or value.is_generic or node in in_use:
            steps.timexes[node], steps.values[node] = timex, value
        else:
            steps.outline.tenses_asked.pop(node, None)
        yield node, value, timex


def _drained(tags: list[Node]) -> Iterator[Node]:
    tags.reverse()
    while tags:
        yield tags.pop()


def _document(text: str, date: datetime.date | str | None) -> Document:
    day, time = read_date(date)
    return Document(text, day, time=time)


@cache
def _shipped_sources() -> tuple[GrammarFile, ...]:
    return tuple(read_folder(GRAMMARS))


@cache
def _default_tagger() -> Tagger:
    return Tagger()


def tag(text: str, date: datetime.date | str | None = None) -> Document:
    """Tags a text in TIMEX2 with the shipped rules. See `Tagger` for the options."""
    return _default_tagger().tag(text, date)
