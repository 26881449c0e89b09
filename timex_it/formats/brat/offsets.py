"""Fits the offsets of a .ann file to its text, whichever way the program that wrote it counts."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from timex_it.errors import InputError


class Entity(NamedTuple):
    id: str
    type: str
    fragments: list[tuple[int, int]]
    quote: str
    line: int


def fitted(entities: Sequence[Entity], text: str) -> list[Entity]:
    """With offsets in code points of `text`, under the first counting that fits every entity."""
    failures = []
    for counting in product((False, True), repeat=3):
        convert, placed = _converter(text, *counting), list[Entity]()
        for entity in entities:
            fragments = [(convert(start), convert(end)) for start, end in entity.fragments]
            if not _fits(fragments, entity.quote, text):
                failures.append((len(placed), entity))
                break
            placed.append(entity._replace(fragments=fragments) if any(counting) else entity)
        else:
            return placed
    entity = max(failures, key=lambda failure: failure[0])[1]
    start, end = entity.fragments[0][0], entity.fragments[-1][1]
    raise InputError(
        f"{entity.id[:20]} quotes {entity.quote[:60]!r}, but from {start} to {end} the text has "
        f"{text[start:end][:60]!r}: was the .txt changed after it was annotated? (line {entity.line})"
    )


def _fits(fragments: list[tuple[int, int]], quote: str, text: str) -> bool:
    if not all(0 <= start <= end <= len(text) for start, end in fragments):
        return False
    if sum(end - start for start, end in fragments) > 2 * len(quote) + 100:  # before copying that much
        return False
    found = " ".join([text[start:end] for start, end in fragments])
    return found == quote or found.split() == quote.split()


def _converter(text: str, counts_mark: bool, is_utf16: bool, crlf_is_one: bool) -> Callable[[int], int]:
    """From an offset as counted to one in code points. The text has lost its byte order mark."""
    special = ["[\U00010000-\U0010ffff]"] * is_utf16 + ["\r\n"] * crlf_is_one
    places, shifts = [], [-counts_mark]
    for match in re.finditer("|".join(special), text) if special else ():
        places.append(match.start() - shifts[-1])
        shifts.append(shifts[-1] + (1 if match[0] == "\r\n" else -1))
    return lambda offset: max(offset + shifts[bisect_left(places, offset)], 0)
