"""Finds the tense that governs an expression, from the cues of the grammar around it."""

from __future__ import annotations

import re
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

import regex

from timex_it.compiler.fragments import character_class
from timex_it.compiler.rule import Rule
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.placing import Side
from timex_it.resolving.prose.bounds import bound_of
from timex_it.resolving.prose.signs import CLAUSE, SENTENCE
from timex_it.resolving.prose.text import REACH, Text

_DIRECTIONS = {"past": -1, "story": -1, "background": -1, "earlier": -1, "future": 1, "present": 1}
_LOOSE_PULL = {-1: 3, 0: 1, 1: 2}
_FAR, _FAR_PULL = 12, 10  # a firm cue more than so many tokens away only pulls, though hard
_HANDICAP = 2  # tokens: a firm cue beats a loose one that is about as near
_REACH_OF_A_HABIT = 30


class Tense(NamedTuple):
    kind: str  # the `tense` of its cue, or "" with none
    direction: int  # -1 for the past, 1 for the future, 0 for neither
    pull: int | None  # None if it is firm; see `Side`
    cue: str | None = None
    only_leans: bool = False  # its cue is a loose one, however near
    is_borrowed: bool = False  # its cue lies in the sentence before
    habit: str | None = None  # the cue that makes it a habit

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
_Cue = tuple[int, int, Tense]  # where it starts and ends, and what it says


class TenseFinder:
    def __init__(self, cues: list[Rule]) -> None:
        users_first = sorted(cues, key=lambda cue: cue.definition.is_shipped)
        self._rules = {f"_{number}": cue for number, cue in enumerate(users_first)}
        self._tenses = {group: _tense_of(cue) for group, cue in self._rules.items()}
        self._opens_cue = re.compile(character_class(reduce(or_, (cue.first for cue in cues), 0)))

    @cached_property
    def _any_cue(self) -> regex.Pattern[str]:
        return regex.compile("|".join(f"(?P<{group}>{cue.source})" for group, cue in self._rules.items()))

    def at(self, text: Text, node: Node) -> Tense:
        """The nearest cue of the expression's own clause decides. It is firm only close by."""
        start = text.sentence_start(node.start)
        cues = self._cues(text.symbols, start, text.sentence_end(node.end))
        habit = next((tense.cue for first, _, tense in cues if _is_habit(text, node, tense, first)), None)
        tense, distance, tokens = _nearest(text, node, cues)
        if tense is NO_TENSE and habit is None:
            # Only a sentence with no cue of its own carries on the tense of the one before it.
            for _, _, before in reversed(self._cues(text.symbols, max(0, node.start - REACH), start)):
                if before.kind != "habitual":
                    return _loosened(text, node, before._replace(is_borrowed=True), SENTENCE, 0)
        if habit and tense.kind not in ("past", "story"):
            tense = tense._replace(habit=habit)
        return _loosened(text, node, tense, distance - tokens, tokens) if tense.direction else tense

    def _cues(self, symbols: str, start: int, end: int) -> list[_Cue]:
        cues = []
        while opening := self._opens_cue.search(symbols, start, end):
            cue = self._any_cue.match(symbols, opening.start(), None, False)
            start = cue.end() if cue else opening.end()
            if cue:
                cues.append((opening.start(), start, self._tenses[cue.lastgroup or ""]))
        return cues


def _is_habit(text: Text, node: Node, tense: Tense, position: int) -> bool:
    if tense.kind != "habitual":
        return False
    if position < node.start:
        return node.start - position < _REACH_OF_A_HABIT
    return not text.has("comma", node.end, position) and position - node.end < CLAUSE


def _nearest(text: Text, node: Node, cues: list[_Cue]) -> tuple[Tense, int, int]:
    """The tense of the nearest cue, its distance, and how many of that are tokens rather than breaks."""
    best, least = (NO_TENSE, 0, 0), 2 * SENTENCE
    resumed, skipped = node.end, 0
    for first, last, tense in cues:
        if tense.kind == "habitual" or (node.start <= first and last <= node.end):
            continue
        if first < node.end:
            tokens, distance = max(0, node.start - last), text.distance(last, node.start)
        else:
            tokens, distance = first - node.end, skipped + text.distance(resumed, first)
            if text.has("opens_a_relative", resumed, first):  # "X, which makes Y, has closed"
                resumed, skipped = last, distance - CLAUSE
        rank = distance + (first >= node.end) + _HANDICAP * (tense.kind == "present")
        if rank < least:
            best, least = (tense, distance, tokens), rank
    return best


def _loosened(text: Text, node: Node, tense: Tense, breaks: int, tokens: int) -> Tense:
    """The tense as it bears on an expression that may tell of a noun or of a limit, not of the verb."""
    is_attribute = text.is_at("loosens_tense", node.start - 1)
    if is_attribute and tense.direction > 0 and not tense.is_firm:
        return tense._replace(direction=0, pull=1)  # a verb in the present says nothing of "Friday's brawl"
    is_limit = text.has_before("deadline_word", node, 3) and bound_of(text, node) == "until"
    if is_limit and tense.kind == "past":
        return tense._replace(direction=0, pull=1)  # "it has been closed until..." may well be still
    is_goal = tense.direction < 0 and text.is_at("loosens_past", node.start - 1)
    if breaks >= CLAUSE or is_attribute or is_goal:
        return tense._replace(pull=_LOOSE_PULL[tense.direction])
    return tense._replace(pull=_FAR_PULL) if tense.is_firm and tokens > _FAR else tense


def _tense_of(cue: Rule) -> Tense:
    kind = cue.definition.content["tense"]
    direction = _DIRECTIONS.get(kind, 0)
    is_loose = cue.definition.content.get("loose", False) or kind == "present" or not direction
    return Tense(kind, direction, _LOOSE_PULL[direction] if is_loose else None, cue.name, is_loose)
