"""The `timex-it` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

from __future__ import annotations

import argparse
import errno
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from timex_it.batch.stopping import stop_on_signals
from timex_it.cli.streams import fill_closed_streams, write_or_drop
from timex_it.errors import TimexError
from timex_it.version import VERSION

COMMANDS = {
    "tag": "annotate files, folders or standard input",
    "convert": "write annotated files in another format, with the tags that they have",
    "eval": "score annotations against a gold corpus",
    "explain": "show the rules and the reasons behind each tag of a text",
    "check": "validate a folder of rules and run their examples",
}
# What a shell reports for a command ended by SIGINT and by SIGPIPE.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours
        fill_closed_streams()
        stop_on_signals()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # reports quote text that a terminal may lack
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except (TimexError, OSError, MemoryError) as error:
        report(_message(error))
        return 1
    finally:
        write_or_drop(sys.stdout)
    return status


def report(message: str) -> None:
    write_or_drop(sys.stderr, f"timex-it: {message}\n")


def _message(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "not enough memory"
    if not isinstance(error, OSError):
        return str(error)
    if error.filename:
        return f"{error.filename}: {error.strerror}"
    return "standard output is closed" if error.errno == errno.EBADF else error.strerror or str(error)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="timex-it", description="Find and normalise the temporal expressions of Italian text."
    )
    parser.add_argument("--version", action="version", version=f"timex-it {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if arguments[:1] == [name]:  # only the command in use is imported
            module = import_module(f"timex_it.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
            return command.parse_intermixed_args(arguments[1:])
    return parser.parse_args(arguments)
