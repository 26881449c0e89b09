"""The context layer: the examples of each strategy, in strategies.txt."""

import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pytest

from timex_it import Tagger
from timex_it.examples import bracketed, without_tags
from timex_it.resolving import strategies

DATE = "2024-03-05"
tagger = cache(Tagger)


class Example(NamedTuple):
    strategy: str
    options: list
    annotated: str
    should_win: bool

    def analyse(self):
        date, *options = self.options
        genre = "narrative" if "narrative" in options else "news"
        prefer = next((option for option in options if option != "narrative"), None)
        text = without_tags(self.annotated).replace("¶", "\n\n").replace("↵", "\n")
        return tagger(genre=genre, prefer=prefer).analyse(text, None if date == "none" else date)


def read_examples(lines):
    for line in lines:
        if line.startswith("== "):
            strategy, options = line[3:], [DATE]
        elif line.startswith("@ "):
            options = line.split()[1:]
        elif line and not line.startswith("#"):
            yield Example(strategy, options, line.removeprefix("not "), not line.startswith("not "))


def written(document):
    timexes = [
        replace(timex, anchor_val=" ".join(filter(None, (timex.anchor_val, timex.certainty))))
        for timex in document.timexes
    ]
    return bracketed(document.text, timexes).replace("\n\n", "¶").replace("\n", "↵")


def winners(analysis):
    return {value.strategy.__name__ for value in analysis.values.values() if value.strategy}


EXAMPLES = list(read_examples(Path(__file__).with_name("strategies.txt").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.strategy)
def test_example(example):
    analysis = example.analyse()
    assert written(analysis.document) == example.annotated
    assert (example.strategy in winners(analysis)) == example.should_win


def test_every_strategy_says_why_and_has_an_example():
    shown = {example.strategy for example in EXAMPLES if example.should_win}
    for module in pkgutil.iter_modules(strategies.__path__):
        lists = vars(import_module(f"{strategies.__name__}.{module.name}")).values()
        listed = [item for value in lists if type(value) is tuple for item in value if callable(item)]
        assert [
            strategy for strategy in listed if not strategy.__doc__ or strategy.__name__ not in shown
        ] == []


def test_a_value_that_context_completed_names_its_source():
    for example in EXAMPLES:
        analysis = example.analyse()
        for node, value in analysis.values.items():
            placed = value.anchor or value.period
            assert value.certainty in ("sure", "likely", "guess")
            if placed and placed.year and node.meaning.kind != "absolute" and not node.nested:
                assert value.basis or value.strategy.__name__ in ("_numbered", "no_century"), (
                    example.annotated
                )
