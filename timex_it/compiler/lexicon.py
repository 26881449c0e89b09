"""Looks tokens up: the symbol of each, which stands for its set of classes, and what it means."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from timex_it.caching import BoundedCache
from timex_it.compiler import spelling
from timex_it.compiler.alphabet import Alphabet
from timex_it.compiler.forms import LONGEST_WORD
from timex_it.compiler.vocabulary import Vocabulary
from timex_it.meaning.refusal import Refused

_CACHED_TOKENS = 120_000


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, alphabet: Alphabet) -> None:
        self._forms, self._values = vocabulary.forms, vocabulary.values
        symbols = alphabet.symbols
        self._by_form = {
            form: (symbols[plain], symbols[cap]) for form, (plain, cap) in vocabulary.unlisted.items()
        }
        by_word = {
            word: (symbols[plain], symbols[cap], word) for word, (plain, cap) in vocabulary.listed.items()
        }
        # By each way of typing a listed word: its symbol, its symbol with a capital, and its listed spelling.
        self._by_word = {
            typed: found
            for spelt in spelling.WAYS_OF_TYPING
            for word, found in by_word.items()
            if (typed := spelt(word)) == word or not self._forms.is_another_verb_form(typed, word)
        }
        self.paragraph_break = self._find_symbol("")
        self.symbol_of = BoundedCache(self._find_symbol, _CACHED_TOKENS, LONGEST_WORD)
        self._values_of = BoundedCache(self._find_values, _CACHED_TOKENS // 10, LONGEST_WORD)
        self._values_of_phrase = BoundedCache(self._find_listed_values, _CACHED_TOKENS // 10, LONGEST_WORD)

    def value(self, tokens: Sequence[str], classes: Sequence[str]) -> Any:
        """What some tokens mean as a member of the first of `classes` to give them a value, or else True."""
        if len(tokens) == 1:
            values = self._values_of[tokens[0]]
        else:
            values = self._values_of_phrase[" ".join(map(self._spelling, tokens))]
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

    def _spelling(self, token: str) -> str:
        word = spelling.fold(token)
        found = self._by_word.get(word)
        return found[2] if found else word

    def _find_symbol(self, token: str) -> str:
        word = spelling.fold(token)
        return (self._by_word.get(word) or self._by_form[self._forms.classes_of(word)])[token.istitle()]

    def _find_values(self, token: str) -> dict[str, Any]:
        word = self._spelling(token)
        return self._forms.values_of(word) | self._find_listed_values(word)

    def _find_listed_values(self, words: str) -> dict[str, Any]:
        meanings = self._values.get(tuple(words.split(" ")), {})
        return {
            name: value if isinstance(value, int) else value.evaluate() for name, value in meanings.items()
        }
