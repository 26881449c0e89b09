"""A `Timex` as a TIMEX2 or TIMEX3 element, and back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from timex_it.document import Document, Timex
from timex_it.formats.markup.source import Span
from timex_it.formats.markup.syntax import write_attributes

# Each field of Timex with the name of its attribute.
_TIMEX2 = {name: name.upper() for name in ("val", "mod", "set", "anchor_val", "anchor_dir")} | {
    "non_specific": "NON_SPECIFIC",
    "comment": "COMMENT",
}
_TIMEX3 = {"type": "type", "val": "value", "mod": "mod", "quant": "quant", "freq": "freq"}
_POINTERS = {"anchor_time": "anchorTimeID", "begin_point": "beginPoint", "end_point": "endPoint"}


def read_timex(span: Span, text: str, attributes: dict[str, str], element: str = "TIMEX2") -> Timex:
    timex = Timex(*span, text)
    for field, name in (_TIMEX2 if element == "TIMEX2" else _TIMEX3).items():
        setattr(timex, field, attributes.get(name.upper()))
    return timex


def link_timexes(timexes: Sequence[Timex], attributes: Sequence[dict[str, str]]) -> None:
    """Turn the ids by which TIMEX3 elements point at each other into positions in `timexes`."""
    positions = {written["TID"]: i for i, written in enumerate(attributes) if "TID" in written}
    for timex, written in zip(timexes, attributes, strict=True):
        for field, name in _POINTERS.items():
            setattr(timex, field, positions.get(written.get(name.upper(), "")))


def timex2_attributes(timex: Timex) -> str:
    return write_attributes({name: getattr(timex, field) for field, name in _TIMEX2.items()})


def _timex3_attributes(timex: Timex, position: int, first_tid: int, date_tid: str | None) -> str:
    attributes: dict[str, str | None] = {"tid": f"t{first_tid + position}"}
    attributes |= {name: getattr(timex, field) for field, name in _TIMEX3.items()}
    if timex.start == timex.end and timex.type != "DURATION":
        attributes["anchorTimeID"] = date_tid
    for field, name in _POINTERS.items():
        if (target := getattr(timex, field)) is not None:
            attributes[name] = f"t{first_tid + target}"
    return write_attributes(attributes)


def inline_tags(
    document: Document, spans: Sequence[Span], first_tid: int = 1, date_tid: str | None = None
) -> Iterator[tuple[int, str]]:
    """The tags of the document's expressions, each with its place, in order. `spans` has their extents."""
    element = document.scheme.upper()
    closing = f"</{element}>"
    open_ends: list[int] = []
    # At one place, an empty tag comes first and then the longest.
    for start, is_filled, _, end, i in sorted((s, e > s, -e, e, i) for i, (s, e) in enumerate(spans)):
        while open_ends and open_ends[-1] <= start:
            yield open_ends.pop(), closing
        timex = document.timexes[i]
        if element == "TIMEX2":
            attributes = timex2_attributes(timex)
        else:
            attributes = _timex3_attributes(timex, i, first_tid, date_tid)
        if is_filled:
            yield start, f"<{element}{attributes}>"
            open_ends.append(min(end, open_ends[-1]) if open_ends else end)  # elements cannot cross
        else:
            yield start, f"<{element}{attributes}/>"
    while open_ends:
        yield open_ends.pop(), closing
