"""What holds for every string."""

import json
import re
from datetime import date
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from timex_it import Tagger, tag
from timex_it.examples import examples_of, without_tags

tagger = cache(Tagger)

_YEAR = r"(?:BC|FY)?[\dX]{1,4}"
_DATE = rf"{_YEAR}(?:-(?:[\dX]{{2}}(?:-[\dX]{{2}})?|W[\dX]{{2}}(?:-(?:[1-7]|WE))?|SP|SU|FA|WI|(?:H|Q|Qu|B)[\dX]))?"
_TIME = r"T(?:MO|AF|EV|NI|DT|[\dX]{2}(?::[\dX]{2}){0,2}(?:\.\d+)?(?:Z|[+-]\d\d(?::\d\d)?)?)"
_AMOUNT = r"(?:\d+(?:\.\d+)?|X)"
_DURATION = rf"P(?=.)(?:{_AMOUNT}(?:ML|CE|DE|WE|MO|AF|EV|NI|DT|[YMWDX]))*(?:T(?:{_AMOUNT}[HMS])+)?"
VALUE = re.compile(rf"{_DATE}(?:{_TIME})?|{_TIME}|{_DURATION}|(?:PAST|PRESENT|FUTURE)_REF")

SENTENCES = [without_tags(example.annotated) for example in examples_of(tagger())]
EXTENTS = sorted({timex.text for sentence in SENTENCES for timex in tag(sentence, "2004-09-07").timexes})
WORDS = sorted({word for sentence in SENTENCES for word in sentence.split()})
GLUE = "di del della e tra fra a al da dal alle ogni dopo prima fa scorso prossimo fine primi circa , - /".split()

pieces = st.one_of(
    *map(st.sampled_from, (EXTENTS, EXTENTS, WORDS, GLUE, GLUE)),
    st.sampled_from(
        ["0", "1", "31", "9999", "0001", "99999999999", "24:00", "0,5", "\ud800", "\0", "🙂", "<&>", "\n\n"]
    ),
    st.text(max_size=3),
)
texts = st.lists(pieces, max_size=12).map(" ".join)
dates = st.none() | st.dates() | st.sampled_from([date.min, date.max])


def assert_sound(document):
    timexes = document.timexes
    for timex in timexes:
        assert document.text[timex.start : timex.end] == timex.text == timex.text.strip()
        assert timex.text or document.scheme == "timex3"
        assert all(VALUE.fullmatch(value) for value in (timex.val, timex.anchor_val) if value is not None), (
            timex
        )
        assert (timex.anchor_val is None) == (timex.anchor_dir is None)
        assert timex.interval is None or timex.interval.start < timex.interval.end
    for first, second in combinations((timex for timex in timexes if timex.text), 2):
        is_nested = document.scheme == "timex2" and first.start <= second.start and second.end <= first.end
        assert first.end <= second.start or is_nested


@settings(max_examples=600)
@given(texts, dates, st.sampled_from(["timex2", "timex3"]), st.sampled_from(["news", "narrative"]))
def test_tags_fit_the_text_and_the_syntax(text, day, scheme, genre):
    document = tagger(scheme=scheme, genre=genre).tag(text, day)
    assert_sound(document)
    written = "".join(etree.fromstring(document.to_xml().encode()).find(".//TEXT").itertext())
    assert written == re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)


@pytest.mark.parametrize(
    "piece", ["1, ", "il 5 e ", "due giorni prima di ", "ultimi ", "9", "alle 9 di ", " ", "\n"]
)
def test_text_made_to_hurt(piece):
    document = tag(f"Ieri. {piece * 3000} Natale. Domani", "2004-09-07")
    assert [document.timexes[0].val, document.timexes[-1].val] == ["2004-09-06", "2004-09-08"]


def test_an_over_long_number_is_no_number():
    assert [timex.val for timex in tag("9" * 5000 + " anni").timexes] == ["PXY"]


def test_real_news(corpora):
    for line in (corpora / "news-raw.jsonl").read_text("utf-8").split("\n")[:-1]:
        record = json.loads(line)
        assert_sound(tag(record["text"], record["date"]))
