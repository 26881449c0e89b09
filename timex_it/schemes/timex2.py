"""TIMEX2: whole noun phrases, with nested tags."""

from __future__ import annotations

from collections.abc import Iterator

from timex_it.document import Range, Timex
from timex_it.parsing.cascade import Node
from timex_it.parsing.scan import Scan
from timex_it.resolving.values import Value
from timex_it.rules.grammar import Grammar


class Timex2:
    name = "timex2"

    def __init__(self, grammar: Grammar) -> None:
        self._articles = frozenset(grammar.symbols_of(f"{self.name}_article"))

    def cut(self, scan: Scan, tags: list[Node], values: dict[Node, Value]) -> dict[Node, Timex]:
        """The tag of each node that this scheme marks, in order."""
        timexes = {}
        taken = 0
        for tag in tags:
            for node in _with_nested(tag) if tag.nested else (tag,):
                if node.only is not None and node.only != self.name:
                    continue
                first, last = node.start, node.end
                for scheme, start, end in node.outside:
                    if scheme == self.name:
                        first, last = (end, last) if start == node.start else (first, min(last, start))
                if (
                    node.takes_article
                    and first == node.start > taken
                    and scan.symbols[first - 1] in self._articles
                ):
                    first -= 1
                start, end = scan.offsets(first, last)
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

    def finish(
        self, timexes: dict[Node, Timex], values: dict[Node, Value], ends: dict[Node, Node]
    ) -> list[Timex]:
        """The document's list of tags. `ends` gives the first end of each range by its last."""
        return list(timexes.values())


def ranges_of(tags: list[Node], timexes: dict[Node, Timex]) -> tuple[dict[Node, Node], list[Range]]:
    ends = {
        last: tags[number]
        for number, last in enumerate(tags[1:])
        if last.link and last.link.is_range and last in timexes and tags[number] in timexes
    }
    return ends, [Range(timexes[first], timexes[last]) for last, first in ends.items()]


def _with_nested(node: Node) -> Iterator[Node]:
    yield node
    for inner in node.nested:
        yield from _with_nested(inner)
