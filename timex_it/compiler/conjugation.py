"""Recognises a verb form as a stem and an ending, both of which grammars/verbs/ gives."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import Any

from timex_it.compiler.files import Definition
from timex_it.errors import GrammarError

Endings = dict[str, frozenset[str]]  # each with its classes
Table = Mapping[str, Any]

# The class of a verb form that is read as a noun or an adjective.
NOMINAL = "nominal"
_NOTHING, _CONTINUES = "-", "+"
TAIL = 3  # letters, by which the endings worth trying are found


class Verbs:
    def __init__(self, sections: Sequence[Definition]) -> None:
        def tables(kind: str) -> list[Table]:
            return [table for section in sections for table in section.content.get(kind, ())]

        def entries(kind: str) -> dict[str, Any]:
            return {key: value for part in sections for key, value in part.content.get(kind, {}).items()}

        series = _Series(entries("endings"))
        conjugations = {lemma: table for table in tables("conjugation") for lemma in table["lemmas"].split()}
        series_of_stem: dict[str, str] = defaultdict(str)
        for lemma, conjugation in conjugations.items():
            for stem, names in _stems(lemma, conjugation):
                series_of_stem[stem] += names + " "
        self._stems = {stem: series[names] for stem, names in series_of_stem.items()}
        # By the last letters of a word, where its ending may start, counted from the end.
        self._cuts = {
            tail: tuple(sorted({-1, *(-len(ending) or -1 for ending in endings)}))
            for tail, endings in endings_by_tail(set().union(*series.values())).items()
        }

        self._whole_words = {
            word: _classes(names) for words, names in entries("forms").items() for word in words.split()
        }
        for group in tables("homographs"):
            for word in group["words"].split():
                self._reclassify(word, group)
        for mark in tables("marks"):
            for lemma in mark["lemmas"].split():
                if lemma not in conjugations:
                    raise GrammarError(f"verbs: {lemma!r} is in no conjugation")
                for stem, names in _stems(lemma, conjugations[lemma]):
                    for ending, classes in series[names].items():
                        if mark["form"] in classes:
                            self._reclassify(stem + ending, mark)
        self.all_classes = set(self._whole_words.values()).union(*map(dict.values, series.values()))

    def classes_of(self, word: str) -> frozenset[str] | None:
        """Of several ways to cut a word, the one with the longest ending wins: torn-erò is a future."""
        if word in self._whole_words:
            return self._whole_words[word]
        stems = self._stems
        for cut in self._cuts.get(word[-TAIL:], (-1,)):
            if word[:cut] in stems and (classes := stems[word[:cut]].get(word[cut:])):
                return classes
        return None

    def _reclassify(self, word: str, change: Table) -> None:
        if not (classes := self.classes_of(word)):
            raise GrammarError(f"verbs: {word!r} is listed as a homograph, but is a form of no verb")
        added, removed = change.get("add", "").split(), change.get("remove", "").split()
        self._whole_words[word] = classes.difference(removed).union(added)


class _Series(dict[str, Endings]):
    """The endings of one series, or of several with spaces between their names, worked out on demand."""

    def __init__(self, lines: Mapping[str, Mapping[str, str]]) -> None:
        self._lines = lines
        self._rank = {name: number for number, name in enumerate(lines)}

    def __missing__(self, names: str) -> Endings:
        if unknown := set(names.split()) - self._lines.keys():
            raise GrammarError(f"verbs: there is no series of endings {min(unknown)!r}")
        endings: Endings = {}
        # Backwards, so that the earlier line wins where two give the same ending.
        if names in self._lines:
            for starts, value in reversed([*self._lines[names].items()]):
                rests = self[value[1:]] if value.startswith(_CONTINUES) else {"": _classes(value)}
                for start in starts.split():
                    endings |= {start.strip(_NOTHING) + rest: classes for rest, classes in rests.items()}
        else:
            for name in sorted(names.split(), key=self._rank.__getitem__, reverse=True):
                endings |= self[name]
        self[names] = endings
        return endings


def _classes(names: str) -> frozenset[str]:
    return frozenset(["word", *names.split()])


def _stems(lemma: str, conjugation: Table) -> Iterator[tuple[str, str]]:
    """Each stem of a verb, with the names of the series that it takes."""
    root = lemma.removesuffix(conjugation["infinitive"])
    if root == lemma:
        raise GrammarError(f"verbs: {lemma!r} does not end in {conjugation['infinitive']!r}")
    return ((root + stem.strip(_NOTHING), names) for stem, names in conjugation["stems"].items())


def endings_by_tail(endings: Collection[str]) -> dict[str, list[str]]:
    """By the last letters of a word, or else by its very last, the endings to try: the longest first."""
    by_tail: dict[str, set[str]] = defaultdict(set)
    for ending in endings:
        # Two letters may follow any other.
        for tail in [letter + ending for letter in ascii_lowercase] if len(ending) == 2 else [ending[-TAIL:]]:
            by_tail[tail] |= {ending, ending[-1:]} if ending[-1:] in endings else {ending}
    return {tail: sorted(found, key=len, reverse=True) for tail, found in by_tail.items()}
