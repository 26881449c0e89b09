"""Times every interface of timex-it on a JSON Lines corpus, beside a bare regex and dateparser.

    python benchmarks/speed.py CORPUS.jsonl

Each run is a fresh process, warmed up on the project's own samples, so no cache has seen the corpus.
The best of a few such runs is reported.
"""

import argparse
import contextlib
import importlib.util
import io
import json
import multiprocessing
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from inputs import write_inputs

SAMPLES = Path(__file__).parents[1] / "corpus_samples" / "gold.jsonl"
# With no extension, the output is a folder.
EXTENSIONS = {name: f".{name}" for name in ("xml", "jsonl", "csv", "iob2", "html", "apf")} | {
    "brat": "",
    "cat": "",
}
SENTENCE = "Ci vediamo domani alle 9."
DATEPARSER_DOCUMENTS = 150  # it is too slow for a whole corpus
COPIES = 10
DENSE_TEXT = "10:00 11:30\n" * (5_000_000 // 12)


def read(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def words_in(records):
    return sum(len(record["text"].split()) for record in records)


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def each_record(work, records):
    """Seconds for all the records, after a warm-up on other texts."""

    def run(batch):
        for record in batch:
            work(record["text"], record.get("date"))

    run(read(SAMPLES))
    return seconds(partial(run, records))


def time_floor(records):
    return each_record(lambda text, date: re.findall(r"\w+|[^\w\s]", text), records)


def compile_rules():
    """Rules compile on first use, which is start-up work that the samples leave unfinished."""
    from timex_it import Tagger

    return [rule.regex for rule in Tagger().grammar.index.rules]


def time_library(records, compiled=True):
    import timex_it

    if compiled:
        compile_rules()
    return each_record(timex_it.tag, records)


def time_dateparser(records):
    from dateparser.search import search_dates

    return each_record(lambda text, date: search_dates(text, languages=["it"]), records)


def time_spacy(records):
    """The component alone: the Docs are tokenised beforehand."""
    import spacy

    compile_rules()
    nlp = spacy.blank("it")
    component = nlp.add_pipe("timex_it")
    docs = {record["text"]: nlp.make_doc(record["text"]) for record in (*read(SAMPLES), *records)}

    def work(text, date):
        docs[text]._.timex_date = date
        component(docs[text])

    return each_record(work, records)


def time_data_frame(records):
    import pandas

    from timex_it.integrations.pandas import expressions_of

    compile_rules()
    samples, articles = (pandas.DataFrame(rows)[["id", "date", "text"]] for rows in (read(SAMPLES), records))
    expressions_of(samples)
    return seconds(partial(expressions_of, articles))


def time_command(verb, corpus, options=(), warm_up=SAMPLES):
    """The command's own work, start-up aside."""
    from timex_it.cli import main

    def run(path):
        with tempfile.TemporaryDirectory() as folder:
            output = () if verb == "eval" else ("-o", f"{folder}/output{EXTENSIONS[options[-1]]}")
            start = time.perf_counter()
            if main([verb, str(path), *options, *output]):
                raise RuntimeError(f"{verb} {path} failed")
            return time.perf_counter() - start

    compile_rules()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        run(warm_up)
        return run(corpus)


def in_fresh_process(measure, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def whole_process(*arguments, text=""):
    command = [sys.executable, *map(str, arguments)]
    return seconds(lambda: subprocess.run(command, input=text, text=True, capture_output=True, check=True))


def peak_megabytes(*arguments):
    # A small parent of its own, since a child's peak starts from its parent's size.
    code = "from resource import *; import subprocess, sys; subprocess.run(sys.argv[1:]); "
    code += "print(getrusage(RUSAGE_CHILDREN).ru_maxrss)"
    command = [sys.executable, "-c", code, sys.executable, *map(str, arguments)]
    return int(subprocess.run(command, capture_output=True).stdout) / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def interfaces(corpus, records, tagged, folder):
    """By name, a function that gives seconds, and its arguments."""
    is_installed = importlib.util.find_spec
    sentences = [
        record | {"text": text} for record in records for text in re.split(r"(?<=[.!?])\s", record["text"])
    ]
    measures = {
        "floor": (time_floor, records),
        "library": (time_library, records),
        "library, compiling too": (time_library, records, False),
        "library, by sentence": (time_library, sentences),
    }
    for name in EXTENSIONS:
        measures[f"tag --to {name}"] = time_command, "tag", corpus, ("--to", name)
    warm_ups = write_inputs(read(SAMPLES), folder / "samples")
    for name, path in write_inputs(records, folder).items():
        if name != "html" or is_installed("trafilatura"):
            measures[f"tag --from {name}"] = time_command, "tag", path, ("--to", "jsonl"), warm_ups[name]
    for name in ("xml", "brat", "cat"):
        measures[f"convert --to {name}"] = time_command, "convert", tagged, ("--to", name)
    measures["eval, tagging included"] = time_command, "eval", tagged
    if is_installed("pandas"):
        measures["DataFrame"] = time_data_frame, records
    if is_installed("spacy"):
        measures["spaCy component"] = time_spacy, records
    if is_installed("dateparser"):
        measures["dateparser"] = time_dateparser, records[:DATEPARSER_DOCUMENTS]
    return measures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    records = read(args.corpus)

    def best(measure, *arguments, **options):
        return min(measure(*arguments, **options) for _ in range(args.runs))

    with tempfile.TemporaryDirectory() as folder:
        tagged, long, dense = (Path(folder, name) for name in ("tagged.jsonl", "long.jsonl", "dense.txt"))
        whole_process("-m", "timex_it", "tag", args.corpus, "-o", tagged)
        measures = interfaces(args.corpus, records, tagged, Path(folder))
        # In rounds, so that a busy minute on the machine does not fall on one measure alone.
        rounds = [[in_fresh_process(*measure) for measure in measures.values()] for _ in range(args.runs)]
        rates = {
            name: words_in(records[:DATEPARSER_DOCUMENTS] if name == "dateparser" else records) / min(times)
            for name, *times in zip(measures, *rounds, strict=True)
        }
        print(f"{len(records):,} documents, {words_in(records):,} words")
        print(f"{'':24}{'words/s':>12}{'time/floor':>12}{'time/library':>14}")
        for name, rate in rates.items():
            print(f"{name:24}{rate:12,.0f}{rates['floor'] / rate:12.1f}{rates['library'] / rate:14.2f}")

        long.write_text("".join(json.dumps(record) + "\n" for record in records) * COPIES)
        tag = ("-m", "timex_it", "tag", "-o", tagged)
        one, two = (best(whole_process, *tag, long, "--jobs", jobs) for jobs in (1, 2))
        print(f"\n{COPIES} times the corpus: {one:.2f} s, with --jobs 2 {two:.2f} s ({one / two:.2f}x)")
        short_peak, long_peak = peak_megabytes(*tag, args.corpus), peak_megabytes(*tag, long)
        print(f"peak memory: {short_peak:.0f} MB, and {long_peak:.0f} MB on {COPIES} times the corpus")
        dense.write_text(DENSE_TEXT)
        for output in (tagged.with_suffix(".xml"), tagged):
            peak = peak_megabytes(*tag[:-1], output, dense, "--date", "2024-03-05")
            print(f"peak memory on 5 MB of clock times, to {output.suffix}: {peak:.0f} MB")

    starts = {
        "the command": ("-m", "timex_it", "tag"),
        "the library": ("-c", f"import timex_it; timex_it.tag({SENTENCE!r})"),
    }
    if "dateparser" in rates:
        code = f"from dateparser.search import search_dates; search_dates({SENTENCE!r}, languages=['it'])"
        starts["dateparser"] = ("-c", code)
    for name, arguments in starts.items():
        print(f"cold start of {name}: {best(whole_process, *arguments, text=SENTENCE):.2f} s")


if __name__ == "__main__":
    main()
