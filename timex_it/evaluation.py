"""Scores a system, or this tagger, against a gold corpus."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from timex_it.capacity import check_fits
from timex_it.corpora import CorpusInput, load_corpus
from timex_it.document import Scheme
from timex_it.errors import InputError
from timex_it.scoring.comparison import COMPARED
from timex_it.scoring.corpus import Copy, Corpus, Entry
from timex_it.scoring.groups import group_by
from timex_it.scoring.matching import match
from timex_it.scoring.reports import build_reports, list_mistakes
from timex_it.scoring.settings import MODES, Settings, Weights, mode_named
from timex_it.tagger import Folders, Tagger
from timex_it.version import VERSION


def evaluate(
    gold: CorpusInput,
    system: CorpusInput | None = None,
    mode: str | None = None,
    *,
    baseline: CorpusInput | None = None,
    by: str | Iterable[str] | None = None,
    errors: bool = False,
    scheme: Scheme | None = None,
    genre: str = "news",
    prefer: str | None = None,
    grammars: Folders = (),
    weights: Mapping[str, float] | None = None,
    min_overlap: float = Settings.min_overlap,
    empty_tags: bool = False,
    samples: int = Settings.samples,
    seed: int = Settings.seed,
    encoding: str | None = None,
) -> dict[str, Any]:
    """What `timex-it eval --json` prints: one mode's report or, with no mode, one under each mode's name.

    `gold`, `system` and `baseline` are files, folders or documents. With no `system`, the gold's text is
    tagged in the gold's scheme, with `genre`, `prefer` and `grammars`. `scheme` only checks that it is the
    one expected. `baseline` is another system to compare with, and `by` a field of the gold, or several.
    """
    modes = (mode_named(mode),) if mode else MODES
    settings = Settings(Weights.named(weights or {}), min_overlap, empty_tags, samples, seed)
    corpora = {"gold": load_corpus(gold, "gold", encoding, needs_dates=system is None)}
    for role, given in ("system", system), ("baseline", baseline):
        if given is not None:
            corpora[role] = load_corpus(given, role, encoding, needs_dates=False)
    scheme = _scheme_of(corpora["gold"], scheme)
    ids = sorted(corpora["gold"].entries)
    fields = [by] if isinstance(by, str) else by or ()
    groups = {field: group_by(field, corpora["gold"], ids) for field in fields}

    signature = {"timex-it": VERSION, "scheme": scheme, "grammar": "external"}
    if system is None:
        tagger = Tagger(scheme=scheme, genre=genre, grammars=grammars, prefer=prefer)
        corpora["system"] = _tagged(corpora["gold"], tagger)
        signature |= {"grammar": tagger.grammar_digest, "genre": genre}
        signature |= {"prefer": prefer} if prefer else {}

    compared, countings = match(corpora, ids, COMPARED[scheme], empty_tags)
    if not any(comparison.gold for comparison in compared["system"]):
        raise _no_tags(corpora["gold"])
    signature |= countings | settings.signature()
    about = {
        **_unmatched(corpora["gold"], corpora["system"]),
        "undated_documents": _undated(corpora["system"]) if system is None else [],
        "signature": "|".join(f"{name}:{value}" for name, value in signature.items()),
    }

    systems = compared["system"], compared.get("baseline")
    reports: dict[str, Any] = {}
    for name, figures in build_reports(*systems, groups, modes, scheme, settings).items():
        report = reports[name] = {"mode": name, "scheme": scheme, **figures, **about}
        if baseline is not None:
            report["baseline"] |= _unmatched(corpora["gold"], corpora["baseline"])
        if errors:
            report |= list_mistakes(*systems, name, scheme)
    return reports[modes[0]] if mode else reports


def _scheme_of(gold: Corpus, wanted: Scheme | None) -> Scheme:
    examples = {scheme: id_ for id_, entry in gold.entries.items() if (scheme := entry.scheme)}
    if len(examples) > 1:
        raise InputError(
            f"{gold.name}: document {examples['timex2']} has TIMEX2 tags and {examples['timex3']} has TIMEX3"
        )
    if not examples:
        raise _no_tags(gold)
    (scheme,) = examples
    if wanted not in (None, scheme):
        raise InputError(f"{gold.name}: the gold is in {scheme}, so it cannot score {wanted}")
    return scheme


def _no_tags(gold: Corpus) -> InputError:
    return InputError(
        f"{gold.name}: the gold has no tag; if it has APF files, name a folder that holds them too"
    )


def _tagged(gold: Corpus, tagger: Tagger) -> Corpus:
    entries = {}
    for id_, entry in gold.entries.items():
        if (copy := entry.copy) is None:
            raise InputError(
                f"{entry.stand_offs[0].path}: document {id_} has no source text to tag: "
                "name a folder that holds the sources too, or give a system's output"
            )
        check_fits(copy.document, tagger.tag)
        entries[id_] = Entry([Copy.in_memory(copy.path, tagger.annotate(copy.document))])
    return Corpus("system", entries)


def _undated(corpus: Corpus) -> list[str]:
    return sorted(id_ for id_, entry in corpus.entries.items() if not entry.copies[0].document.date)


def _unmatched(gold: Corpus, system: Corpus) -> dict[str, list[str]]:
    return {
        "missing_documents": sorted(gold.entries.keys() - system.entries.keys()),
        "unscored_documents": sorted(system.entries.keys() - gold.entries.keys()),
    }
