"""Finds the few rules that are worth trying at a place, from its symbol and the two beside it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate
from operator import or_, xor

from timex_it.compiler.fragments import FIRST_SYMBOL, character_class, runs_of
from timex_it.compiler.rule import Rule

_CACHED_PLANS = 20_000

# The rules to try at a place: each with its rank, and at least and at most how far back its match starts.
Plan = tuple[tuple[Rule, int, int, int], ...]


class RuleIndex:
    """Each anchor of each rule has a bit, and sets of rules are bit sets over them."""

    def __init__(self, rules: Iterable[Rule], alphabet_size: int) -> None:
        # A rule's rank is its place here. The lower one wins a tie.
        self.rules: Sequence[Rule] = sorted(rules, key=Rule.precedence, reverse=True)
        self._bits: dict[Rule, int] = {}
        self._places: list[tuple[int, int, int]] = []  # for each bit
        for rank, rule in enumerate(self.rules):
            self._bits[rule] = (1 << len(rule.anchors)) - 1 << len(self._places)
            self._places += [(rank, anchor.earliest, anchor.latest) for anchor in rule.anchors]
        anchors = [anchor for rule in self.rules for anchor in rule.anchors]
        anything = (1 << alphabet_size) - 1
        self._at = _by_symbol((a.symbols for a in anchors), alphabet_size)
        self._left = _by_symbol((anything if a.left_is_open else a.left for a in anchors), alphabet_size)
        self._right = _by_symbol((anything if a.right_is_open else a.right for a in anchors), alphabet_size)
        self._trigger = re.compile(character_class(reduce(or_, (anchor.symbols for anchor in anchors), 0)))
        self.plans: dict[int, Plan] = {}

    def bits_of(self, rules: Iterable[Rule]) -> int:
        return sum(self._bits[rule] for rule in rules)

    def sites(self, symbols: str) -> dict[int, int]:
        """Each position where rules may match, with those rules. The two ends serve only as neighbours."""
        at, left, right = self._at, self._left, self._right
        return {
            position: rules
            for position in map(re.Match.start, self._trigger.finditer(symbols, 1, len(symbols) - 1))
            if (rules := at[symbols[position]] & left[symbols[position - 1]] & right[symbols[position + 1]])
        }

    def refresh(
        self, sites: dict[int, int], symbols: str, changed: Iterable[int], keys: Sequence[int]
    ) -> None:
        """Brings `sites` up to date around the positions that changed. `keys` gives each position's key."""
        at, left, right, last = self._at, self._left, self._right, len(symbols) - 1
        for middle in changed:
            for position in (middle - 1, middle, middle + 1):
                if 0 < position < last and (rules := at[symbols[position]]):
                    rules &= left[symbols[position - 1]] & right[symbols[position + 1]]
                    if rules:
                        sites[keys[position]] = rules
                        continue
                if position <= last:
                    sites.pop(keys[position], None)

    def make_plan(self, rules: int) -> Plan:
        leads: dict[int, tuple[int, int]] = {}
        rest = rules
        while rest:
            bit = rest.bit_length() - 1
            rest ^= 1 << bit
            rank, earliest, latest = self._places[bit]
            least, most = leads.get(rank, (earliest, latest))
            leads[rank] = min(least, earliest), max(most, latest)
        if len(self.plans) >= _CACHED_PLANS:
            self.plans.clear()
        plan = self.plans[rules] = tuple((self.rules[rank], rank, *lead) for rank, lead in leads.items())
        return plan


def _by_symbol(sets: Iterable[int], alphabet_size: int) -> dict[str, int]:
    """Turns a set of symbols for each anchor into a set of anchors for each symbol."""
    anchors_of: dict[int, int] = defaultdict(int)
    for bit, symbols in enumerate(sets):
        anchors_of[symbols] |= 1 << bit
    # A set is a few runs of symbols: note where each opens and closes, and add up along the alphabet.
    turns = [0] * (alphabet_size + 1)
    for symbols, anchors in anchors_of.items():
        for opening, closing in runs_of(symbols):
            turns[opening] ^= anchors
            turns[closing] ^= anchors
    return {chr(FIRST_SYMBOL + number): anchors for number, anchors in enumerate(accumulate(turns, xor))}
