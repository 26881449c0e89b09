"""Goes through the tags of a text in reading order, giving each its value and moving the focus."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from timex_it.meaning import units
from timex_it.meaning.types import Anchored, Holding, Length, Origin, PointBack, Shift
from timex_it.parsing.cascade import Node
from timex_it.resolving import chains
from timex_it.resolving.evaluator import Evaluator
from timex_it.resolving.focus import Focus, Mention
from timex_it.resolving.periods import period, unknown
from timex_it.resolving.tense import TenseFinder
from timex_it.resolving.values import Value


class Resolver:
    __slots__ = ("_clauses", "_evaluator", "_focus", "_symbols", "_values")

    def __init__(self, symbols: str, tenses: TenseFinder, today: date | None, is_narrative: bool) -> None:
        self._symbols, self._clauses = symbols, tenses.clauses
        self._focus = Focus(
            symbols, tenses, period(units.DAY, today) if today else unknown(units.DAY), is_narrative
        )
        self._values: dict[Node, Value] = {}
        self._evaluator = Evaluator(self._focus, self._values)

    def resolve(self, tags: list[Node]) -> dict[Node, Value]:
        start = 0
        for end, following in enumerate([*tags[1:], None] if tags else (), 1):
            if following is None or following.link is None:
                self._evaluator.following = following
                self._resolve_chain(tags[start:end])
                start = end
        for number, tag in enumerate(tags):
            if type(tag.meaning) is Length:
                self._anchor_to_clause(tag, tags[max(0, number - 1) : number + 2])
        return self._values

    def _resolve_chain(self, chain: Sequence[Node]) -> None:
        """Of linked tags, the fullest is resolved first and the others from it."""
        if len(chain) == 1:
            self._resolve_tag(chain[0])
        else:
            self._focus.node = chain[0]
            for node, neighbour, direction in chains.order(chain, self._focus.tense):
                value = (
                    chains.from_neighbour(node, neighbour, self._values[neighbour], direction)
                    if neighbour
                    else None
                )
                if value is None or node.nested:
                    if neighbour and direction > 0:
                        self._note(neighbour)
                    self._resolve_tag(node)
                else:
                    self._values[node] = value
        for node in chain:
            self._note(node)

    def _note(self, node: Node) -> None:
        value, meaning = self._values[node], node.meaning
        if value.period is not None:
            is_aside = (
                type(meaning) is Anchored
                or (value.period.first_day is None and type(meaning) in (Holding, PointBack))
                or (type(meaning) is Shift and meaning.direction < 0 and meaning.origin is not Origin.NOW)
                or (value.period.grain.months > 0 and self._clauses.is_compared(self._symbols, node.start))
            )
            self._focus.note(Mention(value.period, node, value.is_generic, is_aside))

    def _resolve_tag(self, node: Node) -> None:
        if node.nested:
            self._resolve_chain(node.nested)
        self._values[node] = self._evaluator.value_of(node)

    def _anchor_to_clause(self, tag: Node, neighbours: list[Node]) -> None:
        """Anchors a length whose clause dates its start, its end or a time that holds it."""
        self._focus.node = tag
        length: Length = tag.meaning
        for other in neighbours:
            found = self._values[other].period
            if found is None or found.first_day is None or not self._focus.shares_clause(other):
                continue
            anchor_dir = self._clauses.bound_before(self._symbols, other.start)
            seconds = sum((amount or 1) * unit.seconds for amount, unit in length.parts)
            if (
                anchor_dir is None
                and found.minutes is None
                and seconds < found.grain.seconds <= units.YEAR.seconds
            ):
                anchor_dir = "WITHIN"
            if anchor_dir is not None and (anchor_dir == "WITHIN" or found.grain.seconds <= seconds):
                self._values[tag].anchor_val, self._values[tag].anchor_dir = found.val, anchor_dir
                self._values[tag].reason = f"its clause names {found.val}"
                return
