"""`recurrence`, by the dates that dateutil generates from it."""

from datetime import datetime
from itertools import islice

import pytest
from dateutil.rrule import rrulestr

from timex_it import Tagger, tag

START = datetime(2024, 3, 5)  # a Tuesday


def generated(rule, count):
    dates = islice(rrulestr(rule, dtstart=START), count)
    return [f"{date:%Y-%m-%d %H:%M}".removeprefix("2024-").removesuffix(" 00:00") for date in dates]


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("ogni giorno", "03-05, 03-06"),
        ("a giorni alterni", "03-05, 03-07"),
        ("ogni 8 ore", "03-05, 03-05 08:00"),
        ("ogni 90 minuti", "03-05, 03-05 01:30"),
        ("ogni due settimane", "03-05, 03-19"),
        ("ogni due settimane il lunedì", "03-18, 04-01"),
        ("ogni trimestre", "03-05, 06-05"),
        ("un premio annuale", "03-05, 2025-03-05"),
        ("ogni decennio", "03-05, 2034-03-05"),
        ("ogni lunedì", "03-11, 03-18"),
        ("ogni primo lunedì del mese", "04-01, 05-06"),
        ("l'ultimo venerdì di ogni mese", "03-29, 04-26"),
        ("ogni prima domenica di maggio", "05-05, 2025-05-04"),
        ("il 27 di ogni mese", "03-27, 04-27"),
        ("l'ultimo giorno di ogni mese", "03-31, 04-30"),
        ("ogni fine mese", "03-31, 04-30"),
        ("ogni inizio anno", "2025-01-01, 2026-01-01"),
        ("ogni 15 agosto", "08-15, 2025-08-15"),
        ("ogni ottobre", "10-01, 2025-10-01"),
        ("tutte le estati", "06-01, 2025-06-01"),
        ("tutti gli inverni", "12-01, 2025-12-01"),
        ("Lavora nei fine settimana", "03-09, 03-10, 03-16"),
        ("ogni sera alle 9", "03-05 21:00, 03-06 21:00"),
        ("ogni martedì alle 18.30", "03-05 18:30, 03-12 18:30"),
        ("Alle 9, ogni lunedì", "03-11 09:00, 03-18 09:00"),
        ("ogni lunedì a mezzanotte", "03-05, 03-12"),
        ("dal lunedì al venerdì alle 9", "03-05 09:00, 03-06 09:00, 03-07 09:00, 03-08 09:00, 03-11 09:00"),
        (
            "Apre dal venerdì al lunedì dalle 9 alle 13",
            "03-08 09:00, 03-09 09:00, 03-10 09:00, 03-11 09:00, 03-15 09:00",
        ),
    ],
)
def test_every_tag_of_a_timetable_generates_its_dates(text, dates):
    timexes = tag(text, START.date()).timexes
    assert timexes
    for timex in timexes:
        assert timex.recurrence.startswith("FREQ=")
        assert generated(timex.recurrence, dates.count(",") + 1) == dates.split(", ")


def test_listed_days_and_hours_keep_their_own():
    tuesday, thursday, nine, three = tag("ogni martedì e giovedì alle 9 e alle 15", START.date()).timexes
    assert generated(tuesday.recurrence, 3) == ["03-05 09:00", "03-05 15:00", "03-12 09:00"]
    assert generated(thursday.recurrence, 2) == ["03-07 09:00", "03-07 15:00"]
    assert generated(nine.recurrence, 2) == ["03-05 09:00", "03-07 09:00"]
    assert generated(three.recurrence, 2) == ["03-05 15:00", "03-07 15:00"]


@pytest.mark.parametrize("scheme", ["timex2", "timex3"])
def test_a_framed_set_stays_in_its_frame(scheme):
    rule = Tagger(scheme=scheme).tag("ogni martedì del 1999", START.date()).timexes[0].recurrence
    dates = generated(rule, 100)
    assert (dates[0], dates[-1], len(dates)) == ("1999-01-05", "1999-12-28", 52)


@pytest.mark.parametrize(
    "text",
    ["900 euro al mese", "due volte al giorno", "alcuni giovedì", "Orari: dalle 9 alle 13", "lunedì alle 9"],
)
def test_no_rule_where_the_words_do_not_say_which_days(text):
    assert {timex.recurrence for timex in tag(text, START.date()).timexes} == {None}
