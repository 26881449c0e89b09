"""The time being spoken of: what "the day after" counts from, and whose day a clock time takes.

The model is a short memory of the periods that the text has named. One named in the same sentence always
holds. Later sentences stay with a period only while it belongs to the story: in news, a date far from
the document date is an aside, unless the article opened with it.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from timex_it.meaning import units
from timex_it.resolving.periods import Period
from timex_it.resolving.tense import Clauses

_MEMORY = 8
_DAYS_OF_A_STORY = 21


class Mention(NamedTuple):
    period: Period
    position: int
    is_generic: bool


class Focus:
    __slots__ = ("_clauses", "_is_narrative", "_mentions", "_opening", "_symbols", "_today")

    def __init__(self, symbols: str, clauses: Clauses, today: date | None, is_narrative: bool) -> None:
        self._symbols, self._clauses, self._today, self._is_narrative = symbols, clauses, today, is_narrative
        self._mentions: deque[Mention] = deque(maxlen=_MEMORY)
        self._opening: date | None = None

    def note(self, period: Period, position: int, is_generic: bool = False) -> None:
        self._mentions.appendleft(Mention(period, position, is_generic))
        if self._opening is None and period.grain.seconds <= units.DAY.seconds:
            self._opening = period.first_day

    def in_sentence(self, position: int) -> Mention | None:
        """The last mention, if it is in the sentence of `position`."""
        if self._mentions and self._clauses.same_sentence(
            self._symbols, self._mentions[0].position, position
        ):
            return self._mentions[0]
        return None

    def recent(self) -> Iterator[Period]:
        """Particular periods, the last named first."""
        return (mention.period for mention in self._mentions if not mention.is_generic)

    def latest(self) -> Period | None:
        return next(self.recent(), None)

    def story_day(self, direction: int) -> Period | None:
        """The last day of the story that a clause looking back (-1) or ahead (1) can be about."""
        for period in self.recent():
            if period.grain.seconds > units.DAY.seconds:
                if self._is_narrative:
                    return None
            elif period.first_day is None or self._today is None or self._is_narrative:
                return period
            else:
                gap = (period.first_day - self._today).days
                from_opening = (period.first_day - (self._opening or self._today)).days
                if gap * direction >= 0 and min(abs(gap), abs(from_opening)) <= _DAYS_OF_A_STORY:
                    return period
        return None
