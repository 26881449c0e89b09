"""The options that say which files a command reads and writes."""

from __future__ import annotations

import argparse
import datetime
import os

from timex_it.batch.plan import STANDARD, Plan, plan
from timex_it.cli.options import encoding_name
from timex_it.dates import DocumentDate, read_date
from timex_it.formats import FORMATS, ReadOptions


def add_file_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files or folders (default: standard input)")
    parser.add_argument(
        "-j", "--jobs", type=_processes, default=1, metavar="N", help="use N processes; 0 for one a core"
    )

    add = parser.add_argument_group("date of documents that have none of their own").add_argument
    add("--date", metavar="D", help="2004-09-07, 07/09/2004, '7 settembre 2004 14:30', today or now")
    add("--date-from-name", action="store_true", help="take it from each file's name or path")

    add = parser.add_argument_group("input").add_argument
    add(
        "--from",
        dest="source",
        type=_format_name,
        choices=[name for name, entry in FORMATS.items() if entry.reader and entry.has_text],
        help="format (default: by each file's extension; text for standard input)",
    )
    add("--encoding", type=encoding_name, help="default: whichever of UTF-8, UTF-16 and Windows-1252 fits")
    add(
        "--text-field",
        action="append",
        default=[],
        metavar="NAME",
        help="column or JSON field with the text (default: text or testo); repeat it to join several",
    )
    add(
        "--date-field",
        metavar="NAME",
        help="the one with the date (default: date or data), such as meta.date",
    )
    add("--id-field", metavar="NAME", help="the one with the id (default: id)")

    add = parser.add_argument_group("output").add_argument
    add(
        "--to",
        dest="target",
        type=_format_name,
        choices=[name for name, entry in FORMATS.items() if entry.writer],
        help="format (default: by the output's extension, or xml)",
    )
    add("-o", "--output", metavar="PATH", help="a file, or a folder to mirror (default: standard output)")
    add(
        "--overwrite",
        action="store_true",
        help="allow files in an input folder, and brat's and CAT's, to be replaced",
    )


def plan_from(args: argparse.Namespace, converts: bool = False) -> Plan:
    source, target = FORMATS.get(args.source), FORMATS.get(args.target)
    return plan(args.paths or [STANDARD], args.output or STANDARD, source, target, args.overwrite, converts)


def read_options_from(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(args.encoding, tuple(args.text_field), args.date_field, args.id_field)


def date_from(args: argparse.Namespace) -> DocumentDate:
    """The clock is read here alone, when the user asks for it."""
    now = datetime.datetime.now()
    return read_date({"today": now.date(), "now": now}.get(str(args.date).lower(), args.date))


def _format_name(written: str) -> str:
    """A format answers to its extensions too: txt, iob, ndjson."""
    name = written.lower()
    return next((entry.name for entry in FORMATS.values() if f".{name}" in entry.extensions), name)


def _processes(written: str) -> int:
    if not written.isdecimal():
        raise argparse.ArgumentTypeError(f"{written!r} is not a number of processes")
    cores = os.cpu_count() or 1
    return min(int(written) or cores, 4 * cores)  # a slip of the finger must not fork thousands
