"""Tries rules where the index says that they may match."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from timex_it.compiler.index import Site

# A match as the keys that it is sorted by: minus its length, its start, and its rule's rank in the index.
Reading = tuple[int, int, int]


def readings(
    stage: int, symbols: str, sites: dict[int, Site], starts: Sequence[int] | None = None
) -> list[Reading]:
    """All the matches of a stage's rules, overlapping ones too. A match may be listed twice.

    `sites` are keyed by token. `starts` gives the first token of each symbol, once some stand for several.
    """
    found = []
    for token, site in sites.items():
        if site[stage]:
            position = bisect_left(starts, token) if starts else token
            for rule, rank, least, most in site[stage]:
                start, latest = position - most if position > most else 0, position - least
                while start <= latest:
                    # No match that starts in time can look beyond this end. False keeps the GIL: quicker.
                    match = rule.regex.search(symbols, start, latest + rule.reach, False)
                    if not match:
                        break
                    start, end = match.span()
                    if start <= latest:
                        found.append((start - end, start, rank))
                    start += 1
    return found
