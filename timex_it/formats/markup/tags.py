"""A `Timex` as a TIMEX2 or TIMEX3 element, and back."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, starmap
from operator import attrgetter, le

from timex_it.document import Document, Range, Timex
from timex_it.formats.attributes import ANNOTATORS_ONLY, ATTRIBUTES, POINTERS, POSITIONS
from timex_it.formats.markup.source import Span
from timex_it.formats.markup.syntax import write_attributes

# Each field of Timex with the name of its attribute.
_TIMEX2 = {name: name.upper() for name in (*ATTRIBUTES["timex2"], *ANNOTATORS_ONLY)}
_TIMEX3 = {
    "val" if name == "value" else name: name
    for name in (*ATTRIBUTES["timex3"], "comment")
    if name not in POSITIONS
}
_extent = attrgetter("start", "end")
_timex2_values, _timex3_values = attrgetter(*_TIMEX2), attrgetter(*_TIMEX3)
_TIMEX2_NAMES, _TIMEX3_NAMES = (
    (*_TIMEX2.values(),),
    (*_TIMEX3.values(), "temporalFunction", *POINTERS.values()),
)
KNOWN_ATTRIBUTES = {name.upper() for name in (*_TIMEX2_NAMES, *_TIMEX3_NAMES, "tid", "functionInDocument")}


def read_timex(span: Span, text: str, attributes: dict[str, str], element: str = "TIMEX2") -> Timex:
    timex = Timex(*span, text)
    for field, name in (_TIMEX2 if element == "TIMEX2" else _TIMEX3).items():
        setattr(timex, field, attributes.get(name.upper()))
    timex.temporal_function = attributes.get("TEMPORALFUNCTION", "").lower() == "true"
    return timex


def link_timexes(timexes: Sequence[Timex], attributes: Sequence[dict[str, str]]) -> None:
    """Turn the ids by which TIMEX3 elements point at each other into positions in `timexes`."""
    positions = {written["TID"]: i for i, written in enumerate(attributes) if "TID" in written}
    for timex, written in zip(timexes, attributes, strict=True):
        for field, name in POINTERS.items():
            setattr(timex, field, positions.get(written.get(name.upper(), "")))


def ranges_of(timexes: Sequence[Timex]) -> list[Range]:
    """TimeML writes a range as an empty duration that points at its two ends."""
    return [
        Range(timexes[timex.begin_point], timexes[timex.end_point])
        for timex in timexes
        if timex.start == timex.end and timex.begin_point is not None and timex.end_point is not None
    ]


def timex2_attributes(timex: Timex) -> str:
    return _written(_TIMEX2_NAMES, _timex2_values(timex))


def timex3_attributes(timex: Timex, id_at: Callable[[int], str], date_tid: str | None) -> str:
    """All but its own id. `id_at` gives the id of the tag at a position."""
    own = _timex3_values(timex)
    is_anchored = timex.temporal_function or (timex.start == timex.end and timex.type != "DURATION")
    anchor = id_at(timex.anchor_time) if timex.anchor_time is not None else date_tid if is_anchored else None
    ends = [None if end is None else id_at(end) for end in (timex.begin_point, timex.end_point)]
    return _written(_TIMEX3_NAMES, (*own, "true" if timex.temporal_function else "false", anchor, *ends))


@lru_cache(maxsize=4096)
def _written(names: tuple[str, ...], values: tuple[str | None, ...]) -> str:
    return write_attributes(dict(zip(names, values, strict=True)))


def inline_tags(
    document: Document, spans: Sequence[Span] | None = None, first_tid: int = 1, date_tid: str | None = None
) -> Iterator[tuple[int, str]]:
    """The tags of the document's expressions with their places, in order. `spans` may replace the extents."""
    element, timexes = document.scheme.upper(), document.timexes
    closing = f"</{element}>"
    open_ends: list[int] = []

    def tid_at(position: int) -> str:
        return f"t{first_tid + position}"

    def rank(position: int) -> int:
        """At one place, an empty tag comes first and then the longest. One number takes little memory."""
        start, end = spans[position] if spans else _extent(timexes[position])
        return (start << 40) - end if start < end else (start << 40) - (1 << 39)

    positions = range(len(timexes))
    is_in_order = all(starmap(le, pairwise(map(rank, positions))))  # sorting many tags takes much memory
    for i in positions if is_in_order else sorted(positions, key=rank):
        timex = timexes[i]
        start, end = spans[i] if spans else _extent(timex)
        while open_ends and open_ends[-1] <= start:
            yield open_ends.pop(), closing
        if element == "TIMEX2":
            attributes = timex2_attributes(timex)
        else:
            attributes = f' tid="{tid_at(i)}"{timex3_attributes(timex, tid_at, date_tid)}'
        if start < end:
            yield start, f"<{element}{attributes}>"
            open_ends.append(min(end, open_ends[-1]) if open_ends else end)  # elements cannot cross
        else:
            yield start, f"<{element}{attributes}/>"
    while open_ends:
        yield open_ends.pop(), closing
