"""Lengths, offsets and sets in generated wordings, and what their operators refuse."""

import datetime
import random

import pytest

from timex_it import Tagger
from timex_it.meaning import lengths, points, units
from timex_it.meaning.refusal import Refused

TODAY = datetime.date(2024, 3, 5)
WORDS = {2: "due", 7: "sette", 15: "quindici", 23: "ventitré", 60: "sessanta", 180: "centottanta"}
CODES = {"giorni": "D", "mesi": "M", "anni": "Y"}
WORDINGS = [
    "{n} {unit}",
    "{words} {unit}",
    "{n} ({words}) {unit}",
    "{words} ({n}) {unit}",
    "{unit} {n}",
    "{unit} {words}",
    "{unit} {n} ({words})",
]
SENTENCES = ["Il termine è di {}.", "La durata, salvo proroga, è di {} dalla firma.", "IL TERMINE È DI {};"]


@pytest.fixture(scope="module")
def tagger():
    return Tagger()


def spans(tagger, text):
    return [(timex.text, timex.val) for timex in tagger.tag(text, TODAY).timexes]


@pytest.mark.parametrize("wording", WORDINGS)
def test_a_term_reads_the_same_in_every_wording(tagger, wording):
    chance = random.Random(wording)
    for _ in range(20):
        n, unit = chance.choice(list(WORDS)), chance.choice(list(CODES))
        term = wording.format(n=n, words=WORDS[n], unit=unit)
        assert spans(tagger, chance.choice(SENTENCES).format(term)) == [(term, f"P{n}{CODES[unit]}")]


def test_days_ago_and_days_from_now_agree_with_the_calendar(tagger):
    for days in random.Random(1).sample(range(2, 1500), 40):
        away = datetime.timedelta(days)
        assert spans(tagger, f"È partito {days} giorni fa.") == [(f"{days} giorni fa", str(TODAY - away))]
        assert spans(tagger, f"Torna tra {days} giorni.") == [(f"{days} giorni", str(TODAY + away))]


def test_the_week_of_a_date_is_its_iso_week(tagger):
    chance = random.Random(2)
    for _ in range(40):
        day = TODAY + datetime.timedelta(chance.randrange(-4000, 4000))
        week, date = spans(tagger, f"Si vota nella settimana del {day:%d/%m/%Y}.")
        assert (week[1], date[1]) == (f"{day:%G-W%V}", str(day))


def test_a_length_in_each_period_keeps_its_amount_and_unit():
    found = lengths.so_long_in(lengths.length(3, units.DAY), lengths.rate(units.WEEK))
    assert (found.times, found.times_unit, found.what.unit) == (3, units.DAY, units.WEEK)
    assert lengths.so_long_in(lengths.length(None, units.DAY), lengths.rate(units.WEEK)).times is None


def test_a_length_must_fit_into_the_period_of_its_set():
    with pytest.raises(Refused):
        lengths.shorter_than(lengths.length(3, units.YEAR), lengths.every(points.date(weekday=1)))


def test_a_set_takes_one_frame():
    framed = lengths.confined(lengths.every(units.DAY), points.year(1999))
    assert framed.frame.number == 1999
    with pytest.raises(Refused):
        lengths.confined(framed, points.year(2000))
