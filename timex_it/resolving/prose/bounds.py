"""What the preposition before a date makes of it: a deadline, a start, or a limit on one side."""

from __future__ import annotations

from timex_it.document import Bound
from timex_it.parsing.cascade import Node
from timex_it.resolving.prose.text import Text

_WORDS: dict[str, Bound] = {
    "until_word": "until",
    "since_word": "since",
    "before_word": "before",
    "after_word": "after",
}
_NEGATED: dict[Bound, Bound] = {"before": "since", "after": "until"}  # "not before" is "from"


def bound_of(text: Text, node: Node) -> Bound | None:
    position = node.start - 1
    if node.link and node.link.is_range and text.is_introduced_by("to_word", node):
        return "until"
    if not text.has("bound_word", position - 2, node.start):
        return None
    for _ in range(2):
        position -= text.is_at("joins_a_bound", position)
    bound = next((bound for kind, bound in _WORDS.items() if text.is_at(kind, position)), None)
    if bound == "before" and text.is_at("makes_first_a_noun", position - 1):
        return None
    if bound == "since" and text.has("distance_word", position - 2, position):
        return None
    return _NEGATED.get(bound, bound) if bound and text.is_at("negation", position - 1) else bound
