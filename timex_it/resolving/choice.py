"""The one place that chooses among the strategies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from timex_it.resolving.context import Context
from timex_it.resolving.values import Value

Question = TypeVar("Question")
# It looks at one kind of evidence, and offers a value or passes. The first line of its docstring says why.
Strategy = Callable[[Context, Question], Value | None]

_DOUBT = {"sure": 0, "likely": 1, "guess": 2}


def choose(strategies: Sequence[Strategy[Question]], context: Context, question: Question) -> Value:
    """The first offer wins, so the strongest evidence is listed first. None is surer than its basis."""
    for strategy in strategies:
        if offer := strategy(context, question):
            offer.strategy = offer.strategy or strategy
            if offer.basis and _DOUBT[offer.basis.certainty] > _DOUBT[offer.certainty]:
                offer.certainty = offer.basis.certainty
            return offer
    return Value()
