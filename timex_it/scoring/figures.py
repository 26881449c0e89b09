"""From documents' counts to the figures of a corpus, in per cent."""

from __future__ import annotations

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from timex_it.document import Timex
from timex_it.scoring.ace import Counts, count_ace
from timex_it.scoring.comparison import Comparison, attributes_of, same_extent, value_of
from timex_it.scoring.dates_right import CERTAINTIES, count_dates
from timex_it.scoring.settings import Settings

VALUE_TYPES = ("date", "time", "duration", "set", "reference", "none")


def figures(comparisons: Sequence[Comparison], names: Sequence[str], settings: Settings) -> dict[str, Any]:
    """Every figure of one mode. `names` are the attributes to compare: none, for recognition."""
    rows = [count_ace(comparison, names, settings) | _count_hits(comparison) for comparison in comparisons]
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    total = Counts(float, {name: sum(column) for name, column in columns.items()})
    matches = ("overlap", "exact", "value") if names else ("overlap", "exact")

    report: dict[str, Any] = {"ace": _ace(total)}
    report |= {match: _f_measure(total[match], total["system"], total["gold"]) for match in matches}
    if settings.samples:
        report["intervals"] = _intervals(columns, matches, settings)
    if names:
        report["dates"] = _dates(sum(map(count_dates, comparisons), Counter[str]()))
        report["attributes"] = _attribute_accuracy(comparisons, names)
    report["types"] = _by_type(comparisons, with_values=bool(names))
    return report


def _count_hits(comparison: Comparison) -> dict[str, float]:
    pairs = [(gold, system) for gold, system in comparison.pairs if gold and system]
    return {
        "overlap": len(pairs),
        "exact": sum(same_extent(*pair) for pair in pairs),
        "value": sum(value_of(gold) == value_of(system) for gold, system in pairs),
    }


def _ace(total: Counts) -> dict[str, float]:
    by_value = _f_measure(total["earned"], total["paired_worth"] + total["cost"], total["worth"])
    return {
        "reference": int(total["gold"]),
        "false_alarms": int(total["system"] - total["paired"]),
        "misses": int(total["gold"] - total["paired"]),
        "errors": int(total["paired"] - total["right"]),
        **_f_measure(total["right"], total["system"], total["gold"]),
        "value": _ace_value(total),
        **{f"value_{name}": figure for name, figure in by_value.items()},
    }


def _dates(total: Counter[str]) -> dict[str, Any]:
    def row(name: str) -> dict[str, float]:
        stated, right = total[name], total[f"{name}_right"]
        share = _percent(stated, total["dates"])
        return {"stated": stated, "share": share, "right": right, "accuracy": _percent(right, stated)}

    return {"all": row("dates")} | {c: row(f"{c}_dates") for c in CERTAINTIES if total[f"{c}_dates"]}


def _ace_value(total: Counts) -> float:
    return _percent(total["earned"] - total["cost"], total["worth"])


def _f_measure(hits: float, system: float, gold: float) -> dict[str, float]:
    return {
        "precision": _percent(hits, system),
        "recall": _percent(hits, gold),
        "f": _percent(2 * hits, system + gold),
    }


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 4) + 0.0 if whole else 0.0  # adding zero turns -0.0 into 0.0


def _intervals(
    columns: dict[str, list[float]], matches: Sequence[str], settings: Settings
) -> dict[str, list[float]]:
    """95% percentile intervals of the headline figures, drawing documents with replacement."""
    documents = range(len(columns["gold"]))
    needed = ("gold", "system", "earned", "cost", "worth", *matches)
    generator = random.Random(settings.seed)
    samples = defaultdict(list)
    for _ in range(settings.samples):
        drawn = generator.choices(documents, k=len(documents))
        total = Counts(float, {name: sum(map(columns[name].__getitem__, drawn)) for name in needed})
        if total["gold"]:  # a draw of untagged documents has no score
            samples["ace_value"].append(_ace_value(total))
            for match in matches:
                samples[f"{match}_f"].append(_f_measure(total[match], total["system"], total["gold"])["f"])
    return {name: _middle_95(sorted(values)) for name, values in samples.items()}


def _middle_95(ordered: list[float]) -> list[float]:
    tail = len(ordered) // 40
    return [ordered[tail], ordered[-1 - tail]]


def _attribute_accuracy(comparisons: Sequence[Comparison], names: Sequence[str]) -> dict[str, Any]:
    """For each attribute: of the overlapping pairs where either tag has it, how many agree."""
    compared, right = Counter[str](), Counter[str]()
    for comparison in comparisons:
        for gold, system in comparison.pairs:
            if gold and system:
                expected, given = attributes_of(gold, names), attributes_of(system, names)
                compared.update(expected.keys() | given.keys())
                right.update(name for name, _ in expected.items() & given.items())
    return {
        name: {"pairs": compared[name], "right": right[name], "accuracy": _percent(right[name], pairs)}
        for name in names
        if (pairs := compared[name])
    }


def _by_type(comparisons: Sequence[Comparison], with_values: bool) -> dict[str, Any]:
    """Gold tags by the type of their value, and false alarms by the type of theirs."""
    counts = {name: Counter[str]() for name in VALUE_TYPES}
    for comparison in comparisons:
        for gold, system in comparison.pairs:
            if gold:
                count = counts[value_type(gold)]
                count["reference"] += 1
                if system:
                    count["found"] += 1
                    count["exact"] += same_extent(gold, system)
                    count["right_value"] += value_of(gold) == value_of(system)
            elif system:
                counts[value_type(system)]["false_alarms"] += 1
    shown = ("reference", "found", "exact", *(["right_value"] if with_values else []), "false_alarms")
    return {name: {key: count[key] for key in shown} for name, count in counts.items() if count}


def value_type(timex: Timex) -> str:
    value = value_of(timex)
    if timex.set == "YES" or timex.type == "SET":
        return "set"
    if not value:
        return "none"
    if value.endswith("_REF"):
        return "reference"
    if value.startswith("P"):
        return "duration"
    return "time" if re.search(r"(?<![A-Z])T|XT", value) else "date"
