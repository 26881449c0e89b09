"""Matches the documents of two corpora by id, and puts the tags of each pair on one text."""

from __future__ import annotations

from timex_it.document import Timex
from timex_it.errors import InputError
from timex_it.scoring.alignment import common_views, move_tags
from timex_it.scoring.comparison import Comparison
from timex_it.scoring.corpus import Copy, Corpus
from timex_it.scoring.stand_off import Task, check_without_source, place_tags


class Side:
    """One corpus's tags for the gold's documents. APF without a source borrows the other side's."""

    def __init__(self, corpus: Corpus, other: Corpus, ids: list[str]) -> None:
        self.entries = {id_: corpus.entries[id_] for id_ in ids if id_ in corpus.entries}
        self.copies: dict[str, Copy] = {}
        tasks = []
        for id_, entry in self.entries.items():
            lender = other.entries.get(id_)
            if copy := entry.copy or (lender and lender.copy):
                self.copies[id_] = copy
                tasks += [Task(id_, stand_off, copy) for stand_off in entry.stand_offs[:1]]
        counting, self._placed = place_tags(tasks)
        self.counting = counting.name if tasks else None

    def tags(self, id_: str, target: Copy | None) -> list[Timex]:
        """A document's tags on the whole text of `target` or, with no text anywhere, as the file has them."""
        if id_ not in self.entries:
            return []
        if target is None:
            return self.entries[id_].stand_offs[0].timexes
        copy = self.copies[id_]
        if not common_views(copy.source, target.source):
            raise InputError(f"{copy.path}: document {id_} has another text in the gold, {target.path}")
        return move_tags(self._placed.get(id_, copy.marks), copy.source, target.source)


def match(gold: Corpus, system: Corpus, empty_tags: bool) -> tuple[list[Comparison], dict[str, str]]:
    """A comparison for each gold document, and how each side's stand-off files count their offsets."""
    ids = sorted(gold.entries)
    sides = {"gold": Side(gold, system, ids), "system": Side(system, gold, ids)}
    comparisons = []
    for id_ in ids:
        target = sides["gold"].copies.get(id_)
        tags = [
            [t for t in side.tags(id_, target) if empty_tags or t.start < t.end] for side in sides.values()
        ]
        comparison = Comparison(id_, target.source.whole.text if target else None, *tags)
        if not target and id_ in system.entries:
            check_without_source(
                comparison, gold.entries[id_].stand_offs[0], system.entries[id_].stand_offs[0]
            )
        comparisons.append(comparison)
    return comparisons, {f"{role}-offsets": side.counting for role, side in sides.items() if side.counting}
