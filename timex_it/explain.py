"""Tells which rules built each tag, what was vetoed or refused, and why each date was chosen."""

from __future__ import annotations

from collections.abc import Iterator

from timex_it.examples import attributes_of
from timex_it.parsing.cascade import Node
from timex_it.schemes.notation import period_string
from timex_it.tagger import Analysis


def explain(analysis: Analysis) -> Iterator[str]:
    for node, timex in analysis.timexes.items():
        attributes = attributes_of(timex) or "no value"
        yield f"[{_one_line(timex.text)}] {timex.start}-{timex.end} {timex.kind}: {attributes}"
        yield from _tree(analysis, node, depth=1)
        if node.link:
            yield f"  linked to the tag before it by {node.link.name}"
        yield from _reasons(analysis, node)
    if not analysis.timexes:
        yield "No temporal expression."
    for rule, start, end, refusal in dict.fromkeys(analysis.parse.rejections):
        words = _one_line(analysis.scan.excerpt(start, end))
        yield f'refused "{words}": {rule.name} ({refusal})'


def _reasons(analysis: Analysis, node: Node) -> Iterator[str]:
    value, timex = analysis.values[node], analysis.timexes[node]
    if value.strategy:
        yield f"  why: {value.strategy.__doc__} ({value.strategy.__name__.lstrip('_')})"
    if basis := value.basis:
        source = basis.node and _one_line(analysis.scan.excerpt(basis.node.start, basis.node.end))
        yield f"  from: {period_string(basis.period)}, " + (f'"{source}"' if source else "the document date")
    if (tense := analysis.outline.tenses_asked.get(node)) and (cue := tense.habit or tense.cue):
        yield f"  tense: {'habitual' if tense.habit else tense.kind} ({cue})"
    for name in ("certainty", "bound", "recurrence"):
        if said := getattr(timex, name):
            yield f"  {name}: {_one_line(said)}"


def _tree(analysis: Analysis, node: Node, depth: int) -> Iterator[str]:
    words = _one_line(analysis.scan.excerpt(node.start, node.end))
    yield f'{"  " * depth}{node.rule.name} "{words}" ({node.rule.definition.file})'
    for child in node.children:
        yield from _tree(analysis, child, depth + 1)


def _one_line(text: str) -> str:
    return " ".join(text.split())
