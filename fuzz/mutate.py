"""Measures the share of small changes to the source that some tests catch, with mutmut.

    pip install -e ".[test]" "mutmut>=3.10"
    python fuzz/mutate.py timex_it/scoring --tests tests/test_scoring*.py tests/test_eval*.py

It works on a scratch copy, away from the corpora, and prints each change that no test caught.
mutmut changes the bodies of functions alone: not constants of a module or a class, and not a function
with a decorator other than @staticmethod or @classmethod.
"""

import argparse
import configparser
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from mutmut.stats import status_by_exit_code

ROOT = Path(__file__).parents[1]
COPIED = ("timex_it", "grammars", "corpus_samples", "tests")
TARGET = 85  # per cent

# One process prints them all: `mutmut show` takes a second for each.
SHOW = """
import sys
from mutmut.mutation.diff_apply import get_diff_for_mutant
for line in sys.stdin:
    path, name = line.split()
    diff = get_diff_for_mutant(name, path=path).splitlines()
    print(name, *(line for line in diff if line.startswith(("- ", "+ "))), sep="\\n")
"""


def python_files(paths):
    return {str(file) for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])}


def prepare(scratch, sources, tests):
    for name in COPIED:
        shutil.copytree(ROOT / name, scratch / name, ignore=shutil.ignore_patterns("__pycache__"))
    config = configparser.ConfigParser()
    config.read(Path(__file__).with_name("mutmut.cfg"))
    config["mutmut"]["only_mutate"] = "\n".join(sources)
    config["mutmut"]["pytest_add_cli_args_test_selection"] = "\n".join(tests)
    with open(scratch / "setup.cfg", "w") as file:
        config.write(file)


def outcomes(scratch, source):
    """Whether each mutant of a file was caught: it failed a test, or ran out of time."""
    codes = json.loads((scratch / "mutants" / f"{source}.meta").read_text())["exit_code_by_key"]
    return {name: status_by_exit_code[code] in ("killed", "timeout") for name, code in codes.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sources", nargs="+", type=Path, help="files or folders, from the project's root")
    parser.add_argument("--tests", nargs="+", required=True)
    parser.add_argument("--skip", nargs="+", type=Path, default=[], help="sources to leave alone")
    parser.add_argument("--jobs", default="1")
    args = parser.parse_args()
    sources = sorted(python_files(args.sources) - python_files(args.skip))

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        prepare(scratch, sources, args.tests)
        command = [sys.executable, "-m", "mutmut", "run", "--max-children", args.jobs]
        subprocess.run(command, cwd=scratch, stdout=sys.stderr, check=True)
        results = {source: outcomes(scratch, source) for source in sources}
        survivors = [
            f"{source} {name}\n"
            for source in sources
            for name, caught in results[source].items()
            if not caught
        ]
        subprocess.run(
            [sys.executable, "-c", SHOW], cwd=scratch, input="".join(survivors), text=True, check=True
        )

    results["all"] = {name: caught for mutants in results.values() for name, caught in mutants.items()}
    shares = {
        source: 100 * sum(mutants.values()) / len(mutants) for source, mutants in results.items() if mutants
    }
    for source, share in shares.items():
        print(f"{share:5.1f}% of {len(results[source]):4} mutants caught: {source}")
    return shares.get("all", 0) < TARGET


if __name__ == "__main__":
    sys.exit(main())
