"""Captions, datelines and dates of birth, known by where they stand."""

from __future__ import annotations

from timex_it.parsing.cascade import Node
from timex_it.resolving.prose.lines import HEADLINE_LIMIT
from timex_it.resolving.prose.text import Text

_LONGEST_PLACE = 7
_REACH_OF_A_BIRTH = 8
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
    opens_an_entry = start == node.start and text.is_at("paragraph_end", start - 1)
    if (names_a_place or opens_an_entry) and text.is_at("after_a_dateline", node.end):
        return True
    end = node.end + text.is_at("after_a_dateline", node.end)
    is_at_an_end = start <= HEADLINE_LIMIT or len(text.symbols) - end <= _LONGEST_SIGNATURE
    return text.ends_line(end) and (names_a_place or is_at_an_end)


def is_birth(text: Text, node: Node) -> bool:
    """Whether a date follows "born", with no other verb between."""
    word = text.find(
        "birth_word", max(node.start - _REACH_OF_A_BIRTH, text.sentence_start(node.start)), node.start
    )
    return word is not None and not text.has("verb", word + 1, node.start)


def opens_a_life(text: Text, node: Node) -> bool:
    """Whether a date is the first in the brackets after the name with which a biography opens."""
    is_early = node.start < text.headline_end + _REACH_OF_A_BIRTH * 2
    return (
        is_early
        and text.has_before("opening_bracket", node, _LONGEST_PLACE)
        and not text.has("verb", 0, node.start)
    )
