"""`timex-it tag`: annotate files, folders or standard input."""

from __future__ import annotations

import argparse
from functools import partial

from timex_it.batch.running import carry_out
from timex_it.batch.work import Work
from timex_it.cli import report
from timex_it.cli.files import add_file_options, date_from, plan_from, read_options_from
from timex_it.cli.filters import add_filter_options, selection_from
from timex_it.cli.options import add_tagger_options, tagger_from
from timex_it.document import Document
from timex_it.selection import Selection
from timex_it.tagger import Tagger


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_options(parser)
    parser.add_argument("--retag", action="store_true", help="replace the tags that marked-up files have")
    add_filter_options(parser)
    add_tagger_options(parser)


def run(args: argparse.Namespace) -> int:
    date, plan, tagger = date_from(args), plan_from(args), tagger_from(args)
    options = read_options_from(args)._replace(retag=args.retag)
    work = Work(partial(_tag, tagger, selection_from(args)), options, date, args.date_from_name)
    done = carry_out(plan, work, tagger.scheme, args.jobs, report)
    if done.undated:
        report(
            f"no document date for {done.undated} of {done.documents} documents, so values that depend "
            "on it have X placeholders: give one with --date, --date-from-name or --date-field"
        )
    return 1 if done.faults else 0


def _tag(tagger: Tagger, selection: Selection | None, document: Document) -> Document | None:
    tagged = tagger.annotate(document)
    return selection.apply(tagged) if selection else tagged
