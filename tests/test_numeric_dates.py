"""Writes dates, times, zones and ranges in the ways that Italians do, in running text, and reads them back."""

import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import timex_it

TODAY = "2024-03-05"
MONTHS = "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"
MONTHS = MONTHS.split()
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
WEEKDAYS = ["lunedì", "martedì", "mercoledì", "giovedì", "venerdì", "sabato", "domenica"]

# Lower-case d and m have no leading zero, and y has two digits.
WITH_FULL_YEAR = [
    *(f"{{{d}}}{s}{{{m}}}{s}{{Y}}" for s in "/-." for d in "dD" for m in ("m", "M", "roman", "mon", "MON")),
    *("{Y}-{M}-{D}", "{Y}-{m}-{d}", "{Y}/{M}/{D}", "{Y}/{m}/{d}", "{Y}.{M}.{D}", "{D} / {M} / {Y}"),
    *("{d} {month} {Y}", "{D} {Month} {Y}", "{d} {mon} {Y}", "{d} {mon}. {Y}", "{d}-{month}-{Y}"),
    *("{d} di {month} del {Y}", "{D}{MON}{Y}", "{Month} {d}, {Y}"),
]
WITH_SHORT_YEAR = [
    *("{D}/{M}/{y}", "{d}/{m}/{y}", "{D}-{M}-{y}", "{d}/{m}/'{y}", "{d} {month} '{y}"),
    *("{d}-{mon}-{y}", "{D}/{mon}/{y}", "{D}{MON}{y}", "{d}.{roman}.{y}"),
]
# These are also versions, scores, fractions and laws, and are dates only after an article.
AFTER_AN_ARTICLE = ["{d}.{m}.{y}", "{D}.{M}.{y}", "{d}-{m}-{y}", "{Y}{M}{D}"]
WITH_NO_YEAR = ["{d}/{m}", "{D}/{M}", "{d}/{M}", "{D}.{M}", "{d} {month}", "{d} {mon}", "{d}-{mon}"]
MONTHS_OF_A_YEAR = [
    *("{M}/{Y}", "{m}/{Y}", "{M}-{Y}", "{M}.{Y}", "{month} {Y}", "{month}/{Y}"),
    *("{mon} {Y}", "{mon}. {Y}", "{mon}-{Y}", "{mon}-{y}", "{mon}/{y}", "{month} '{y}"),
]
SENTENCES_WITH_ARTICLE = [
    "Il contratto è stato firmato il {}.",
    "Con la nota del {} l'ufficio ha risposto.",
    "In data {}, davanti al notaio, le parti si accordano.",
]
SENTENCES = [*SENTENCES_WITH_ARTICLE, "Milano, {}", "Fattura 154 - {} (pagata)", "{}: apre il cantiere."]
TIMES = {
    "{H}:{N}": "T{H}:{N}",
    "{H}:{N}:{S}": "T{H}:{N}:{S}",
    "{H}:{N}:{S}.512": "T{H}:{N}:{S}.512",
    "{H}:{N}:{S},07": "T{H}:{N}:{S}.07",
    "ore {H}.{N}": "T{H}:{N}",
    "ore {H},{N}": "T{H}:{N}",
    "h {H}:{N}": "T{H}:{N}",
    "alle {H}.{N}": "T{H}:{N}",
    "alle {H}h{N}": "T{H}:{N}",
    "alle ore {H}.{N}.{S}": "T{H}:{N}:{S}",
}
ZONES = {
    "": "",
    "Z": "Z",
    " UTC": "Z",
    "+00:00": "Z",
    " CEST": "+02",
    " (CET)": "+01",
    "+01:00": "+01",
    " +0100": "+01",
    "+02": "+02",
    "-05:00": "-05",
    " -0800": "-08",
    " +1000": "+10",
    "+05:30": "+05:30",
    " -0330": "-03:30",
    " UTC+2": "+02",
    " GMT+01:00": "+01",
    " (GMT-0300)": "-03",
}

any_days = st.dates(datetime.date(1900, 1, 1), datetime.date(2035, 12, 31))
recent_days = st.dates(datetime.date(1990, 1, 1), datetime.date(2023, 12, 31))
some = settings(max_examples=25)


def written(form, day):
    name = MONTHS[day.month - 1]
    return form.format(
        d=day.day,
        D=f"{day.day:02}",
        m=day.month,
        M=f"{day.month:02}",
        y=f"{day.year % 100:02}",
        Y=day.year,
        month=name,
        Month=name.title(),
        mon=name[:3],
        MON=name[:3].upper(),
        roman=ROMAN[day.month - 1],
    )


def timed(form, time):
    return form.format(H=f"{time.hour:02}", N=f"{time.minute:02}", S=f"{time.second:02}")


def values(text):
    return [timex.val for timex in timex_it.tag(text, TODAY).timexes]


def assert_reads(sentence, words, value):
    found = timex_it.tag(sentence.format(words), TODAY).timexes
    assert [(timex.text.endswith(words), timex.val) for timex in found] == [(True, value)], words


@pytest.mark.parametrize("form", WITH_FULL_YEAR)
@some
@given(day=any_days, sentence=st.sampled_from(SENTENCES), weekday=st.sampled_from([0, 3, 9]))
def test_a_date_with_its_year(form, day, sentence, weekday):
    words = f"{WEEKDAYS[day.weekday()][:weekday]} {written(form, day)}".strip()
    assert_reads(sentence, written(form, day) if form.startswith("{Y}") else words, day.isoformat())


@pytest.mark.parametrize("form", WITH_SHORT_YEAR)
@some
@given(day=recent_days, sentence=st.sampled_from(SENTENCES))
def test_a_date_with_a_short_year(form, day, sentence):
    assert_reads(sentence, written(form, day), day.isoformat())


@pytest.mark.parametrize("form", AFTER_AN_ARTICLE)
@some
@given(day=recent_days, sentence=st.sampled_from(SENTENCES_WITH_ARTICLE))
def test_a_date_that_needs_its_article(form, day, sentence):
    assert_reads(sentence, written(form, day), day.isoformat())


@pytest.mark.parametrize("form", WITH_NO_YEAR)
@some
@given(day=recent_days, sentence=st.sampled_from(SENTENCES_WITH_ARTICLE))
def test_a_day_and_its_month(form, day, sentence):
    assert [value[4:] for value in values(sentence.format(written(form, day)))] == [f"{day:-%m-%d}"]


@pytest.mark.parametrize("form", MONTHS_OF_A_YEAR)
@some
@given(day=recent_days, sentence=st.sampled_from(["Assunta nel {}.", "Mese di competenza: {}"]))
def test_a_month_and_its_year(form, day, sentence):
    assert_reads(sentence, written(form, day), f"{day:%Y-%m}")


@pytest.mark.parametrize("form", WITH_FULL_YEAR + WITH_SHORT_YEAR)
@some
@given(
    days=st.lists(recent_days, min_size=2, max_size=2, unique=True).map(sorted),
    sentence=st.sampled_from(
        ["Periodo: {} - {}", "Valido ({}–{}).", "Vale dal {} al {}.", "tra il {} e il {}"]
    ),
)
def test_a_range_of_dates(form, days, sentence):
    text = sentence.format(*(written(form, day) for day in days))
    ranges = timex_it.tag(text, TODAY).ranges
    assert values(text) == [day.isoformat() for day in days], text
    assert len(ranges) == 1, text


@pytest.mark.parametrize("first", ["{d}", "{D}/{M}", "{d}/{m}"])
@some
@given(day=recent_days, sentence=st.sampled_from(["Chiuso dal {} al {}.", "Chiusura: {}-{}"]))
def test_a_range_that_shares_its_year(first, day, sentence):
    start, end = day.replace(day=day.day // 2 + 1), day.replace(day=day.day // 2 + 9)
    text = sentence.format(written(first, start), written("{D}/{M}/{Y}", end))
    assert values(text) == [start.isoformat(), end.isoformat()], text


@pytest.mark.parametrize("form", TIMES)
@some
@given(
    day=recent_days,
    time=st.times(datetime.time(13)) | st.times(max_value=datetime.time(9), min_value=datetime.time(7)),
    day_form=st.sampled_from(["{D}/{M}/{Y}", "{Y}-{M}-{D}", "{d}.{m}.{Y}", "{d} {mon} {Y}", "{D}/{M}/{y}"]),
)
def test_a_date_and_its_time(form, day, time, day_form):
    text = f"Errore registrato il {written(day_form, day)} {timed(form, time)} sul server."
    assert values(text)[-1] == day.isoformat() + timed(TIMES[form], time), text


@pytest.mark.parametrize("zone", ZONES)
@some
@given(
    day=recent_days,
    time=st.times(datetime.time(0, 1)),
    form=st.sampled_from(["{Y}-{M}-{D}T", "{Y}-{M}-{D} ", "{d} {mon} {Y} ", "{D}/{M}/{Y} "]),
)
def test_a_timestamp_and_its_zone(zone, day, time, form):
    words = f"{written(form, day)}{time:%H:%M:%S}{zone}"
    assert_reads("Inviato: {} da Roma.", words, f"{day}T{time:%H:%M:%S}{ZONES[zone]}")


@pytest.mark.parametrize("form", ["{}-{}", "{}.30-{}.30", "{}:30 - {}:30", "{},30-{},30", "{}.30/{}.30"])
@some
@given(
    opens=st.integers(7, 11),
    closes=st.integers(12, 23),
    label=st.sampled_from(["Orari:", "Aperto lun-ven", "Dal lunedì al sabato", "Orario continuato"]),
)
def test_opening_hours(form, opens, closes, label):
    minutes = "30" if "30" in form else "00"
    found = values(f"{label} {form.format(opens, closes)}.")
    assert [value[-6:] for value in found[-2:]] == [f"T{opens:02}:{minutes}", f"T{closes}:{minutes}"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Aggiorna alla versione {a}.{b}.{yy}.",
        "Richiede Python {a}.{b}.{yy} o Ubuntu {yy}.04.",
        "Si veda il paragrafo {a}.{b}.{yy}.",
        "Il server risponde a 10.{a}.{b}.{yy}.",
        "ai sensi della legge {a}/{year}",
        "il d.lgs. n. {a}/{year} e la sentenza {b}/{yy}",
        "la L.R. {b}/{year}",
        "il regolamento (UE) {year}/6{yy}",
        "la direttiva {year}/{a}/CE",
        "Finisce {a}-{b}.",
        "Ha vinto per {a}-{b} (25-{yy}, {yy}-25).",
        "Ha segnato il {a}-{b}.",
        "Hb {a}.{yy} g/dl, PA 1{yy}/80, Apgar {b}/10.",
        "Potassio {b}.{yy}, pH 7.{yy}.",
        "Voto: {b}/10.",
        "Costa {a},{yy} euro, il {b}.{yy}% in più.",
        "Chiama lo 059-{yy}-10-{yy}.",
    ],
)
@some
@given(a=st.integers(1, 28), b=st.integers(1, 12), yy=st.integers(10, 30), year=st.integers(1990, 2023))
def test_look_alikes_stay_out(sentence, a, b, yy, year):
    text = sentence.format(a=a, b=b, yy=yy, year=year)
    assert values(text) == [], text


@pytest.mark.parametrize(("year", "value"), [("2012", "2012-05-20"), ("year(2012)", "2012-05-20")])
def test_a_grammar_may_give_the_year_as_a_number(tmp_path, year, value):
    (tmp_path / "own.toml").write_text(f'[words.holiday_name]\n"giorno del sisma" = "date(20, 5, {year})"\n')
    found = timex_it.Tagger(grammars=tmp_path).tag("Era il giorno del sisma.", TODAY).timexes
    assert [timex.val for timex in found] == [value]
