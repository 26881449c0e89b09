"""Cuts each scheme's extents from the parse, and gives them TIMEX2's attributes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from sys import intern

from timex_it.compiler.grammar import Grammar
from timex_it.document import Scheme, Timex
from timex_it.parsing.cascade import Node
from timex_it.parsing.scan import Scan
from timex_it.resolving.prose.bounds import bound_of
from timex_it.resolving.prose.text import Text
from timex_it.resolving.values import Resolved, Value
from timex_it.schemes.notation import period_string, val_of

Marked = tuple[Node, Value, Timex]


class Extents:
    def __init__(self, grammar: Grammar, scheme: Scheme) -> None:
        self._scheme = scheme
        self._articles = grammar.symbols_of(f"{scheme}_article")

    def cut(self, scan: Scan, text: Text, tags: Iterable[Resolved]) -> Iterator[Marked]:
        """Each node that the scheme marks, in order, with its value and its tag."""
        taken = closing = 0
        sentence = 0, 0
        for tag, values in tags:
            if tag.end > closing:
                opening, closing = text.whole_sentence(tag)
                sentence = scan.offsets(opening, closing - text.is_at("paragraph_end", closing - 1))
            for node in _with_nested(tag) if tag.nested else (tag,):
                first, last = self._inside(node) if node.outside else (node.start, node.end)
                if first >= last or node.only not in (None, self._scheme):
                    continue
                may_extend = node.takes_article and first == node.start > taken
                start, end = scan.offsets(
                    first - (may_extend and scan.by_token[first - 1] in self._articles), last
                )
                value = values[node]
                timex = _timex(node, value, start, end, intern(scan.text[start:end]))
                timex.sentence = sentence
                if value.period and node is tag and timex.set is None:
                    timex.bound = bound_of(text, node)
                yield node, value, timex
            taken = tag.end

    def _inside(self, node: Node) -> tuple[int, int]:
        """The node's tokens, less those at either end that the scheme leaves out."""
        first, last = node.start, node.end
        for scheme, start, end in node.outside:
            if scheme == self._scheme:
                first, last = (end, last) if start == node.start else (first, min(last, start))
        return first, last


def _timex(node: Node, value: Value, start: int, end: int, words: str) -> Timex:
    meaning, val = node.meaning, val_of(value)
    timex = Timex(start, end, words, meaning.kind, val, val and meaning.mod)
    timex.rule = node.rule.name
    if meaning.kind == "set":
        timex.set = "YES"
    elif value.anchor is not None:
        timex.anchor_val, timex.anchor_dir = period_string(value.anchor), value.anchor_dir
    elif value.period is not None and not value.is_generic:
        timex.certainty = "guess" if value.period.year is None else value.certainty
    return timex


def range_ends(tags: list[Node]) -> dict[Node, Node]:
    """The first end of each range, by its last."""
    return {last: first for first, last in pairwise(tags) if last.link and last.link.is_range}


def _with_nested(node: Node) -> Iterator[Node]:
    yield node
    for inner in node.nested:
        yield from _with_nested(inner)
