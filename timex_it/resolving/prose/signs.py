"""The classes of words that the resolver looks for, which grammars/context/ defines."""

from __future__ import annotations

import re

from timex_it.caching import BoundedCache
from timex_it.compiler.fragments import FIRST_SYMBOL, character_class
from timex_it.compiler.grammar import Grammar

_MOST_CLASSES = 1000
# Distances are in tokens. A comma, a new clause or a new sentence on the way counts as so many more.
PAUSE, CLAUSE, SENTENCE = 3, 12, 60


class Signs:
    """By the name of a class: its symbols, and a regex for one of them. Each is made when first needed."""

    def __init__(self, grammar: Grammar) -> None:
        self.symbols = BoundedCache(grammar.symbols_of, _MOST_CLASSES, 100)
        self.regex = BoundedCache(lambda name: re.compile(self._any_of(name)), _MOST_CLASSES, 100)
        self.costs = dict.fromkeys(self.symbols["pause"], PAUSE)
        self.costs |= dict.fromkeys(self.symbols["clause_break"], CLAUSE)
        self.costs |= dict.fromkeys(self.symbols["sentence_end"], SENTENCE)

    def _any_of(self, name: str) -> str:
        return character_class(sum(1 << ord(symbol) - FIRST_SYMBOL for symbol in self.symbols[name]))
