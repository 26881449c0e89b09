"""Ranges and lists, whose members take from each other what they leave out: "from 30 to 2 May"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf

from timex_it.meaning import units
from timex_it.meaning.types import Meaning, Numbered, Of
from timex_it.parsing.cascade import Node
from timex_it.resolving.context import Chain
from timex_it.resolving.outline import Outline


def chains_of(tags: Iterable[Node]) -> Iterator[Chain]:
    chain: list[Node] = []
    for tag in tags:
        if chain and not tag.link:
            yield chain
            chain = []
        chain.append(tag)
    if chain:
        yield chain


def order(chain: Chain, outline: Outline) -> Iterator[tuple[int, int]]:
    """Each member's number, and its direction from the neighbour that completes it. The fullest leads."""
    fullness = [_fullness(node.meaning) for node in chain]
    fullest = max(fullness)
    lead = fullness.index(fullest)
    # "It will stay open from 6 to 29 February" may have begun already: the future holds for its end.
    if fullness[-1] == fullest and units.WEEK.seconds < fullest[0] < inf and is_range(chain[-1]):
        lead = len(chain) - 1 if outline.tense(chain[0]).direction > 0 else lead
    yield lead, 0
    yield from ((number, -1) for number in range(lead - 1, -1, -1))
    yield from ((number, 1) for number in range(lead + 1, len(chain)))


def is_range(node: Node) -> bool:
    """Whether a tag ends a range. Tags nested side by side have no link, and are in order."""
    return node.link is None or node.link.is_range


def _fullness(meaning: Meaning) -> tuple[float, bool]:
    if type(meaning) is Numbered:
        return inf, not meaning.lacks_century
    return (meaning.cycle.seconds if meaning.cycle else inf), type(meaning) is Of
