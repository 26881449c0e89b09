"""Turns a text into one symbol a token, and finds the stretches worth parsing."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

from timex_it.rules import spelling
from timex_it.rules.grammar import Grammar

# How many tokens before and after a trigger word the rules can see.
REACH_BEFORE, REACH_AFTER = 7, 6


class Scan:
    """Positions are indexes into `tokens` and `symbols`, which open and close with a paragraph break."""

    __slots__ = ("_ends", "grammar", "symbols", "text", "tokens")

    def __init__(self, text: str, grammar: Grammar) -> None:
        self.text = text
        self.grammar = grammar
        self.tokens: list[str] = ["", *spelling.TOKEN.findall(text), ""]
        self.symbols = "".join(map(grammar.lexicon.symbol_of.__getitem__, self.tokens))
        self._ends = list(accumulate(map(len, self.tokens)))

    def windows(self) -> Iterator[tuple[int, int]]:
        start = end = 0
        for trigger in self.grammar.trigger.finditer(self.symbols):
            position = trigger.start()
            if position - REACH_BEFORE >= end or not end:
                if end:
                    yield start, end
                start = max(position - REACH_BEFORE, 0)
            end = position + 1 + REACH_AFTER
        if end:
            yield start, end

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        """Where the tokens from `start` up to `end` lie in the text."""
        first = self._ends[start] - len(spelling.without_space(self.tokens[start]))
        return first, self._ends[end - 1] - self.grammar.lexicon.ends_in_quote(self.tokens[end - 1])

    def excerpt(self, start: int, end: int) -> str:
        return "".join(self.tokens[start:end]).strip()
