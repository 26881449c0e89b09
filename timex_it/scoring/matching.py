"""Matches the documents of the gold and the systems by id, and puts the tags of each on one text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from timex_it.document import Timex
from timex_it.errors import InputError
from timex_it.scoring.alignment import common_views, move_tags
from timex_it.scoring.comparison import Comparison
from timex_it.scoring.corpus import Copy, Corpus
from timex_it.scoring.stand_off import Fitting, check_without_source, place_tags


class PlacedCorpus:
    """One corpus's tags for the gold's documents. APF without a source borrows that of another corpus."""

    def __init__(self, corpus: Corpus, lenders: Sequence[Corpus], ids: Iterable[str]) -> None:
        self.entries = {id_: corpus.entries[id_] for id_ in ids if id_ in corpus.entries}
        self.copies: dict[str, Copy] = {}
        fittings = []
        for id_, entry in self.entries.items():
            if copy := entry.copy or _borrowed(id_, lenders):
                self.copies[id_] = copy
                fittings += [Fitting(id_, stand_off, copy) for stand_off in entry.stand_offs[:1]]
        counting, self._placed = place_tags(fittings)
        self.counting = counting.name if fittings else None

    def tags(self, id_: str, target: Copy | None) -> list[Timex]:
        """A document's tags on the whole text of `target` or, with no text anywhere, as the file has them."""
        if id_ not in self.entries:
            return []
        if target is None:
            return self.entries[id_].stand_offs[0].timexes
        copy = self.copies[id_]
        marks = self._placed.get(id_, copy.marks)
        if not (copy.is_marked_up or target.is_marked_up) and copy.document.text == target.document.text:
            return marks  # their offsets are already those of the text
        if not common_views(copy.source, target.source):
            raise InputError(f"{copy.path}: document {id_} has another text in the gold, {target.path}")
        return move_tags(marks, copy.source, target.source)


def match(
    corpora: Mapping[str, Corpus], ids: Sequence[str], names: Sequence[str], empty_tags: bool
) -> tuple[dict[str, list[Comparison]], dict[str, str]]:
    """For each corpus but the "gold", a comparison of each document on the attributes in `names`.

    Also, for the signature, how each corpus's stand-off files count their offsets.
    """
    placed = {role: PlacedCorpus(corpus, list(corpora.values()), ids) for role, corpus in corpora.items()}
    countings = {f"{role}-offsets": side.counting for role, side in placed.items() if side.counting}
    gold = placed.pop("gold")
    return {role: _compare(gold, system, names, empty_tags) for role, system in placed.items()}, countings


def _compare(
    gold: PlacedCorpus, system: PlacedCorpus, names: Sequence[str], empty_tags: bool
) -> list[Comparison]:
    comparisons = []
    for id_, entry in gold.entries.items():
        target = gold.copies.get(id_)
        expected, given = (
            [tag for tag in side.tags(id_, target) if empty_tags or tag.start < tag.end]
            for side in (gold, system)
        )
        given = _on_tokens(given, target) if target else given
        comparison = Comparison(id_, _whole_text(target) if target else None, expected, given, names)
        if not target and id_ in system.entries:
            check_without_source(comparison, entry.stand_offs[0], system.entries[id_].stand_offs[0])
        comparisons.append(comparison)
    return comparisons


def _on_tokens(tags: list[Timex], gold: Copy) -> list[Timex]:
    """A gold in CAT can tag only whole tokens, so a system's tag stands for those that it touches."""
    if (tokens := getattr(gold.document.source, "tokens", None)) is None:
        return tags
    spans = (tokens.widened(tag.start, tag.end) for tag in tags)
    return [
        replace(tag, start=start, end=end, text=gold.document.text[start:end])
        for tag, (start, end) in zip(tags, spans, strict=True)
    ]


def _borrowed(id_: str, lenders: Sequence[Corpus]) -> Copy | None:
    entries = (lender.entries[id_] for lender in lenders if id_ in lender.entries)
    return next((copy for entry in entries if (copy := entry.copy)), None)


def _whole_text(copy: Copy) -> str:
    return copy.source.whole.text if copy.is_marked_up else copy.document.text
