"""`timex-it explain`: the rules and the reasons behind each tag of a text."""

from __future__ import annotations

import argparse
import os

from timex_it.cli.options import add_tagger_options, tagger_from
from timex_it.explain import explain
from timex_it.formats.decoding import decode


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the text itself, not a file")
    parser.add_argument("--date", metavar="D", help="the document date")
    add_tagger_options(parser)


def run(args: argparse.Namespace) -> int:
    # Under an ASCII locale, accented arguments arrive as undecoded bytes.
    text, _ = decode(os.fsencode(" ".join(args.text)))
    analysis = tagger_from(args).analyse(text, args.date)
    if analysis.document.date is None:
        print("No document date (--date): what depends on it is written with X.")
    for line in explain(analysis):
        print(line)
    return 0
