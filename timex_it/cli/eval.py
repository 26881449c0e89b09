"""`timex-it eval`."""

from __future__ import annotations

import argparse
import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from timex_it.cli import report
from timex_it.cli.options import add_tagger_options, encoding_name
from timex_it.evaluation import evaluate
from timex_it.scoring.settings import Settings, Weights
from timex_it.scoring.tables import render

_NOTES = {
    "missing_documents": "not in the system's output, so counted as missed",
    "unscored_documents": "not in the gold, so not scored",
    "undated_documents": "tagged without a document date",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", metavar="GOLD", help="a file or folder of SGML, XML, TimeML, APF or JSON Lines")
    add("system", metavar="SYSTEM", nargs="?", help="the output to score (default: tag the gold's text)")
    add(
        "second",
        metavar="B",
        nargs="?",
        help="a second output, to compare with SYSTEM, which is then called A",
    )
    add("--mode", metavar="{recognition,normalisation}", help="score in one mode only (default: both)")
    add("--json", action="store_true", help="print the figures as JSON")
    add("--errors", action="store_true", help="list each mistake in context, or what B mended and broke")
    add(
        "--by",
        action="append",
        metavar="FIELD",
        help="break the figures down by a field of the gold, such as genre; may be repeated",
    )
    add("--encoding", type=encoding_name, help="of the files (default: UTF-8, UTF-16 or Windows-1252)")

    add = parser.add_argument_group("score").add_argument
    weights = " ".join(f"{name}={weight:g}" for name, weight in asdict(Weights()).items())
    add(
        "--weight",
        action="append",
        type=_weight,
        metavar="NAME=NUMBER",
        help=f"change an ACE weight; may be repeated (defaults: {weights})",
    )
    add(
        "--min-overlap",
        type=float,
        default=Settings.min_overlap,
        metavar="SHARE",
        help="of the longer extent, for an ACE pair (default: %(default)s)",
    )
    add("--empty-tags", action="store_true", help="score TIMEX3's empty tags too")
    add(
        "--samples",
        type=int,
        default=Settings.samples,
        metavar="N",
        help="of the bootstrap; 0 for no intervals (default: %(default)s)",
    )
    add("--seed", type=int, default=Settings.seed, help="of the bootstrap (default: %(default)s)")
    add_tagger_options(parser)


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """The corpora stay in memory, and searching them for garbage can take a quarter of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_rare_garbage_collection()
def run(args: argparse.Namespace) -> int:
    baseline, system = (None, args.system) if args.second is None else (args.system, args.second)
    result = evaluate(
        args.gold,
        system,
        args.mode,
        baseline=baseline,
        errors=args.errors,
        scheme=args.scheme,
        by=args.by,
        genre=args.genre,
        prefer=args.prefer,
        grammars=args.grammar,
        weights=dict(args.weight or ()),
        min_overlap=args.min_overlap,
        empty_tags=args.empty_tags,
        samples=args.samples,
        seed=args.seed,
        encoding=args.encoding,
    )
    reports = [result] if args.mode else list(result.values())
    sides = {"": reports[0]} if baseline is None else {"A: ": reports[0]["baseline"], "B: ": reports[0]}
    for label, side in sides.items():
        for key, note in _NOTES.items():
            if ids := side.get(key):
                report(f"{label}{note}: {', '.join(ids)}")
    print(json.dumps(result, indent=2) if args.json else render(reports))
    return 0


def _weight(written: str) -> tuple[str, float]:
    name, _, number = written.partition("=")
    try:
        return name, float(number)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected NAME=NUMBER, as in val=1.5, not {written!r}") from None
