"""Tries rules where the index says that they may match."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from timex_it.compiler.index import RuleIndex

# A match as the keys that it is sorted by: minus its length, its start, and its rule's rank in the index.
Reading = tuple[int, int, int]


def readings(
    index: RuleIndex, rules: int, symbols: str, sites: dict[int, int], starts: Sequence[int] | None = None
) -> list[Reading]:
    """All the matches of some rules, overlapping ones too. A match may be listed twice.

    `sites` are keyed by token. `starts` gives the first token of each symbol, once some stand for several.
    """
    found = []
    plans = index.plans
    for token, possible in sites.items():
        if possible := possible & rules:
            position = bisect_left(starts, token) if starts else token
            for rule, rank, least, most in plans.get(possible) or index.make_plan(possible):
                start, latest = position - most if position > most else 0, position - least
                # The search stops where no match that starts in time can look. False keeps the GIL: quicker.
                while start <= latest and (
                    match := rule.regex.search(symbols, start, latest + rule.reach, False)
                ):
                    start, end = match.span()
                    if start <= latest:
                        found.append((start - end, start, rank))
                    start += 1
    return found
