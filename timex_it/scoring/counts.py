"""What is counted in one document. Counts add up over documents, and every figure is a ratio of them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from timex_it.document import Timex
from timex_it.scoring.comparison import Comparison, same_extent

CountName = tuple[str, str]  # a subject and what is counted of it, as in ("duration", "found")
Counts = defaultdict[CountName, float]

VALUE_TYPES = ("date", "time", "duration", "set", "reference", "none")

_starts_with_year = re.compile("[0-9]{4}").match
_has_time = re.compile("(?<![A-Z])T|XT").search


def add_up(rows: Iterable[Counts]) -> Counts:
    total = Counts(int)
    for row in rows:
        for name, count in row.items():
            total[name] += count
    return total


def count_tags(comparison: Comparison) -> Counts:
    """All but ACE's counts: hits, attributes, types of value and dates."""
    counts = Counts(int)
    counts["tags", "gold"], counts["tags", "system"] = len(comparison.gold), len(comparison.system)
    _count_gold(comparison, counts)
    _count_dates(comparison, counts)
    for tag in comparison.false_alarms:
        counts[value_type(tag), "false_alarms"] += 1
    return counts


def _count_gold(comparison: Comparison, counts: Counts) -> None:
    for g, gold in enumerate(comparison.gold):
        of_type = value_type(gold)
        counts[of_type, "reference"] += 1
        if (s := comparison.partners.get(g)) is None:
            continue
        expected, given = comparison.gold_attributes[g], comparison.system_attributes[s]
        exact = same_extent(gold, comparison.system[s])
        counts[of_type, "found"] += 1
        counts["hits", "overlap"] += 1
        if exact:
            counts[of_type, "exact"] += 1
            counts["hits", "exact"] += 1
        if expected.get("val") == given.get("val"):
            counts[of_type, "right_value"] += 1
            counts["hits", "value"] += 1
            counts["hits", "exact_value"] += exact
        if expected.get("type") == given.get("type"):
            counts["hits", "type"] += 1
            counts["hits", "exact_type"] += exact
        for name in expected | given:
            counts[name, "pairs"] += 1
            counts[name, "agreed"] += expected.get(name) == given.get(name)


def _count_dates(comparison: Comparison, counts: Counts) -> None:
    """A date is right if any gold tag that it overlaps has its value, whether or not the two are paired."""
    gold, system = comparison.gold_attributes, comparison.system_attributes
    confirmed = {s for g, s in comparison.overlaps if gold[g].get("val") == system[s].get("val")}
    for s, tag in enumerate(comparison.system):
        if _starts_with_year(system[s].get("val", "")):
            for subject in ("all", tag.certainty) if tag.certainty else ("all",):
                counts[subject, "dates"] += 1
                counts[subject, "dates_right"] += s in confirmed


def value_type(timex: Timex) -> str:
    value = (timex.val or "").strip()
    if timex.set == "YES" or timex.type == "SET":
        return "set"
    if not value:
        return "none"
    if value.endswith("_REF"):
        return "reference"
    if value.startswith("P"):
        return "duration"
    return "time" if "T" in value and _has_time(value) else "date"
