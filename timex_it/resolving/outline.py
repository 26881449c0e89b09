"""What can be known of a whole document before its expressions are read in order."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from functools import cached_property, lru_cache

from timex_it.meaning import units
from timex_it.meaning.types import Date, Meaning, Numbered, Occurrence, Of, Origin, Shift
from timex_it.parsing.cascade import Node
from timex_it.resolving.calendar.periods import A_MONTH, Period, numbered, unknown
from timex_it.resolving.calendar.placing import Side, in_no_cycle, nearest, place
from timex_it.resolving.prose import layout
from timex_it.resolving.prose.tense import Tense, TenseFinder
from timex_it.resolving.prose.text import Text
from timex_it.resolving.values import Mention

_DAYS_OF_NEWS = 10
_VERBS_TO_A_DATE = 2
_NO_DATE = Mention(unknown(units.DAY), None, "guess")


class Outline:
    """Each fact is worked out when first asked for, and never changes."""

    def __init__(
        self, text: Text, tags: list[Node], tenses: TenseFinder, written_on: Period | None, prefer: int
    ) -> None:
        self.text, self.prefer = text, prefer
        self._finder = tenses
        # It holds on to few tags, so that the others can be forgotten once they are read.
        self._meanings = [tag.meaning for tag in tags]
        self._dates = [
            tag for tag in tags if tag.meaning.cycle is units.YEAR or type(tag.meaning) in (Numbered, Of)
        ]
        self.tenses_asked: dict[Node, Tense] = {}
        self._written_on = Mention(written_on, None) if written_on else None

    def tense(self, node: Node) -> Tense:
        tense = self.tenses_asked.get(node)
        if tense is None:
            tense = self.tenses_asked[node] = self._finder.at(self.text, node)
        return tense

    def time_of_speaking(self, node: Node) -> Mention:
        """The document date or, with none, the dateline that heads this part of the text or signs it."""
        if self._written_on or not self._datelines:
            return self._written_on or _NO_DATE
        return self._datelines[max(0, bisect(self._datelines, node.start, key=_position) - 1)]

    def is_heading(self, node: Node) -> bool:
        """Whether an expression is in the headline or in a caption, which lean on the rest."""
        return node.start < self.text.headline_end or layout.is_in_caption(self.text, node)

    def dated_in_full(self, yearless: Period, node: Node) -> Mention | None:
        """The nearest place where the document gives this day, month or quarter with its year."""
        found = self._by_date.get(_without_year(yearless), ())
        number = bisect(found, node.start, key=_position)
        beside = found[max(0, number - 1) : number + 1]
        return min(beside, key=lambda mention: abs(_position(mention) - node.start), default=None)

    @cached_property
    def chronology(self) -> dict[Node, tuple[Period, Mention]]:
        """The dates that open lines and lead up to one that the document gives in full, with that one."""
        placed: dict[Node, tuple[Period, Mention]] = {}
        reached: tuple[Period, Mention] | None = None
        for tag in reversed([tag for tag in self._dates if self.text.starts_line(tag.start)]):
            yearless = in_no_cycle(tag.meaning) if tag.meaning.cycle is units.YEAR else None
            own = _full_date(tag.meaning)
            full = (
                Mention(own, tag)
                if own
                else self.dated_in_full(yearless, tag)
                if yearless and yearless.day
                else None
            )
            if full:
                reached = (full.period, full) if full.period.is_in_a_day else None
            elif yearless and reached and (day := reached[0].first_day):
                found = nearest(tag.meaning, day, Side(-1, pull=4))
                reached = (found, reached[1]) if found and abs(found.days_from(day)) <= 2 * A_MONTH else None
                placed |= {tag: reached} if reached else {}
        return placed

    @property
    def first_full_date(self) -> Mention | None:
        """The first day, month or season that the document gives with its year."""
        return self._full_dates[0] if self._full_dates else None

    @cached_property
    def first_year(self) -> Mention | None:
        dates = ((_full_date(tag.meaning), tag) for tag in self._dates)
        return next((Mention(found, tag) for found, tag in dates if found and found.first_day), None)

    @cached_property
    def birth(self) -> Mention | None:
        """The first date of birth, which in a biography is its subject's."""
        for tag in self._dates:
            found = _full_date(tag.meaning)
            if (
                found
                and found.first_day
                and (layout.is_birth(self.text, tag) or layout.opens_a_life(self.text, tag))
            ):
                return Mention(found, tag)
        return None

    @cached_property
    def is_topical(self) -> bool:
        """Whether the text speaks of the days around its writing, as news does and history does not."""
        if any(map(_counts_days_from_now, self._meanings)):
            return True
        text = self.text
        years = sum(meaning.kind == "absolute" for meaning in self._meanings)
        if text.count("verb_of_news") > text.count("remote_verb") + _VERBS_TO_A_DATE * years:
            return True
        today = self._written_on.period.first_day if self._written_on else None
        return today is not None and any(
            mention.period.days_from(today) > -_DAYS_OF_NEWS for mention in self._full_dates
        )

    @cached_property
    def _full_dates(self) -> list[Mention]:
        dates = ((_full_date(tag.meaning), tag) for tag in self._dates if type(tag.meaning) is Of)
        return [Mention(found, tag) for found, tag in dates if found and found.first_day]

    @cached_property
    def _by_date(self) -> dict[Period, list[Mention]]:
        mentions = defaultdict(list)
        for mention in self._full_dates:
            mentions[_without_year(mention.period)].append(mention)
        return mentions

    @cached_property
    def _datelines(self) -> list[Mention]:
        return [
            Mention(mention.period, mention.node, "likely")
            for mention in self._full_dates
            if mention.period.is_in_a_day and mention.node and layout.is_dateline(self.text, mention.node)
        ]


def _position(mention: Mention) -> int:
    return mention.node.start if mention.node else 0


def _without_year(period: Period) -> Period:
    grain = units.DAY if period.is_in_a_day else period.grain
    return Period(grain, month=period.month, day=period.day, week=period.week, term=period.term)


@lru_cache(maxsize=4096)
def _full_date(meaning: Meaning) -> Period | None:
    if type(meaning) is Numbered and not meaning.lacks_century:
        return numbered(meaning.unit, meaning.number, meaning.before_christ)
    frame = _full_date(meaning.frame) if type(meaning) is Of else None
    return place(meaning.inner, frame) if frame and type(meaning) is Of else None


def _counts_days_from_now(meaning: Meaning) -> bool:
    if type(meaning) is Of:
        return _counts_days_from_now(meaning.frame)
    if type(meaning) is Shift:
        return meaning.origin is Origin.NOW and meaning.length.unit.months <= 1 and meaning.direction != 0
    if type(meaning) is Occurrence:
        return meaning.origin is Origin.NOW
    return type(meaning) is Date and meaning.cycle is units.WEEK
