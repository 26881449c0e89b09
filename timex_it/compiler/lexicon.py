"""Gives each token one symbol, which stands for the set of classes that the token may have."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from timex_it.caching import BoundedCache
from timex_it.compiler import spelling
from timex_it.compiler.files import Definitions, blaming
from timex_it.compiler.forms import LONGEST_WORD, Forms
from timex_it.compiler.formulas import constant
from timex_it.compiler.fragments import FIRST_SYMBOL
from timex_it.errors import GrammarError
from timex_it.meaning.refusal import Refused

# Unlisted words, and those of the class PROPER_NAME, are CAPITALISED when only their initial is a capital.
CAPITALISED, PROPER_NAME = "capitalised", "proper_name"
_NODE, _UNLISTED = "<node>", "<unlisted>"
_MOST_SYMBOLS = 20_000
_CACHED_TOKENS = 120_000

Phrase = tuple[str, ...]
Classes = frozenset[str]


class Lexicon:
    def __init__(self, definitions: Definitions, uses: Counter[str], node_classes: Iterable[str]) -> None:
        """`uses` counts the classes and quoted words in the patterns; `node_classes` is what rules make."""
        self.members: dict[str, int] = defaultdict(int)  # class -> its symbols, as a bit set
        self.phrases: dict[str, list[Phrase]] = defaultdict(list)  # class -> its entries of several words
        self._forms = Forms(definitions)
        self._names_of_word: dict[str, set[str]] = defaultdict(set)
        self._values: dict[Phrase, dict[str, Any]] = defaultdict(dict)
        for name, entry in definitions.words:
            with blaming(entry):
                self._add_class(name, entry.content)
        for name in uses:
            if name.startswith("'"):
                self._add_entry(name, name[1:-1])

        listed = {
            word: _cases(self._forms.classes_of(word) | names) for word, names in self._names_of_word.items()
        }
        unlisted = {form: _cases(form | {_UNLISTED}) for form in self._forms.all_classes}
        self._symbols = self._make_alphabet(
            {*chain(*listed.values(), *unlisted.values()), *map(_node_classes, node_classes)}, uses
        )
        self._by_form = {
            form: (self._symbols[plain], self._symbols[cap]) for form, (plain, cap) in unlisted.items()
        }
        by_word = {
            word: (self._symbols[plain], self._symbols[cap], word) for word, (plain, cap) in listed.items()
        }
        # By each way of typing a listed word: its symbol, its symbol with a capital, and its listed spelling.
        self._by_word = {
            spelt(word): found for spelt in spelling.WAYS_OF_TYPING for word, found in by_word.items()
        }

        self.size = len(self._symbols)
        self.blank = self._by_form[frozenset()][0]
        self.nodes = self.members[_NODE]
        self.unlisted = self.members[_UNLISTED] & self.members["word"]
        self.symbol_of = BoundedCache(self._find_symbol, _CACHED_TOKENS, LONGEST_WORD)
        self._values_of = BoundedCache(self._find_values, _CACHED_TOKENS // 10, LONGEST_WORD)

    def node_symbol(self, names: str) -> str:
        return self._symbols[_node_classes(names)]

    def value(self, tokens: Sequence[str], classes: Sequence[str]) -> Any:
        """What some tokens mean as a member of the first of `classes` to give them a value, or else True."""
        if len(tokens) == 1:
            values = self._values_of[tokens[0]]
        else:
            values = self._values.get(tuple(map(self._spelling, tokens)), {})
        for name in classes:
            if name in values:
                if type(values[name]) is Refused:
                    raise Refused(*values[name].args)
                return values[name]
        return True

    def ends_in_quote(self, token: str) -> bool:
        """Whether the apostrophe that ends a token closes a quotation, rather than standing for an accent."""
        word = spelling.fold(token)
        return len(word) > 1 and spelling.apostrophe_as_accent(word) not in self._by_word

    def _add_class(self, name: str, content: object) -> None:
        self.members[name] |= 0
        if isinstance(content, list) and all(isinstance(entries, str) for entries in content):
            for entry in chain.from_iterable(entries.split("|") for entries in content):
                self._add_entry(name, entry)
        elif isinstance(content, dict):
            for entries, meaning in content.items():
                value = constant(meaning)
                for entry in entries.split("|"):
                    self._values[self._add_entry(name, entry)][name] = value
        else:
            raise GrammarError("must be a list of words, or a table of words and their meanings")

    def _add_entry(self, name: str, entry: str) -> Phrase:
        phrase = spelling.words_of(entry)
        if not phrase:
            raise GrammarError("an empty word")
        if len(phrase) == 1:
            self._names_of_word[phrase[0]].add(name)
        else:
            self.phrases[name].append(phrase)
            for word in phrase:
                self._names_of_word[word].add(f"'{word}'")
        return phrase

    def _make_alphabet(self, kinds: set[Classes], uses: Counter[str]) -> dict[Classes, str]:
        if len(kinds) > _MOST_SYMBOLS:
            raise GrammarError(f"the grammars tell apart more than {_MOST_SYMBOLS:,} kinds of word")
        # Sorting by the classes most used makes each a few ranges of symbols, quick to compile and match.
        names = sorted(set(chain(*kinds)), key=lambda name: (-uses[name], name))
        rank = {name: number for number, name in enumerate(names)}
        symbols = {}
        for number, classes in enumerate(sorted(kinds, key=lambda kind: sorted(map(rank.__getitem__, kind)))):
            symbols[classes] = chr(FIRST_SYMBOL + number)
            for name in classes:
                self.members[name] |= 1 << number
        return symbols

    def _spelling(self, token: str) -> str:
        word = spelling.fold(token)
        found = self._by_word.get(word)
        return found[2] if found else word

    def _find_symbol(self, token: str) -> str:
        word = spelling.fold(token)
        return (self._by_word.get(word) or self._by_form[self._forms.classes_of(word)])[token.istitle()]

    def _find_values(self, token: str) -> dict[str, Any]:
        word = self._spelling(token)
        return self._forms.values_of(word) | self._values.get((word,), {})


def _cases(classes: Classes) -> tuple[Classes, Classes]:
    """Most listed words read the same with a capital, which keeps the alphabet small."""
    return classes, classes | {CAPITALISED} if _UNLISTED in classes or PROPER_NAME in classes else classes


def _node_classes(names: str) -> Classes:
    return frozenset([*names.split(), _NODE])
