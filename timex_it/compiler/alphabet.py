"""Gives one symbol, a character, to each set of classes that a token or an expression can have."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from timex_it.compiler.fragments import FIRST_SYMBOL, runs_of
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
        self._sets = sorted(sets, key=lambda classes: sorted(map(rank.__getitem__, classes)))
        self._in_order = [chr(FIRST_SYMBOL + number) for number in range(len(sets))]
        self.symbols = dict(zip(self._sets, self._in_order, strict=True))
        for number, classes in enumerate(self._sets):
            for name in classes:
                self.members[name] |= 1 << number

    def __len__(self) -> int:
        return len(self._sets)

    def __iter__(self) -> Iterator[str]:
        return iter(self._in_order)

    def classes_of(self, symbol: str) -> Classes:
        return self._sets[ord(symbol) - FIRST_SYMBOL]

    def symbols_in(self, symbols: int) -> frozenset[str]:
        """The members of a bit set. They are the very strings that tokens get, and so quick to compare."""
        return frozenset().union(*[self._in_order[start:end] for start, end in runs_of(symbols)])

    def sets_in(self, symbols: int) -> list[Classes]:
        return [classes for start, end in runs_of(symbols) for classes in self._sets[start:end]]


def node_classes(names: Iterable[str]) -> Classes:
    return frozenset([*names, NODE])
