"""Pieces of compiled patterns, and the ways to combine them. Sets of symbols are bit sets.

Beside its regex, a fragment knows its *anchors*: a few places of which every match passes through one, each
with the symbols that may stand there and on either side. They tell where a rule is worth trying at all.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from timex_it.errors import GrammarError

FIRST_SYMBOL = 0x100
_LONGEST_REGEX = 200_000
_MOST_ANCHORS = 2_000


class Anchor(NamedTuple):
    symbols: int
    left: int = 0
    right: int = 0
    # An open side may also touch whatever comes before or after the fragment.
    left_is_open: bool = True
    right_is_open: bool = True


@dataclass(slots=True)
class Fragment:
    regex: str
    first: int = 0
    last: int = 0
    anchors: tuple[Anchor, ...] = ()  # none if it can match nothing
    cost: int = 0  # how often its anchors are likely to turn up
    symbols: int = 0  # as a class, it matches any one of these symbols...
    phrases: tuple[Fragment, ...] = ()  # ...or any of these longer alternatives
    classes: tuple[str, ...] = ()  # where to look for the value of what it matched
    captures: dict[str, tuple[str, ...]] = field(default_factory=dict)


@lru_cache(maxsize=4096)
def character_class(symbols: int) -> str:
    if symbols.bit_count() == 1:
        return chr(FIRST_SYMBOL + symbols.bit_length() - 1)
    runs = [run.span() for run in re.finditer("1+", f"{symbols:b}"[::-1])]
    spans = (chr(FIRST_SYMBOL + a) + ("-" + chr(FIRST_SYMBOL + b - 1)) * (b > a + 1) for a, b in runs)
    return f"[{''.join(spans)}]" if runs else "(?!)"


def one_of(symbols: int, cost: int, classes: tuple[str, ...] = ()) -> Fragment:
    return Fragment(
        character_class(symbols), symbols, symbols, (Anchor(symbols),), cost, symbols, (), classes
    )


def sequence(parts: Sequence[Fragment]) -> Fragment:
    if len(parts) == 1:
        return parts[0]
    whole = _joined("".join(part.regex for part in parts), parts)
    whole.first, whole.last = _edge(parts, "first")[0], _edge(parts[::-1], "last")[0]
    needed = [number for number, part in enumerate(parts) if part.anchors]
    if needed:
        rarest = min(needed, key=lambda number: parts[number].cost)
        left, left_is_open = _edge(parts[:rarest][::-1], "last")
        right, right_is_open = _edge(parts[rarest + 1 :], "first")
        whole.cost = parts[rarest].cost
        whole.anchors = tuple(
            Anchor(
                anchor.symbols,
                anchor.left | left if anchor.left_is_open else anchor.left,
                anchor.right | right if anchor.right_is_open else anchor.right,
                anchor.left_is_open and left_is_open,
                anchor.right_is_open and right_is_open,
            )
            for anchor in parts[rarest].anchors
        )
    return whole


def any_of(options: Sequence[Fragment], cost_of: Callable[[int], int]) -> Fragment:
    if len(options) == 1:
        return options[0]
    classes = tuple(dict.fromkeys(name for option in options for name in option.classes))
    symbols = 0
    phrases: list[Fragment] = []
    for option in options:
        symbols |= option.symbols
        phrases += option.phrases if option.symbols else [option]
    if not phrases:
        return one_of(symbols, cost_of(symbols), classes)
    # Longer alternatives come first, since a regex takes the first that fits.
    options = [*phrases, one_of(symbols, cost_of(symbols))] if symbols else phrases
    whole = _joined(f"(?:{'|'.join(option.regex for option in options)})", options)
    whole.symbols, whole.phrases, whole.classes = symbols, tuple(phrases), classes
    for option in options:
        whole.first |= option.first
        whole.last |= option.last
        whole.cost += option.cost
    if all(option.anchors for option in options):
        whole.anchors = tuple(dict.fromkeys(anchor for option in options for anchor in option.anchors))
    if len(whole.anchors) > _MOST_ANCHORS:
        raise GrammarError(
            f"more than {_MOST_ANCHORS:,} alternatives or phrases: split them over several rules"
        )
    return whole


def wrapped(template: str, part: Fragment) -> Fragment:
    """A fragment in a group of the regex, where % stands for it."""
    whole = _joined(template.replace("%", part.regex), [part])
    whole.first, whole.last, whole.anchors, whole.cost = part.first, part.last, part.anchors, part.cost
    return whole


def repeated(part: Fragment, least: int, most: int) -> Fragment:
    whole = wrapped("(?:%)?" if (least, most) == (0, 1) else f"(?:%){{{least},{most}}}", part)
    whole.anchors = sequence([part, _optional(part)]).anchors if least else ()
    return whole


def absent(template: str, part: Fragment) -> Fragment:
    return Fragment(template.replace("%", part.regex))


def captured(name: str, part: Fragment) -> Fragment:
    whole = wrapped(f"(?P<{name}>%)", part)
    whole.captures[name] = part.classes
    return whole


def _optional(part: Fragment) -> Fragment:
    return Fragment("", part.first, part.last)


def _edge(parts: Sequence[Fragment], side: str) -> tuple[int, bool]:
    """The symbols that the parts may open with, and whether they may all be missing."""
    symbols = 0
    for part in parts:
        symbols |= getattr(part, side)
        if part.anchors:
            return symbols, False
    return symbols, True


def _joined(regex: str, parts: Sequence[Fragment]) -> Fragment:
    if len(regex) > _LONGEST_REGEX:
        raise GrammarError("the pattern is too large")
    whole = Fragment(regex)
    for part in parts:
        whole.classes += part.classes
        for name, classes in part.captures.items():
            whole.captures[name] = whole.captures.get(name, ()) + classes
    return whole
