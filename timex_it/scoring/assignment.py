"""Optimal one-to-one assignment.

Library solvers fill a matrix of floats. Here a tag has one or two candidates among thousands, and ties
are broken in the low digits of large integers, so this is the Hungarian method on a sparse graph.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection
from heapq import heappop, heappush


def assign(candidates: Collection[tuple[int, int]], gain: Callable[[int, int], int]) -> dict[int, int]:
    """The column of each paired row, among `candidates`, such that the sum of the gains is largest.

    Gains are not negative. It is quickest with the candidates in the order of the text.
    """
    partners = dict(candidates)
    if len(set(partners.values())) == len(candidates):  # nothing is contested
        return partners

    choices: dict[int, dict[int, int]] = {}
    for row, column in candidates:
        # Column ~row is negative and the row's alone: taking it means staying unpaired.
        choices.setdefault(row, {~row: 0})[column] = gain(row, column)

    owners: dict[int, int] = {}
    prices: defaultdict[int, int] = defaultdict(int)
    for row in _seating_order(choices):
        _seat(row, choices, owners, prices)
    return {row: column for column, row in owners.items() if column >= 0}


def _seating_order(choices: dict[int, dict[int, int]]) -> list[int]:
    """Every other row, then every other one of the rest, and so on; rows with many choices go last.

    Seating a row may walk the whole chain of seated rows that it touches. Left to right, a long chain of
    overlapping tags would take quadratic time; in this order, short chains join into long ones last.
    """
    turns = {row: (len(choices[row]).bit_length(), n & -n) for n, row in enumerate(choices, 1)}
    return sorted(choices, key=turns.__getitem__)


def _seat(
    newcomer: int, choices: dict[int, dict[int, int]], owners: dict[int, int], prices: defaultdict[int, int]
) -> None:
    """Give one more row a column, along the cheapest chain of moves that ends on a free column."""
    reached: dict[int, tuple[int, int | None]] = {}  # column: the loss so far, and the column before it
    queue: list[tuple[int, bool, int, int, int | None]] = []
    row, loss, held = newcomer, 0, None
    while True:
        profit = 0 if held is None else choices[row][held] - prices[held]
        for column, gain in choices[row].items():
            if column not in reached:
                total = loss + profit - (gain - prices[column])
                heappush(queue, (total, column in owners, column, row, held))
        while queue[0][2] in reached:
            heappop(queue)
        loss, taken, held, _, before = heappop(queue)
        reached[held] = loss, before
        if not taken:
            break
        row = owners[held]

    for column, (loss_there, _) in reached.items():
        prices[column] += loss - loss_there
    while held is not None:
        before = reached[held][1]
        owners[held] = newcomer if before is None else owners[before]
        held = before
