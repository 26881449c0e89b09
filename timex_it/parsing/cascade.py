"""Runs the levels of rules over a text. A match becomes one symbol, which later levels build on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import regex

from timex_it.compiler.formulas import MISUSES
from timex_it.compiler.index import Site
from timex_it.compiler.rule import HEAD, Rule
from timex_it.errors import GrammarError
from timex_it.meaning.refusal import Refused
from timex_it.meaning.types import Meaning
from timex_it.parsing.row import Reading, Replacement, Row
from timex_it.parsing.scan import Scan

# Bounds the time that a text can take, and how deep its expressions nest.
MOST_ROUNDS = 64


@dataclass(slots=True, eq=False)
class Node:
    """What a rule matched, from token `start` up to token `end`."""

    rule: Rule
    meaning: Any
    symbol: str
    start: int
    end: int
    children: Sequence[Node]
    takes_article: bool
    only: str | None  # the one scheme that marks it
    outside: tuple[tuple[str, int, int], ...] = ()  # a scheme, and tokens at either end that it leaves out
    nested: tuple[Node, ...] = ()  # the tags of their own inside it
    link: Rule | None = None  # what joins it to the tag before it


class Rejection(NamedTuple):
    """A reading that an operator refused."""

    rule: Rule
    start: int
    end: int
    reason: str


@dataclass(slots=True)
class Parse:
    tags: list[Node] = field(default_factory=list)
    rejections: list[Rejection] = field(default_factory=list)


def parse(scan: Scan) -> Parse:
    row = scan.take_row()
    return _Cascade(scan, row).run() if row.sites else Parse()


class _Cascade:
    __slots__ = ("grammar", "nodes", "rejections", "row", "scan")

    def __init__(self, scan: Scan, row: Row) -> None:
        self.scan, self.grammar, self.row = scan, scan.grammar, row
        self.nodes: dict[int, Node] = {}  # by their first token
        self.rejections: list[Rejection] = []

    def run(self) -> Parse:
        grammar, nodes, row = self.grammar, self.nodes, self.row
        for _, stage, repeats in grammar.levels:
            found, rounds = row.readings(stage, row.sites), 1
            while found and (changed := self._apply(found)) and repeats and rounds < MOST_ROUNDS:
                found, rounds = row.readings(stage, self._sites_near(changed)), rounds + 1
        tags = [nodes[token] for token in sorted(nodes) if not nodes[token].rule.is_latent]
        if len(tags) > 1:
            self._apply_links(grammar.link_stage)
        return Parse(tags, self.rejections)

    def _sites_near(self, changed: Sequence[int]) -> dict[int, Site]:
        """Where another round may find something new, so that one long list does not cost a whole text."""
        sites, starts = self.row.sites, self.row.starts
        span = 2 * self.grammar.index.reach  # from a change to a match's start, and on to its site
        if len(changed) * span > len(sites):
            return sites
        near = (token for at in changed for token in starts[max(0, at - span) : at + span + 1])
        return {token: sites[token] for token in near if token in sites}

    def _apply(self, found: list[Reading]) -> Sequence[int]:
        """The one place where readings compete: the longest wins, then the leftmost, then by rank.

        Gives the positions of the new nodes.
        """
        found.sort(reverse=True)
        row, ranked = self.row, self.grammar.index.rules
        taken, chosen = bytearray(len(row.symbols)), []
        while found:
            minus_length, start, rank = found.pop()
            end = start - minus_length
            # What was taken before is no shorter, so it cannot lie between the two ends.
            if not (taken[start] or taken[end - 1]) and (node := self._build(ranked[rank], start, end)):
                for position in range(start, end):
                    taken[position] = 1
                chosen.append((start, end, node))
        return row.replace(self._install(chosen)) if chosen else []

    def _install(self, chosen: list[tuple[int, int, Node]]) -> Iterator[Replacement]:
        """Puts each node in the place of its children, from left to right."""
        chosen.sort(reverse=True)
        while chosen:
            start, end, node = chosen.pop()
            for child in node.children:
                del self.nodes[child.start]
            self.nodes[node.start] = node
            yield start, end, node.symbol

    def _build(self, rule: Rule, start: int, end: int) -> Node | None:
        symbols, starts, nodes = self.row.symbols, self.row.starts, self.nodes
        first, last = starts[start], starts[end]
        match = rule.regex.match(symbols, start, None, False)
        if not match or self.grammar.lexicon.paragraph_break in symbols[start:end]:
            return None
        children: tuple[Node, ...] = ()
        for token in starts[start:end]:
            if token in nodes:
                children += (nodes[token],)
        if children and end - start == 1 and _was_built_by(rule, children[0]):
            return None
        try:
            meaning = rule.formula.evaluate(*self._arguments(rule, match))
            if not (rule.is_latent or isinstance(meaning, Meaning)):
                raise TypeError(f"{meaning!r} is not a time")
        except Refused as refusal:
            self.rejections.append(Rejection(rule, first, last, str(refusal)))
            return None
        except MISUSES as error:
            words, definition = self.scan.excerpt(first, last), rule.definition
            raise GrammarError(
                f"{definition.file}: {definition.label}: fails on {words!r}: {error}"
            ) from error

        node = Node(rule, meaning, rule.symbol or "", first, last, children, rule.takes_article, rule.only)
        if children:
            self._inherit(node, match)
        for name, scheme in rule.outside:
            opening, closing = match.span(rule.groups[name])
            if opening < closing:
                node.outside += ((scheme, starts[opening], starts[closing]),)
        return node if node.symbol else None  # a rule with no class of its own must have a head

    def _inherit(self, node: Node, match: regex.Match[str]) -> None:
        rule = node.rule
        own = [self._node(rule, match, name) for name in rule.nested] if rule.nested else ()
        for child in node.children:
            if child in own:
                node.nested += (child,)
            else:
                node.nested += child.nested
                node.outside += child.outside
        if node.children[0].start == node.start:
            node.takes_article &= node.children[0].takes_article
        if HEAD in rule.captures and (head := self._node(rule, match, HEAD)):
            node.symbol = node.symbol or head.symbol
            node.only = node.only or head.only

    def _apply_links(self, stage: int) -> None:
        """Of several links between two tags a range wins, then the best rank."""
        found = self.row.readings(stage, self.row.sites)
        for _, start, rank in sorted(found, key=lambda reading: reading[2]):
            link = self.grammar.index.rules[rank]
            match = link.regex.match(self.row.symbols, start, None, False)
            last = match and self._node(link, match, "first") and self._node(link, match, "last")
            if last and (last.link is None or link.is_range > last.link.is_range):
                last.link = link

    def _node(self, rule: Rule, match: regex.Match[str], name: str) -> Node | None:
        start = match.start(rule.groups[name])
        return self.nodes.get(self.row.starts[start]) if start >= 0 else None

    def _arguments(self, rule: Rule, match: regex.Match[str]) -> list[Any]:
        values: list[Any] = []
        for name, classes in rule.arguments:
            start, end = match.span(rule.groups[name])
            if start == end:
                values.append(None)
            elif (token := self.row.starts[start]) in self.nodes:
                values.append(self.nodes[token].meaning)
            else:
                tokens = self.scan.tokens[token : token + end - start]
                values.append(self.grammar.lexicon.value(tokens, classes))
        return values


def _was_built_by(rule: Rule, node: Node) -> bool:
    """Whether a rule has already taken these very words, so that it would only go round in circles."""
    while node.rule is not rule:
        inner = node.children[0] if node.children else None
        if inner is None or (inner.start, inner.end) != (node.start, node.end):
            return False
        node = inner
    return True
