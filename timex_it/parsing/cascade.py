"""Runs the levels of rules over each window. A match becomes one symbol, which later levels build on."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import regex

from timex_it.compiler.formulas import MISUSES
from timex_it.compiler.rule import HEAD, Rule
from timex_it.errors import GrammarError
from timex_it.meaning.refusal import Refused
from timex_it.meaning.types import Meaning
from timex_it.parsing.scan import Scan

_PIECE, _OVERLAP = 2000, 100  # tokens
# A match, after the keys that it is sorted by: minus its length, its start, minus its priority, its number.
_Reading = tuple[int, int, int, int, Rule, "regex.Match[str]"]


@dataclass(slots=True, eq=False)
class Node:
    """What a rule matched, from token `start` up to token `end`."""

    rule: Rule
    meaning: Any
    symbol: str
    start: int
    end: int
    children: list[Node]
    takes_article: bool
    only: str | None  # the one scheme that marks it
    outside: tuple[tuple[str, int, int], ...] = ()  # a scheme, and tokens at either end that it leaves out
    nested: tuple[Node, ...] = ()  # the tags of their own inside it
    link: Rule | None = None  # what joins it to the tag before it


class Rejection(NamedTuple):
    """A veto that fired, or a reading that an operator refused."""

    rule: Rule
    start: int
    end: int
    reason: str | None


@dataclass(slots=True)
class Parse:
    tags: list[Node] = field(default_factory=list)
    rejections: list[Rejection] = field(default_factory=list)


def parse(scan: Scan) -> Parse:
    result = Parse()
    for start, end, candidates in scan.windows():
        # A very long window is parsed in overlapping pieces, so that the memory at work stays small.
        taken = start
        for first in range(start, end, _PIECE):
            window = _Window(
                scan, max(start, first - _OVERLAP), min(end, first + _PIECE + _OVERLAP), candidates, result
            )
            for tag in window.tags():
                if taken <= tag.start < first + _PIECE:
                    result.tags.append(tag)
                    taken = tag.end
    return result


class _Window:
    __slots__ = ("candidates", "items", "result", "scan", "symbols")

    def __init__(self, scan: Scan, start: int, end: int, candidates: int, result: Parse) -> None:
        self.scan = scan
        self.result = result
        self.symbols, self.candidates = scan.symbols[start:end], candidates
        self.items: list[Any] = list(range(start, start + len(self.symbols)))  # a token's position, or a Node

    def tags(self) -> list[Node]:
        grammar = self.scan.grammar
        if self.candidates & grammar.vetoes:
            self._apply_vetoes(self.candidates & grammar.vetoes)
        for _, rules, rounds in grammar.levels:
            while rounds and self.candidates & rules and self._apply_level(self.candidates & rules):
                rounds -= 1
        tags = [item for item in self.items if type(item) is Node and not item.rule.is_latent]
        if len(tags) > 1:
            self._apply_links(self.candidates & grammar.links)
        return tags

    def _readings(self, rules: int) -> list[_Reading]:
        index, symbols = self.scan.grammar.index, self.symbols
        found: list[_Reading] = []
        while rules:
            rule = index.owner[rules.bit_length() - 1]
            rules &= ~index.bits[rule]
            start = -1
            # Matches may overlap. False keeps the GIL, which is quicker on so short a string.
            while match := rule.regex.search(symbols, start + 1, None, False):
                start, end = match.span()
                found.append((start - end, start, -rule.priority, len(found), rule, match))
        return found

    def _apply_vetoes(self, vetoes: int) -> None:
        """Vetoed tokens lose their classes, so that no rule can use them."""
        if readings := self._readings(vetoes):
            symbols = list(self.symbols)
            for *_, veto, match in readings:
                start, end = match.span()
                symbols[start:end] = self.scan.grammar.lexicon.blank * (end - start)
                self.result.rejections.append(Rejection(veto, *self._token_span(start, end), None))
            self._set_symbols("".join(symbols))

    def _apply_level(self, rules: int) -> bool:
        """The one place where readings compete: the longest wins, then the leftmost, then by priority."""
        readings = self._readings(rules)
        if not readings:
            return False
        readings.sort()
        taken, chosen = 0, []
        for minus_length, start, _, _, rule, match in readings:
            end = start - minus_length
            span = (1 << end) - (1 << start)
            if not taken & span and (node := self._build(rule, match, start, end)):
                taken |= span
                chosen.append((start, end, node))
        if not chosen:
            return False
        chosen.sort(reverse=True)
        symbols = self.symbols
        for start, end, node in chosen:
            symbols = symbols[:start] + node.symbol + symbols[end:]
            self.items[start:end] = (node,)
        self._set_symbols(symbols)
        return True

    def _set_symbols(self, symbols: str) -> None:
        self.symbols = symbols
        self.candidates = 0
        for _, rules in self.scan.grammar.index.sites(symbols):
            self.candidates |= rules

    def _build(self, rule: Rule, match: regex.Match[str], start: int, end: int) -> Node | None:
        items = self.items
        if self.scan.symbols[0] in match[0]:  # a paragraph break
            return None
        first, last = self._token_span(start, end)
        try:
            meaning = rule.formula.evaluate(*self._arguments(rule, match))
            if not (rule.is_latent or isinstance(meaning, Meaning)):
                raise TypeError(f"{meaning!r} is not a time")
        except Refused as refusal:
            self.result.rejections.append(Rejection(rule, first, last, str(refusal)))
            return None
        except MISUSES as error:
            words = self.scan.excerpt(first, last)
            raise GrammarError(
                f"{rule.entry.file}: {rule.entry.label}: fails on {words!r}: {error}"
            ) from error

        children = [item for item in items[start:end] if type(item) is Node]
        node = Node(rule, meaning, rule.symbol or "", first, last, children, rule.takes_article, rule.only)
        if children:
            self._inherit(node, match)
        for name, scheme in rule.outside:
            if match.start(name) < match.end(name):
                node.outside += ((scheme, *self._token_span(*match.span(name))),)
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

    def _apply_links(self, links: int) -> None:
        for *_, link, match in self._readings(links):
            last = self._node(match, "last")
            if last and self._node(match, "first") and (last.link is None or link.is_range):
                last.link = link

    def _node(self, match: regex.Match[str], name: str) -> Node | None:
        start = match.start(name)
        return self.items[start] if start >= 0 and type(self.items[start]) is Node else None

    def _arguments(self, rule: Rule, match: regex.Match[str]) -> list[Any]:
        values: list[Any] = []
        for name, classes in rule.arguments:
            start, end = match.span(name)
            if start == end:
                values.append(None)
            elif type(item := self.items[start]) is Node:
                values.append(item.meaning)
            else:
                values.append(
                    self.scan.grammar.lexicon.value(self.scan.tokens[item : item + end - start], classes)
                )
        return values

    def _token_span(self, start: int, end: int) -> tuple[int, int]:
        first, last = self.items[start], self.items[end - 1]
        return first.start if type(first) is Node else first, last.end if type(last) is Node else last + 1
