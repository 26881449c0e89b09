"""What a document has that an output format cannot hold. Each kind of loss is one sentence."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from timex_it.document import Document, Range, Timex
from timex_it.formats.attributes import ANNOTATORS_ONLY, BEYOND_TIMEX
from timex_it.formats.markup.syntax import UNFIT
from timex_it.formats.markup.tags import ranges_of

_EXTRAS = ("kind", *BEYOND_TIMEX)
# The attributes that each format has no place for.
_DROPPED = {
    "xml": _EXTRAS,
    "apf": _EXTRAS,
    "cat": _EXTRAS,
    "brat": ("kind", "bound", "recurrence"),
    "csv": (*ANNOTATORS_ONLY, "temporal_function"),
    "tsv": (*ANNOTATORS_ONLY, "temporal_function"),
}


def _crosses(document: Document) -> bool:
    open_ends: list[int] = []
    for timex in (timex for timex in document.timexes if timex.start < timex.end):
        while open_ends and open_ends[-1] <= timex.start:
            open_ends.pop()
        if open_ends and open_ends[-1] < timex.end:
            return True
        open_ends.append(timex.end)
    return False


def _overlaps(document: Document) -> bool:
    filled = [timex for timex in document.timexes if timex.start < timex.end]
    return any(one.end > other.start for one, other in pairwise(filled))


def _has_own_ranges(document: Document) -> bool:
    """Ranges that no empty duration stands for."""

    def places(ranges: Sequence[Range]) -> set[tuple[int, int]]:
        return {(ends.first.end, ends.last.end) for ends in ranges}

    return bool(document.ranges and places(document.ranges) - places(ranges_of(document.timexes)))


def _any_tag(test: Callable[[Timex], object]) -> Callable[[Document], bool]:
    return lambda document: any(map(test, document.timexes))


def _fields_but(*kept: str) -> Callable[[Document], object]:
    return lambda document: {name.lower() for name in document.fields} - {"id", "date", *kept}


# What is lost, in which formats, and the test for it.
_LOSSES: list[tuple[str, tuple[str, ...], Callable[[Document], object]]] = [
    ("values and attributes, ids, dates or spacing", ("iob2",), lambda document: True),
    ("the text or its date: keep the sources", ("apf",), lambda document: True),
    ("the text around the tags' sentences", ("csv", "tsv"), lambda document: document.timexes),
    ("documents with no tags", ("csv", "tsv"), lambda document: not document.timexes),
    ("tags that cross: the later one ends with the earlier", ("xml",), _crosses),
    ("tags inside or across others", ("iob2",), _overlaps),
    ("empty tags", ("apf", "iob2"), _any_tag(lambda timex: timex.start == timex.end)),
    ("spaces at the edge of a tag", ("cat",), _any_tag(lambda timex: timex.text != timex.text.strip())),
    ("line ends at the edge of a tag", ("brat",), _any_tag(lambda t: t.text != t.text.strip("\r\n"))),
    ("ranges", ("xml", "cat", "apf", "csv", "tsv", "iob2"), _has_own_ranges),
    ("control characters: each became a space", ("xml", "cat"), lambda document: UNFIT.search(document.text)),
    ("the other fields of a document", ("xml", "apf", "brat", "cat", "iob2"), _fields_but()),
    ("fields other than the title and the url", ("html",), _fields_but("title", "url")),
    ("TIMEX3: the tags became TIMEX2 with VAL, MOD and SET", ("apf",), lambda d: d.scheme == "timex3"),
]


def source_losses(document: Document, target: str) -> Iterator[str]:
    """What its file had beside the text and the tags, and the output will not."""
    if losses := getattr(document.source, "losses", None):
        yield from losses(document, target)


def conversion_losses(document: Document, target: str) -> Iterator[str]:
    yield from source_losses(document, target)
    if target == "cat" and hasattr(document.source, "tokens"):
        return  # it is written into its own file
    yield from getattr(document.source, "unread", ())
    for what, formats, is_lost in _LOSSES:
        if target in formats and is_lost(document):
            yield f"{target} cannot hold {what}"
    for name in _DROPPED.get(target, ()):
        if any(getattr(timex, name) for timex in document.timexes):
            yield f"{target} cannot hold a tag's {name}"


def as_apf_holds(document: Document) -> Document:
    timexes = [
        replace(timex, set="YES") if timex.type == "SET" else timex
        for timex in document.timexes
        if timex.start < timex.end
    ]
    return replace(document, timexes=timexes, ranges=[], scheme="timex2")
