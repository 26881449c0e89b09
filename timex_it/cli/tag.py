"""`timex-it tag`: annotate files, folders or standard input."""

from __future__ import annotations

import argparse
import os
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import groupby
from operator import attrgetter

from timex_it.batch.output import write_output
from timex_it.batch.plan import STANDARD, Job, plan
from timex_it.batch.work import Result, Work
from timex_it.cli import report
from timex_it.cli.options import add_tagger_options, encoding_name, tagger_from
from timex_it.dates import parse_date
from timex_it.formats import FORMATS, ReadOptions, describe, load_writer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    parser.add_argument(
        "-j", "--jobs", type=_processes, default=1, metavar="N", help="use N processes; 0 for one a core"
    )

    dates = parser.add_argument_group("date of documents that have none of their own")
    dates.add_argument("--date", metavar="D", help="2004-09-07, 20040907, 07/09/2004 or '7 settembre 2004'")
    dates.add_argument("--date-from-name", action="store_true", help="take it from each file's name or path")

    reading = parser.add_argument_group("input")
    reading.add_argument(
        "--from",
        dest="source",
        type=_format_name,
        choices=[name for name, entry in FORMATS.items() if entry.reader],
        help="format (default: by each file's extension; text for standard input)",
    )
    reading.add_argument(
        "--encoding", type=encoding_name, help="default: whichever of UTF-8, UTF-16 and Windows-1252 fits"
    )
    for role in ("text", "date", "id"):
        reading.add_argument(
            f"--{role}-field", metavar="NAME", help=f"column or JSON field with the {role} (default: {role})"
        )
    reading.add_argument("--retag", action="store_true", help="replace the tags that marked-up files have")

    writing = parser.add_argument_group("output")
    writing.add_argument(
        "--to",
        dest="target",
        type=_format_name,
        choices=[name for name, entry in FORMATS.items() if entry.writer],
        help="format (default: by the output's extension, or xml)",
    )
    writing.add_argument(
        "-o", "--output", metavar="PATH", help="a file, or a folder to mirror (default: standard output)"
    )
    add_tagger_options(parser)


def run(args: argparse.Namespace) -> int:
    date = parse_date(args.date)
    jobs = plan(
        args.paths or [STANDARD], args.output or STANDARD, FORMATS.get(args.source), FORMATS.get(args.target)
    )
    options = ReadOptions(args.encoding, args.text_field, args.date_field, args.id_field, retag=args.retag)
    work = Work(tagger_from(args), options, date, args.date_from_name)

    with closing(_Monitor(jobs)) as monitor, closing(_results(work, jobs, args.jobs)) as results:
        for (output, writer), share in groupby(
            monitor.watch(results), attrgetter("job.output", "job.writer")
        ):
            try:
                write_output(output, load_writer(writer), work.tagger.scheme, share)
            except OSError as error:
                if output == STANDARD or isinstance(error, BrokenPipeError):
                    raise
                monitor.report_fault(describe(error, f"cannot write {output}"))
                if output == jobs[-1].output:
                    break
    if monitor.undated:
        report(
            f"no document date for {monitor.undated} of {monitor.documents} documents, so values that depend "
            "on it have X placeholders: give one with --date, --date-from-name or --date-field"
        )
    return 1 if monitor.faults else 0


def _results(work: Work, jobs: list[Job], processes: int) -> Generator[Result, None, None]:
    if processes == 1:
        return (result for chunk in work.chunks(jobs) for result in work.do(chunk))
    from timex_it.batch.processes import results_from_processes

    return results_from_processes(work, work.chunks(jobs), processes)


class _Monitor:
    """Counts what is done, reports faults as they come and, on a terminal, shows a progress bar."""

    def __init__(self, jobs: list[Job]) -> None:
        self.documents = self.undated = self.faults = 0
        self._bar = None
        is_typing = jobs[0].input.path == STANDARD and os.isatty(0)
        is_printing = jobs[0].output == STANDARD and os.isatty(1)
        if os.isatty(2) and not (is_typing or is_printing):
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # no thread, since workers are forked
            total = sum(job.input.size for job in jobs)
            self._bar = tqdm(total=total or None, unit="B", unit_scale=True, leave=False, miniters=1)

    def watch(self, results: Iterator[Result]) -> Iterator[Result]:
        for result in results:
            self.documents += result.documents
            self.undated += result.undated
            if result.fault:
                self.report_fault(result.fault)
            if self._bar is not None:
                self._bar.update(result.size)
            yield result

    def report_fault(self, message: str) -> None:
        self.faults += 1
        if self._bar is not None:
            self._bar.clear()
        report(message)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _format_name(written: str) -> str:
    """A format answers to its extensions too: txt, iob, ndjson."""
    name = written.lower()
    return next((entry.name for entry in FORMATS.values() if f".{name}" in entry.extensions), name)


def _processes(written: str) -> int:
    if not written.isdecimal():
        raise argparse.ArgumentTypeError(f"{written!r} is not a number of processes")
    cores = os.cpu_count() or 1
    return min(int(written) or cores, 4 * cores)  # a slip of the finger must not fork thousands
