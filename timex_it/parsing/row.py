"""The symbols as the rules see them, and the matches of the rules among them."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable, MutableSequence, Sequence

from timex_it.compiler.index import RuleIndex, Site

# A match as the keys that it is sorted by: minus its length, its start, and its rule's rank in the index.
Reading = tuple[int, int, int]
# The positions from one up to another, and the symbol that takes their place.
Replacement = tuple[int, int, str]

_COUNTED = list(range(10_000))


class Row:
    """A position is an index into `symbols`, which grows shorter as nodes take the place of their tokens."""

    __slots__ = ("_index", "by_token", "sites", "starts", "symbols")

    def __init__(self, by_token: list[str], index: RuleIndex) -> None:
        self.by_token, self._index = by_token, index  # a node's symbol stands at its first token
        self.symbols = "".join(by_token)
        self.starts = _counted(len(by_token) + 1)  # the first token at each position
        self.sites = index.sites(self.symbols, by_token)  # where rules may match, by token

    def readings(self, stage: int, sites: dict[int, Site]) -> list[Reading]:
        """All the matches of a stage's rules, overlapping ones too. A match may be listed twice."""
        found = []
        symbols, starts = self.symbols, self.starts
        has_shrunk = len(symbols) < len(self.by_token)
        for token, site in sites.items():
            if not site[stage]:
                continue
            position = bisect_left(starts, token) if has_shrunk else token
            for rule, rank, least, most in site[stage]:
                start, latest = position - most if position > most else 0, position - least
                # The last argument keeps the GIL, which is quicker.
                if start == latest:
                    if match := rule.regex.match(symbols, start, None, False):
                        found.append((start - match.end(), start, rank))
                    continue
                horizon = latest + rule.reach  # no match that starts in time can look beyond it
                while start <= latest and (match := rule.regex.search(symbols, start, horizon, False)):
                    start, end = match.span()
                    if start <= latest:
                        found.append((start - end, start, rank))
                    start += 1
        return found

    def replace(self, replacements: Iterable[Replacement]) -> Sequence[int]:
        """Makes the replacements, which are in order, and gives their new positions."""
        symbols, starts, sites, by_token = self.symbols, self.starts, self.sites, self.by_token
        pieces: list[str] = []
        new_starts, positions = starts[:0], starts[:0]  # empty, and as compact
        copied = kept = lost = 0
        for start, end, symbol in replacements:
            by_token[starts[start]] = symbol
            pieces += symbols[copied:start], symbol
            positions.append(start - lost)
            copied = end
            if end - start > 1:
                new_starts += starts[kept : start + 1]
                kept, lost = end, lost + end - start - 1
                for token in starts[start + 1 : end]:
                    sites.pop(token, None)
        self.symbols = "".join(pieces) + symbols[copied:]
        if lost:
            new_starts += starts[kept:]
            self.starts = new_starts
        self._index.refresh(sites, by_token, self.starts, positions)
        return positions


def _counted(count: int) -> MutableSequence[int]:
    """From 0. A list is quicker, but a long one takes ten times the memory of an array."""
    return _COUNTED[:count] if count <= len(_COUNTED) else array("I", range(count))
