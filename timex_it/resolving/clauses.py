"""Sentences and clauses, as far as punctuation and a few small words show them."""

from __future__ import annotations

import re

from timex_it.compiler.grammar import Grammar

REACH = 50  # tokens: nothing farther away counts as the same sentence
# Distances are in tokens. A comma, a new clause or a new sentence on the way counts as so many more.
PAUSE, CLAUSE, SENTENCE = 3, 12, 60
_REACH_OF_COMPARISON = 6


class Clauses:
    """Every method takes a text as its symbols, and positions in them."""

    def __init__(self, grammar: Grammar) -> None:
        stop = f"[{grammar.symbols_of('sentence_end')}]"
        self._stop, self._up_to_stop = re.compile(stop), re.compile(f".*{stop}", re.DOTALL)
        self._comparison = re.compile(f"[{grammar.symbols_of('compares')}]")
        self._scene = grammar.symbols_of("sets_the_scene")
        self._bounds = dict.fromkeys(grammar.symbols_of("opens_a_stretch"), "STARTING")
        self._bounds |= dict.fromkeys(grammar.symbols_of("closes_a_stretch"), "ENDING")
        self._costs = dict.fromkeys(grammar.symbols_of("pause"), PAUSE)
        self._costs |= dict.fromkeys(grammar.symbols_of("clause_break"), CLAUSE)
        self._costs |= dict.fromkeys(grammar.symbols_of("sentence_end"), SENTENCE)

    def distance(self, between: str) -> int:
        return len(between) + sum(filter(None, map(self._costs.get, between)))

    def sentence_around(self, symbols: str, start: int, end: int) -> tuple[int, int]:
        earliest = max(0, start - REACH)
        before, after = (
            self._up_to_stop.match(symbols, earliest, start),
            self._stop.search(symbols, end, end + REACH),
        )
        return before.end() if before else earliest, after.end() if after else end + REACH

    def same_sentence(self, symbols: str, earlier: int, later: int) -> bool:
        return later - earlier <= REACH and not self._stop.search(symbols, earlier, later)

    def same_clause(self, symbols: str, earlier: int, later: int) -> bool:
        return later - earlier < CLAUSE and self.distance(symbols[earlier:later]) < CLAUSE

    def is_compared(self, symbols: str, start: int) -> bool:
        """Whether an expression is a term of comparison: "against 2003"."""
        return bool(self._comparison.search(symbols, max(0, start - _REACH_OF_COMPARISON), start))

    def sets_the_scene(self, symbols: str, start: int) -> bool:
        """Whether a year is introduced as a time ("in 2003"), not as a label ("the 2003 budget")."""
        return symbols[start - 1] in self._scene

    def bound_before(self, symbols: str, start: int) -> str | None:
        """STARTING after "from", ENDING after "until"."""
        return self._bounds.get(symbols[start - 1]) or self._bounds.get(symbols[start - 2])
