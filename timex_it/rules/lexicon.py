"""Gives each token one symbol, which stands for the set of classes that the token may have."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from timex_it.caching import BoundedCache
from timex_it.errors import GrammarError
from timex_it.meaning.points import Refused
from timex_it.rules import spelling
from timex_it.rules.files import Definitions, Entry, blaming
from timex_it.rules.formulas import Formula, formula
from timex_it.rules.numerals import Numerals

FIRST_SYMBOL = 0x100
CAPITALISED = "capitalised"  # the class of unlisted words that have a capital first letter alone
_MOST_SYMBOLS = 50_000
_LONGEST_WORD = 64
_CACHED_TOKENS = 120_000

Phrase = tuple[str, ...]


@dataclass(slots=True, eq=False)
class Shape:
    """Classes for the tokens that a regex matches, with values made from its groups."""

    regex: re.Pattern[str]
    classes: frozenset[str]
    values: dict[str, Formula]


class Lexicon:
    def __init__(
        self, definitions: Definitions, literals: Iterable[str], node_classes: Iterable[str]
    ) -> None:
        """`literals` are the quoted words of the patterns, `node_classes` what the rules make."""
        self.members: dict[str, int] = defaultdict(int)  # class -> its symbols, as a bit set
        self.phrases: dict[str, list[Phrase]] = defaultdict(list)  # class -> its entries of several words
        self._symbols: dict[frozenset[str], str] = {}
        self._classes_of_word: dict[str, set[str]] = defaultdict(set)
        self._values: dict[Phrase, dict[str, Any]] = defaultdict(dict)

        pieces = {name: entry.content for name, entry in definitions.numerals.items()}
        self._numerals = Numerals(pieces["words"], pieces["stems"], pieces["endings"])
        self._shapes = [_compile_shape(entry) for entry in definitions.tables["shape"]]
        self._first_shape = re.compile("|".join(f"({_ungrouped(s.regex.pattern)})" for s in self._shapes))
        for name, entry in definitions.words:
            with blaming(entry):
                self._add_class(name, entry.content)
        for literal in literals:
            self._add_entry(f"'{literal}'", literal)

        self._symbol_of_shape = [
            (self.symbol_for(shape.classes), self.symbol_for(shape.classes | {CAPITALISED}))
            for shape in self._shapes
        ]
        self.blank = self.symbol_for(frozenset())
        self._listed = self._list_words()
        first_node = len(self._symbols)
        for names in node_classes:
            self.node_symbol(names)
        self.nodes = (1 << len(self._symbols)) - (1 << first_node)
        self.symbol_of = BoundedCache(self._find_symbol, _CACHED_TOKENS, _LONGEST_WORD)
        self._values_of = BoundedCache(self._find_values, _CACHED_TOKENS // 10, _LONGEST_WORD)

    def symbol_for(self, classes: frozenset[str]) -> str:
        if classes not in self._symbols:
            number = len(self._symbols)
            if number >= _MOST_SYMBOLS:
                raise GrammarError(f"the grammars tell apart more than {_MOST_SYMBOLS:,} kinds of word")
            self._symbols[classes] = chr(FIRST_SYMBOL + number)
            for name in classes:
                self.members[name] |= 1 << number
        return self._symbols[classes]

    def node_symbol(self, names: str) -> str:
        return self.symbol_for(frozenset(names.split()) | {"<node>"})

    def value(self, tokens: Sequence[str], classes: Sequence[str]) -> Any:
        """What some tokens mean as a member of the first of `classes` to give them a value, or else True."""
        if len(tokens) == 1:
            values = self._values_of[tokens[0]]
        else:
            values = self._values.get(tuple(self._spelling(token) for token in tokens), {})
        for name in classes:
            if name in values:
                if isinstance(values[name], Refused):
                    raise Refused(*values[name].args)
                return values[name]
        return True

    def ends_in_quote(self, token: str) -> bool:
        """Whether the token's last character is an apostrophe that stands for no accent."""
        if token[-1] not in spelling.APOSTROPHES:
            return False
        word = spelling.fold(spelling.without_space(token))
        return len(word) > 1 and spelling.apostrophe_as_accent(word) not in self._listed

    def _add_class(self, name: str, content: object) -> None:
        self.members[name] |= 0
        if isinstance(content, list) and all(isinstance(entries, str) for entries in content):
            for entries in content:
                self._add_entries(name, entries)
        elif isinstance(content, dict):
            for entries, meaning in content.items():
                value = meaning if type(meaning) is int else _evaluate_constant(entries, meaning)
                for phrase in self._add_entries(name, entries):
                    self._values[phrase][name] = value
        else:
            raise GrammarError("must be a list of words, or a table of words and their meanings")

    def _add_entries(self, name: str, entries: str) -> list[Phrase]:
        return [self._add_entry(name, entry) for entry in entries.split("|")]

    def _add_entry(self, name: str, entry: str) -> Phrase:
        entry = entry.strip()
        phrase = spelling.words_of(entry)
        if not phrase:
            raise GrammarError("an empty word")
        if len(phrase) > 1:
            self.phrases[name].append(phrase)
            for word in phrase:
                self._classes_of_word[word].add(f"'{word}'")
        else:
            self._classes_of_word[phrase[0]].add(name)
        return phrase

    def _list_words(self) -> dict[str, tuple[str, str, str]]:
        """For each way of typing a listed word: its symbol, its symbol with a capital, and its spelling."""
        listed = {}
        for word, names in self._classes_of_word.items():
            shape, _ = self._shape_of(word)
            classes = frozenset(names) if shape is None else self._shapes[shape].classes | names
            symbol = self.symbol_for(classes)
            # Most listed words read the same with a capital, which keeps the alphabet small.
            capital = self.symbol_for(classes | {CAPITALISED}) if "proper_name" in names else symbol
            listed[word] = (symbol, capital, word)
        return {spelling.without_accent(word): found for word, found in listed.items()} | listed

    def _shape_of(self, word: str) -> tuple[int | None, str]:
        """The number of the first shape that fits a word, and the text that it fits."""
        if len(word) > _LONGEST_WORD:
            return None, word
        text = self._numerals.in_digits(word) or word
        if text[-1] == "'":
            text = spelling.apostrophe_as_accent(text) or text[:-1]
        match = self._first_shape.fullmatch(text)
        return match and match.lastindex and match.lastindex - 1, text

    def _look_up(self, word: str) -> tuple[str, str, str] | None:
        found = self._listed.get(word)
        if found is None and word[-1] == "'":
            return self._listed.get(spelling.apostrophe_as_accent(word) or "") or self._listed.get(word[:-1])
        return found

    def _spelling(self, token: str) -> str:
        word = spelling.fold(spelling.without_space(token))
        found = self._look_up(word)
        return found[2] if found else word

    def _find_symbol(self, token: str) -> str:
        bare = spelling.without_space(token)
        word = spelling.fold(bare)
        if not word:
            return self.blank
        if found := self._look_up(word):
            return found[1] if bare.istitle() else found[0]
        shape, _ = self._shape_of(word)
        return self.blank if shape is None else self._symbol_of_shape[shape][bare.istitle()]

    def _find_values(self, token: str) -> dict[str, Any]:
        word = self._spelling(token)
        values = {}
        number, text = self._shape_of(word) if word else (None, word)
        if number is not None and (match := self._shapes[number].regex.fullmatch(text)):
            groups = {"text": text, **match.groupdict()}
            for name, meaning in self._shapes[number].values.items():
                try:
                    values[name] = meaning.evaluate(*(groups[group] for group in meaning.names))
                except Refused as refusal:
                    values[name] = refusal.with_traceback(None)
        return values | self._values.get((word,), {})


def _evaluate_constant(entries: str, meaning: object) -> Any:
    if not isinstance(meaning, str):
        raise GrammarError(f"the meaning of {entries!r} must be a whole number or a string")
    compiled = formula(meaning)
    if compiled.names:
        raise GrammarError(f"the meaning of {entries!r} names {compiled.names[0]!r}, which is no constant")
    try:
        return compiled.evaluate()
    except (Refused, TypeError, AttributeError, ValueError, LookupError, ArithmeticError) as error:
        raise GrammarError(f"the meaning of {entries!r} is impossible: {error}") from None


def _ungrouped(regex: str) -> str:
    return re.sub(r"\(\?P<\w+>", "(?:", regex)


def _compile_shape(entry: Entry) -> Shape:
    with blaming(entry):
        try:
            regex = re.compile(entry.content["regex"])
            if re.compile(f"|({_ungrouped(regex.pattern)})").groups > 1:
                raise GrammarError("groups must be named, (?P<name>...), or not capture, (?:...)")
        except (re.error, OverflowError, RecursionError) as error:
            raise GrammarError(f"bad regex: {error}") from None
        values = {name: formula(str(meaning)) for name, meaning in entry.content.get("values", {}).items()}
        for meaning in values.values():
            if unknown := set(meaning.names) - {"text", *regex.groupindex}:
                raise GrammarError(f"the regex has no group {min(unknown)!r}")
        return Shape(regex, frozenset([*entry.content.get("classes", ()), *values]), values)
