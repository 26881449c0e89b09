"""Settles the classes of tokens from the words around them, for the cascade and the resolver alike."""

from __future__ import annotations

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from timex_it.compiler.alphabet import Alphabet
from timex_it.compiler.grammar import Grammar
from timex_it.compiler.retags import Change
from timex_it.compiler.rule import AFTER, BEFORE, Rule
from timex_it.parsing.row import Replacement, Row


class Retagging(NamedTuple):
    """A retag or a veto that changed the tokens from `start` up to `end`."""

    rule: Rule
    start: int
    end: int


def retag(grammar: Grammar, row: Row) -> list[Retagging]:
    """Settles the symbols of a row, and gives what was changed."""
    done = []
    for stage in grammar.retagging_stages:
        found = row.readings(stage, row.sites)
        if not found:
            continue
        symbols, alphabet = row.symbols, grammar.alphabet
        changed: dict[int, Replacement] = {}
        for minus_length, start, rank in sorted(set(found), key=_BY_RANK):
            rule, end = grammar.index.rules[rank], start - minus_length
            is_veto = rule.kind == "veto"
            if is_veto and rule.definition.is_shipped and _crosses_a_stop(grammar, rule, symbols, start):
                continue
            change, has_effect = grammar.changes[rule.definition], is_veto
            for position in range(start, end):
                if position not in changed:
                    old = symbols[position]
                    new = _changed(alphabet, change, old)
                    changed[position] = position, position + 1, new
                    has_effect |= new != old
            if has_effect:
                done.append(Retagging(rule, start, end))
        row.replace(sorted(changed.values()))
    return done


@lru_cache(maxsize=4096)
def _changed(alphabet: Alphabet, change: Change, symbol: str) -> str:
    return alphabet.symbols[change.apply(alphabet.classes_of(symbol))]


_BY_RANK = itemgetter(2, 1)


def _crosses_a_stop(grammar: Grammar, veto: Rule, symbols: str, start: int) -> bool:
    """Whether a sentence ends inside a veto's match, its contexts included."""
    match = veto.regex.match(symbols, start)
    assert match
    first, last = match.start(veto.groups.get(AFTER, 0)), match.end(veto.groups.get(BEFORE, 0))
    return not grammar.sentence_ends.isdisjoint(symbols[first + 1 : last - 1])
