"""Every way of naming a day goes with every way of naming its year, and with every time of day."""

import re
from itertools import product

import pytest

from timex_it import tag

YEARS = {
    "del 2019": 2019,
    "del '98": 1998,
    "dello scorso anno": 2023,
    "di quest'anno": 2024,
    "dell'anno prossimo": 2025,
    "di due anni fa": 2022,
}
DAYS = {
    "il 3 maggio": "05-03",
    "il primo aprile": "04-01",
    "l'8 ottobre": "10-08",
    "Ferragosto": "08-15",
    "la vigilia di Natale": "12-24",
    "l'ultimo giorno di aprile": "04-30",
}
WHOLE_DAYS = {f"{day} {year}": f"{YEARS[year]}-{DAYS[day]}" for day, year in product(DAYS, YEARS)} | {
    "l'altro ieri": "2024-03-03",
    "sabato scorso": "2024-03-02",
    "due sabati fa": "2024-02-24",
    "giovedì della scorsa settimana": "2024-02-29",
    "il 12 del mese scorso": "2024-02-12",
    "il 12 dello scorso dicembre": "2023-12-12",
    "il primo lunedì di maggio del 2019": "2019-05-06",
}
TIMES = {
    "la sera": "TEV",
    "nel tardo pomeriggio": "TAF",
    "nelle prime ore del mattino": "TMO",
    "alle 15": "T15:00",
    "alle 9 di sera": "T21:00",
    "verso le 4 del pomeriggio": "T16:00",
}
FUSED = {"il ": "del ", "l'": "dell'", "la ": "della ", "": "di "}


def found(words):
    return [(timex.text, timex.val) for timex in tag(f"Evento: {words}.", "2024-03-05").timexes]


@pytest.mark.parametrize("time", TIMES)
def test_a_time_of_any_day_is_one_tag(time):
    for day, value in WHOLE_DAYS.items():
        words = time + " " + re.sub(r"^(?:il |l'|la |)", lambda article: FUSED[article[0]], day)
        assert found(words) == [(words, value + TIMES[time])]


def test_any_day_is_one_tag():
    assert {day: found(day) for day in WHOLE_DAYS} == {
        day: [(day, value)] for day, value in WHOLE_DAYS.items()
    }
