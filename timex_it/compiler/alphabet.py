"""Gives one symbol, a character, to each set of classes that a token or an expression can have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from timex_it.compiler.fragments import FIRST_SYMBOL, characters
from timex_it.errors import GrammarError

# Classes that no pattern can name: what a rule made, and a word that no grammar lists.
NODE, UNLISTED = "<node>", "<unlisted>"
_MOST_SYMBOLS = 20_000

Classes = frozenset[str]


class Alphabet:
    def __init__(self, sets: set[Classes], declared: Iterable[str], uses: Counter[str]) -> None:
        """A class that is `declared` may be empty. `uses` counts how often the patterns name each class."""
        if len(sets) > _MOST_SYMBOLS:
            raise GrammarError(f"the grammars tell apart more than {_MOST_SYMBOLS:,} kinds of word")
        # Sorting by the classes most used makes each a few ranges of symbols, quick to compile and match.
        names = sorted({*chain(*sets), *declared}, key=lambda name: (-uses[name], name))
        rank = {name: number for number, name in enumerate(names)}
        self.members = dict.fromkeys(names, 0)  # the symbols of each class, as a bit set
        self.symbols: dict[Classes, str] = {}
        self._sets = sorted(sets, key=lambda classes: sorted(map(rank.__getitem__, classes)))
        for number, classes in enumerate(self._sets):
            self.symbols[classes] = chr(FIRST_SYMBOL + number)
            for name in classes:
                self.members[name] |= 1 << number

    def __len__(self) -> int:
        return len(self._sets)

    def classes_of(self, symbol: str) -> Classes:
        return self._sets[ord(symbol) - FIRST_SYMBOL]

    def sets_in(self, symbols: int) -> list[Classes]:
        return [self.classes_of(symbol) for symbol in characters(symbols)]


def node_classes(names: Iterable[str]) -> Classes:
    return frozenset([*names, NODE])
