"""Scores a system, or this tagger, against a gold corpus."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from timex_it.document import Scheme
from timex_it.errors import InputError
from timex_it.scoring.comparison import ATTRIBUTES, Comparison
from timex_it.scoring.corpus import Copy, Corpus, Entry, Origin, load_corpus
from timex_it.scoring.figures import figures
from timex_it.scoring.matching import match
from timex_it.scoring.mistakes import mistakes
from timex_it.scoring.settings import Settings, Weights
from timex_it.tagger import Folders, Tagger
from timex_it.version import VERSION

MODES = ("recognition", "normalisation")


def evaluate(
    gold: Origin,
    system: Origin | None = None,
    mode: str | None = None,
    *,
    errors: bool = False,
    scheme: Scheme | None = None,
    by: str | None = None,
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

    `gold` and `system` are files, folders or documents. With no `system`, the gold's text is tagged in
    the gold's scheme, with `genre` and `grammars`. `scheme` only checks that it is the one expected.
    """
    modes = [mode_named(mode)] if mode else MODES
    settings = Settings(Weights.named(weights or {}), min_overlap, empty_tags, samples, seed)
    gold_corpus = load_corpus(gold, "gold", encoding)
    scheme = _scheme_of(gold_corpus, scheme)
    signature = {"timex-it": VERSION, "scheme": scheme}
    if system is None:
        tagger = Tagger(scheme=scheme, genre=genre, grammars=grammars, prefer=prefer)
        system_corpus = _tagged(gold_corpus, tagger)
        signature |= {"grammar": tagger.grammar_digest, "genre": genre} | (
            {"prefer": prefer} if prefer else {}
        )
    else:
        system_corpus = load_corpus(system, "system", encoding)
        signature |= {"grammar": "external"}

    comparisons, countings = match(gold_corpus, system_corpus, empty_tags)
    if not any(comparison.gold for comparison in comparisons):
        raise _no_tags(gold_corpus)
    signature |= countings | settings.signature()
    about = {
        "documents": len(comparisons),
        "missing_documents": sorted(gold_corpus.entries.keys() - system_corpus.entries.keys()),
        "unscored_documents": sorted(system_corpus.entries.keys() - gold_corpus.entries.keys()),
        "undated_documents": [] if system is not None else _undated(system_corpus),
        "signature": "|".join(f"{name}:{value}" for name, value in signature.items()),
    }

    reports = {}
    for name in modes:
        attributes = ATTRIBUTES[scheme] if name == "normalisation" else ()
        reports[name] = {"mode": name, **figures(comparisons, attributes, settings), **about}
        if by:
            groups: dict[str, list[Comparison]] = {}
            for c in comparisons:
                copy = gold_corpus.entries[c.id].copy
                groups.setdefault(str(copy and copy.document.fields.get(by)), []).append(c)
            reports[name]["by"] = {
                by: {
                    g: {"documents": len(cs), **figures(cs, attributes, settings)}
                    for g, cs in sorted(groups.items())
                }
            }
        if errors:
            reports[name]["mistakes"] = [found for c in comparisons for found in mistakes(c, attributes)]
    return reports[modes[0]] if mode else reports


def mode_named(name: str) -> str:
    mode = name.lower().replace("ization", "isation")
    if mode not in MODES:
        raise InputError(f"unknown mode {name!r}: choose {' or '.join(MODES)}")
    return mode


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
        entries[id_] = Entry([Copy.in_memory(copy.path, tagger.annotate(copy.document))])
    return Corpus("system", entries)


def _undated(corpus: Corpus) -> list[str]:
    return sorted(id_ for id_, entry in corpus.entries.items() if not entry.copies[0].document.date)
