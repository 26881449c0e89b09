"""Captions and datelines, known by their place on the page."""

from __future__ import annotations

from timex_it.parsing.cascade import Node
from timex_it.resolving.prose.text import HEADLINE_LIMIT, Text

_LONGEST_PLACE = 7
_LONGEST_SIGNATURE = 15


def is_in_caption(text: Text, node: Node) -> bool:
    start = text.sentence_start(node.start)
    return text.has("caption_word", start, min(start + 3, node.start))


def is_dateline(text: Text, node: Node) -> bool:
    """Whether a date stands as letters and dispatches have it: opening a line, alone or after a place."""
    start = next(
        (at for at in range(node.start, max(0, node.start - _LONGEST_PLACE), -1) if text.starts_line(at)),
        None,
    )
    if start is None or text.has("not_in_a_dateline", start, node.start):
        return False
    names_a_place = text.has("after_a_place", start, node.start)
    if names_a_place and text.is_at("after_a_dateline", node.end):
        return True
    end = node.end + text.is_at("after_a_dateline", node.end)
    is_at_an_end = start <= HEADLINE_LIMIT or len(text.symbols) - end <= _LONGEST_SIGNATURE
    return text.ends_line(end) and (names_a_place or is_at_an_end)
