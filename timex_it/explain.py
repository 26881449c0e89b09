"""Tells which rules built each tag, what was vetoed or refused, and why each date was chosen."""

from __future__ import annotations

from collections.abc import Iterator

from timex_it.examples import attributes_of
from timex_it.parsing.cascade import Node
from timex_it.tagger import Analysis


def explain(analysis: Analysis) -> Iterator[str]:
    for node, timex in analysis.timexes.items():
        attributes = attributes_of(timex) or "no value"
        yield f"[{_one_line(timex.text)}] {timex.start}-{timex.end} {timex.kind}: {attributes}"
        yield from _tree(analysis, node, depth=1)
        if node.link:
            yield f"  linked to the tag before it by {node.link.name}"
        if reason := analysis.values[node].reason:
            yield f"  why: {reason}"
    if not analysis.timexes:
        yield "No temporal expression."
    for rule, start, end, refusal in dict.fromkeys(analysis.parse.rejections):
        words = _one_line(analysis.scan.excerpt(start, end))
        if refusal is None:
            yield f'vetoed "{words}": {rule.name} ({rule.entry.file})'
        else:
            yield f'refused "{words}": {rule.name} ({refusal})'


def _tree(analysis: Analysis, node: Node, depth: int) -> Iterator[str]:
    words = _one_line(analysis.scan.excerpt(node.start, node.end))
    yield f'{"  " * depth}{node.rule.name} "{words}" ({node.rule.entry.file})'
    for child in node.children:
        yield from _tree(analysis, child, depth + 1)


def _one_line(text: str) -> str:
    return " ".join(text.split())
