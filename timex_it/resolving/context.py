"""All that a strategy may look at. It cannot change any of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Final, NamedTuple

from timex_it.document import Certainty
from timex_it.meaning.types import Meaning
from timex_it.parsing.cascade import Node
from timex_it.resolving.belonging import belonging
from timex_it.resolving.outline import Outline
from timex_it.resolving.prose.tense import Tense
from timex_it.resolving.prose.text import NEARBY, Text
from timex_it.resolving.story import Story
from timex_it.resolving.values import Mention, Value

Chain = Sequence[Node]  # linked tags, or one alone


class Neighbour(NamedTuple):
    """The member of a range or a list from which another is completed."""

    mention: Mention
    meaning: Meaning
    direction: int  # 1 if the expression comes after it, -1 if before
    is_range: bool


@dataclass(slots=True, eq=False)
class Context:
    """An expression, with what the text has said before it and what it is going to say."""

    node: Final[Node]
    outline: Final[Outline]
    text: Final[Text]
    now: Final[Mention]  # the time of speaking
    today: Final[date | None]  # its day
    story: Final[Story | None]
    earlier: Final[tuple[Mention, ...]]  # the last few, the latest first
    later: Final[Sequence[Chain]]  # the next few
    read: Final[Callable[[Context, Chain], list[Mention]]]  # what one of them would name, seen from here
    outer: Final[Node | None] = None  # the tag that holds it or opens its list, whose verb is its own
    linked: Final[Node | None] = None  # the next member of its range or list
    neighbour: Final[Neighbour | None] = None
    written: Final[tuple[tuple[Node, Value], ...]] = ()  # the values of the tags nested in it

    def moved_to(
        self,
        node: Node,
        later: Sequence[Chain],
        outer: Node | None = None,
        linked: Node | None = None,
        neighbour: Neighbour | None = None,
        written: tuple[tuple[Node, Value], ...] = (),
    ) -> Context:
        """The context of another expression, at the same point of the text and the story."""
        point = self.outline, self.text, self.now, self.today, self.story, self.earlier
        return Context(node, *point, later, self.read, outer, linked, neighbour, written)

    @property
    def tense(self) -> Tense:
        return self.outline.tense(self.outer or self.node)

    def in_story(self) -> Certainty | None:
        """How surely the expression belongs to the story, or None if it does not."""
        if self.story is None or (self.today and self.story.is_left and self._is_beside_the_present()):
            return None
        return belonging(self.story, self.node, self.outline, self.today)

    def in_sentence(self) -> Mention | None:
        """The last time named, if it is in this sentence."""
        last = self.earlier[0] if self.earlier else None
        return last if last and last.node and self.text.same_sentence(last.node, self.node) else None

    def spoken_of(self) -> Iterator[Mention]:
        """The particular times that the text is still speaking of, the latest first."""
        for mention in self.earlier:
            if not mention.is_generic and (not mention.is_aside or mention is self.in_sentence()):
                yield mention

    def latest(self) -> Mention | None:
        return next(self.spoken_of(), None)

    def tense_allows(self, mention: Mention) -> bool:
        """Whether a clause in this tense can be about that time. A weak sign rules nothing out."""
        today, tense = self.today, self.tense
        if today is None or mention.period.first_day is None:
            return today is None
        is_weak = not tense.is_firm and (tense.kind != "future" or tense.is_borrowed)
        return is_weak or mention.period.days_from(today) * tense.direction >= 0

    def is_near(self, mention: Mention) -> bool:
        return mention.node is not None and self.node.start - mention.node.end <= NEARBY

    def later_in_sentence(self) -> Iterator[Chain]:
        for chain in self.later:
            if not self.text.same_sentence(self.node, chain[0]):
                return
            yield chain

    def peek(self, chain: Chain) -> list[Mention]:
        """The times that a later chain names."""
        return self.read(self, chain)

    def _is_beside_the_present(self) -> bool:
        mention = self.in_sentence()
        return mention is not None and mention.node is not None and mention.node.meaning.kind == "relative"
