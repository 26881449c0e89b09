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
    for rule in tagger.grammar.rules:
        yield from examples_in(rule)


def examples_in(rule: Rule) -> Iterator[Example]:
    for key, should_fire in (("counterexamples", False), ("examples", True)):
        yield from (Example(rule, text, should_fire) for text in rule.definition.content.get(key, ()))


def fault_in(example: Example, timex2: Tagger, timex3: Tagger) -> str | None:
    """What is wrong with an example, if anything."""
    tagger = timex3 if example.annotated.startswith(_TIMEX3) else timex2
    expected = example.annotated.removeprefix(_TIMEX3)
    analysis = tagger.analyse(without_tags(expected), DATE)
    found = bracketed(analysis.document.text, analysis.document.timexes)
    if found != expected:
        return f"expected  {expected}\nfound     {found}"
    if _fires(example.rule, tagger, analysis) != example.should_fire:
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


def _fires(rule: Rule, tagger: Tagger, analysis: Analysis) -> bool:
    tags = analysis.parse.tags
    if rule.kind == "cue":
        return any(tagger.cue_at(analysis, tag) == rule.name for tag in tags)
    fired = (
        *(retagging.rule for retagging in analysis.scan.retaggings),
        *(tag.link for tag in tags),
        *(inner for tag in tags for inner in _rules_in(tag)),
    )
    # The two schemes' taggers may each have a copy of the rule.
    identity = rule.name, rule.definition.file
    return any(other and (other.name, other.definition.file) == identity for other in fired)


def _rules_in(node: Node) -> Iterator[Rule]:
    yield node.rule
    for child in node.children:
        yield from _rules_in(child)
