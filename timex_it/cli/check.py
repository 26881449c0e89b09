"""`timex-it check`: validate folders of rules and run their examples."""

from __future__ import annotations

import argparse
import textwrap

from timex_it.examples import examples_of, fault_in
from timex_it.tagger import Tagger


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders", nargs="*", metavar="DIR", help="your rules (default: check the shipped ones)"
    )


def run(args: argparse.Namespace) -> int:
    timex2, timex3 = Tagger(grammars=args.folders), Tagger(grammars=args.folders, scheme="timex3")
    own_files = {source.name for source in timex2.own_sources}
    run_count = failures = 0
    for example in examples_of(timex2):
        entry = example.rule.entry
        if own_files and entry.file not in own_files:
            continue
        run_count += 1
        if fault := fault_in(example, timex2, timex3):
            failures += 1
            print(f"{entry.file}: {entry.label}:\n{textwrap.indent(fault, '    ')}")
    print(f"The rules are valid. Examples: {run_count - failures} passed, {failures} failed.")
    return 1 if failures else 0
