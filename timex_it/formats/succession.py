"""Which new tag takes the place of which old one, so that an annotator's links to the old one still hold."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from timex_it.document import Timex

_REACH = 20  # how many tags on each side are looked at


def inherited_ids(old: Mapping[str, Timex], new: Sequence[Timex]) -> dict[int, str]:
    """By position in `new`, the id of the old tag that each overlaps best. No id is given twice."""
    order = sorted(range(len(new)), key=lambda position: new[position].start) if old else []
    starts = [new[position].start for position in order]
    pairs = []
    for rank, (identifier, tag) in enumerate(old.items()):
        middle = bisect_left(starts, tag.start)
        for position in order[max(middle - _REACH, 0) : middle + _REACH]:
            if share := _share(tag, new[position]):
                pairs.append((-share, tag.val != new[position].val, rank, position, identifier))
    ids, taken = dict[int, str](), set()
    for *_, position, identifier in sorted(pairs):
        if position not in ids and identifier not in taken:
            ids[position] = identifier
            taken.add(identifier)
    return ids


def _share(one: Timex, other: Timex) -> float:
    if one.start == one.end == other.start == other.end:
        return one.type == other.type
    shared = min(one.end, other.end) - max(one.start, other.start)
    return shared / max(one.end - one.start, other.end - other.start) if shared > 0 else 0
