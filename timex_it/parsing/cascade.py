"""Runs the levels of rules over a text. A match becomes one symbol, which later levels build on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import regex

from timex_it.compiler.formulas import MISUSES
from timex_it.compiler.index import Site
from timex_it.compiler.rule import HEAD, Rule
from timex_it.errors import GrammarError
from timex_it.meaning.refusal import Refused
from timex_it.meaning.types import Meaning
from timex_it.parsing.matching import readings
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
    sites = scan.take_sites()
    return _Cascade(scan, sites).run() if sites else Parse()


class _Cascade:
    """A position is an index into `symbols`, which grows shorter as nodes take the place of their tokens."""

    __slots__ = ("index", "lexicon", "nodes", "rejections", "scan", "sites", "starts", "symbols")

    def __init__(self, scan: Scan, sites: dict[int, Site]) -> None:
        self.scan, self.index, self.symbols = scan, scan.grammar.index, scan.symbols
        self.sites, self.lexicon = sites, scan.grammar.lexicon
        self.starts = list(range(len(scan.symbols) + 1))  # the first token at each position
        self.nodes: dict[int, Node] = {}  # by their first token
        self.rejections: list[Rejection] = []

    def run(self) -> Parse:
        grammar, nodes = self.scan.grammar, self.nodes
        for _, stage, repeats in grammar.levels:
            changed = self._apply_level(stage, self.sites)
            for _ in range(MOST_ROUNDS - 1 if repeats else 0):
                if not changed:
                    break
                changed = self._apply_level(stage, self._sites_near(changed))
        tags = [nodes[token] for token in sorted(nodes) if not nodes[token].rule.is_latent]
        if len(tags) > 1:
            self._apply_links(grammar.link_stage)
        return Parse(tags, self.rejections)

    def _sites_near(self, changed: list[int]) -> dict[int, Site]:
        """Where another round may find something new, so that one long list does not cost a whole text."""
        span, sites = 2 * self.index.reach, self.sites  # from a change to a match's start, and on to its site
        if len(changed) * span > len(sites):
            return sites
        near = (token for at in changed for token in self.starts[max(0, at - span) : at + span + 1])
        return {token: sites[token] for token in near if token in sites}

    def _apply_level(self, stage: int, sites: dict[int, Site]) -> list[int]:
        """The one place where readings compete: the longest wins, then the leftmost, then by rank.

        Gives the positions of the new nodes.
        """
        found = readings(stage, self.symbols, sites, self.starts)
        if not found:
            return []
        found.sort(reverse=True)
        taken, chosen, ranked = bytearray(len(self.symbols)), [], self.index.rules
        while found:
            minus_length, start, rank = found.pop()
            end = start - minus_length
            # What was taken before is no shorter, so it cannot lie between the two ends.
            if not (taken[start] or taken[end - 1]) and (node := self._build(ranked[rank], start, end)):
                taken[start:end] = b"\1" * -minus_length
                chosen.append((start, end, node))
        chosen.sort()
        return self._replace(chosen) if chosen else []

    def _replace(self, chosen: list[tuple[int, int, Node]]) -> list[int]:
        symbols, starts, nodes, sites = self.symbols, self.starts, self.nodes, self.sites
        pieces: list[str] = []
        new_starts: list[int] = []
        positions = []
        copied = 0
        for start, end, node in chosen:
            for token in starts[start + 1 : end]:
                sites.pop(token, None)
                nodes.pop(token, None)
            nodes[node.start] = node
            pieces += symbols[copied:start], node.symbol
            new_starts += starts[copied : start + 1]
            positions.append(len(new_starts) - 1)
            copied = end
        new_starts += starts[copied:]
        self.symbols, self.starts = "".join(pieces) + symbols[copied:], new_starts
        self.index.refresh(sites, self.symbols, positions, new_starts)
        return positions

    def _build(self, rule: Rule, start: int, end: int) -> Node | None:
        starts, nodes = self.starts, self.nodes
        first, last = starts[start], starts[end]
        match = rule.regex.match(self.symbols, start, None, False)
        if not match or self.lexicon.paragraph_break in match[0]:
            return None
        children = tuple(filter(None, map(nodes.get, starts[start:end])))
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
            if match.start(name) < match.end(name):
                node.outside += ((scheme, starts[match.start(name)], starts[match.end(name)]),)
        return node if node.symbol else None  # a rule with no class of its own must have a head

    def _inherit(self, node: Node, match: regex.Match[str]) -> None:
        rule = node.rule
        own = [self._node(match, name) for name in rule.nested]
        for child in node.children:
            if child in own:
                node.nested += (child,)
            else:
                node.nested += child.nested
                node.outside += child.outside
        if node.children[0].start == node.start:
            node.takes_article &= node.children[0].takes_article
        if HEAD in rule.captures and (head := self._node(match, HEAD)):
            node.symbol = node.symbol or head.symbol
            node.only = node.only or head.only

    def _apply_links(self, stage: int) -> None:
        """Of several links between two tags a range wins, then the best rank."""
        found = readings(stage, self.symbols, self.sites, self.starts)
        for _, start, rank in sorted(found, key=lambda reading: reading[2]):
            link = self.index.rules[rank]
            match = link.regex.match(self.symbols, start, None, False)
            last = match and self._node(match, "first") and self._node(match, "last")
            if last and (last.link is None or link.is_range > last.link.is_range):
                last.link = link

    def _node(self, match: regex.Match[str], name: str) -> Node | None:
        start = match.start(name)
        return self.nodes.get(self.starts[start]) if start >= 0 else None

    def _arguments(self, rule: Rule, match: regex.Match[str]) -> list[Any]:
        values: list[Any] = []
        for name, classes in rule.arguments:
            start, end = match.span(name)
            if start == end:
                values.append(None)
            elif (token := self.starts[start]) in self.nodes:
                values.append(self.nodes[token].meaning)
            else:
                tokens = self.scan.tokens[token : token + end - start]
                values.append(self.lexicon.value(tokens, classes))
        return values


def _was_built_by(rule: Rule, node: Node) -> bool:
    """Whether a rule has already taken these very words, so that it would only go round in circles."""
    while node.rule is not rule:
        inner = node.children[0] if node.children else None
        if inner is None or (inner.start, inner.end) != (node.start, node.end):
            return False
        node = inner
    return True
