"""Finds the tense that governs an expression, from the cues of the grammar around it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

import regex

from timex_it.rules.fragments import character_class
from timex_it.rules.grammar import Grammar
from timex_it.rules.rule import Rule

_REACH = 50  # tokens either way
# Distances are in tokens. A comma or a new clause between a verb and the expression counts as so many more.
_PAUSE, _CLAUSE, _SENTENCE = 3, 12, 60
_REACH_OF_COMPARISON = 6
_FOLLOWING = 1  # a verb after the expression is a little less likely to be its own
# A loose cue, and a firm one far from the expression, yield to a date that is this many times nearer.
_LOOSE_PULL = {-1: 3, 0: 1, 1: 2}
_FAR, _FAR_PULL = 9, 10


class Tense(NamedTuple):
    direction: int  # -1 for the past, 1 for the future, 0 for neither
    pull: int = 1
    is_firm: bool = False
    is_habitual: bool = False
    cue: str | None = None

    def __str__(self) -> str:
        if not self.direction:
            return "with no tense to go by"
        side = "past" if self.direction < 0 else "future"
        return f"{'in' if self.is_firm else 'leaning to'} the {side} ({self.cue})"


NO_TENSE = Tense(0)
PAST, FUTURE = Tense(-1, is_firm=True), Tense(1, is_firm=True)
_DIRECTIONS = {"past": -1, "future": 1}


class Clauses:
    """What the resolver needs to know of the sentences of a text, given as symbols."""

    def __init__(self, grammar: Grammar) -> None:
        self._tenses = {f"_{number}": _tense_of(cue) for number, cue in enumerate(grammar.cues)}
        any_cue = "|".join(f"(?P<_{number}>{cue.source})" for number, cue in enumerate(grammar.cues))
        self._cue = regex.compile(any_cue or "(?!)")
        self._opens_cue = re.compile(character_class(reduce(or_, (cue.first for cue in grammar.cues), 0)))
        self._stop = re.compile(f"[{grammar.symbols_of('sentence_end')}]")
        self._comparison = re.compile(f"[{grammar.symbols_of('compares')}]")
        self._up_to_stop = re.compile(f".*{self._stop.pattern}", re.DOTALL)
        loosens = grammar.symbols_of("loosens_tense")
        self._loosens = {1: loosens, 0: loosens, -1: loosens + grammar.symbols_of("loosens_past")}
        self._bounds = dict.fromkeys(grammar.symbols_of("opens_a_stretch"), "STARTING")
        self._bounds |= dict.fromkeys(grammar.symbols_of("closes_a_stretch"), "ENDING")
        self._costs = dict.fromkeys(grammar.symbols_of("pause"), _PAUSE)
        self._costs |= dict.fromkeys(grammar.symbols_of("clause_break"), _CLAUSE)
        self._costs |= dict.fromkeys(grammar.symbols_of("sentence_end"), _SENTENCE)

    def same_sentence(self, symbols: str, earlier: int, later: int) -> bool:
        return later - earlier <= _REACH and not self._stop.search(symbols, earlier, later)

    def same_clause(self, symbols: str, earlier: int, later: int) -> bool:
        return later - earlier < _CLAUSE and self._distance(symbols[earlier:later]) < _CLAUSE

    def is_compared(self, symbols: str, start: int) -> bool:
        """Whether an expression is a term of comparison: "against 2003"."""
        return bool(self._comparison.search(symbols, max(0, start - _REACH_OF_COMPARISON), start))

    def bound_before(self, symbols: str, start: int) -> str | None:
        """STARTING after "from", ENDING after "until"."""
        return self._bounds.get(symbols[start - 1]) or self._bounds.get(symbols[start - 2])

    def tense_at(self, symbols: str, start: int, end: int) -> Tense:
        """The nearest cue decides. It is firm only close by, in the expression's own clause."""
        earliest = max(0, start - _REACH)
        before, after = (
            self._up_to_stop.match(symbols, earliest, start),
            self._stop.search(symbols, end, end + _REACH),
        )
        opening, closing = before.end() if before else earliest, after.end() if after else end + _REACH
        best, least, tokens = NO_TENSE, 2 * _SENTENCE, 0
        # Only a sentence with no cue of its own carries on the tense of the one before it.
        for cues in (self._cues(symbols, opening, closing), self._cues(symbols, earliest, opening)):
            for cue in cues:
                first, last = cue.span()
                between = symbols[end:first] if first >= end else symbols[last:start]
                distance = self._distance(between) + (first >= end) * _FOLLOWING
                if distance < least:
                    best, least, tokens = self._tenses[cue.lastgroup or ""], distance, len(between)
                if first >= end or not distance:
                    break
            if best is not NO_TENSE:
                break
        breaks = least - tokens
        if breaks >= _CLAUSE or symbols[start - 1] in self._loosens[best.direction]:
            return best._replace(is_firm=False, is_habitual=best.is_habitual and breaks < _SENTENCE)
        return best._replace(pull=_FAR_PULL, is_firm=False) if best.is_firm and tokens > _FAR else best

    def _cues(self, symbols: str, start: int, end: int) -> Iterator[regex.Match[str]]:
        while opening := self._opens_cue.search(symbols, start, end):
            cue = self._cue.match(symbols, opening.start(), concurrent=False)
            start = cue.end() if cue else opening.end()
            if cue:
                yield cue

    def _distance(self, between: str) -> int:
        return len(between) + sum(filter(None, map(self._costs.get, between)))


def _tense_of(cue: Rule) -> Tense:
    tense, is_loose = cue.entry.content["tense"], cue.entry.content.get("loose", False)
    direction = _DIRECTIONS.get(tense, 0)
    return Tense(direction, _LOOSE_PULL[direction], not is_loose, tense == "habitual", cue.name)
