"""Finds the elements that are the documents of a file with no <DOC>, such as sibling <article date="">."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from timex_it.formats.markup import elements, syntax

_SAMPLE = 50_000  # tags
_DEEPEST = 6
_PARTS = (elements.BLOCKS - {"POST", "TEXT"}) | {
    "S",
    "SEG",
    "SENTENCE",
}  # an id alone makes no record of these


class Records(NamedTuple):
    names: frozenset[str]
    has_lead: bool = False  # a dated text stands before the first, as an article before its comments


@dataclass(slots=True)
class _Node:
    name: str
    parent: _Node | None
    start: int  # how much text there is before it
    end: int | None = None
    has_text: bool = False
    keys: set[str] = field(default_factory=set)  # "ID" and "DATE", if it has its own


def find_records(markup: str) -> Records | None:
    """The outermost siblings that have dates of their own or, if nothing has a date, ids."""
    levels, total = _outline(markup)
    key = "DATE" if any("DATE" in node.keys for level in levels for node in level) else "ID"
    candidates = []
    for level in levels:
        if not any(key in node.keys for node in level):
            continue
        names = {node.name for node in level if node.keys} - elements.INLINE - elements.TIMEXES
        names -= elements.UNNESTED if key == "DATE" else _PARTS
        nodes = [n for n in level if n.name in names and not (n.parent and n.parent.has_text)]
        share = sum((total if node.end is None else node.end) - node.start for node in nodes)
        if nodes and (share == total or (len(nodes) > 1 and 2 * share > total)):
            candidates.append(nodes)
    # A lone record that is the root needs no help. A root with an id is one document, and the rest its parts.
    chosen = next((nodes for nodes in candidates if len(nodes) > 1), candidates[0] if candidates else [])
    if not chosen or (len(chosen) == 1 and not chosen[0].parent):
        return None
    above, is_inside_dated = chosen[0].parent, False
    while above:
        if key == "ID" and above.keys:
            return None
        is_inside_dated |= "DATE" in above.keys
        above = above.parent
    return Records(frozenset(node.name for node in chosen), is_inside_dated and chosen[0].start > 0)


def _outline(markup: str) -> tuple[list[list[_Node]], int]:
    """The first elements, grouped by depth, and the amount of text among them."""
    levels: defaultdict[int, list[_Node]] = defaultdict(list)
    stack: list[_Node] = []
    total = position = 0
    for token in islice(syntax.TOKEN.finditer(markup), _SAMPLE):
        if size := len(markup[position : token.start()].strip()) + len(token["cdata"] or ""):
            total += size
            for node in stack[-1:]:
                node.has_text = True
        position, name = token.end(), (token["name"] or "").upper()
        if token["closing"] and any(node.name == name for node in stack):
            while (node := stack.pop()).name != name:
                node.end = total
            node.end = total
        elif name and not token["closing"] and len(stack) < 4 * _DEEPEST:
            stack.append(node := _Node(name, stack[-1] if stack else None, total))
            if len(stack) <= _DEEPEST:
                levels[len(stack)].append(node)
                _note_keys(node, token)
            if token["attributes"].endswith("/") or name in ("BR", "HR"):
                stack.pop().end = total
    return list(levels.values()), total


def _note_keys(node: _Node, tag: re.Match[str]) -> None:
    attributes = syntax.read_attributes(tag["attributes"])
    found = {"ID": elements.id_attribute(attributes), "DATE": elements.date_attribute(attributes)}
    node.keys.update(key for key, value in found.items() if value)
    owner = node.parent.parent if node.parent and node.parent.name in elements.METADATA else node.parent
    if owner and (kind := elements.header_kind(node.name, tag, not owner.has_text)):
        owner.keys.add(kind)
