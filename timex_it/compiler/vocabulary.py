"""The words that the grammars list or quote, with their classes and meanings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

from timex_it.compiler import spelling
from timex_it.compiler.alphabet import UNLISTED, Classes
from timex_it.compiler.files import Definitions, blaming
from timex_it.compiler.forms import Forms
from timex_it.compiler.formulas import Formula, constant
from timex_it.errors import GrammarError

# Unlisted words, and those of the class PROPER_NAME, are CAPITALISED when only their initial is a capital.
CAPITALISED, PROPER_NAME = "capitalised", "proper_name"

Phrase = tuple[str, ...]


class Vocabulary:
    def __init__(self, definitions: Definitions, mentioned: Iterable[str]) -> None:
        """A word that is `mentioned` in quotes is a class of its own, named with the quotes."""
        self.forms = Forms(definitions)
        self.phrases: dict[str, list[Phrase]] = {}  # the entries of several words in each class
        self.values: dict[Phrase, dict[str, int | Formula]] = {}
        self._names_of_word: dict[str, set[str]] = defaultdict(set)
        for name, definition in definitions.words:
            with blaming(definition):
                self._add_class(name, definition.content)
        for name in mentioned:
            if name.startswith("'"):
                self._add_entry(name, name[1:-1])
        # The classes of each word, and of each form of an unlisted one, without and with a capital.
        self.listed = {
            word: _cases(self.forms.classes_of(word) | names) for word, names in self._names_of_word.items()
        }
        self.unlisted = {form: _cases(form | {UNLISTED}) for form in self.forms.all_classes}

    def class_sets(self) -> set[Classes]:
        return set(chain(*self.listed.values(), *self.unlisted.values()))

    def _add_class(self, name: str, content: object) -> None:
        if isinstance(content, list) and all(isinstance(entries, str) for entries in content):
            for entry in chain.from_iterable(entries.split("|") for entries in content):
                self._add_entry(name, entry)
        elif isinstance(content, dict):
            for entries, meaning in content.items():
                value = constant(meaning)
                for entry in entries.split("|"):
                    self.values.setdefault(self._add_entry(name, entry), {})[name] = value
        else:
            raise GrammarError("must be a list of words, or a table of words and their meanings")

    def _add_entry(self, name: str, entry: str) -> Phrase:
        phrase = spelling.words_of(entry)
        if not phrase:
            raise GrammarError("an empty word")
        if len(phrase) == 1:
            self._names_of_word[phrase[0]].add(name)
        else:
            self.phrases.setdefault(name, []).append(phrase)
            for word in phrase:
                self._names_of_word[word].add(f"'{word}'")
        return phrase


def _cases(classes: Classes) -> tuple[Classes, Classes]:
    """Most listed words read the same with a capital, which keeps the alphabet small."""
    return classes, classes | {CAPITALISED} if UNLISTED in classes or PROPER_NAME in classes else classes
