"""The ACE 2007 value score, as NIST's program computes it. docs/evaluation.md gives the definition."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from timex_it.scoring.assignment import assign
from timex_it.scoring.comparison import Comparison, attributes_of
from timex_it.scoring.settings import Settings, Weights

Counts = defaultdict[str, float]  # they add up over documents


def count_ace(comparison: Comparison, names: Sequence[str], settings: Settings) -> Counts:
    """One document's counts, comparing the attributes in `names`."""
    weights = settings.weights
    # An absent SET counts as "NO", so it always has its weight when attributes are compared.
    defaults = {"set": "NO"} if names else {}
    gold = [defaults | attributes_of(tag, names) for tag in comparison.gold]
    system = [defaults | attributes_of(tag, names) for tag in comparison.system]
    worths = [_earning(tag, tag, weights) for tag in gold]
    costs = [weights.false_alarm * _earning(tag, tag, weights) for tag in system]

    earnings, gains = {}, {}
    for (g, s), share in comparison.overlaps.items():
        if share >= settings.min_overlap:
            earning = earnings[g, s] = _earning(gold[g], system[s], weights)
            # Integers make equal choices truly equal, and leave them to the second term.
            gains[g, s] = round((earning + costs[s]) * 1e9) * 10**24 + round(earning * share * 1e9)
    partners = assign(gains)
    paired = set(partners.values())

    return Counts(
        float,
        gold=len(gold),
        system=len(system),
        paired=len(partners),
        right=sum(gold[g] == system[s] for g, s in partners.items()),
        worth=sum(worths),
        paired_worth=sum(worths[g] for g in partners),
        earned=sum(earnings[pair] for pair in partners.items()),
        cost=sum(cost for s, cost in enumerate(costs) if s not in paired),
    )


def _earning(gold: dict[str, str], system: dict[str, str], weights: Weights) -> float:
    agreed = (name for name, value in gold.items() if system.get(name) == value)
    return weights.found + sum(float(getattr(weights, name, 0)) for name in agreed)
