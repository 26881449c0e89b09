"""Reads the tags of a text in order, giving each its value and carrying the two times forward."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from timex_it.meaning import units
from timex_it.meaning.types import Anchored, Holding, Occurrence, Origin, PointBack, Shift
from timex_it.parsing.cascade import Node
from timex_it.resolving import chains
from timex_it.resolving.context import Chain, Context, Neighbour
from timex_it.resolving.interpreter import value_of
from timex_it.resolving.outline import Outline
from timex_it.resolving.prose.text import Text
from timex_it.resolving.story import Story, story_after
from timex_it.resolving.values import Mention, Resolved, Value

_MEMORY, _FORESIGHT = 12, 8  # how many mentions back, and chains ahead, a strategy can see
_COUNTED = Shift, Occurrence


def resolve(tags: Iterable[Node], outline: Outline, story: Story | None) -> Iterator[Resolved]:
    """Each tag in turn, with its value. `story` is the one in which the text starts, if any."""
    earlier: tuple[Mention, ...] = ()
    text, coming = outline.text, chains.chains_of(tags)
    ahead = tuple(islice(coming, _FORESIGHT + 1))
    while ahead:
        chain, later = ahead[0], ahead[1:]
        now = outline.time_of_speaking(chain[0])
        today = now.period.first_day
        context = Context(chain[0], outline, text, now, today, story, earlier, later, _peek)
        values: dict[Node, Value] = {}
        for mention in _read_chain(context, chain, values):
            earlier = (mention, *earlier[: _MEMORY - 1])
            story = story_after(story, mention, outline, today)
        for tag in chain:
            yield tag, values
        ahead = (*later, following) if (following := next(coming, None)) else later


def _peek(context: Context, chain: Chain) -> list[Mention]:
    return _read_chain(context.moved_to(chain[0], later=()), chain, {})


def _read_chain(context: Context, chain: Chain, values: dict[Node, Value]) -> list[Mention]:
    """Puts the values of linked tags into `values`, and gives the times that they name."""
    if len(chain) == 1:
        mention = _read_tag(context, values)
        return [mention] if mention else []
    named: list[Mention | None] = [None] * len(chain)
    for number, direction in chains.order(chain, context.outline):
        outer, linked = context.outer, chain[number + 1] if number + 1 < len(chain) else None
        if number and not direction and not chains.is_range(chain[1]):
            outer = outer or chain[0]  # the preposition of a list stands before its first member
        seen, neighbour = context, None
        if direction and (other := named[number - direction]) and other.node:
            second = chain[number if direction > 0 else number + 1]
            neighbour = Neighbour(other, other.node.meaning, direction, chains.is_range(second))
            seen = _after(context, other) if direction > 0 else context
        later = () if direction else context.later
        named[number] = _read_tag(seen.moved_to(chain[number], later, outer, linked, neighbour), values)
    mentions = [mention for mention in named if mention]
    return mentions[:1] + [replace(mention, start=mentions[0].period) for mention in mentions[1:]]


def _after(context: Context, mention: Mention) -> Context:
    """The context once the text has named one more time."""
    story = story_after(context.story, mention, context.outline, context.today)
    return replace(context, story=story, earlier=(mention, *context.earlier))


def _read_tag(context: Context, values: dict[Node, Value]) -> Mention | None:
    node = context.node
    if node.nested:
        later, outer, linked = context.later, context.outer, context.linked
        _read_chain(context.moved_to(node.nested[0], later, outer or node, linked), node.nested, values)
        written = tuple([(inner, values[inner]) for inner in node.nested])
        context = context.moved_to(node, later, outer, linked, context.neighbour, written)
    value = values[node] = value_of(context, node.meaning)
    period = value.scene or value.period
    if period is None:
        return None
    start = value.anchor if value.anchor_dir == "STARTING" else None
    by_tense = value.basis is context.now and node.meaning.cycle is not None
    is_aside = _is_aside(context.text, node, value)
    return Mention(period, node, value.certainty, value.is_generic, is_aside, by_tense, value.very_day, start)


def _is_aside(text: Text, node: Node, value: Value) -> bool:
    """Whether a time is named only in passing: as a term of comparison, a deadline or the date of a law."""
    meaning, period = node.meaning, value.period
    if period is None:
        return type(meaning) is Anchored and meaning.kind != "age"
    if isinstance(meaning, _COUNTED) and meaning.direction < 0 and meaning.origin is not Origin.NOW:
        return True
    if period.first_day is None:
        return type(meaning) in (Holding, PointBack)
    if not text.has("makes_an_aside", node.start - 6, node.start):
        return False
    return (
        (period.grain is not units.DAY and text.has_before("compares", node, 6))
        or (meaning.kind == "absolute" and text.has_before("cited_act", node, 5))
        or text.has_before("opening_bracket", node, 3)
        or (not node.link and text.has_before("deadline_word", node, 3))
    )
