"""Scores a system, or this tagger, against a gold corpus."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from timex_it.corpora import CorpusInput as Origin
from timex_it.corpora import load_corpus
from timex_it.document import Scheme
from timex_it.errors import InputError
from timex_it.scoring.comparison import COMPARED
from timex_it.scoring.corpus import Copy, Corpus, Entry
from timex_it.scoring.groups import group_by
from timex_it.scoring.matching import PlacedCorpus, match
from timex_it.scoring.reports import build_reports, list_mistakes
from timex_it.scoring.settings import MODES, Settings, Weights, mode_named
from timex_it.tagger import Folders, Tagger
from timex_it.version import VERSION


def evaluate(
    gold: Origin,
    system: Origin | None = None,
    mode: str | None = None,
    *,
    baseline: Origin | None = None,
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
    corpora = {"gold": load_corpus(gold, "gold", encoding)}
    scheme = _scheme_of(corpora["gold"], scheme)
    ids = sorted(corpora["gold"].entries)
    fields = [by] if isinstance(by, str) else by or ()
    groups = {field: group_by(field, corpora["gold"], ids) for field in fields}

    signature = {"timex-it": VERSION, "scheme": scheme, "grammar": "external"}
    if system is None:
        tagger = Tagger(scheme=scheme, genre=genre, grammars=grammars, prefer=prefer)
        corpora["system"] = _tagged(corpora["gold"], tagger)
        signature |= {"grammar": tagger.grammar_digest, "genre": genre} | (
            {"prefer": prefer} if prefer else {}
        )
    else:
        corpora["system"] = load_corpus(system, "system", encoding)
    if baseline is not None:
        corpora["baseline"] = load_corpus(baseline, "baseline", encoding)

    placed = {role: PlacedCorpus(corpus, list(corpora.values()), ids) for role, corpus in corpora.items()}
    signature |= {f"{role}-offsets": side.counting for role, side in placed.items() if side.counting}
    signature |= settings.signature()
    placed_gold = placed.pop("gold")
    compared = {role: match(placed_gold, side, COMPARED[scheme], empty_tags) for role, side in placed.items()}
    if not any(comparison.gold for comparison in compared["system"]):
        raise _no_tags(corpora["gold"])

    reports: dict[str, Any] = {}
    for name, report in build_reports(
        compared["system"], compared.get("baseline"), groups, modes, scheme, settings
    ).items():
        report = reports[name] = {"mode": name, "scheme": scheme} | report
        report |= _unmatched(corpora["gold"], corpora["system"])
        if baseline is not None:
            report["baseline"] |= _unmatched(corpora["gold"], corpora["baseline"])
        report["undated_documents"] = _undated(corpora["system"]) if system is None else []
        report["signature"] = "|".join(f"{setting}:{value}" for setting, value in signature.items())
        if errors:
            report |= list_mistakes(compared["system"], compared.get("baseline"), name, scheme)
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
        entries[id_] = Entry([Copy.in_memory(copy.path, tagger.annotate(copy.document))])
    return Corpus("system", entries)


def _undated(corpus: Corpus) -> list[str]:
    return sorted(id_ for id_, entry in corpus.entries.items() if not entry.copies[0].document.date)


def _unmatched(gold: Corpus, system: Corpus) -> dict[str, list[str]]:
    return {
        "missing_documents": sorted(gold.entries.keys() - system.entries.keys()),
        "unscored_documents": sorted(system.entries.keys() - gold.entries.keys()),
    }
