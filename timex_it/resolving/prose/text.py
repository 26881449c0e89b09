"""Sentences, clauses and neighbouring words, as far as punctuation and a few small words show them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from timex_it.parsing.cascade import Node
from timex_it.parsing.scan import Scan
from timex_it.resolving.prose.lines import headline_end, unmarked_ends
from timex_it.resolving.prose.signs import CLAUSE, Signs

REACH = 60  # tokens: nothing farther away counts as the same sentence
NEARBY = 60  # tokens: about two sentences


class Text:
    """A scanned text. Positions count its tokens, and a `kind` is the name of a class of words."""

    __slots__ = ("_ends", "_signs", "headline_end", "symbols", "tokens")

    def __init__(self, scan: Scan, signs: Signs) -> None:
        self.symbols, self.tokens, self._signs = scan.symbols, scan.tokens, signs
        runs_on = signs.symbols["runs_on"]
        self.headline_end = headline_end(scan, runs_on)  # 0 with no headline
        self._ends = unmarked_ends(scan, runs_on, self.headline_end)  # of sentences with no full stop

    def is_at(self, kind: str, position: int) -> bool:
        return self.symbols[position : position + 1] in self._signs.symbols[kind]

    def has(self, kind: str, start: int, end: int) -> bool:
        return self._signs.regex[kind].search(self.symbols, max(0, start), end) is not None

    def count(self, kind: str) -> int:
        return len(self._signs.regex[kind].findall(self.symbols))

    def find(self, kind: str, start: int, end: int) -> int | None:
        match = self._signs.regex[kind].search(self.symbols, max(0, start), end)
        return match and match.start()

    def is_introduced_by(self, kind: str, node: Node) -> bool:
        """Whether such a word stands just before an expression, or before its plain article."""
        before = node.start - 1
        return self.is_at(kind, before) or (self.is_at("article", before) and self.is_at(kind, before - 1))

    def has_before(self, kind: str, node: Node, reach: int) -> bool:
        """Whether such a word comes within so many tokens before an expression, in its sentence."""
        found = self._signs.regex[kind].search(self.symbols, max(0, node.start - reach), node.start)
        if found is None:
            return False
        start = self.sentence_start(node.start)
        return found.start() >= start or self.has(kind, start, node.start)

    def has_in_sentence(self, kind: str, node: Node) -> bool:
        return self.has(kind, self.sentence_start(node.start), self.sentence_end(node.end))

    def sentence_start(self, position: int, reach: int = REACH) -> int:
        earliest = position - reach if position > reach else 0
        if self._ends and (number := bisect_right(self._ends, position)):
            earliest = max(earliest, self._ends[number - 1])
        match = self._signs.up_to_stop.match(self.symbols, earliest, position)
        return match.end() if match else earliest

    def sentence_end(self, position: int, reach: int = REACH) -> int:
        latest = position + reach
        if self._ends and (number := bisect_left(self._ends, position)) < len(self._ends):
            latest = min(latest, self._ends[number])
        match = self._signs.stop.search(self.symbols, position, latest)
        return match.end() if match else latest

    def same_sentence(self, earlier: Node, later: Node) -> bool:
        if later.start - earlier.end > REACH or self._signs.stop.search(
            self.symbols, earlier.end, later.start
        ):
            return False
        return not self._ends or bisect_left(self._ends, earlier.end) >= bisect_right(self._ends, later.start)

    def same_paragraph(self, earlier: Node, later: Node) -> bool:
        is_within_reach = later.start - earlier.end <= 5 * REACH
        return is_within_reach and not self.has("paragraph_end", earlier.end, later.start)

    def same_clause(self, earlier: Node, later: Node) -> bool:
        is_close = later.start - earlier.end < CLAUSE and self.distance(earlier.end, later.start) < CLAUSE
        return is_close and (not self._ends or self.same_sentence(earlier, later))

    def side_by_side(self, earlier: Node, later: Node) -> bool:
        """Whether nothing but a comma, a bracket and an article part two expressions."""
        return later.start - earlier.end <= 2 and not self.has("not_apposition", earlier.end, later.start)

    def distance(self, start: int, end: int) -> int:
        between = self.symbols[start:end]
        return len(between) + sum(filter(None, map(self._signs.costs.get, between)))

    def starts_line(self, position: int) -> bool:
        token = self.tokens[position]
        return "\n" in token or "\r" in token or self.is_at("paragraph_end", position - 1)

    def ends_line(self, position: int) -> bool:
        """Whether a line ends before the token at this position."""
        return self.is_at("paragraph_end", position) or self.starts_line(position)
