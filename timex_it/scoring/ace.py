"""The ACE 2007 value score, as NIST's program computes it. docs/evaluation.md gives the definition."""

from __future__ import annotations

from timex_it.scoring.assignment import assign
from timex_it.scoring.comparison import Attributes, Comparison
from timex_it.scoring.counts import CountName
from timex_it.scoring.settings import Mode, Settings, Weights


def count_ace(comparison: Comparison, mode: Mode, settings: Settings) -> dict[CountName, float]:
    """One document's counts, with the mode as their subject."""
    weights = settings.weights
    gold, worths = _valued(comparison.gold_attributes, mode, weights)
    system, claims = _valued(comparison.system_attributes, mode, weights)
    costs = [weights.false_alarm * claim for claim in claims]

    earnings = {
        (g, s): worths[g] if gold[g] == system[s] else _earning(gold[g], system[s], weights)
        for (g, s), share in comparison.overlaps.items()
        if share >= settings.min_overlap
    }

    def gain(g: int, s: int) -> int:
        # Integers make equal choices truly equal, and leave them to the next term.
        earning = earnings[g, s]
        value, overlap = round((earning + costs[s]) * 1e9), round(earning * comparison.overlaps[g, s] * 1e9)
        return (value << 128) + (overlap << 32) + (gold[g] == system[s])

    partners = assign(list(earnings), gain)
    paired = set(partners.values())
    earned = sum([earnings[pair] for pair in partners.items()])
    cost = sum([cost for s, cost in enumerate(costs) if s not in paired])
    return {
        (mode, "paired"): len(partners),
        (mode, "right"): sum([gold[g] == system[s] for g, s in partners.items()]),
        (mode, "worth"): sum(worths),
        (mode, "earned"): earned,
        (mode, "net"): earned - cost,
        (mode, "claimed"): sum([worths[g] for g in partners]) + cost,
    }


def _valued(tags: list[Attributes], mode: Mode, weights: Weights) -> tuple[list[Attributes], list[float]]:
    """The attributes that the mode compares, and each tag's worth."""
    if mode == "recognition":
        return [{}] * len(tags), [weights.found] * len(tags)
    return tags, [_earning(tag, tag, weights) for tag in tags]


def _earning(gold: Attributes, system: Attributes, weights: Weights) -> float:
    earning = weights.found
    if "set" not in gold and "set" not in system:  # an absent SET counts as "NO"
        earning += weights.set
    for name, value in gold.items():
        if system.get(name) == value:
            earning += getattr(weights, name, 0)
    return earning
