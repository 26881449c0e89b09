"""Puts the grammar files together into what the scanner, the cascade and the tense finder use."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from timex_it.compiler.files import Definitions, Entry, Source, blaming, parse_sources
from timex_it.compiler.fragments import FIRST_SYMBOL
from timex_it.compiler.index import RuleIndex
from timex_it.compiler.lexicon import Lexicon
from timex_it.compiler.patterns import Mentions, PatternCompiler
from timex_it.compiler.rule import Rule, patterns_of
from timex_it.errors import GrammarError

TENSES = ("past", "future", "open", "habitual")
_DEFAULT_LEVEL = "atoms"
_KINDS = ("veto", "rule", "link", "cue")


class Level(NamedTuple):
    name: str
    rules: int  # a bit set over the index
    rounds: int


class Grammar:
    def __init__(self, sources: tuple[Source, ...]) -> None:
        definitions = parse_sources(sources)
        # The shipped rules are tested together. Users' rules may hand them, or the operators, anything.
        self._is_checked = not all(source.is_shipped for source in sources)
        entries = _enabled_entries(definitions)
        named = {name: entry.content for name, entry in definitions.patterns.items()}
        patterns = [pattern for kind in _KINDS for entry in entries[kind] for pattern in patterns_of(entry)]
        mentions = Mentions(named)
        made = [rule.content["makes"] for rule in definitions.tables["rule"] if rule.content.get("makes")]
        self.lexicon = Lexicon(definitions, mentions.in_pattern("\n".join([*named, *patterns])), made)
        self._compiler = PatternCompiler(self.lexicon, named, mentions)
        for name, entry in definitions.patterns.items():
            with blaming(entry):
                if name in self.lexicon.members or name in self.lexicon.phrases:
                    raise GrammarError("is also the name of a class")
                self._compiler.compile(name)

        vetoes, rules, links, self.cues = ([self._compile(e) for e in entries[kind]] for kind in _KINDS)
        self.index = RuleIndex([*vetoes, *rules, *links], self.lexicon.size)
        self.vetoes = self.index.bits_of(vetoes)
        self.links = self.index.bits_of(links)
        self.levels = self._group_in_levels(rules, definitions.tables["level"])
        self.all_levels = self.index.bits_of(rules)
        self._check_roles(links)

    def symbols_of(self, name: str) -> str:
        """All the symbols of a class, or of a named pattern that is one word long."""
        symbols = self._compiler.compile(name).symbols
        return "".join(chr(FIRST_SYMBOL + n) for n in range(symbols.bit_length()) if symbols >> n & 1)

    def _compile(self, entry: Entry) -> Rule:
        with blaming(entry):
            return Rule(entry, self._compiler, self.lexicon, self._is_checked)

    def _group_in_levels(self, rules: list[Rule], levels: list[Entry]) -> list[Level]:
        grouped: dict[str, list[Rule]] = {level.content["name"]: [] for level in levels}
        for rule in rules:
            name = rule.entry.content.get("level", _DEFAULT_LEVEL)
            if name not in grouped:
                with blaming(rule.entry):
                    raise GrammarError(f"there is no level {name!r}; the levels are {', '.join(grouped)}")
            grouped[name].append(rule)
        rounds = {level.content["name"]: level.content.get("rounds", 1) for level in levels}
        return [Level(name, self.index.bits_of(members), rounds[name]) for name, members in grouped.items()]

    def _check_roles(self, links: list[Rule]) -> None:
        for link in links:
            if not {"first", "last"} <= link.captures.keys():
                with blaming(link.entry):
                    raise GrammarError("a link must capture 'first' and 'last'")
        for cue in self.cues:
            if cue.entry.content["tense"] not in TENSES:
                with blaming(cue.entry):
                    raise GrammarError(f"'tense' must be one of {', '.join(TENSES)}")


def _enabled_entries(definitions: Definitions) -> dict[str, list[Entry]]:
    by_name: dict[str, Entry] = {}
    for kind in _KINDS:
        for entry in definitions.tables[kind]:
            earlier = by_name.setdefault(entry.content["name"], entry)
            if earlier is not entry:
                with blaming(entry):
                    raise GrammarError(f"the name is already used in {earlier.file}")
    for entry in definitions.disabled:
        if entry.content not in by_name:
            with blaming(entry):
                raise GrammarError(f"there is no rule {entry.content!r}")
    disabled = {entry.content for entry in definitions.disabled}
    return {
        kind: [e for e in definitions.tables[kind] if e.content["name"] not in disabled] for kind in _KINDS
    }


compile_grammar = lru_cache(maxsize=4)(Grammar)
