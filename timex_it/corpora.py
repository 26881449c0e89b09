"""Loads a corpus, for scoring, from files in any mix of formats or from documents in memory."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable

from timex_it.document import Document
from timex_it.errors import InputError
from timex_it.formats import FORMATS, ReadOptions, stem_of
from timex_it.formats.loading import read_file
from timex_it.formats.walking import InputFile, list_files
from timex_it.scoring.corpus import Copy, Corpus, Entry, StandOff, reconcile

CorpusInput = str | os.PathLike[str] | Document | Iterable[Document]


def load_corpus(
    given: CorpusInput, role: str, encoding: str | None = None, needs_dates: bool = True
) -> Corpus:
    """The corpus in a file, a folder tree or documents in memory, which messages call `role`."""
    entries: defaultdict[str, Entry] = defaultdict(Entry)
    if isinstance(given, str | os.PathLike):
        name, options = os.fspath(given), ReadOptions(encoding, keep_tags=True, needs_dates=needs_dates)
        for file in _files(name):
            for document in read_file(file, options):
                entry = entries[str(document.id).strip()]
                if file.format and file.format.has_text:
                    entry.copies.append(Copy.of_file(file.path, document))
                else:
                    entry.stand_offs.append(StandOff(file.path, document.timexes))
    else:
        name = role
        for number, document in enumerate([given] if isinstance(given, Document) else given, 1):
            entries[document.id or f"#{number}"].copies.append(Copy.in_memory(name, document))
    for identifier, entry in entries.items():
        reconcile(identifier, entry, needs_dates)
    return Corpus(name, dict(entries))


def _files(root: str) -> list[InputFile]:
    files = [
        # A source and its annotations may lie in different folders, so only the file's name names a document.
        file._replace(label=stem_of(os.path.basename(file.name)))
        for file in list_files([root]).files
        if file.format and (file.format.has_tags or (file.is_named and file.format is FORMATS["json"]))
    ]
    if not files:
        read = ", ".join(
            {end: entry for entry in FORMATS.values() if entry.has_tags for end in entry.extensions}
        )
        raise InputError(f"{root}: eval reads {read}, and found none")
    return files
