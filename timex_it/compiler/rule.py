"""A compiled rule, retag, veto, link or tense cue."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import regex

from timex_it.compiler import released
from timex_it.compiler.alphabet import Alphabet, node_classes
from timex_it.compiler.files import Definition, blaming
from timex_it.compiler.formulas import formula
from timex_it.compiler.fragments import MOST_STEPS, Fragment, in_context, looked_for, sequence, wrapped
from timex_it.compiler.names import qualified
from timex_it.compiler.patterns import PatternCompiler
from timex_it.compiler.syntax import Tree, read_pattern
from timex_it.errors import GrammarError

# Captures with a role of their own: the node that a rule extends, and the words that a scheme leaves outside.
HEAD = "head"
_OUTSIDE = {"not_timex2": "timex2", "not_timex3": "timex3"}
# The groups that hold a veto's contexts.
AFTER, BEFORE = "_after", "_before"
_KEYS = ("not_after", "after", "pattern", "before", "not_before")
_GUARDS = {"not_after": "(?<!%)", "not_before": "(?!%)"}


@dataclass(slots=True)
class Draft:
    """A table whose patterns have been read, but not yet compiled."""

    kind: str
    definition: Definition
    trees: dict[str, Tree]

    @classmethod
    def read(cls, kind: str, definition: Definition) -> Draft:
        table = definition.content
        with blaming(definition):
            trees = {key: read_pattern(table[key], definition.own_names) for key in _KEYS if key in table}
        return cls(kind, definition, trees)

    def guards(self) -> Iterator[tuple[str, Tree]]:
        """All that only forbids, each with the words that name it in a message."""
        for key, tree in self.trees.items():
            if key in _GUARDS:
                yield key, tree
            yield from ((f"{part.names[0]} in {key}", part) for part in tree.walk() if part.form == "!")

    def compile(self, compiler: PatternCompiler, names: frozenset[str]) -> tuple[Fragment, Fragment]:
        """The pattern alone, and with its contexts. `names` are the captures that the rule needs."""
        wanted = frozenset(qualified(name, self.definition.own_names) for name in names - self._given_names())
        parts = {
            key: looked_for(_GUARDS[key], compiler.compile(tree))
            if key in _GUARDS
            else compiler.compile(tree, wanted)
            for key, tree in self.trees.items()
            if key not in _GUARDS or tree is not compiler.left_out
        }
        if not parts["pattern"].anchors:
            raise GrammarError("the pattern must need at least one word")
        for key, group in (("after", AFTER), ("before", BEFORE)):
            if self.kind == "veto" and key in parts:
                parts[key] = wrapped(f"(?P<{group}>%)", parts[key])
        parts["whole"] = in_context(parts.get("after"), parts["pattern"], parts.get("before"))
        return parts["pattern"], sequence(
            [parts[k] for k in ("not_after", "whole", "not_before") if k in parts]
        )

    def _given_names(self) -> set[str]:
        """A user's names for captures, which a class shipped later under the same name must not fill."""
        if self.definition.is_shipped:
            return set()
        parts = (part for tree in self.trees.values() for part in tree.walk())
        given = {part.names[0] for part in parts if part.form == "capture"}
        return given - released.OPEN_CLASSES - released.PATTERNS - self.definition.own_names


class Rule:
    def __init__(self, draft: Draft, compiler: PatternCompiler, alphabet: Alphabet, is_checked: bool) -> None:
        table: dict[str, Any] = draft.definition.content
        self.kind = draft.kind
        self.definition = draft.definition
        self.name: str = table["name"]
        self.is_latent: bool = table.get("latent", False)
        self.takes_article: bool = table.get("article", True)
        self.is_range: bool = table.get("range", False)
        self.only: str | None = table.get("only")
        self.nested: tuple[str, ...] = tuple(table.get("nested", ()))
        made = draft.definition.classes("makes")
        self.symbol = alphabet.symbols[node_classes(made)] if made else None
        self.formula = formula(table.get("means", "0"), is_checked)
        self.needed_captures = frozenset((*self.formula.names, *self.nested))

        pattern, whole = draft.compile(compiler, self.needed_captures)
        self.first = pattern.first
        self.source = whole.regex
        self._pickled = b""
        self.captures = whole.captures
        self.outside = [(name, scheme) for name, scheme in _OUTSIDE.items() if name in self.captures]
        self.anchors, self.reach = whole.anchors, whole.reach
        self.arguments = tuple((name, self.captures.get(name, ())) for name in self.formula.names)

        # The words that a user adds are no reason to refuse a shipped rule.
        if whole.ways * whole.steps > MOST_STEPS and not (is_checked and draft.definition.is_shipped):
            raise GrammarError(
                "the pattern can match the same words in so many ways that it could take very long: do not "
                "repeat what is itself repeated or optional, or alternatives that match the same words"
            )
        if missing := self.needed_captures - self.captures.keys():
            raise GrammarError(f"the pattern captures nothing under the name {min(missing)!r}")
        if "means" in table and self.symbol is None and HEAD not in self.captures:
            raise GrammarError(f"needs either 'makes' or a capture named {HEAD!r}")
        if self.only not in (None, "timex2", "timex3"):
            raise GrammarError("'only' must be timex2 or timex3")
        if self.kind == "link" and not {"first", "last"} <= self.captures.keys():
            raise GrammarError("a link must capture 'first' and 'last'")

    @cached_property
    def regex(self) -> regex.Pattern[str]:
        """Made on first use: one sentence needs a handful of the rules."""
        compiled: regex.Pattern[str] = (
            pickle.loads(self._pickled) if self._pickled else regex.compile(self.source, cache_pattern=False)
        )
        return compiled

    @cached_property
    def groups(self) -> dict[str, int]:
        """The number of each capture, since a match is slow to look a name up."""
        return dict(self.regex.groupindex)

    def __getstate__(self) -> dict[str, Any]:
        """A pickled regex is already compiled. The anchors are needed only to make the index."""
        state = vars(self) | {"_pickled": pickle.dumps(self.regex), "anchors": ()}
        del state["regex"]
        return state

    @contextmanager
    def matching(self, source: str) -> Iterator[None]:
        """For a while, the rule has another regex in every tagger. Only for tools that ask "what if"."""
        original = self.source
        try:
            self._set_source(source)
            yield
        finally:
            self._set_source(original)

    def _set_source(self, source: str) -> None:
        self.source, self._pickled = source, b""
        for name in ("regex", "groups"):
            vars(self).pop(name, None)

    def precedence(self) -> tuple[object, ...]:
        """Of two rules that match the same words, the greater wins. The names of their files play no part."""
        definition = self.definition
        return definition.content.get("priority", 0), not definition.is_shipped, definition.number, self.name
