"""The library's entry points."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from pathlib import Path

import pytest

from timex_it import InputError, Tagger, tag
from timex_it.cli import main

ARTICLES = sorted((Path(__file__).parents[1] / "corpus_samples" / "articles").glob("*.txt"))


@pytest.mark.parametrize("day", [date(2004, 9, 7), datetime(2004, 9, 7, 23, 59), "7 settembre 2004"])
def test_document_dates(day):
    assert tag("ieri", day).timexes[0].val == "2004-09-06"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("il 7 settembre 2004", "absolute"),
        ("alle 9", "absolute"),
        ("tre anni fa", "relative"),
        ("lunedì scorso", "relative"),
        ("per tre anni", "duration"),
        ("un 23enne", "age"),
        ("ogni lunedì", "set"),
        ("lunedì", "underspecified"),
        ("da tempo", "underspecified"),
    ],
)
def test_kinds(text, kind):
    assert [timex.kind for timex in tag(text, "2004-09-07").timexes] == [kind]


def test_nested_tags_come_after_the_outer_one():
    timexes = tag("la notte tra sabato e domenica", "2004-09-07").timexes
    assert [(timex.start, timex.end) for timex in timexes] == [(0, 30), (13, 19), (22, 30)]


def test_no_expression_crosses_a_blank_line():
    assert [timex.text for timex in tag("il 7\n \nsettembre").timexes] == ["settembre"]


def test_a_closing_quote_is_not_an_accent():
    assert [timex.text for timex in tag("Disse 'ieri' e poi lunedi'.").timexes] == ["ieri", "lunedi'"]


def test_timex3_writes_what_is_implied_as_empty_tags():
    text = "Tre giorni dopo Natale 2003 partì; restò dal 5 all'8 maggio 2004, due volte al giorno."
    offset, implied, anchor, first, last, between, recurring = Tagger(scheme="timex3").tag(text).timexes
    assert (offset.type, offset.value, anchor.value) == ("DURATION", "P3D", "2003-12-25")
    assert (implied.start, implied.end, implied.value, implied.anchor_time) == (10, 10, "2003-12-28", 2)
    assert (first.text, last.text, between.text) == ("5", "8 maggio 2004", "")
    assert (between.type, between.value, between.begin_point, between.end_point) == ("DURATION", "P3D", 3, 4)
    assert (recurring.type, recurring.value, recurring.freq) == ("SET", "P1D", "2X")


@pytest.mark.parametrize("options", [{"scheme": "timex4"}, {"genre": "poetry"}])
def test_unknown_options(options):
    with pytest.raises(InputError, match="unknown"):
        Tagger(**options)


def test_a_pickled_tagger_keeps_its_options():
    tagger = Tagger(scheme="timex3", genre="narrative")
    text = "Nel 1821 partì, e a maggio tornò."
    assert pickle.loads(pickle.dumps(tagger)).tag(text) == tagger.tag(text) != tag(text)


def test_eight_threads_give_the_results_of_one(tmp_path):
    # A grammar of its own, so that the threads meet empty caches and uncompiled rules.
    (tmp_path / "fresh.toml").write_text("# threads")
    shared = Tagger(grammars=tmp_path)
    jobs = [(path.read_text("utf-8"), path.name[:10]) for path in ARTICLES for _ in range(8)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            results = list(pool.map(lambda job: shared.tag(*job), jobs))
    finally:
        sys.setswitchinterval(interval)
    assert results == [tag(*job) for job in jobs]


def test_explain_shows_rules_vetoes_refusals_and_reasons(capsys):
    assert (
        main(["explain", "Partirà lunedì da via XX Settembre, non il 31 aprile.", "--date", "2004-09-07"])
        == 0
    )
    output = capsys.readouterr().out
    assert 'weekday "lunedì" (grammars/rules/dates.toml)' in output
    assert "(firm_tense)\n  from: 2004-09-07, the document date\n  tense: future (future)" in output
    assert "certainty: likely" in output
    assert 'vetoed "XX Settembre": street-named-after-a-date' in output
    assert 'refused "31 aprile": day-month (no such day)' in output


def test_a_list_is_read_alike_alone_and_among_many_expressions():
    days = "Si vota il 2, 3, 4, 5, 6, 7, 8, 9, 10, 11 e 12 maggio 2023."
    others = "Nacque nel 1950. " * 400

    def values(text):
        return [timex.val for timex in Tagger().tag(text, "2024-03-05").timexes if timex.val != "1950"]

    assert (
        values(others + days + " " + others) == values(days) == [f"2023-05-{day:02}" for day in range(2, 13)]
    )
