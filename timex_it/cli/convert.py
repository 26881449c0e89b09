"""`timex-it convert`: write annotated files in another format, with the tags that they have."""

from __future__ import annotations

import argparse

from timex_it.batch.converting import Conversion, prepare
from timex_it.batch.running import carry_out
from timex_it.cli import report
from timex_it.cli.files import add_file_options, date_from, plan_from, read_options_from
from timex_it.cli.filters import add_filter_options, selection_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_options(parser)
    add_filter_options(parser)


def run(args: argparse.Namespace) -> int:
    date, plan = date_from(args), plan_from(args, converts=True)
    options = read_options_from(args)._replace(keep_tags=True)
    work, tasks = prepare(plan, Conversion(options, date, args.date_from_name, selection_from(args)))
    scheme = "timex2" if plan.jobs[0].target.name == "apf" else work.scheme
    return 1 if carry_out(plan, work, tasks, scheme, args.jobs, report).faults else 0
