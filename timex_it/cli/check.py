"""`timex-it check`: validate folders of rules and run their examples."""

from __future__ import annotations

import argparse
import textwrap

from timex_it.examples import examples_of, fault_in
from timex_it.guards import untested_guards
from timex_it.tagger import Tagger
from timex_it.word_classes import all_names, notes_on_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders", nargs="*", metavar="DIR", help="your rules (default: check the shipped ones)"
    )
    parser.add_argument(
        "--names", action="store_true", help="only list the classes and named patterns, with their files"
    )


def run(args: argparse.Namespace) -> int:
    timex2, timex3 = Tagger(grammars=args.folders), Tagger(grammars=args.folders, scheme="timex3")
    if args.names:
        print(*all_names(timex2.grammar), sep="\n")
        return 0
    for note in notes_on_names(timex2.grammar):
        print(note)
    run_count = failures = 0
    for example in examples_of(timex2):
        definition = example.rule.definition
        if args.folders and definition.is_shipped:
            continue
        run_count += 1
        if fault := fault_in(example, timex2, timex3):
            failures += 1
            print(f"{definition.file}: {definition.label}:\n{textwrap.indent(fault, '    ')}")
    untested = [] if args.folders else list(untested_guards(timex2, timex3))
    for rule, guard in untested:
        print(f"{rule.definition.file}: {rule.definition.label}: no counterexample fails without {guard}")
    print(f"The rules are valid. Examples: {run_count - failures} passed, {failures} failed.")
    if untested:
        print(f"Guards that need a counterexample: {len(untested)}.")
    return 1 if failures or untested else 0
