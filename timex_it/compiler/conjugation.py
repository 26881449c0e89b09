"""Recognises a verb form as a stem and an ending, both of which grammars/verbs/ gives."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from timex_it.compiler.files import Definition, blaming
from timex_it.errors import GrammarError

Classes = frozenset[str]
Endings = dict[str, Classes]

# The class of a verb form that is read as a noun or an adjective.
NOMINAL = "nominal"
_NOTHING, _CONTINUES = "-", "+"
_TAIL = 3  # letters, by which the endings worth trying are found


class Verbs:
    def __init__(self, sections: Iterable[Definition]) -> None:
        self._series: dict[str, dict[str, str]] = {}
        self._expanded: dict[str, Endings] = {}
        self._whole_words: Endings = {}
        series_of_stem: dict[str, str] = defaultdict(str)
        homographs = []
        for section in sections:
            with blaming(section):
                self._series |= section.content.get("endings", {})
                for words, classes in section.content.get("forms", {}).items():
                    self._whole_words |= dict.fromkeys(words.split(), _classes(classes))
                for conjugation in section.content.get("conjugation", ()):
                    _add_stems(conjugation, series_of_stem)
                homographs += section.content.get("homographs", ())

        endings_of = {names: self._endings_of(names) for names in set(series_of_stem.values())}
        self._stems = {stem: endings_of[names] for stem, names in series_of_stem.items()}
        self._cuts = _cuts_by_tail({ending for endings in self._expanded.values() for ending in endings})
        for group in homographs:
            added, removed = group.get("add", "").split(), group.get("remove", "").split()
            for word in group["words"].split():
                self._whole_words[word] = self._listed(word).difference(removed).union(added)
        self.all_classes = {
            classes for endings in (self._whole_words, *endings_of.values()) for classes in endings.values()
        }

    def classes_of(self, word: str) -> Classes | None:
        """Of several ways to cut a word, the one with the longest ending wins: torn-erò is a future."""
        if word in self._whole_words:
            return self._whole_words[word]
        stems = self._stems
        for cut in self._cuts.get(word[-_TAIL:]) or self._cuts.get(word[-2:], (-1,)):
            if word[:cut] in stems and (classes := stems[word[:cut]].get(word[cut:])):
                return classes
        return None

    def _listed(self, word: str) -> Classes:
        if classes := self.classes_of(word):
            return classes
        raise GrammarError(f"verbs: {word!r} is listed as a homograph, but is a form of no verb")

    def _endings_of(self, names: str) -> Endings:
        """The endings of several series. Where two have the same, the one defined first wins."""
        wanted = names.split()
        if unknown := set(wanted) - self._series.keys():
            raise GrammarError(f"verbs: there is no series of endings {min(unknown)!r}")
        endings: Endings = {}
        for name in sorted(wanted, key=list(self._series).index, reverse=True):
            endings |= self._expand(name)
        return endings

    def _expand(self, name: str) -> Endings:
        if name not in self._expanded:
            endings: Endings = {}
            for starts, value in reversed(self._series[name].items()):
                is_open = value.startswith(_CONTINUES)
                rests = self._endings_of(value[1:]) if is_open else {"": _classes(value)}
                for start in starts.split():
                    endings |= {start.strip(_NOTHING) + rest: classes for rest, classes in rests.items()}
            self._expanded[name] = endings
        return self._expanded[name]


def _classes(names: str) -> Classes:
    return frozenset(["word", *names.split()])


def _add_stems(conjugation: Mapping[str, Any], series_of_stem: dict[str, str]) -> None:
    infinitive, lemmas = conjugation["infinitive"], conjugation["lemmas"].split()
    if strays := [lemma for lemma in lemmas if not lemma.endswith(infinitive)]:
        raise GrammarError(f"{strays[0]!r} does not end in {infinitive!r}")
    roots = [lemma.removesuffix(infinitive) for lemma in lemmas]
    for stem, names in conjugation["stems"].items():
        stem, names = stem.strip(_NOTHING), names + " "
        for root in roots:
            series_of_stem[root + stem] += names


def _cuts_by_tail(endings: set[str]) -> dict[str, tuple[int, ...]]:
    """By the last letters of a word, where its ending may start, counted from the end: the longest first."""
    cuts = defaultdict(set)
    for ending in endings - {""}:
        cuts[ending[-_TAIL:]].add(-len(ending))
    return {tail: tuple(sorted({-1, *found, *cuts.get(tail[-2:], ())})) for tail, found in cuts.items()}
