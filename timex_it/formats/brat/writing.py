"""brat out: two files for each document, and the editor's configuration."""

from __future__ import annotations

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count, islice
from operator import attrgetter

from timex_it.document import Document, Scheme, Timex
from timex_it.formats.attributes import POINTERS
from timex_it.formats.brat import vocabulary
from timex_it.formats.brat.notes import write_note
from timex_it.formats.brat.reading import BratSource
from timex_it.formats.brat.vocabulary import CHOICES, EMPTY, FREE, FUNCTION, INFO, RANGE
from timex_it.formats.succession import inherited_ids

_IN_ONE_LINE = re.compile(r"[^\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]+")
_LONGEST_WORD = 40
_WORD = re.compile(rf"\S{{1,{_LONGEST_WORD}}}")
_AT_A_TIME = 1000  # lines
_NUMBER = re.compile(r"(?<![^\s:])[TAR#]([0-9]{1,15})(?![0-9])")
_FIELDS = {scheme: (*names, *CHOICES[scheme]) for scheme, names in FREE.items()}
_values_of = {scheme: attrgetter(*names) for scheme, names in _FIELDS.items()}


def common_files(scheme: Scheme) -> Mapping[str, bytes]:
    return {
        "annotation.conf": vocabulary.annotation_conf(scheme).encode(),
        "visual.conf": vocabulary.visual_conf(scheme).encode(),
    }


def files(document: Document) -> Mapping[str, bytes]:
    annotations, lines = io.BytesIO(), _lines(document)
    while some := list(islice(lines, _AT_A_TIME)):
        annotations.write("\n".join([*some, ""]).encode(errors="replace"))
    return {".txt": document.text.encode(errors="replace"), ".ann": annotations.getvalue()}


def surviving_lines(source: BratSource, document: Document) -> list[str]:
    """The annotator's other lines, without those that rest on a tag which has no successor."""
    gone = list(source.tags.keys() - inherited_ids(source.tags, document.timexes).values())
    gone += source.rewritten
    resting = defaultdict(list)
    for number, line in enumerate(source.lines):
        for target in line.split("\t")[1].split():
            resting[target.rpartition(":")[2]].append(number)
    dropped = set()
    while gone:
        for number in resting.pop(gone.pop(), ()):
            dropped.add(number)
            gone.append(source.lines[number].partition("\t")[0])
    return [line for number, line in enumerate(source.lines) if number not in dropped]


def _lines(document: Document) -> Iterator[str]:
    text, scheme, entity_type = document.text, document.scheme, document.scheme.upper()
    source = document.source if isinstance(document.source, BratSource) else BratSource()
    used = [*source.tags, *(entity.id for entity in source.entities), *source.lines]
    first = max(map(int, _NUMBER.findall(" ".join(used))), default=0) + 1
    entities, attributes, relations, notes = (_ids(kind, first) for kind in "TAR#")

    if note := write_note({"id": document.id, "date": document.iso_date}):
        word = _WORD.search(text)
        yield _entity(identifier := next(entities), INFO, [word.span() if word else (0, 0)], text)
        yield f"{next(notes)}\tAnnotatorNotes {identifier}\t{note}"

    inherited = inherited_ids(source.tags, document.timexes)
    ids = [inherited.get(position) or next(entities) for position in range(len(document.timexes))]
    for identifier, timex in zip(ids, document.timexes, strict=True):
        if (words := text[timex.start : timex.end]) and words.isprintable():
            yield f"{identifier}\t{entity_type} {timex.start} {timex.end}\t{words}"
        else:
            yield _entity(identifier, entity_type + EMPTY * (not words), _fragments(timex, text), text)
        choices, note = _attributes_and_note(scheme, _values_of[scheme](timex))
        for name, value in choices:
            yield f"{next(attributes)}\t{name} {identifier}{value}"
        if timex.temporal_function:
            yield f"{next(attributes)}\t{FUNCTION} {identifier}"
        if note:
            yield f"{next(notes)}\tAnnotatorNotes {identifier}\t{note}"
        for field, name in POINTERS.items() if scheme == "timex3" else ():
            if (target := getattr(timex, field)) is not None:
                yield f"{next(relations)}\t{name} Arg1:{identifier} Arg2:{ids[target]}\t"
    for start, end in document.range_positions():
        yield f"{next(relations)}\t{RANGE} Arg1:{ids[start]} Arg2:{ids[end]}\t"

    for entity in source.entities:
        yield _entity(entity.id, entity.type, entity.fragments, text)
    yield from surviving_lines(source, document) if source.lines else ()


def _ids(kind: str, first: int) -> Iterator[str]:
    return (f"{kind}{number}" for number in count(first))


@lru_cache(maxsize=4096)
def _attributes_and_note(scheme: Scheme, values: tuple[str | None, ...]) -> tuple[list[tuple[str, str]], str]:
    """Each attribute with what follows the entity's id on its line, and the note that holds the rest."""
    attributes, free = [], dict(zip(_FIELDS[scheme], values, strict=True))
    for name, choices in CHOICES[scheme].items():
        if free[name] in choices:  # the editor would refuse another value as an attribute
            value = free.pop(name)
            attributes.append((name, f" {value}" if len(choices) > 1 else ""))
    return attributes, write_note(free)


def _fragments(timex: Timex, text: str) -> list[tuple[int, int]]:
    """An entity has a fragment for each line. An empty tag lies on the word before it, to be clicked."""
    start, end = timex.start, timex.end
    if start == end:
        before = text[max(end - _LONGEST_WORD, 0) : end]
        return [(end - len(before.split()[-1]) if before[-1:].strip() else end, end)]
    return [line.span() for line in _IN_ONE_LINE.finditer(text, start, end)] or [(end, end)]


def _entity(identifier: str, name: str, fragments: list[tuple[int, int]], text: str) -> str:
    offsets = ";".join([f"{start} {end}" for start, end in fragments])
    quote = " ".join([text[start:end] for start, end in fragments]).replace("\n", " ").replace("\r", " ")
    return f"{identifier}\t{name} {offsets}\t{quote}"
