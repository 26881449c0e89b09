"""The time being spoken of: what "the day after" counts from, and whose day a clock time takes.

The model is a short memory of the periods that the text has named. The last one holds for the rest of its
sentence. After that, an aside ("every Monday", "the year before") is forgotten, and in news so is a day far
from the document date, once the text has moved on from it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from timex_it.meaning import units
from timex_it.parsing.cascade import Node
from timex_it.resolving.periods import Period
from timex_it.resolving.tense import Tense, TenseFinder

_MEMORY = 8
_DAYS_OF_A_STORY = 21
_NEARBY = 60  # tokens: about two sentences


@dataclass(slots=True)
class Mention:
    period: Period
    node: Node
    is_generic: bool
    is_aside: bool


class Focus:
    """The reader's place in a text: at `node`, knowing the document date and what came before."""

    __slots__ = ("_clauses", "_mentions", "_symbols", "_tenses", "is_narrative", "node", "today")
    node: Node

    def __init__(self, symbols: str, tenses: TenseFinder, today: Period, is_narrative: bool) -> None:
        self._symbols, self._tenses, self._clauses = symbols, tenses, tenses.clauses
        self.today, self.is_narrative = today, is_narrative
        self._mentions: deque[Mention] = deque(maxlen=_MEMORY)

    def note(self, mention: Mention) -> None:
        self._mentions.appendleft(mention)

    def tense(self) -> Tense:
        return self._tenses.at(self._symbols, self.node.start, self.node.end)

    def shares_clause(self, other: Node) -> bool:
        first, last = (self.node, other) if self.node.start < other.start else (other, self.node)
        return self._clauses.same_clause(self._symbols, first.end, last.start)

    def in_sentence(self) -> Mention | None:
        """The last mention, if it is in this sentence."""
        if self._mentions:
            last = self._mentions[0]
            if self._clauses.same_sentence(self._symbols, last.node.end, self.node.start):
                return last
        return None

    def sets_the_scene(self, mention: Mention) -> bool:
        node = mention.node
        return (
            node.meaning.kind != "absolute"
            or mention.period.grain is not units.YEAR
            or (self._clauses.sets_the_scene(self._symbols, node.start))
        )

    def nearby(self) -> Period | None:
        """The last particular period, if it was named in the last couple of sentences."""
        mention = next(self._particular(), None)
        return mention.period if mention and self.node.start - mention.node.end <= _NEARBY else None

    def recent(self) -> Iterator[Period]:
        """Particular periods, the last named first."""
        return (mention.period for mention in self._particular())

    def latest(self) -> Period | None:
        return next(self.recent(), None)

    def story_day(self, direction: int, may_be_far: bool) -> Period | None:
        """The last day that a clause looking back (-1) or ahead (1) can still be about."""
        today = self.today.first_day
        unknown_day = None
        for period in self.recent():
            if period.grain.seconds > units.DAY.seconds:
                if self.is_narrative:
                    return None
            elif today is None or self.is_narrative:
                return period
            elif period.first_day is None:
                if period is self.nearby():
                    return period
                unknown_day = unknown_day or period
            else:
                gap = (period.first_day - today).days
                is_close = abs(gap) <= _DAYS_OF_A_STORY or (may_be_far and period is self.nearby())
                if is_close and gap * direction >= 0:
                    return period
        return unknown_day

    def _particular(self) -> Iterator[Mention]:
        for mention in self._mentions:
            if not mention.is_generic and (not mention.is_aside or mention is self.in_sentence()):
                yield mention
