"""Finds the few rules that are worth trying at a place, from its symbol and the two beside it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from timex_it.caching import BoundedCache
from timex_it.compiler.fragments import FIRST_SYMBOL, character_class
from timex_it.compiler.rule import Rule

_CACHED_PLANS = 20_000

# The rules to try at a place: each with its rank, and how many symbols earlier its match would start.
Plan = tuple[tuple[Rule, int, int], ...]


class RuleIndex:
    """Each anchor of each rule has a bit, and sets of rules are bit sets over them."""

    def __init__(self, rules: Iterable[Rule], alphabet_size: int) -> None:
        # A rule's rank is its place here. The lower one wins a tie.
        self.rules: Sequence[Rule] = sorted(rules, key=Rule.precedence, reverse=True)
        self._bits: dict[Rule, int] = {}
        self._places: list[tuple[int, range]] = []  # for each bit
        for rank, rule in enumerate(self.rules):
            self._bits[rule] = (1 << len(rule.anchors)) - 1 << len(self._places)
            self._places += [(rank, range(anchor.earliest, anchor.latest + 1)) for anchor in rule.anchors]
        anchors = [anchor for rule in self.rules for anchor in rule.anchors]
        anything = (1 << alphabet_size) - 1
        self._at = _by_symbol((a.symbols for a in anchors), alphabet_size)
        self._left = _by_symbol((anything if a.left_is_open else a.left for a in anchors), alphabet_size)
        self._right = _by_symbol((anything if a.right_is_open else a.right for a in anchors), alphabet_size)
        self._trigger = re.compile(character_class(reduce(or_, (anchor.symbols for anchor in anchors), 0)))
        self._plans: dict[int, Plan] = {}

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

    def plan(self, rules: int) -> Plan:
        if (plan := self._plans.get(rules)) is None:
            tries: set[tuple[int, int]] = set()
            rest = rules
            while rest:
                bit = rest.bit_length() - 1
                rest ^= 1 << bit
                rank, leads = self._places[bit]
                tries.update((rank, lead) for lead in leads)
            if len(self._plans) >= _CACHED_PLANS:
                self._plans.clear()
            plan = self._plans[rules] = tuple((self.rules[rank], rank, lead) for rank, lead in tries)
        return plan


def _by_symbol(sets: Iterable[int], alphabet_size: int) -> BoundedCache[int]:
    """Turns a set of symbols for each anchor into a set of anchors for each symbol: a table's columns."""
    table = "".join(f"{symbols:0{alphabet_size}b}" for symbols in sets)[::-1]
    return BoundedCache(
        lambda symbol: int(table[ord(symbol) - FIRST_SYMBOL :: alphabet_size] or "0", 2), alphabet_size + 1, 1
    )
