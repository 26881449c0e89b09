"""Turns a text into one symbol a token, and finds the places where rules may match."""

from __future__ import annotations

import re

from timex_it.compiler import spelling
from timex_it.compiler.grammar import Grammar
from timex_it.parsing.mending import mended
from timex_it.parsing.retagging import retag
from timex_it.parsing.row import Row

_LONG_TEXT = 500_000  # characters


class Scan:
    """Positions are indexes into `tokens` and `symbols`, which open and close with two paragraph breaks.

    `by_token` holds the symbols again, as a list: that is quicker to index than a string.
    """

    __slots__ = (
        "_offset",
        "_position",
        "_row",
        "by_token",
        "grammar",
        "retaggings",
        "symbols",
        "text",
        "tokens",
    )

    def __init__(self, text: str, grammar: Grammar) -> None:
        self.text = text
        self.grammar = grammar
        self.tokens: list[str] = _tokens_of(mended(text, grammar))
        self.tokens[:0] = "", ""
        self.tokens += "", ""
        row = Row(list(map(grammar.lexicon.symbol_of.__getitem__, self.tokens)), grammar.index)
        self.retaggings = retag(grammar, row) if row.sites else []
        self.symbols, self.by_token = row.symbols, row.by_token.copy()
        self._row: Row | None = row
        self._position = self._offset = 0

    def take_row(self) -> Row:
        """The settled symbols, for the caller to change."""
        row, self._row = self._row, None
        return row or Row(self.by_token.copy(), self.grammar.index)

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        """Where the tokens from `start` up to `end` lie in the text. Quickest when asked in reading order."""
        tokens = self.tokens
        if start >= self._position:
            self._offset += len("".join(tokens[self._position : start]))
        else:
            self._offset -= len("".join(tokens[start : self._position]))
        self._position = start
        words = "".join(tokens[start:end])
        if words[-1] in spelling.APOSTROPHES and self.grammar.lexicon.ends_in_quote(tokens[end - 1]):
            words = words[:-1].rstrip(spelling.FILLER)
        last = self._offset + len(words)
        return last - len(words.lstrip(spelling.SPACES)), last

    def excerpt(self, start: int, end: int) -> str:
        return "".join(self.tokens[start:end]).replace(spelling.FILLER, "").strip()


def _tokens_of(text: str) -> list[str]:
    if len(text) < _LONG_TEXT:
        return spelling.TOKEN.findall(text)
    shared: dict[str, str] = {}  # slower, but equal tokens take their memory once
    return [shared.setdefault(token, token) for token in map(re.Match.group, spelling.TOKEN.finditer(text))]
