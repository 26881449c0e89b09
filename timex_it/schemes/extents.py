"""Cuts each scheme's extents from the parse, and gives them TIMEX2's attributes."""

from __future__ import annotations

from collections.abc import Iterator

from timex_it.compiler.grammar import Grammar
from timex_it.document import Scheme, Timex
from timex_it.parsing.cascade import Node
from timex_it.parsing.scan import Scan
from timex_it.resolving.values import Value


class Extents:
    def __init__(self, grammar: Grammar, scheme: Scheme) -> None:
        self._scheme = scheme
        self._articles = frozenset(grammar.symbols_of(f"{scheme}_article"))

    def cut(self, scan: Scan, tags: list[Node], values: dict[Node, Value]) -> dict[Node, Timex]:
        """The tag of each node that the scheme marks, in order."""
        timexes = {}
        taken = 0
        for tag in tags:
            for node in _with_nested(tag) if tag.nested else (tag,):
                first, last = self._inside(node) if node.outside else (node.start, node.end)
                if first >= last or node.only not in (None, self._scheme):
                    continue
                may_extend = node.takes_article and first == node.start > taken
                start, end = scan.offsets(
                    first - (may_extend and scan.symbols[first - 1] in self._articles), last
                )
                meaning, value = node.meaning, values[node]
                timexes[node] = Timex(
                    start,
                    end,
                    scan.text[start:end],
                    meaning.kind,
                    value.val,
                    value.val and meaning.mod,
                    "YES" if meaning.kind == "set" else None,
                    value.anchor_val,
                    value.anchor_dir,
                    node.rule.name,
                )
            taken = tag.end
        return timexes

    def _inside(self, node: Node) -> tuple[int, int]:
        """The node's tokens, less those at either end that the scheme leaves out."""
        first, last = node.start, node.end
        for scheme, start, end in node.outside:
            if scheme == self._scheme:
                first, last = (end, last) if start == node.start else (first, min(last, start))
        return first, last


def range_ends(tags: list[Node], timexes: dict[Node, Timex]) -> dict[Node, Node]:
    """The first end of each range, by its last."""
    return {
        last: tags[number]
        for number, last in enumerate(tags[1:])
        if last.link and last.link.is_range and last in timexes and tags[number] in timexes
    }


def _with_nested(node: Node) -> Iterator[Node]:
    yield node
    for inner in node.nested:
        yield from _with_nested(inner)
