"""The options that choose which expressions are written."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from timex_it.errors import InputError
from timex_it.selection import CERTAINTIES, KINDS, Selection, read_names, read_period


def add_filter_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("filters (documents left with no expression are left out)")
    group.add_argument(
        "--during",
        type=_checked_by(read_period),
        metavar="PERIOD",
        help="keep what lies inside a period, and the ranges that overlap it: 2012, 2012-SU, 2012-06/2013",
    )
    _add_names(group, "kind", KINDS)
    _add_names(group, "certainty", CERTAINTIES)


def selection_from(args: argparse.Namespace) -> Selection | None:
    """None if no filter was given: then documents without expressions are written too."""
    if not (args.during or args.kind or args.certainty):
        return None
    return Selection(args.during, ",".join(args.kind), ",".join(args.certainty))


def _add_names(group: argparse._ArgumentGroup, what: str, choices: tuple[str, ...]) -> None:
    group.add_argument(
        f"--{what}",
        action="append",
        default=[],
        type=_checked_by(lambda written: read_names(written, what, choices)),
        metavar="NAMES",
        help=f"keep only these, with commas between: {', '.join(choices)}",
    )


def _checked_by(read: Callable[[str], object]) -> Callable[[str], str]:
    def check(written: str) -> str:
        try:
            read(written)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None
        return written

    return check
