"""brat in. What is not a temporal expression stays in the document's `source`, for the writer to keep."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from timex_it.decoding import read_text
from timex_it.document import Document, Range, Scheme, Timex
from timex_it.errors import InputError
from timex_it.formats import ReadOptions, Record
from timex_it.formats.attributes import POINTERS
from timex_it.formats.brat.notes import read_note
from timex_it.formats.brat.offsets import Entity, fitted
from timex_it.formats.brat.vocabulary import CHOICES, EMPTY, FREE, FUNCTION, INFO, RANGE
from timex_it.formats.date_order import date_of_record
from timex_it.formats.markup.tags import ranges_of
from timex_it.selection import in_order

_ENTITY = re.compile(r"(T\S*+)\t(\S++) ((?:[0-9]{1,15} [0-9]{1,15};?)++)(?:\t(.*))?")
_OTHER = re.compile(r"([AMRENT#*]\S*+)\t([^\t]++)(?:\t(.*))?")
_FIELDS = {name for names in (*CHOICES.values(), *FREE.values()) for name in names} - {"value"}
_POINTER_FIELDS = {name.lower(): field for field, name in POINTERS.items()}
_SCHEMES: dict[str, Scheme] = {"TIMEX2": "timex2", "TIMEX3": "timex3"}


@dataclass
class BratSource:
    tags: dict[str, Timex] = field(default_factory=dict)  # as the file had them, by id
    entities: list[Entity] = field(default_factory=list)  # the annotator's others
    lines: list[str] = field(default_factory=list)  # the relations, events, attributes and notes not ours
    rewritten: list[str] = field(default_factory=list)  # the ids of our other lines, which get new ones
    has_gaps: bool = False

    def losses(self, document: Document, target: str) -> Iterator[str]:
        if self.has_gaps:
            yield "tags in several pieces now take in the words between them"
        if target != "brat":
            if self.entities or self.lines:
                yield f"{target} cannot hold brat's other entities, relations and notes"
            return
        from timex_it.formats.brat.writing import surviving_lines

        if len(surviving_lines(self, document)) < len(self.lines):
            yield "annotations that pointed at a tag which is gone were removed with it"


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[tuple[None, str]]:
    yield None, read_text(stream, options.encoding)


def parse(record: Record, options: ReadOptions) -> Iterator[Document]:
    if (text := record.companion) is None:
        raise InputError("brat's text is in a file of its own: name the .ann file, or its folder")
    entities, others = _lines(record.content)
    source, schemes, infos = BratSource(), set(), set()
    for entity in fitted(entities, text):
        if scheme := _SCHEMES.get(entity.type.upper().removesuffix(EMPTY.upper())):
            schemes.add(scheme)
            source.tags[entity.id] = _timex(entity, text)
            pieces = pairwise(sorted(entity.fragments))
            source.has_gaps |= any(text[end:start].strip() for (_, end), (start, _) in pieces)
        elif entity.type == INFO:
            infos.add(entity.id)
            source.rewritten.append(entity.id)
        else:
            source.entities.append(entity)
    if len(schemes) > 1:
        raise InputError("one document has both TIMEX2 and TIMEX3 tags")
    if schemes and not (options.keep_tags or options.retag):
        raise InputError(f"has {min(schemes).upper()} tags already: give --retag to replace them")

    document = Document(text, timexes=list(source.tags.values()), scheme=min(schemes, default="timex2"))
    positions = {identifier: position for position, identifier in enumerate(source.tags)}
    info: dict[str, str] = {}
    for number, line in others:
        try:
            name, *targets = line[2].split() or [""]
            if line[1][0] == "#" and targets and targets[0] in infos:
                info |= read_note(line[3] or "", ("id", "date"))
            elif _apply(line[1][0], name, targets, line[3] or "", document, positions):
                source.rewritten.append(line[1])
            else:
                source.lines.append(line[0])
        except InputError as error:
            raise InputError(f"{error} (line {number})") from None
    document.id, document.source = info.get("id") or record.name, source
    document.date, document.time = date_of_record(info.get("date") or info.get("val"), record, options)
    document.ranges = document.ranges or ranges_of(document.timexes)
    if not options.keep_tags:
        document.timexes, document.ranges, source.has_gaps = [], [], False
    yield in_order(document)


def _lines(written: str) -> tuple[list[Entity], list[tuple[int, re.Match[str]]]]:
    entities, others = dict[str, Entity](), []
    for number, line in enumerate(
        re.split(r"\r\n?|\n", written) if "\r" in written else written.split("\n"), 1
    ):
        if found := _ENTITY.fullmatch(line):
            pairs = [fragment.split() for fragment in found[3].split(";") if fragment]
            if found[1] in entities or any(len(pair) != 2 for pair in pairs):
                raise InputError(
                    f"{found[1][:20]} is defined twice, or its offsets are not pairs (line {number})"
                )
            fragments = [(int(start), int(end)) for start, end in pairs]
            entities[found[1]] = Entity(found[1], found[2], fragments, found[4] or "", number)
        elif line[:1] != "T" and (found := _OTHER.fullmatch(line)):
            others.append((number, found))
        elif line.strip():
            raise InputError(
                f"{line[:40]!r} is not a brat annotation: a tab must follow its id (line {number})"
            )
    return list(entities.values()), others


def _timex(entity: Entity, text: str) -> Timex:
    start, end = min(entity.fragments)[0], max([end for _, end in entity.fragments])
    if entity.type.lower().endswith(EMPTY):
        start = end
    return Timex(start, end, text[start:end])


def _apply(
    kind: str, name: str, targets: list[str], note: str, document: Document, positions: dict[str, int]
) -> bool:
    """Gives a tag what a line says of it. False if the line is about something else."""
    name = "val" if name.lower() == "value" else name.lower()
    if kind == "R":
        ends = [positions.get(target.partition(":")[2], -1) for target in sorted(targets)]
        if len(ends) != 2 or -1 in ends:
            return False
        first, last = (document.timexes[end] for end in ends)
        if name == RANGE.lower():
            document.ranges.append(Range(first, last))
        elif name in _POINTER_FIELDS:
            setattr(first, _POINTER_FIELDS[name], ends[1])
        return name == RANGE.lower() or name in _POINTER_FIELDS
    if not targets or targets[0] not in positions:
        return False
    timex = document.timexes[positions[targets[0]]]
    if kind == "#" and name == "annotatornotes":
        for attribute, value in read_note(note, _FIELDS).items():
            setattr(timex, attribute, value or None)
    elif kind in "AM" and name == FUNCTION.lower():
        timex.temporal_function = targets[1:] in ([], ["true"])
    elif kind in "AM" and name in _FIELDS:
        setattr(timex, name, " ".join(targets[1:]) or "YES")
    else:
        return False
    return True
