"""Sentences, clauses and neighbouring words, as far as punctuation and a few small words show them."""

from __future__ import annotations

import re
from itertools import compress, count

from timex_it.parsing.cascade import Node
from timex_it.parsing.scan import Scan
from timex_it.resolving.prose.signs import CLAUSE, Signs

REACH = 60  # tokens: nothing farther away counts as the same sentence
NEARBY = 60  # tokens: about two sentences
HEADLINE_LIMIT = 32  # the position by which a headline has ended
_FIRST_WORD = 2  # a scan opens with two paragraph breaks, and closes with two
_LINE_BREAK = re.compile(r"[\n\r]")


class Text:
    """A scanned text. Positions count its tokens, and a `kind` is the name of a class of words."""

    __slots__ = ("_signs", "headline_end", "symbols", "tokens")

    def __init__(self, scan: Scan, signs: Signs) -> None:
        self.symbols, self.tokens, self._signs = scan.symbols, scan.tokens, signs
        self.headline_end = self._find_headline_end()  # 0 with no headline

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

    def sentence_start(self, position: int) -> int:
        earliest = max(self.headline_end if position >= self.headline_end else 0, position - REACH)
        match = self._signs.up_to_stop.match(self.symbols, earliest, position)
        return match.end() if match else earliest

    def sentence_end(self, position: int) -> int:
        latest = self.headline_end if position <= self.headline_end else position + REACH
        match = self._signs.regex["sentence_end"].search(self.symbols, position, latest)
        return match.end() if match else latest

    def whole_sentence(self, node: Node, earliest: int) -> tuple[int, int]:
        """The tokens of an expression's sentence, however long, which starts at `earliest` or later."""
        earliest = max(earliest, self.headline_end if node.start >= self.headline_end else 0)
        latest = self.headline_end if node.end <= self.headline_end else len(self.symbols)
        before = self._signs.up_to_stop.match(self.symbols, earliest, node.start)
        after = self._signs.regex["sentence_end"].search(self.symbols, node.end, latest)
        return before.end() if before else earliest, after.end() if after else latest

    def same_sentence(self, earlier: Node, later: Node) -> bool:
        if later.start - earlier.end > REACH or earlier.end <= self.headline_end <= later.start:
            return False
        return not self.has("sentence_end", earlier.end, later.start)

    def same_paragraph(self, earlier: Node, later: Node) -> bool:
        is_within_reach = later.start - earlier.end <= 5 * REACH
        return is_within_reach and not self.has("paragraph_end", earlier.end, later.start)

    def same_clause(self, earlier: Node, later: Node) -> bool:
        if later.start - earlier.end >= CLAUSE or earlier.end <= self.headline_end <= later.start:
            return False
        return self.distance(earlier.end, later.start) < CLAUSE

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

    def _find_headline_end(self) -> int:
        """A headline is a short first line with no full stop, before a line that opens anew."""
        limit = min(HEADLINE_LIMIT, len(self.tokens) - 3)
        has_break = map(_LINE_BREAK.search, self.tokens[_FIRST_WORD + 1 : limit])
        position = next(compress(count(_FIRST_WORD + 1), has_break), 0)
        if not position or self.is_at("ends_no_headline", position - 1):
            return 0
        opens_anew = self.is_at("paragraph_end", position) or self.tokens[position].lstrip()[:1].isupper()
        return position if opens_anew else 0
