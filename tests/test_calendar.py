"""Values against the standard library and dateutil, on any day."""

import calendar
from datetime import date, timedelta

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta
from hypothesis import example, given
from hypothesis import strategies as st

from timex_it import tag

WEEKDAYS = "lunedì martedì mercoledì giovedì venerdì sabato domenica".split()
MONTHS = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre".split()
)
ONES = [
    "",
    *"uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici".split(),
    *"sedici diciassette diciotto diciannove".split(),
]
TENS = ["", "", *"venti trenta quaranta cinquanta sessanta settanta ottanta novanta".split()]

days = st.dates(date(1900, 1, 1), date(2099, 12, 31))


def val(text, today):
    (timex,) = tag(text, today).timexes
    return timex.val


def in_words(number):
    if number >= 1000:
        return ("mille" if number < 2000 else in_words(number // 1000) + "mila") + in_words(number % 1000)
    if number >= 100:
        return ("" if number < 200 else ONES[number // 100]) + "cento" + in_words(number % 100)
    if number < 20:
        return ONES[number]
    tens, ones = TENS[number // 10], number % 10
    return (tens[:-1] if ones in (1, 8) else tens) + ("tré" if ones == 3 else ONES[ones])


@given(days, st.integers(2, 500))
@example(date(2021, 1, 13), 2)
@example(date(2024, 3, 31), 13)
def test_offsets(today, count):
    assert val(f"{count} giorni fa", today) == str(today - timedelta(count))
    assert val(f"{count} settimane fa", today) == f"{today - timedelta(weeks=count):%G-W%V}"
    assert val(f"tra {count} mesi", today) == f"{today + relativedelta(months=count):%Y-%m}"


@given(days, st.integers(0, 6))
def test_weekdays_follow_the_tense(today, weekday):
    past = date.fromisoformat(val(f"È partito {WEEKDAYS[weekday]}.", today))
    future = date.fromisoformat(val(f"Partirà {WEEKDAYS[weekday]}.", today))
    assert past.weekday() == future.weekday() == weekday
    assert past <= today < future == past + timedelta(7)


@given(days, days)
@example(date(2101, 3, 1), date(2000, 2, 29))
def test_dates_without_a_year_are_the_nearest_in_the_tense(today, day):
    years = range(today.year - 8, today.year + 9)
    options = [day.replace(y) for y in years if (day.month, day.day) != (2, 29) or calendar.isleap(y)]
    written = f"il {day.day} {MONTHS[day.month - 1]}"
    assert val(f"È partito {written}.", today) == str(max(d for d in options if d <= today))
    assert val(f"Partirà {written}.", today) == str(min(d for d in options if d >= today))


@given(st.integers(1900, 2059), st.integers(1, 12), st.integers(28, 31))
def test_only_real_days_are_days(year, month, day):
    exists = day <= calendar.monthrange(year, month)[1]
    for text in (f"il {day} {MONTHS[month - 1]} {year}", f"il {day}/{month}/{year}"):
        found = [timex.val for timex in tag(text, "2004-09-07").timexes if len(timex.val) == 10]
        assert found == [f"{year}-{month:02}-{day}"] * exists


@given(st.integers(1900, 2059))
def test_easter(year):
    assert val(f"Pasquetta {year}", None) == str(easter(year) + timedelta(1))


@given(st.integers(2, 999_999))
def test_numbers_in_words(number):
    assert val(f"per {in_words(number)} giorni", None) == f"P{number}D"
