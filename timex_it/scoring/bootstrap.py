"""The percentile bootstrap over documents."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from math import frexp, ldexp

from timex_it.scoring.counts import CountName, Counts, add_up
from timex_it.scoring.settings import Settings

MAX_DRAWN = 1000  # more documents are dealt into this many bundles, so that a sample has a bounded cost
_PRECISION = 40  # bits kept of a count
_FIELD = _PRECISION + 1 + MAX_DRAWN.bit_length()  # bits for a sum of counts of either sign

Samples = dict[CountName, list[float]]  # a count's total in each sample


def resample(rows: Sequence[Counts], names: Iterable[CountName], settings: Settings) -> Samples:
    """Draws documents with replacement. Two systems get the same draws, which makes a comparison paired."""
    generator = random.Random(settings.seed)
    if len(rows) > MAX_DRAWN:
        dealt = generator.sample(rows, len(rows))
        rows = [add_up(dealt[first::MAX_DRAWN]) for first in range(MAX_DRAWN)]

    # A document's counts stand side by side in one long integer, so that one addition adds them all.
    packed = [0] * len(rows)
    fields = {}
    for position, name in enumerate(names):
        column = [row.get(name, 0) for row in rows]
        scale = _PRECISION - frexp(max(map(abs, column)))[1]
        scaled = [round(ldexp(count, scale)) for count in column]
        shift, least = position * _FIELD, min(scaled)
        packed = [others + (count - least << shift) for others, count in zip(packed, scaled, strict=True)]
        fields[name] = shift, least * len(rows), scale

    samples = settings.samples if len(rows) > 1 else 1
    totals = [sum(generator.choices(packed, k=len(rows))) for _ in range(samples)]
    mask = (1 << _FIELD) - 1
    return {
        name: [ldexp((total >> shift & mask) + base, -scale) for total in totals]
        for name, (shift, base, scale) in fields.items()
    }


def middle_95(values: Iterable[float]) -> list[float]:
    """The two bounds, or nothing if there are no values."""
    ordered = sorted(values)
    tail = len(ordered) // 40
    return [ordered[tail], ordered[-1 - tail]] if ordered else []
