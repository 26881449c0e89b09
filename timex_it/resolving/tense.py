"""Finds the tense that governs an expression, from the cues of the grammar around it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

import regex

from timex_it.compiler.fragments import character_class
from timex_it.compiler.grammar import Grammar
from timex_it.compiler.rule import Rule
from timex_it.resolving.clauses import CLAUSE, REACH, SENTENCE, Clauses

_DIRECTIONS = {"past": -1, "future": 1}
_LOOSE_PULL = {-1: 3, 0: 1, 1: 2}
_FAR, _FAR_PULL = 9, 10  # a firm cue more than so many tokens away only pulls, though hard


class Tense(NamedTuple):
    direction: int  # -1 for the past, 1 for the future, 0 for neither
    pull: int = 1  # unless it is firm, it yields to a date on the other side that is this many times nearer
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


class TenseFinder:
    def __init__(self, grammar: Grammar) -> None:
        self.clauses = Clauses(grammar)
        self._rules = {f"_{number}": cue for number, cue in enumerate(grammar.cues)}
        self._tenses = {group: _tense_of(cue) for group, cue in self._rules.items()}
        self._opens_cue = re.compile(character_class(reduce(or_, (cue.first for cue in grammar.cues), 0)))
        loosens = grammar.symbols_of("loosens_tense")
        self._loosens = {1: loosens, 0: loosens, -1: loosens + grammar.symbols_of("loosens_past")}

    @cached_property
    def _any_cue(self) -> regex.Pattern[str]:
        return regex.compile("|".join(f"(?P<{group}>{cue.source})" for group, cue in self._rules.items()))

    def at(self, symbols: str, start: int, end: int) -> Tense:
        """The nearest cue decides. It is firm only close by, in the expression's own clause."""
        opening, closing = self.clauses.sentence_around(symbols, start, end)
        best, least, tokens = NO_TENSE, 2 * SENTENCE, 0
        # Only a sentence with no cue of its own carries on the tense of the one before it.
        for searched in ((opening, closing), (max(0, start - REACH), opening)):
            for cue in self._cues(symbols, *searched):
                first, last = cue.span()
                follows = first >= end  # a verb after the expression loses a tie
                between = symbols[end:first] if follows else symbols[last:start]
                distance = self.clauses.distance(between) + follows
                if distance < least:
                    best, least, tokens = self._tenses[cue.lastgroup or ""], distance, len(between)
                if follows or not distance:
                    break
            if best is not NO_TENSE:
                break
        breaks = least - tokens
        is_attribute = symbols[start - 1] in self._loosens[best.direction]
        if is_attribute and best.direction > 0 and not best.is_firm:
            return Tense(0, cue=best.cue)  # a verb in the present says nothing of "Friday's brawl"
        if best.direction < 0 and self.clauses.bound_before(symbols, start) == "ENDING":
            return best._replace(pull=_LOOSE_PULL[1], is_firm=False)  # "it was closed until..." may still be
        if breaks >= CLAUSE or is_attribute:
            return best._replace(is_firm=False, is_habitual=best.is_habitual and breaks < SENTENCE)
        return best._replace(pull=_FAR_PULL, is_firm=False) if best.is_firm and tokens > _FAR else best

    def _cues(self, symbols: str, start: int, end: int) -> Iterator[regex.Match[str]]:
        while opening := self._opens_cue.search(symbols, start, end):
            cue = self._any_cue.match(symbols, opening.start(), concurrent=False)
            start = cue.end() if cue else opening.end()
            if cue:
                yield cue


def _tense_of(cue: Rule) -> Tense:
    tense, is_loose = cue.entry.content["tense"], cue.entry.content.get("loose", False)
    direction = _DIRECTIONS.get(tense, 0)
    return Tense(direction, _LOOSE_PULL[direction], not is_loose, tense == "habitual", cue.name)
