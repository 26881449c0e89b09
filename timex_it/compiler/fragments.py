"""Pieces of compiled patterns, and the ways to combine them. Sets of symbols are bit sets.

Beside its regex, a fragment knows its *anchors*: a few places of which every match passes through one, each
with the symbols that may stand there and on either side. They tell where a rule is worth trying at all.
It also knows how long one try can take, so that a pattern that could hang is refused.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from timex_it.errors import GrammarError

FIRST_SYMBOL = 0x100
_LONGEST_REGEX = 200_000
_MOST_ANCHORS = 2_000
MOST_STEPS = 1_000_000
_LONGEST_MATCH = 1_000


class Anchor(NamedTuple):
    symbols: int
    left: int = 0
    right: int = 0
    # An open side may also touch whatever comes before or after the fragment.
    left_is_open: bool = True
    right_is_open: bool = True
    # How many symbols after the fragment's start it stands.
    earliest: int = 0
    latest: int = 0


@dataclass(slots=True)
class Fragment:
    regex: str
    first: int = 0
    last: int = 0
    anywhere: int = 0  # all the symbols that a match may hold
    shortest: int = 0
    longest: int = 0
    reach: int = 0  # how far from its start it may look
    anchors: tuple[Anchor, ...] = ()  # none if it can match nothing
    cost: int = 0  # how often its anchors are likely to turn up
    symbols: int = 0  # as a class, it matches any one of these symbols...
    phrases: tuple[Fragment, ...] = ()  # ...or any of these longer alternatives
    classes: tuple[str, ...] = ()  # where to look for the value of what it matched
    captures: dict[str, tuple[str, ...]] = field(default_factory=dict)
    onward: int = 0  # the symbols with which a whole match may go on into a longer one
    ways: int = 1  # at most so many ways to match the same words...
    steps: int = 0  # ...each looking at so many symbols


@lru_cache(maxsize=4096)
def runs_of(symbols: int) -> list[tuple[int, int]]:
    return [run.span() for run in re.finditer("1+", f"{symbols:b}"[::-1])]


@lru_cache(maxsize=4096)
def character_class(symbols: int) -> str:
    if symbols.bit_count() == 1:
        return chr(FIRST_SYMBOL + symbols.bit_length() - 1)
    runs = runs_of(symbols)
    spans = (chr(FIRST_SYMBOL + a) + ("-" + chr(FIRST_SYMBOL + b - 1)) * (b > a + 1) for a, b in runs)
    return f"[{''.join(spans)}]" if runs else "(?!)"


def one_of(symbols: int, cost: int, classes: tuple[str, ...] = ()) -> Fragment:
    regex, anchors = character_class(symbols), (Anchor(symbols),)
    return Fragment(regex, symbols, symbols, symbols, 1, 1, 1, anchors, cost, symbols, (), classes, steps=1)


def sequence(parts: Sequence[Fragment]) -> Fragment:
    if len(parts) == 1:
        return parts[0]
    whole = _joined("".join(part.regex for part in parts), parts)
    whole.first, whole.last = _edge(parts, "first")[0], _edge(parts[::-1], "last")[0]
    for part in parts:
        _lengthen(whole, part)
    needed = [number for number, part in enumerate(parts) if part.anchors]
    if needed:
        rarest = min(needed, key=lambda number: parts[number].cost)
        whole.cost = parts[rarest].cost
        whole.anchors = _anchors_between(parts[:rarest], parts[rarest], parts[rarest + 1 :])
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
    whole.shortest = min(option.shortest for option in options)
    for option in options:
        whole.first |= option.first
        whole.last |= option.last
        whole.cost += option.cost
        whole.longest = max(whole.longest, option.longest)
        whole.reach = max(whole.reach, option.reach)
        whole.steps = max(whole.steps, option.steps)
    if all(option.anchors for option in options):
        whole.anchors = tuple(dict.fromkeys(anchor for option in options for anchor in option.anchors))
    if len(whole.anchors) > _MOST_ANCHORS:
        raise GrammarError(
            f"more than {_MOST_ANCHORS:,} alternatives or phrases: split them over several rules"
        )
    _count_ways(whole, options)
    return whole


def wrapped(template: str, part: Fragment) -> Fragment:
    """A fragment in a group of the regex, where % stands for it."""
    whole = copy(part)
    whole.regex, whole.captures = template.replace("%", part.regex), part.captures.copy()
    whole.symbols, whole.phrases = 0, ()
    return whole


def repeated(part: Fragment, least: int, most: int) -> Fragment:
    whole = wrapped("(?:%)?" if (least, most) == (0, 1) else f"(?:%){{{least},{most}}}", part)
    whole.anchors = _anchors_between([], part, [Fragment("", part.first)] * (most > 1)) if least else ()
    whole.shortest = whole.longest = whole.reach = whole.onward = whole.steps = 0
    whole.ways = 1
    for _ in range(most):
        _lengthen(whole, part)
    whole.shortest = least * part.shortest
    if least < most:
        whole.onward |= part.first
    return whole


def captured(name: str, part: Fragment) -> Fragment:
    whole = wrapped(f"(?P<{name}>%)", part)
    whole.captures[name] = part.classes
    return whole


def looked_for(template: str, part: Fragment) -> Fragment:
    """A test of what stands beside a place. It takes no symbols, and the index knows nothing of it."""
    return Fragment(template.replace("%", part.regex), reach=part.reach, steps=part.ways * part.steps)


def in_context(after: Fragment | None, pattern: Fragment, before: Fragment | None) -> Fragment:
    """A pattern between contexts that stay outside its match, and in which its anchors may stand."""
    parts = [
        wrapped(template, part)
        for template, part in (("(?<=%)", after), ("(?:%)", pattern), ("(?=%)", before))
        if part
    ]
    whole = sequence(parts)
    if after and whole.cost == after.cost and after.anchors:
        whole.anchors = _moved(whole.anchors, -after.longest, -after.shortest)
    elif after:
        whole.anchors = _moved(whole.anchors, -after.shortest, -after.longest)
    return whole


def _moved(anchors: Sequence[Anchor], least: int, most: int) -> tuple[Anchor, ...]:
    return tuple(Anchor(*a[:5], a.earliest + least, a.latest + most) for a in anchors)


def _anchors_between(
    left: Sequence[Fragment], part: Fragment, right: Sequence[Fragment]
) -> tuple[Anchor, ...]:
    on_left, left_is_open = _edge(left[::-1], "last")
    on_right, right_is_open = _edge(right, "first")
    least, most = sum(other.shortest for other in left), sum(other.longest for other in left)
    return tuple(
        Anchor(
            anchor.symbols,
            anchor.left | on_left if anchor.left_is_open else anchor.left,
            anchor.right | on_right if anchor.right_is_open else anchor.right,
            anchor.left_is_open and left_is_open,
            anchor.right_is_open and right_is_open,
            anchor.earliest + least,
            anchor.latest + most,
        )
        for anchor in part.anchors
    )


def _lengthen(whole: Fragment, part: Fragment) -> None:
    """Counts the length and the work of one more part at the end."""
    is_border_unclear = whole.onward & part.first
    if is_border_unclear:
        whole.ways *= 1 + min(whole.longest - whole.shortest, part.longest - part.shortest)
        whole.onward |= part.anywhere
    whole.onward = part.onward | (whole.onward if is_border_unclear or not part.shortest else 0)
    whole.ways = min(whole.ways * part.ways, MOST_STEPS)
    whole.steps += part.steps
    whole.reach = max(whole.reach, whole.longest + part.reach)
    whole.shortest += part.shortest
    whole.longest += part.longest
    if whole.longest > _LONGEST_MATCH:
        raise GrammarError(f"the pattern can match more than {_LONGEST_MATCH:,} words")


def _count_ways(whole: Fragment, options: Sequence[Fragment]) -> None:
    """Alternatives are rivals if they may open with the same symbol."""
    opened = contested = 0
    for option in options:
        contested |= opened & option.first
        opened |= option.first
        whole.onward |= option.onward
    rivals = [option for option in options if option.first & contested or not option.shortest]
    whole.ways = max(option.ways for option in options)
    for option in rivals:
        ways = 0
        for other in rivals:
            if option.first & other.first or not option.shortest:
                is_alike = option.last & other.last or not option.shortest
                if is_alike and other.shortest <= option.longest and option.shortest <= other.longest:
                    ways += other.ways
                if other is not option and other.shortest < option.longest and other.last & option.anywhere:
                    whole.onward |= option.anywhere
        whole.ways = max(whole.ways, ways)
    if not whole.shortest:
        whole.onward |= whole.first


def _edge(parts: Sequence[Fragment], side: str) -> tuple[int, bool]:
    """The symbols that the parts may open with, and whether they may all be missing."""
    symbols = 0
    for part in parts:
        symbols |= getattr(part, side)
        if part.shortest:
            return symbols, False
    return symbols, True


def _joined(regex: str, parts: Sequence[Fragment]) -> Fragment:
    if len(regex) > _LONGEST_REGEX:
        raise GrammarError("the pattern is too large")
    whole = Fragment(regex)
    for part in parts:
        whole.anywhere |= part.anywhere
        whole.classes += part.classes
        for name, classes in part.captures.items():
            whole.captures[name] = whole.captures.get(name, ()) + classes
    return whole
