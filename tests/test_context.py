"""What the context adds to a tag beside its value, and the faults that users have met."""

import json
from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timex_it import InputError, Tagger, tag

TODAY = "2024-03-05"
MONTHS = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre".split()
)
moments = st.datetimes(datetime(1900, 1, 2), datetime(2099, 12, 30)).filter(lambda at: at.hour or at.minute)


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("prima del 2010", ["before"]),
        ("prima di domani", ["before"]),
        ("anteriormente al 2010", ["before"]),
        ("dopo il 2010", ["after"]),
        ("dopo Natale", ["after"]),
        ("entro venerdì", ["until"]),
        ("entro il 30 aprile", ["until"]),
        ("fino al 30 aprile", ["until"]),
        ("fino a tutto il 2025", ["until"]),
        ("entro e non oltre il 30 aprile", ["until"]),
        ("a partire da marzo", ["since"]),
        ("dal 2010", ["since"]),
        ("fin dal 2010", ["since"]),
        ("non prima del 6 marzo", ["since"]),
        ("dal 5 all'8 maggio", ["since", "until"]),
        ("tra il 5 e l'8 maggio", [None, None]),
        ("nel 2010", [None]),
        ("rispetto al 2010", [None]),
        ("la prima del 7 dicembre", [None]),
        ("a differenza dal 2010", [None]),
        ("da tre anni", [None]),
        ("tre giorni prima di Natale", [None, None]),
        ("Ha agito prima. Il 5 marzo lo ha detto.", [None]),
    ],
)
def test_bound(text, bounds):
    assert [timex.bound for timex in tag(text, TODAY).timexes] == bounds


def test_each_tag_knows_its_sentence():
    text = "Titolo di ieri\nIl dott. Rossi parte oggi e torna domani! Poi niente.\n\nFine nel 2025"
    assert [text[slice(*timex.sentence)] for timex in tag(text, TODAY).timexes] == [
        "Titolo di ieri",
        *["Il dott. Rossi parte oggi e torna domani!"] * 2,
        "Fine nel 2025",
    ]


@given(moments, st.integers(2, 100))
def test_hours_count_from_the_time_of_the_document(now, hours):
    document = tag(f"È successo {hours} ore fa.", now)
    assert document.timexes[0].interval.start == (now - timedelta(hours=hours)).replace(
        second=0, microsecond=0
    )
    assert type(document.date) is date


@given(moments, st.integers(13, 23))
def test_a_request_is_for_the_next_such_hour(now, hour):
    (timex,) = tag(f"Chiamami alle {hour}.", now).timexes
    assert timex.interval.start.hour == hour
    assert -timedelta(minutes=1) < timex.interval.start - now < timedelta(days=1)


@given(st.dates(date(1200, 1, 1), date(2000, 1, 1)), st.lists(st.integers(1, 200), min_size=1, max_size=6))
def test_a_story_moves_forward_across_the_years(day, steps):
    text, days = f"Partì il {day.day} {MONTHS[day.month - 1]} {day.year}.", [day]
    for step in steps:
        days.append(days[-1] + timedelta(step))
        text += f" Il {days[-1].day} {MONTHS[days[-1].month - 1]} scrisse."
    # The anniversary of the only full date is taken for that date itself.
    if all((later.month, later.day) != (day.month, day.day) for later in days[1:]):
        assert [timex.val for timex in tag(text, TODAY).timexes] == list(map(str, days))


def test_an_unknown_preference_is_refused():
    with pytest.raises(InputError, match="future or past"):
        Tagger(prefer="soon")


def timex3(text):
    return Tagger(scheme="timex3").tag(text, TODAY).timexes


def test_timex3_says_what_a_value_was_worked_out_from():
    born, later, yesterday, habit = timex3(
        "Nacque il 3 maggio 1950 e l'anno dopo partì. Ieri, come ogni giorno."
    )
    assert (born.temporal_function, born.anchor_time) == (False, None)
    assert (later.temporal_function, later.anchor_time) == (True, 0)
    assert (yesterday.temporal_function, yesterday.anchor_time) == (True, None)
    assert not habit.temporal_function


def test_timex3_sets_have_the_quantifier_and_the_frequency_of_the_text():
    sets = timex3("Ogni giorno, tutti i lunedì; lavora 3 giorni a settimana, e viaggia due volte al mese.")
    assert [(timex.value, timex.quant, timex.freq) for timex in sets] == [
        ("P1D", "ogni", None),
        ("XXXX-WXX-1", "tutti", None),
        ("P1W", None, "3D"),
        ("P1M", None, "2X"),
    ]


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("i primi sei mesi del 2004", ["2004-01", "2004-06"]),
        ("gli ultimi tre mesi del 2004", ["2004-10", "2004-12"]),
    ],
)
def test_timex3_gives_the_ends_of_a_framed_duration(text, ends):
    timexes = timex3(text)
    assert [timexes[end].value for end in (timexes[0].begin_point, timexes[0].end_point)] == ends


@pytest.mark.parametrize("name", ["open-faults", "reported-faults"])
def test_known_faults_stay_mended(corpora, name):
    for line in (corpora / f"{name}.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        found = [(timex.text, timex.val) for timex in tag(case["text"], case["date"]).timexes]
        assert case["expect"] or not found, case["kind"]
        assert not {val for _, val in found} & set(case.get("absent", ())), case["kind"]
        for wanted in case["expect"]:
            assert any(wanted["contains"] in text and val == wanted["val"] for text, val in found), case[
                "kind"
            ]
