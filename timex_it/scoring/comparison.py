"""One document's gold and system tags, side by side on one text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from timex_it.document import Scheme, Timex
from timex_it.errors import InputError
from timex_it.formats.attributes import ANNOTATORS_ONLY, ATTRIBUTES, POSITIONS

MAX_STACKED = 100  # tags of one side over one character; pairing them takes quadratic time

# The attributes that are compared, by the gold's scheme. TIMEX3's value goes by TIMEX2's name.
COMPARED: dict[Scheme, tuple[str, ...]] = {
    "timex2": ATTRIBUTES["timex2"] + ANNOTATORS_ONLY,
    "timex3": (
        "val",
        *(name for name in ATTRIBUTES["timex3"] if name not in ("value", *POSITIONS)),
    ),
}

Attributes = dict[str, str]


def attributes_of(timex: Timex, names: Iterable[str]) -> Attributes:
    """The named attributes that `timex` has. An empty one is absent, and so is SET="NO"."""
    found = {name: value for name in names if (raw := getattr(timex, name)) and (value := raw.strip())}
    if found.get("set") == "NO":
        del found["set"]
    return found


class Comparison:
    """Tags go by their positions in `gold` and `system`. `text` is None when both are stand-off files."""

    def __init__(
        self, id: str, text: str | None, gold: list[Timex], system: list[Timex], names: Sequence[str]
    ) -> None:
        self.id, self.text, self.gold, self.system = id, text, gold, system
        self.gold_attributes = [attributes_of(tag, names) for tag in gold]
        self.system_attributes = [attributes_of(tag, names) for tag in system]
        self.overlaps = self._overlaps()
        self.partners: dict[int, int] = {}  # of the gold's tags: one to one, the best overlap first
        taken = set()
        for _, (g, s) in sorted([(-share, pair) for pair, share in self.overlaps.items()]):
            if g not in self.partners and s not in taken:
                self.partners[g] = s
                taken.add(s)
        self.false_alarms = [tag for s, tag in enumerate(system) if s not in taken]

    def partner_of(self, g: int) -> Timex | None:
        return self.system[self.partners[g]] if g in self.partners else None

    def _overlaps(self) -> dict[tuple[int, int], float]:
        """For each gold and system tag that meet, in the text's order: the share of the longer in common."""
        sides = self.gold, self.system
        starts = sorted([(tag.start, side, i, tag) for side in (0, 1) for i, tag in enumerate(sides[side])])
        open_tags: list[list[tuple[int, Timex]]] = [[], []]
        shares = {}
        for start, side, position, tag in starts:
            stack = open_tags[side] = [entry for entry in open_tags[side] if entry[1].end >= start]
            stack.append((position, tag))
            if len(stack) > MAX_STACKED:
                raise InputError(f"document {self.id}: more than {MAX_STACKED} tags overlap at {start}")
            for other_position, other in open_tags[1 - side]:
                if other.end >= start and (share := _share(tag, other)):
                    shares[(other_position, position) if side else (position, other_position)] = share
        return shares


def same_extent(one: Timex, other: Timex) -> bool:
    return one.start == other.start and one.end == other.end


def _share(one: Timex, other: Timex) -> float:
    """Of two tags that overlap or touch."""
    if same_extent(one, other):  # two empty tags too
        return 1.0
    shared = min(one.end, other.end) - max(one.start, other.start)
    return shared / max(one.end - one.start, other.end - other.start)
