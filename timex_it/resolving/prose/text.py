"""Sentences, clauses and neighbouring words, as far as punctuation and a few small words show them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from timex_it.parsing.cascade import Node
from timex_it.parsing.scan import Scan
from timex_it.resolving.prose.lines import headline_end, unmarked_ends
from timex_it.resolving.prose.signs import CLAUSE, Signs

REACH = 60  # tokens: nothing farther away counts as the same sentence
NEARBY = 60  # tokens: about two sentences


class Text:
    """A scanned text. Positions count its tokens, and a `kind` is the name of a class of words."""

    __slots__ = ("_kinds", "_signs", "_starts", "by_token", "headline_end", "symbols", "tokens")

    def __init__(self, scan: Scan, signs: Signs) -> None:
        self.symbols, self.tokens, self.by_token = scan.symbols, scan.tokens, scan.by_token
        self._signs, self._kinds = signs, signs.symbols
        runs_on = signs.symbols["runs_on"]
        self.headline_end = headline_end(scan, runs_on)  # 0 with no headline
        stops = signs.regex["sentence_end"].finditer(scan.symbols)
        self._starts = [0, *map(re.Match.end, stops), len(scan.symbols)]  # of the sentences
        if unmarked := unmarked_ends(scan, runs_on, self.headline_end):
            self._starts = sorted(self._starts + unmarked)

    def is_at(self, kind: str, position: int) -> bool:
        return self.by_token[position] in self._kinds[kind]

    def has(self, kind: str, start: int, end: int) -> bool:
        return not self._kinds[kind].isdisjoint(self.by_token[start if start > 0 else 0 : end])

    def count(self, kind: str) -> int:
        return len(self._signs.regex[kind].findall(self.symbols))

    def find(self, kind: str, start: int, end: int) -> int | None:
        symbols = self._kinds[kind]
        return next((at for at in range(start, end) if self.by_token[at] in symbols), None)

    def is_introduced_by(self, kind: str, node: Node) -> bool:
        """Whether such a word stands just before an expression, or before its plain article."""
        before = node.start - 1
        return self.is_at(kind, before) or (self.is_at("article", before) and self.is_at(kind, before - 1))

    def has_before(self, kind: str, node: Node, reach: int) -> bool:
        """Whether such a word comes within so many tokens before an expression, in its sentence."""
        start = node.start
        is_there = self.has(kind, start - reach, start)
        return is_there and self.has(kind, max(start - reach, self.sentence_start(start)), start)

    def has_in_sentence(self, kind: str, node: Node) -> bool:
        return self.has(kind, *self.sentence_around(node))

    def sentence_start(self, position: int) -> int:
        start = self._starts[bisect_right(self._starts, position) - 1]
        return start if position - start < REACH else position - REACH

    def sentence_around(self, node: Node) -> tuple[int, int]:
        """Where the sentence of an expression starts and ends, as far as it is within reach."""
        start, end = self.whole_sentence(node)
        earliest, latest = node.start - REACH, node.end + REACH
        return start if start > earliest else earliest, end if end < latest else latest

    def whole_sentence(self, node: Node) -> tuple[int, int]:
        starts = self._starts
        number = bisect_right(starts, node.start)
        return starts[number - 1], starts[number] if starts[number] > node.end else self._end_after(node)

    def same_sentence(self, earlier: Node, later: Node) -> bool:
        return later.start - earlier.end <= REACH and later.start < self._end_after(earlier)

    def _end_after(self, node: Node) -> int:
        """A dot inside an expression, or at its end, is that of an abbreviation and ends no sentence."""
        end = self._starts[bisect_left(self._starts, node.end)]
        is_its_dot = end == node.end and self.is_at("sentence_end", end - 1)
        return self._starts[bisect_right(self._starts, end)] if is_its_dot else end

    def same_paragraph(self, earlier: Node, later: Node) -> bool:
        is_within_reach = later.start - earlier.end <= 5 * REACH
        return is_within_reach and not self.has("paragraph_end", earlier.end, later.start)

    def same_clause(self, earlier: Node, later: Node) -> bool:
        is_close = later.start - earlier.end < CLAUSE and self.distance(earlier.end, later.start) < CLAUSE
        return is_close and self.same_sentence(earlier, later)

    def side_by_side(self, earlier: Node, later: Node) -> bool:
        """Whether nothing but a comma, a bracket and an article part two expressions."""
        return later.start - earlier.end <= 2 and not self.has("not_apposition", earlier.end, later.start)

    def distance(self, start: int, end: int) -> int:
        between = self.by_token[start:end]
        return len(between) + sum(filter(None, map(self._signs.costs.get, between)))

    def starts_line(self, position: int) -> bool:
        token = self.tokens[position]
        return "\n" in token or "\r" in token or self.is_at("paragraph_end", position - 1)

    def ends_line(self, position: int) -> bool:
        """Whether a line ends before the token at this position."""
        return self.is_at("paragraph_end", position) or self.starts_line(position)
