"""One document's gold and system tags, side by side on one text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from timex_it.document import Timex
from timex_it.errors import InputError

MAX_STACKED = 100  # tags of one side over one character; pairing them takes quadratic time

# The attributes that are compared, by the gold's scheme.
ATTRIBUTES = {
    "timex2": ("val", "mod", "set", "anchor_val", "anchor_dir", "non_specific", "comment"),
    "timex3": ("val", "mod", "type", "quant", "freq"),
}


def attributes_of(timex: Timex, names: Iterable[str]) -> dict[str, str]:
    """The named attributes that `timex` has. An empty one is absent, and so is SET="NO"."""
    found = {name: value for name in names if (value := (getattr(timex, name) or "").strip())}
    if found.get("set") == "NO":
        del found["set"]
    return found


def value_of(timex: Timex) -> str:
    return (timex.val or "").strip()


@dataclass
class Comparison:
    id: str
    text: str | None  # None when both sides are stand-off files
    gold: list[Timex]
    system: list[Timex]

    @cached_property
    def overlaps(self) -> dict[tuple[int, int], float]:
        """For each gold and system tag that meet, by position: the share of the longer that they share."""
        sides = self.gold, self.system
        starts = sorted((tag.start, side, i) for side in (0, 1) for i, tag in enumerate(sides[side]))
        open_tags: list[list[int]] = [[], []]
        shares = {}
        for start, side, position in starts:
            open_tags = [[i for i in open_tags[s] if sides[s][i].end >= start] for s in (0, 1)]
            open_tags[side].append(position)
            if len(open_tags[side]) > MAX_STACKED:
                raise InputError(f"document {self.id}: more than {MAX_STACKED} tags overlap at {start}")
            for other in open_tags[1 - side]:
                g, s = (other, position) if side else (position, other)
                if share := _share(self.gold[g], self.system[s]):
                    shares[g, s] = share
        return shares

    @cached_property
    def pairs(self) -> list[tuple[Timex | None, Timex | None]]:
        """Every tag once, in the order of the text: paired best overlap first, or beside None."""
        partners: dict[int, int] = {}
        taken = set()
        for g, s in sorted(self.overlaps, key=lambda pair: (-self.overlaps[pair], pair)):
            if g not in partners and s not in taken:
                partners[g] = s
                taken.add(s)
        pairs: list[tuple[Timex | None, Timex | None]] = [
            (tag, self.system[partners[g]] if g in partners else None) for g, tag in enumerate(self.gold)
        ]
        pairs += [(None, tag) for s, tag in enumerate(self.system) if s not in taken]
        return sorted(pairs, key=lambda pair: min(tag.start for tag in pair if tag))


def same_extent(one: Timex, other: Timex) -> bool:
    return (one.start, one.end) == (other.start, other.end)


def _share(one: Timex, other: Timex) -> float:
    if same_extent(one, other):  # two empty tags too
        return 1.0
    shared = min(one.end, other.end) - max(one.start, other.start)
    return shared / max(one.end - one.start, other.end - other.start) if shared > 0 else 0.0
