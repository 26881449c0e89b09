"""Settles the classes of tokens from the words around them, for the cascade and the resolver alike."""

from __future__ import annotations

from operator import itemgetter
from typing import NamedTuple

from timex_it.compiler.grammar import Grammar
from timex_it.compiler.index import Site
from timex_it.compiler.rule import AFTER, BEFORE, Rule
from timex_it.parsing.matching import readings


class Retagging(NamedTuple):
    """A retag or a veto that changed the tokens from `start` up to `end`."""

    rule: Rule
    start: int
    end: int


def retag(grammar: Grammar, symbols: str, sites: dict[int, Site], done: list[Retagging]) -> str:
    """The settled symbols. Keeps `sites` up to date, and notes in `done` what was changed."""
    index, alphabet = grammar.index, grammar.alphabet
    for stage in grammar.retagging_stages:
        changed: dict[int, str] = {}
        for minus_length, start, rank in sorted(set(readings(stage, symbols, sites)), key=_BY_RANK):
            rule, end = index.rules[rank], start - minus_length
            is_veto = rule.kind == "veto"
            if is_veto and rule.definition.is_shipped and _crosses_a_stop(grammar, rule, symbols, start):
                continue
            change, has_effect = grammar.changes[rule.definition], is_veto
            for position in range(start, end):
                if position not in changed:
                    changed[position] = alphabet.symbols[change.apply(alphabet.classes_of(symbols[position]))]
                    has_effect |= changed[position] != symbols[position]
            if has_effect:
                done.append(Retagging(rule, start, end))
        if changed:
            symbols = _replaced(symbols, changed)
            index.refresh(sites, symbols, changed, range(len(symbols)))
    return symbols


_BY_RANK = itemgetter(2, 1)


def _crosses_a_stop(grammar: Grammar, veto: Rule, symbols: str, start: int) -> bool:
    """Whether a sentence ends inside a veto's match, its contexts included."""
    match = veto.regex.match(symbols, start)
    assert match
    groups = veto.regex.groupindex
    first, last = match.start(AFTER if AFTER in groups else 0), match.end(BEFORE if BEFORE in groups else 0)
    return not grammar.sentence_ends.isdisjoint(symbols[first + 1 : last - 1])


def _replaced(symbols: str, changed: dict[int, str]) -> str:
    pieces: list[str] = []
    copied = 0
    for position in sorted(changed):
        pieces += symbols[copied:position], changed[position]
        copied = position + 1
    return "".join(pieces) + symbols[copied:]
