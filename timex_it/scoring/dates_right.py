"""Dates right: how many of the dates that a system states can be trusted."""

from __future__ import annotations

import re
from collections import Counter
from typing import get_args

from timex_it.document import Certainty
from timex_it.scoring.comparison import Comparison, value_of

CERTAINTIES: tuple[str, ...] = get_args(Certainty)

_starts_with_year = re.compile("[0-9]{4}").match


def count_dates(comparison: Comparison) -> Counter[str]:
    """The system's dates, and those that overlap a gold tag of the same value: in all and by certainty."""
    gold, system = comparison.gold, comparison.system
    confirmed = {s for g, s in comparison.overlaps if value_of(gold[g]) == value_of(system[s])}
    counts = Counter[str]()
    for s, tag in enumerate(system):
        if _starts_with_year(value_of(tag)):
            for name in ("dates", f"{tag.certainty}_dates") if tag.certainty else ("dates",):
                counts[name] += 1
                counts[f"{name}_right"] += s in confirmed
    return counts
