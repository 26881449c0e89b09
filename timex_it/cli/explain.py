"""`timex-it explain`: the rules and the reasons behind each tag of a text."""

from __future__ import annotations

import argparse
import os

from timex_it.cli.options import add_tagger_options, tagger_from
from timex_it.decoding import decode
from timex_it.explain import explain
from timex_it.word_classes import classes_of_words, retaggings_that_matter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the text itself, not a file")
    parser.add_argument("--date", metavar="D", help="the document date")
    parser.add_argument("--words", action="store_true", help="also show the classes of each word")
    add_tagger_options(parser)


def run(args: argparse.Namespace) -> int:
    # Under an ASCII locale, accented arguments arrive as undecoded bytes.
    text, _ = decode(os.fsencode(" ".join(args.text)))
    tagger = tagger_from(args)
    analysis = tagger.analyse(text, args.date)
    if analysis.document.date is None:
        print("No document date (--date): what depends on it is written with X.")
    for line in (*explain(analysis), *retaggings_that_matter(tagger, analysis, args.date)):
        print(line)
    if args.words:
        print("", *classes_of_words(analysis.scan), sep="\n")
    return 0
