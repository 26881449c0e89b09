"""Runs the examples and counterexamples that every rule carries."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from timex_it.compiler.rule import Rule
from timex_it.document import Timex
from timex_it.parsing.cascade import Node
from timex_it.tagger import Analysis, Tagger

DATE = datetime.date(2004, 9, 7)
_TIMEX3 = "timex3: "
_MARKUP = re.compile(r"\[|(?: = [^\[\]=]*)?\]")


class Example(NamedTuple):
    rule: Rule
    annotated: str
    should_fire: bool


def examples_of(tagger: Tagger) -> Iterator[Example]:
    for rule in (*tagger.grammar.index.rules, *tagger.grammar.cues):
        for key, should_fire in (("examples", True), ("counterexamples", False)):
            yield from (Example(rule, text, should_fire) for text in rule.entry.content.get(key, ()))


def fault_in(example: Example, timex2: Tagger, timex3: Tagger) -> str | None:
    """What is wrong with an example, if anything."""
    tagger = timex3 if example.annotated.startswith(_TIMEX3) else timex2
    expected = example.annotated.removeprefix(_TIMEX3)
    analysis = tagger.analyse(without_tags(expected), DATE)
    found = bracketed(analysis.document.text, analysis.document.timexes)
    if found != expected:
        return f"expected  {expected}\nfound     {found}"
    if (example.rule.name in _fired(tagger, analysis)) != example.should_fire:
        return f"{'does not fire' if example.should_fire else 'fires'} on  {expected}"
    return None


def without_tags(annotated: str) -> str:
    return _MARKUP.sub("", annotated)


def bracketed(text: str, timexes: list[Timex]) -> str:
    """A text with its tags in the notation of the examples."""
    marks: list[tuple[int, int, int, str]] = []
    for number, timex in enumerate(timexes):
        if timex.start < timex.end:
            attributes = attributes_of(timex)
            marks += (
                (timex.start, 1, number, "["),
                (timex.end, 0, -number, f" = {attributes}]" if attributes else "]"),
            )
    pieces: list[str] = []
    done = 0
    for position, *_, mark in sorted(marks):
        pieces += text[done:position], mark
        done = position
    return "".join(pieces) + text[done:]


def attributes_of(timex: Timex) -> str:
    anchors = (timex.anchor_dir, timex.anchor_val) if timex.type is None else ()
    return " ".join(filter(None, (timex.val, timex.mod, timex.set and "SET", *anchors)))


def _fired(tagger: Tagger, analysis: Analysis) -> Iterator[str | None]:
    yield from (rejection.rule.name for rejection in analysis.parse.rejections if rejection.reason is None)
    for tag in analysis.parse.tags:
        yield from _rules_in(tag)
        yield tag.link.name if tag.link else None
        yield tagger.tenses.at(analysis.scan.symbols, tag.start, tag.end).cue


def _rules_in(node: Node) -> Iterator[str]:
    yield node.rule.name
    for child in node.children:
        yield from _rules_in(child)
