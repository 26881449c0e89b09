"""`timex-it tag`: annotate files, folders or standard input."""

from __future__ import annotations

import argparse
from dataclasses import dataclass, field, replace

from timex_it.batch.plan import Job
from timex_it.batch.running import carry_out
from timex_it.batch.work import Work
from timex_it.capacity import check_fits
from timex_it.cli import report
from timex_it.cli.files import add_file_options, date_from, plan_from, read_options_from
from timex_it.cli.filters import add_filter_options, selection_from
from timex_it.cli.options import add_tagger_options, tagger_from
from timex_it.document import Document
from timex_it.formats.losses import source_losses
from timex_it.selection import Selection
from timex_it.tagger import Tagger


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_options(parser)
    parser.add_argument("--retag", action="store_true", help="replace the tags that marked-up files have")
    add_filter_options(parser)
    add_tagger_options(parser)


def run(args: argparse.Namespace) -> int:
    date, plan = date_from(args), plan_from(args)
    if any(job.target.name == "cat" for job in plan.jobs):
        args.scheme = args.scheme or "timex3"
    tagger = tagger_from(args)
    options = read_options_from(args)._replace(retag=args.retag)
    work = Tagging(options, date, args.date_from_name, selection_from(args), tagger)
    done = carry_out(plan, work, work.tasks(plan.jobs), tagger.scheme, args.jobs, report)
    if done.undated:
        report(
            f"no document date for {done.undated} of {done.documents} documents, so values that depend "
            "on it have X placeholders: give one with --date, --date-from-name or --date-field"
        )
    return 1 if done.faults else 0


@dataclass(frozen=True)
class Tagging(Work):
    selection: Selection | None = None
    tagger: Tagger = field(default_factory=Tagger)

    def change(self, document: Document, job: Job) -> tuple[Document | None, list[str]]:
        check_fits(document, self.tagger.tag)
        tagged = self.tagger.annotate(document)
        kept = self.selection.apply(tagged) if self.selection else tagged
        if kept is None and job.is_in_place:
            kept = replace(tagged, timexes=[], ranges=[])
        return kept, list(source_losses(kept, job.target.name)) if kept else []
