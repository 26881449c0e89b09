"""Finds the tense that governs an expression, from the cues of the grammar around it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from operator import or_
from typing import Final

from timex_it.caching import BoundedCache
from timex_it.compiler.fragments import FIRST_SYMBOL, character_class
from timex_it.compiler.rule import Rule
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.placing import Side
from timex_it.resolving.prose.bounds import bound_of
from timex_it.resolving.prose.signs import CLAUSE, SENTENCE
from timex_it.resolving.prose.text import REACH, Text

_DIRECTIONS = {"past": -1, "story": -1, "background": -1, "earlier": -1, "future": 1, "present": 1}
_LOOSE_PULL = {-1: 3, 0: 1, 1: 4}
_FAR, _FAR_PULL = 12, 10  # a firm cue more than so many tokens away only pulls, though hard
_HANDICAP = 2  # tokens: a firm cue beats a loose one that is about as near
_REACH_OF_A_HABIT = 30
_MOST_SYMBOLS = 20_000


@dataclass(slots=True, eq=False)
class Tense:
    kind: Final[str]  # the `tense` of its cue, or "" with none
    direction: Final[int]  # -1 for the past, 1 for the future, 0 for neither
    pull: Final[int | None]  # None if it is firm; see `Side`
    cue: Final[str | None] = None
    only_leans: Final[bool] = False  # its cue is a loose one, however near
    is_borrowed: Final[bool] = False  # its cue lies in the sentence before
    habit: Final[str | None] = None  # the cue that makes it a habit

    @property
    def is_firm(self) -> bool:
        return self.pull is None

    @property
    def side(self) -> Side:
        return Side(self.direction, self.pull)

    @property
    def narrates(self) -> bool:
        """Whether it is one of the tenses in which stories are told."""
        return self.kind in ("story", "background", "earlier")


NO_TENSE = Tense("", 0, 1)
_altered: Callable[..., Tense] = lru_cache(maxsize=1024)(replace)  # there are few ways to alter few tenses


class TenseFinder:
    def __init__(self, cues: list[Rule]) -> None:
        in_order = sorted(cues, key=lambda cue: cue.definition.is_shipped)  # users' come first
        self._cues = [(cue, _tense_of(cue)) for cue in in_order]
        self._opens_cue = re.compile(character_class(reduce(or_, (cue.first for cue in cues), 0)))
        self._opened_by = BoundedCache(self._cues_opened_by, _MOST_SYMBOLS, 1)

    def at(self, text: Text, node: Node) -> Tense:
        """The nearest cue of the expression's own clause decides. It is firm only close by."""
        start, end = text.sentence_around(node)
        before = habit = None
        best, distance, tokens = NO_TENSE, 2 * SENTENCE, 0
        resumed, skipped = node.end, 0
        for first, last, tense in self._between(text, start, end):
            if tense.kind == "habitual":
                habit = habit or (tense.cue if _governs(text, first, node) else None)
            elif first < node.start or (first < node.end < last):
                before = tense, last
            elif first >= node.end:
                away = skipped + text.distance(resumed, first)
                if _rank(tense, away + 1) < _rank(best, distance + 1):
                    best, distance, tokens = tense, away, first - node.end
                if not text.has("opens_a_relative", resumed, first):
                    break
                resumed, skipped = last, away - CLAUSE  # "X, which makes Y, has closed"
        if before:
            away = text.distance(before[1], node.start)
            if _rank(before[0], away) <= _rank(best, distance + 1):  # a verb that follows loses a tie
                best, distance, tokens = before[0], away, max(0, node.start - before[1])
        elif best is NO_TENSE and habit is None:
            return self._borrowed(text, node, start)
        if best.kind == "future" and best.only_leans and _is_told_as_past(text, node):
            best = _altered(best, kind="background", direction=-1)  # it was planned then, not now
        if habit and best.kind not in ("past", "story"):
            best = _altered(best, habit=habit)
        return _loosened(text, node, best, distance - tokens, tokens) if best.direction else best

    def _borrowed(self, text: Text, node: Node, start: int) -> Tense:
        """A sentence with no cue of its own carries on the tense of the one before it."""
        earliest = max(0, node.start - REACH)
        tense = NO_TENSE
        for _, last, before in self._between(text, earliest, start):
            if before.kind != "habitual" and not (before.kind == "past" and before.only_leans):
                is_far = text.has("paragraph_end", last, start) and not before.narrates
                tense = NO_TENSE if is_far else _altered(before, is_borrowed=True)
        return _loosened(text, node, tense, SENTENCE, 0) if tense.direction else tense

    def _between(self, text: Text, start: int, end: int) -> Iterator[tuple[int, int, Tense]]:
        """Where each cue starts and ends, and what it says."""
        symbols, search = text.symbols, self._opens_cue.search
        while opening := search(symbols, start, end):
            first = opening.start()
            start = first + 1
            for cue, tense in self._opened_by[text.by_token[first]]:
                if match := cue.regex.match(symbols, first, None, False):
                    start = match.end()
                    yield first, start, tense
                    break

    def _cues_opened_by(self, symbol: str) -> list[tuple[Rule, Tense]]:
        bit = 1 << ord(symbol) - FIRST_SYMBOL
        return [(cue, tense) for cue, tense in self._cues if cue.first & bit]


def _rank(tense: Tense, distance: int) -> int:
    return distance + _HANDICAP * (tense.kind == "present")


def _is_told_as_past(text: Text, node: Node) -> bool:
    return text.has_in_sentence("remote_verb", node) and not text.has_before("present_of_essere", node, 4)


def _governs(text: Text, habit_cue: int, node: Node) -> bool:
    if habit_cue < node.start:
        return node.start - habit_cue < _REACH_OF_A_HABIT
    return habit_cue - node.end < CLAUSE and not text.has("comma", node.end, habit_cue)


def _loosened(text: Text, node: Node, tense: Tense, breaks: int, tokens: int) -> Tense:
    """The tense as it bears on an expression that may tell of a noun or of a limit, not of the verb."""
    if text.has("loosens", node.start - 3, node.start):
        is_attribute = text.is_at("loosens_tense", node.start - 1) and not text.is_at(
            "bound_word", node.start - 2
        )
        if is_attribute and tense.direction > 0 and not tense.is_firm:
            return _altered(tense, direction=0, pull=1)  # the present says nothing of "Friday's brawl"
        if (
            tense.kind == "past"
            and text.has_before("deadline_word", node, 3)
            and bound_of(text, node) == "until"
        ):
            return _altered(tense, direction=0, pull=1)  # "it has been closed until..." may well be still
        if is_attribute or (tense.direction < 0 and text.is_at("loosens_past", node.start - 1)):
            breaks = CLAUSE
    if breaks >= CLAUSE:
        return _altered(tense, pull=_LOOSE_PULL[tense.direction])
    return _altered(tense, pull=_FAR_PULL) if tokens > _FAR and tense.pull is None else tense


def _tense_of(cue: Rule) -> Tense:
    kind = cue.definition.content["tense"]
    direction = _DIRECTIONS.get(kind, 0)
    is_loose = cue.definition.content.get("loose", False) or kind == "present" or not direction
    return Tense(kind, direction, _LOOSE_PULL[direction] if is_loose else None, cue.name, is_loose)
