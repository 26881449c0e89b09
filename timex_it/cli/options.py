"""Options that several subcommands share."""

from __future__ import annotations

import argparse

from timex_it.tagger import GENRES, PREFERENCES, SCHEMES, Tagger


def add_tagger_options(parser: argparse.ArgumentParser) -> None:
    """Add --scheme, --genre, --prefer and --grammar. `args.scheme` is None unless it was given."""
    group = parser.add_argument_group("tagger")
    group.add_argument(
        "--scheme", type=str.lower, choices=SCHEMES, help="annotation scheme (default: timex2)"
    )
    group.add_argument(
        "--genre",
        type=str.lower,
        choices=GENRES,
        default="news",
        help="start reading in the document's own time (news, the default) or in a story (narrative)",
    )
    group.add_argument(
        "--prefer",
        type=str.lower,
        choices=PREFERENCES,
        help="the side of the document date to take where the text gives no sign",
    )
    group.add_argument(
        "--grammar",
        action="append",
        default=[],
        metavar="DIR",
        help="add the words, rules and vetoes in a folder; may be repeated",
    )


def tagger_from(args: argparse.Namespace) -> Tagger:
    return Tagger(scheme=args.scheme or "timex2", genre=args.genre, grammars=args.grammar, prefer=args.prefer)


def encoding_name(name: str) -> str:
    """The argparse type of --encoding."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}") from None
    return name
