"""The `timex-it` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from timex_it.errors import TimexError
from timex_it.version import VERSION

COMMANDS = {
    "tag": "annotate files, folders or standard input",
    "eval": "score annotations against a gold corpus",
    "explain": "show the rules and the reasons behind each tag of a text",
    "check": "validate a folder of rules and run their examples",
}
# What a shell reports for a command ended by SIGINT and by SIGPIPE.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # reports quote text that a terminal may lack
    if argv is None:  # the process is ours: `kill` should tidy up as Ctrl-C does
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush complains
        return _PIPE_CLOSED
    except TimexError as error:
        report(str(error))
        return 1
    except OSError as error:
        report(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
        return 1
    return status


def report(message: str) -> None:
    print(f"timex-it: {message}", file=sys.stderr)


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
