"""A compiled rule, veto, link or tense cue."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import regex

from timex_it.compiler.files import Entry
from timex_it.compiler.formulas import formula
from timex_it.compiler.fragments import absent, sequence, wrapped
from timex_it.compiler.lexicon import Lexicon
from timex_it.compiler.patterns import PatternCompiler
from timex_it.errors import GrammarError

# Captures with a role of their own: the node that a rule extends, and the words that a scheme leaves outside.
HEAD = "head"
_OUTSIDE = {"not_timex2": "timex2", "not_timex3": "timex3"}
_CONTEXTS = {
    "not_after": "(?<!%)",
    "after": "(?<=%)",
    "pattern": "(?:%)",
    "before": "(?=%)",
    "not_before": "(?!%)",
}


def patterns_of(entry: Entry) -> Iterable[str]:
    return (entry.content[key] for key in _CONTEXTS if key in entry.content)


class Rule:
    def __init__(self, entry: Entry, compiler: PatternCompiler, lexicon: Lexicon, is_checked: bool) -> None:
        table: dict[str, Any] = entry.content
        self.entry = entry
        self.name: str = table["name"]
        self.priority: int = table.get("priority", 0)
        self.is_latent: bool = table.get("latent", False)
        self.takes_article: bool = table.get("article", True)
        self.is_range: bool = table.get("range", False)
        self.only: str | None = table.get("only")
        self.nested: tuple[str, ...] = tuple(table.get("nested", ()))
        self.symbol = lexicon.node_symbol(table["makes"]) if table.get("makes") else None
        self.formula = formula(table.get("means", "0"), is_checked)

        wanted = frozenset((*self.formula.names, *self.nested))
        parts = []
        for key, template in _CONTEXTS.items():
            if key in table:
                is_positive = not key.startswith("not_")
                part = compiler.compile(table[key], wanted if is_positive else frozenset())
                if key == "pattern":
                    if not part.anchors:
                        raise GrammarError("the pattern must need at least one word")
                    self.first = part.first
                parts.append((wrapped if is_positive else absent)(template, part))
        whole = sequence(parts)
        self.source = whole.regex
        self.captures = whole.captures
        self.outside = [(name, scheme) for name, scheme in _OUTSIDE.items() if name in self.captures]
        self.anchors = whole.anchors
        self.arguments = tuple((name, self.captures.get(name, ())) for name in self.formula.names)

        if missing := wanted - self.captures.keys():
            raise GrammarError(f"the pattern captures nothing under the name {min(missing)!r}")
        if "means" in table and self.symbol is None and HEAD not in self.captures:
            raise GrammarError(f"needs either 'makes' or a capture named {HEAD!r}")
        if self.only not in (None, "timex2", "timex3"):
            raise GrammarError("'only' must be timex2 or timex3")

    @cached_property
    def regex(self) -> regex.Pattern[str]:
        """Compiled on first use: one sentence needs a handful of the rules."""
        return regex.compile(self.source, cache_pattern=False)
