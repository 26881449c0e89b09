"""Finds the few rules that are worth trying at a place, from its symbol and the two beside it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate
from operator import or_, xor

from timex_it.compiler.alphabet import Alphabet
from timex_it.compiler.fragments import character_class, runs_of
from timex_it.compiler.rule import Rule

_CACHED_SITES = 20_000

# A rule to try, its rank, and at least and at most how many symbols back its match would start.
Attempt = tuple[Rule, int, int, int]
# What is worth trying at a place, in each stage.
Site = Sequence[tuple[Attempt, ...]]


class RuleIndex:
    """Each anchor of each rule has a bit. A symbol allows some anchors at its place, and some beside it."""

    def __init__(self, stages: Sequence[Sequence[Rule]], alphabet: Alphabet) -> None:
        """A stage is some rules that are tried together: a step of retagging, a level, or the links."""
        self.stages = stages
        stage_of = {rule: number for number, rules in enumerate(stages) for rule in rules}
        # A rule's rank is its place here. The lower one wins a tie.
        self.rules: Sequence[Rule] = sorted(stage_of, key=Rule.precedence, reverse=True)
        self.reach = max((rule.reach for rule in self.rules), default=0)
        self._attempts = [
            (stage_of[rule], (rule, rank, anchor.earliest, anchor.latest))
            for rank, rule in enumerate(self.rules)
            for anchor in rule.anchors
        ]
        anchors = [anchor for rule in self.rules for anchor in rule.anchors]
        anything = (1 << len(alphabet)) - 1
        self._at = _by_symbol((a.symbols for a in anchors), alphabet)
        self._left = _by_symbol((anything if a.left_is_open else a.left for a in anchors), alphabet)
        self._right = _by_symbol((anything if a.right_is_open else a.right for a in anchors), alphabet)
        self._trigger = re.compile(character_class(reduce(or_, (anchor.symbols for anchor in anchors), 0)))
        self._sites: dict[int, Site] = {}

    def sites(self, symbols: str, by_token: list[str]) -> dict[int, Site]:
        """Each token where rules may match. The two ends serve only as neighbours."""
        at, left, right, known = self._at, self._left, self._right, self._sites
        return {
            token: known.get(anchors) or self._make_site(anchors)
            for token in map(re.Match.start, self._trigger.finditer(symbols, 1, len(symbols) - 1))
            if (anchors := at[by_token[token]] & left[by_token[token - 1]])
            and (anchors := anchors & right[by_token[token + 1]])
        }

    def refresh(
        self, sites: dict[int, Site], by_token: list[str], starts: Sequence[int], changed: Iterable[int]
    ) -> None:
        """Brings `sites` up to date around the positions that changed. `starts` gives each one's token."""
        at, left, right, known, last = self._at, self._left, self._right, self._sites, len(starts) - 2
        for middle in changed:
            for position in (middle - 1, middle, middle + 1):
                if not 0 < position < last:
                    continue
                token = starts[position]
                if (
                    (anchors := at[by_token[token]])
                    and (anchors := anchors & left[by_token[starts[position - 1]]])
                    and (anchors := anchors & right[by_token[starts[position + 1]]])
                ):
                    sites[token] = known.get(anchors) or self._make_site(anchors)
                elif token in sites:
                    del sites[token]

    def _make_site(self, anchors: int) -> Site:
        stages: dict[int, dict[int, Attempt]] = defaultdict(dict)
        rest = anchors
        while rest:
            bit = rest.bit_length() - 1
            rest ^= 1 << bit
            stage, attempt = self._attempts[bit]
            rule, rank, least, most = attempt
            if other := stages[stage].get(rank):
                attempt = rule, rank, min(least, other[2]), max(most, other[3])
            stages[stage][rank] = attempt
        site: list[tuple[Attempt, ...]] = [()] * len(self.stages)
        for stage, attempts in stages.items():
            site[stage] = tuple(attempts.values())
        if len(self._sites) >= _CACHED_SITES:
            self._sites.clear()
        self._sites[anchors] = site
        return site


def _by_symbol(sets: Iterable[int], alphabet: Alphabet) -> dict[str, int]:
    """Turns a set of symbols for each anchor into a set of anchors for each symbol."""
    anchors_of: dict[int, int] = defaultdict(int)
    for bit, symbols in enumerate(sets):
        anchors_of[symbols] |= 1 << bit
    # A set is a few runs of symbols: note where each opens and closes, and add up along the alphabet.
    turns = [0] * (len(alphabet) + 1)
    for symbols, anchors in anchors_of.items():
        for opening, closing in runs_of(symbols):
            turns[opening] ^= anchors
            turns[closing] ^= anchors
    allowed = list(accumulate(turns[:-1], xor))
    shared = {anchors: anchors for anchors in allowed}  # most symbols allow the same as some other
    return {symbol: shared[anchors] for symbol, anchors in zip(alphabet, allowed, strict=True)}
