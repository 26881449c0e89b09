"""Classes that a token has by its form: the shapes of numbers, verb forms, and the endings of words."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from timex_it.compiler import spelling
from timex_it.compiler.conjugation import NOMINAL, TAIL, Verbs, endings_by_tail
from timex_it.compiler.files import Definition, Definitions, blaming
from timex_it.compiler.formulas import Formula, formula
from timex_it.compiler.numerals import Numerals
from timex_it.errors import GrammarError
from timex_it.meaning.refusal import Refused

LONGEST_WORD = 64
WORD = frozenset(["word"])
_SHORTEST_STEM = 2
_GUESSED = "guessed_verb"


@dataclass(slots=True, eq=False)
class _Shape:
    regex: re.Pattern[str]
    classes: frozenset[str]
    values: dict[str, Formula]


class Forms:
    def __init__(self, definitions: Definitions) -> None:
        pieces = {name: entry.content for name, entry in definitions.numerals.items()}
        self._numerals = Numerals(pieces["words"], pieces["stems"], pieces["endings"])
        self._shapes = [_compile_shape(entry) for entry in definitions.tables["shape"]]
        self._any_shape = re.compile(
            "|".join(f"({_ungrouped(shape.regex.pattern)})" for shape in self._shapes)
        )
        self._endings = {
            ending.strip(): WORD | frozenset(entry.content.get("classes", ()))
            for entry in definitions.tables["ending"]
            for endings in entry.content["endings"]
            for ending in endings.split("|")
        }
        self._by_tail = {
            tail: [(ending, len(ending) + _SHORTEST_STEM, self._endings[ending]) for ending in endings]
            for tail, endings in endings_by_tail(self._endings).items()
        }
        self._verbs = Verbs(definitions.verbs)
        # A verb form that is read as a noun keeps what its ending says of nouns.
        of_nouns = {classes for classes in self._endings.values() if _GUESSED not in classes}
        self._as_noun = {
            (verb, ending): verb | ending if ending in of_nouns else verb
            for verb in self._verbs.all_classes
            if NOMINAL in verb
            for ending in {WORD, *self._endings.values()}
        }
        self.all_classes = {
            *self._verbs.all_classes,
            *self._as_noun.values(),
            frozenset(),
            WORD,
            *self._endings.values(),
            *(shape.classes for shape in self._shapes),
        }

    def classes_of(self, word: str) -> frozenset[str]:
        if len(word) > LONGEST_WORD:
            return frozenset()
        if not word.isalpha() or word[:3] in self._numerals.openings:
            if (number := self._numerals.in_digits(word)) and (shape := self._shape_of(number)):
                return self._verbs.classes_of(word) or shape.classes  # ottenne is a verb, not an age
            if word[-1] == "'":
                accented = spelling.apostrophe_as_accent(word)
                word = accented if accented and self._verbs.classes_of(accented) else word[:-1]
        verb = self._verbs.classes_of(word)
        if not verb:
            return self._by_ending(word)
        return self._as_noun[verb, self._by_ending(word)] if NOMINAL in verb else verb

    def is_another_verb_form(self, typed: str, word: str) -> bool:
        """Whether a way of typing a word is a verb form of its own, as torno is beside tornò."""
        verb = self._verbs.classes_of(spelling.apostrophe_as_accent(typed) or typed)
        return bool(verb) and verb != self._verbs.classes_of(word)

    def _by_ending(self, word: str) -> frozenset[str]:
        for ending, shortest, classes in self._by_tail.get(word[-TAIL:]) or self._by_tail.get(word[-1:], []):
            if word.endswith(ending) and len(word) >= shortest:
                return classes
        return WORD if word[:1].isalpha() else frozenset()

    def values_of(self, word: str) -> dict[str, Any]:
        """A number's value in each of its classes, or the reason why it has none."""
        number = self._numerals.in_digits(word) if len(word) <= LONGEST_WORD else None
        shape = self._shape_of(number) if number else None
        match = shape.regex.fullmatch(number) if shape and number else None
        values = {}
        if shape and match:
            groups = {"text": number, **match.groupdict()}
            for name, meaning in shape.values.items():
                try:
                    values[name] = meaning.evaluate(*(groups[group] for group in meaning.names))
                except Refused as refusal:
                    values[name] = refusal.with_traceback(None)
        return values

    def _shape_of(self, number: str) -> _Shape | None:
        match = self._any_shape.fullmatch(number)
        return self._shapes[match.lastindex - 1] if match and match.lastindex else None


def _ungrouped(regex: str) -> str:
    return re.sub(r"\(\?P<\w+>", "(?:", regex)


def _compile_shape(entry: Definition) -> _Shape:
    with blaming(entry):
        regex = re.compile(entry.content["regex"])
        values = {name: formula(meaning, False) for name, meaning in entry.content.get("values", {}).items()}
        for meaning in values.values():
            if unknown := set(meaning.names) - {"text", *regex.groupindex}:
                raise GrammarError(f"the regex has no group {min(unknown)!r}")
        return _Shape(regex, frozenset([*entry.content.get("classes", ()), *values]), values)
