"""Finds the few rules that are worth trying at a place, from its symbol and the two beside it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_

from timex_it.caching import BoundedCache
from timex_it.compiler.fragments import FIRST_SYMBOL, character_class
from timex_it.compiler.rule import Rule


class RuleIndex:
    """Each anchor of each rule has a bit, and sets of rules are bit sets over them."""

    def __init__(self, rules: Sequence[Rule], alphabet_size: int) -> None:
        self.rules = rules
        self.bits: dict[Rule, int] = {}
        self.owner: list[Rule] = []  # of each bit
        for rule in rules:
            self.bits[rule] = (1 << len(rule.anchors)) - 1 << len(self.owner)
            self.owner += [rule] * len(rule.anchors)
        anchors = [anchor for rule in rules for anchor in rule.anchors]
        anything = (1 << alphabet_size) - 1
        self._at = _by_symbol((a.symbols for a in anchors), alphabet_size)
        self._left = _by_symbol((anything if a.left_is_open else a.left for a in anchors), alphabet_size)
        self._right = _by_symbol((anything if a.right_is_open else a.right for a in anchors), alphabet_size)
        self._trigger = re.compile(character_class(reduce(or_, (anchor.symbols for anchor in anchors), 0)))

    def bits_of(self, rules: Iterable[Rule]) -> int:
        return sum(self.bits[rule] for rule in rules)

    def sites(self, symbols: str) -> Iterator[tuple[int, int]]:
        """Each position where rules may match, with those rules. The two ends serve only as neighbours."""
        at, left, right = self._at, self._left, self._right
        for trigger in self._trigger.finditer(symbols, 1, len(symbols) - 1):
            position = trigger.start()
            if rules := at[symbols[position]] & left[symbols[position - 1]] & right[symbols[position + 1]]:
                yield position, rules


def _by_symbol(sets: Iterable[int], alphabet_size: int) -> BoundedCache[int]:
    """Turns a set of symbols for each anchor into a set of anchors for each symbol: a table's columns."""
    table = "".join(f"{symbols:0{alphabet_size}b}" for symbols in sets)[::-1]
    return BoundedCache(
        lambda symbol: int(table[ord(symbol) - FIRST_SYMBOL :: alphabet_size] or "0", 2), alphabet_size + 1, 1
    )
