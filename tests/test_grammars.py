"""The shipped grammars: their own examples, whole constructions, and text as people type it."""

import re
import unicodedata
from functools import cache
from pathlib import Path

import pytest

from timex_it import Tagger
from timex_it.examples import bracketed, examples_of, fault_in, without_tags
from timex_it.guards import untested_guards

tagger = cache(Tagger)
EXAMPLES = list(examples_of(tagger()))


def read_constructions():
    options = ["2024-03-05"]
    for line in Path(__file__).with_name("constructions.txt").read_text("utf-8").splitlines():
        if line.startswith("@"):
            options = line.split()[1:]
        elif line and not line.startswith("#"):
            scheme = "timex3" if "timex3" in options else "timex2"
            genre = "narrative" if "narrative" in options else "news"
            yield pytest.param(line, next(iter(options), None), scheme, genre, id=without_tags(line)[:50])


CONSTRUCTIONS = list(read_constructions())

WAYS_OF_TYPING = {
    "upper case": str.upper,
    "lower case": str.lower,
    "title case": str.title,
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "apostrophes for accents": lambda text: re.sub("[\u0300\u0301]", "'", unicodedata.normalize("NFD", text)),
    "weekdays with no accent": lambda text: text.replace("dì", "di"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "line breaks": lambda text: text.replace(" ", "\r\n"),
    "a space after elisions": lambda text: re.sub(r"(?<=[a-zA-Z]')(?=\w)", " ", text),
}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.rule.name)
def test_example(example):
    assert fault_in(example, tagger(), tagger(scheme="timex3")) is None


def test_every_guard_has_a_counterexample():
    untested = untested_guards(Tagger(), Tagger(scheme="timex3"))
    assert [f"{rule.definition.file}: {rule.name}: {guard}" for rule, guard in untested] == []


@pytest.mark.parametrize(("annotated", "date", "scheme", "genre"), CONSTRUCTIONS)
def test_construction(annotated, date, scheme, genre):
    document = tagger(scheme=scheme, genre=genre).tag(without_tags(annotated), date)
    assert bracketed(document.text, document.timexes) == annotated


@pytest.mark.parametrize("way", WAYS_OF_TYPING)
def test_any_way_of_typing_gives_the_same_tags(way):
    retype = WAYS_OF_TYPING[way]
    for annotated, date, scheme, genre in (construction.values for construction in CONSTRUCTIONS):
        clean, typed = (
            tagger(scheme=scheme, genre=genre).tag(text, date).timexes
            for text in (without_tags(annotated), retype(without_tags(annotated)))
        )
        assert [(t.text.casefold(), t.val, t.mod, t.anchor_val) for t in typed] == [
            (retype(t.text).casefold(), t.val, t.mod, t.anchor_val) for t in clean
        ]
