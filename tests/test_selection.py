import argparse
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

import timex_it
from timex_it import Document, InputError, Range, Selection, Timex
from timex_it.cli.filters import add_filter_options, selection_from
from timex_it.document import POSITIONS


def document_of(*timexes, ranges=()):
    return Document("", timexes=list(timexes), ranges=[Range(timexes[a], timexes[b]) for a, b in ranges])


def date(val, kind="absolute", certainty="sure", start=0, **attributes):
    return Timex(start, start + 1, "x", kind, val, certainty=certainty, **attributes)


def values(document):
    return document and [timex.val for timex in document.timexes]


@pytest.mark.parametrize(
    ("period", "kept"),
    [
        ("2012", ["2012", "2012-05-31", "2012-06", "2012-08-31T23:30+05:30"]),
        ("2012-SU", ["2012-06", "2012-08-31T23:30+05:30"]),
        (" 2012-su ", ["2012-06", "2012-08-31T23:30+05:30"]),
        ("2012-Qu2", ["2012-05-31", "2012-06", "2012-08-31T23:30+05:30"]),
        ("2012-08/2013", ["2012-08-31T23:30+05:30", "2013-01-01"]),
        ("2012-08-31T23:00Z/2012-09", ["2012-08-31T23:30+05:30"]),
        ("14", ["1492"]),
        ("2011", None),
    ],
)
def test_during_keeps_what_lies_inside(period, kept):
    written = "1492 2012 2012-05-31 2012-06 2012-08-31T23:30+05:30 2013-01-01 XXXX-SU P3D".split()
    age = date("P1Y", "age", None, anchor_dir="ENDING", anchor_val="2012")
    assert values(Selection(period).apply(document_of(*map(date, written), age))) == kept


def test_a_range_that_overlaps_keeps_its_ends():
    document = document_of(*map(date, ["2001", "2003", "2010", "2015"]), ranges=[(0, 1), (2, 3)])
    kept = Selection("2012-SU").apply(document)
    assert (values(kept), kept.range_positions()) == (["2010", "2015"], [(0, 1)])
    assert Selection("2004/2009").apply(document) is None


def test_every_filter_must_pass():
    document = document_of(
        date("2010"), date("2015", "relative", "guess"), date("P1D", "duration", None), ranges=[(0, 1)]
    )
    assert values(Selection(kind=["relative", "duration"]).apply(document)) == ["2015", "P1D"]
    assert values(Selection(kind="Relative, duration", certainty="guess").apply(document)) == ["2015"]
    assert Selection("2012", certainty="sure").apply(document) is None
    assert Selection(certainty="sure").apply(document).ranges == []
    assert Selection(certainty="sure,guess").apply(document).range_positions() == [(0, 1)]


def test_timex3_references_stay_right():
    document = document_of(
        date("1990", type="DATE"),
        date("2000", start=2, type="DATE"),
        date("P3Y", "relative", None, start=4, type="DURATION"),
        Timex(5, 5, "", "relative", "2003", type="DATE", anchor_time=1, temporal_function=True),
        date("2004", "relative", start=6, type="DATE", anchor_time=3, temporal_function=True),
    )
    before = deepcopy(document)
    kept = Selection("2003/2004").apply(document)
    assert [(timex.val, timex.anchor_time) for timex in kept.timexes] == [
        ("2000", None),
        ("P3Y", None),
        ("2003", 0),
        ("2004", 2),
    ]
    [alone] = Selection("2004").apply(document).timexes
    assert (alone.anchor_time, alone.temporal_function) == (None, False)
    assert document == before


PHRASES = [
    "Aprì nel 1998.",
    "Tre anni dopo chiuse.",
    "Fu sindaco dal 2001 al 2003.",
    "Partì due anni fa.",
    "Ha 40 anni.",
]
TAGGERS = [timex_it.Tagger(scheme=scheme) for scheme in ("timex2", "timex3")]


@given(
    st.lists(st.sampled_from(PHRASES), max_size=6).map(" ".join),
    st.sampled_from(TAGGERS),
    st.sampled_from([None, "2002", "1998/2001"]),
    st.sampled_from([None, "duration", "absolute", "relative,absolute"]),
)
def test_what_is_kept_points_where_it_did(text, tagger, during, kind):
    def links(document):
        timexes = document.timexes
        pointers = [(timex, name, getattr(timex, name)) for timex in timexes for name in POSITIONS]
        found = {
            (timex.start, name, timexes[to].start, timexes[to].val)
            for timex, name, to in pointers
            if to is not None
        }
        return found | {
            (timexes[first].start, timexes[last].start) for first, last in document.range_positions()
        }

    document = tagger.tag(text, "2004-09-07")
    if kept := Selection(during, kind).apply(document):
        assert links(kept) <= links(document)
        assert Selection(during, kind).apply(kept) == kept


@pytest.mark.parametrize(
    "period",
    ["", "estate", "2012-13", "2012-02-30", "2012/", "06/2012", "2012/13", "21/06/2012", "P3D", "2013/2012"],
)
def test_a_period_that_cannot_be_read_is_refused(period):
    with pytest.raises(InputError, match="period"):
        Selection(period)


def parsed(*arguments):
    parser = argparse.ArgumentParser()
    add_filter_options(parser)
    return selection_from(parser.parse_args(arguments))


def test_options():
    assert parsed() is None
    selection = parsed("--kind", "age,SET", "--kind", "relative", "--during", "2012")
    assert (selection.kinds, selection.certainties) == ({"age", "set", "relative"}, set())
    assert selection.period.start.year == 2012


@pytest.mark.parametrize(
    ("option", "written", "message"),
    [
        ("--during", "estate", "such as 2012"),
        ("--kind", "date", "unknown kind 'date': choose among absolute"),
        ("--certainty", "", "choose among sure, likely, guess"),
    ],
)
def test_a_bad_option_says_what_to_write(option, written, message, capsys):
    with pytest.raises(SystemExit):
        parsed(option, written)
    assert message in capsys.readouterr().err
