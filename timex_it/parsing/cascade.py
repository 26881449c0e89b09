"""Runs the levels of rules over each window. A match becomes one symbol, which later levels build on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, NamedTuple

import regex

from timex_it.errors import GrammarError
from timex_it.meaning.points import Refused
from timex_it.meaning.types import Meaning
from timex_it.parsing.scan import Scan
from timex_it.rules.rule import HEAD, Rule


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
    grammar = scan.grammar
    for start, end in scan.windows():
        symbols = scan.symbols[start:end]
        candidates = grammar.index.candidates(symbols)
        if candidates & grammar.all_levels:
            _Window(scan, start, symbols, candidates, result).parse()
    return result


class _Window:
    __slots__ = ("candidates", "items", "result", "scan", "symbols")

    def __init__(self, scan: Scan, start: int, symbols: str, candidates: int, result: Parse) -> None:
        self.scan = scan
        self.symbols = symbols
        self.items: list[Any] = list(range(start, start + len(symbols)))  # a token's position, or a Node
        self.candidates = candidates
        self.result = result

    def parse(self) -> None:
        grammar = self.scan.grammar
        if self.candidates & grammar.vetoes:
            self._apply_vetoes(self.candidates & grammar.vetoes)
        for _, rules, rounds in grammar.levels:
            while rounds and self.candidates & rules and self._apply_level(self.candidates & rules):
                rounds -= 1
        tags = [item for item in self.items if type(item) is Node and not item.rule.is_latent]
        if len(tags) > 1:
            self._apply_links(self.candidates & grammar.links)
        self.result.tags += (tag for tag in tags if isinstance(tag.meaning, Meaning))

    def _matches(self, rules: int) -> Iterator[tuple[Rule, regex.Match[str]]]:
        by_number = self.scan.grammar.index.rules
        while rules:
            number = rules.bit_length() - 1
            rules ^= 1 << number
            rule = by_number[number]
            for match in rule.regex.finditer(self.symbols, overlapped=True, concurrent=False):
                yield rule, match

    def _apply_vetoes(self, vetoes: int) -> None:
        """Vetoed tokens lose their classes, so that no rule can use them."""
        matches = list(self._matches(vetoes))
        if matches:
            symbols = list(self.symbols)
            for veto, match in matches:
                start, end = match.span()
                symbols[start:end] = self.scan.grammar.lexicon.blank * (end - start)
                self.result.rejections.append(Rejection(veto, *self._token_span(start, end), None))
            self._set_symbols("".join(symbols))

    def _apply_level(self, rules: int) -> bool:
        """The one place where readings compete: the longest wins, then the leftmost, then by priority."""
        readings = [
            ((match.start() - match.end(), match.start(), -rule.priority), rule, match)
            for rule, match in self._matches(rules)
        ]
        if not readings:
            return False
        readings.sort(key=itemgetter(0))
        taken = bytearray(len(self.symbols))
        chosen = []
        for _, rule, match in readings:
            start, end = match.span()
            if taken.find(1, start, end) < 0 and (node := self._build(rule, match)):
                taken[start:end] = b"\1" * (end - start)
                chosen.append((start, end, node))
        if chosen:
            self._replace(sorted(chosen, key=itemgetter(0)))
        return bool(chosen)

    def _replace(self, chosen: list[tuple[int, int, Node]]) -> None:
        symbols, items, done = [], [], 0
        for start, end, node in chosen:
            symbols += self.symbols[done:start], node.symbol
            items += self.items[done:start]
            items.append(node)
            done = end
        self.items = items + self.items[done:]
        self._set_symbols("".join(symbols) + self.symbols[done:])

    def _set_symbols(self, symbols: str) -> None:
        self.symbols = symbols
        self.candidates = self.scan.grammar.index.candidates(symbols)

    def _build(self, rule: Rule, match: regex.Match[str]) -> Node | None:
        items = self.items
        start, end = match.span()
        first, last = self._token_span(start, end)
        try:
            meaning = rule.formula.evaluate(*[self._value(match, *argument) for argument in rule.arguments])
        except Refused as refusal:
            self.result.rejections.append(Rejection(rule, first, last, str(refusal)))
            return None
        except (TypeError, AttributeError, ValueError, LookupError, ArithmeticError) as error:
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
        node.symbol = node.symbol or self.scan.grammar.lexicon.blank
        return node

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
        for link, match in self._matches(links):
            last = self._node(match, "last")
            if last and self._node(match, "first") and (last.link is None or link.is_range):
                last.link = link

    def _node(self, match: regex.Match[str], name: str) -> Node | None:
        start = match.start(name)
        return self.items[start] if start >= 0 and type(self.items[start]) is Node else None

    def _value(self, match: regex.Match[str], name: str, classes: tuple[str, ...]) -> Any:
        start, end = match.span(name)
        if start == end:
            return None
        item = self.items[start]
        if type(item) is Node:
            return item.meaning
        return self.scan.grammar.lexicon.value(self.scan.tokens[item : item + end - start], classes)

    def _token_span(self, start: int, end: int) -> tuple[int, int]:
        first, last = self.items[start], self.items[end - 1]
        return first.start if type(first) is Node else first, last.end if type(last) is Node else last + 1
