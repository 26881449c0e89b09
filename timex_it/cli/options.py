"""Options that several subcommands share."""

from __future__ import annotations

import argparse

from timex_it.tagger import GENRES, SCHEMES, Tagger


def add_tagger_options(parser: argparse.ArgumentParser) -> None:
    """Add --scheme, --genre and --grammar. `args.scheme` is None unless it was given."""
    group = parser.add_argument_group("tagger")
    group.add_argument(
        "--scheme", type=str.lower, choices=SCHEMES, help="annotation scheme (default: timex2)"
    )
    group.add_argument(
        "--genre",
        type=str.lower,
        choices=GENRES,
        default="news",
        help="complete dates from the document date (news, the default) or from the text (narrative)",
    )
    group.add_argument(
        "--grammar",
        action="append",
        default=[],
        metavar="DIR",
        help="add the words, rules and vetoes in a folder; may be repeated",
    )


def tagger_from(args: argparse.Namespace) -> Tagger:
    return Tagger(scheme=args.scheme or "timex2", genre=args.genre, grammars=args.grammar)


def encoding_name(name: str) -> str:
    """The argparse type of --encoding."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}") from None
    return name
