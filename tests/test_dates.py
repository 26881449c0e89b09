from datetime import date, datetime, time, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timex_it import InputError
from timex_it.cli import main
from timex_it.dates import read_date, read_path_date

DAY = date(2004, 9, 7)


def parse_date(written):
    return read_date(written).date


@pytest.mark.parametrize(
    "written",
    [
        *["2004-09-07", "2004/9/7", "20040907", 20040907, " 2004-09-07\n"],
        *["07/09/2004", "7/9/2004", "7.9.2004", "07-09-2004", "07/09/2004 23:59"],
        *[
            "7 settembre 2004",
            "7\xa0SETTEMBRE  2004",
            "7 set. 2004",
            "07-sett-2004",
            "martedì 7 settembre 2004",
        ],
        *["Martedì, 7 settembre 2004", "7 settembre 2004, ore 10.30", "7 settembre 2004 - 10:30"],
        *["2004-09-07T23:30:00-05:00", "2004-09-07T00:10:00.123Z", "2004-09-07 00:00:00", "20040907T2330"],
        "Tue, 07 Sep 2004 23:30:00 +0200",
        DAY,
        datetime(2004, 9, 7, 23, 30, tzinfo=timezone(timedelta(hours=-5))),
    ],
)
def test_spellings(written):
    assert parse_date(written) == DAY
    assert type(parse_date(written)) is date


@pytest.mark.parametrize("written", [None, "", "  "])
def test_no_date(written):
    assert parse_date(written) is None


@pytest.mark.parametrize(
    "written",
    ["ieri", "2004", "2004-09", "07/09/04", "7 settembre", "7 brumaio 2004", 0, 123456, True],
)
def test_unreadable(written):
    with pytest.raises(InputError, match="cannot read the date"):
        parse_date(written)


@pytest.mark.parametrize("written", ["2003-02-29", "31/04/2004", "09/25/2004", "0000-01-01", "20041301"])
def test_impossible(written):
    with pytest.raises(InputError, match="does not exist"):
        parse_date(written)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("2004-09-07-derby.txt", DAY),
        ("adige20040907_id405581.txt", DAY),
        ("lancio_200409071030.txt", DAY),
        ("nota 07.09.2004.txt", DAY),
        ("7 Settembre 2004.txt", DAY),
        ("archivio/2004/09/07/derby.txt", DAY),
        ("copia-2020-01-01/2004-09-07/derby.txt", DAY),
        ("2020-01-01/2004_09_07.txt", DAY),
        ("2004-09-07-ricordo-del-11-09-2001.txt", DAY),
        ("2004/09/7-cose.txt", DAY),
        ("articolo-12345678.txt", None),
        ("bilancio-2004.txt", None),
    ],
)
def test_date_in_path(path, expected):
    assert read_path_date(path).date == expected


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        *(
            (rest, "10:30:00")
            for rest in ["T10:30", "t1030z", "T10-30", "_10.30", " 10h30", "-h1030", "_103000"]
        ),
        *((rest, "22:30:15") for rest in ["_22-30-15", " alle ore 22.30.15", " at 10.30.15 PM", "-223015"]),
        *((rest, "None") for rest in ["_1030", "_000123", "-10-30-anni", "_id103000", "_25.30", "/1030"]),
    ],
)
def test_time_in_path(rest, expected):
    date, time = read_path_date(f"nota_2004-09-07{rest}.txt")
    assert (date, str(time)) == (DAY, expected)


def test_time_joined_to_a_date_in_path():
    assert read_path_date("lancio_200409071030.txt") == read_date("2004-09-07 10:30")


def test_impossible_date_in_path():
    with pytest.raises(InputError, match="2004-02-30"):
        read_path_date("2020-01-01/2004-02-30.txt")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)), st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%d.%m.%Y"]))
def test_every_day_comes_back(day, spelling):
    assert (
        parse_date(day.strftime(spelling))
        == day
        == read_path_date(f"a/b_{day.strftime(spelling)}_1.txt").date
    )


@pytest.mark.parametrize(
    "written",
    [
        *[1094515200, "1094515200.0", 1094515200000, 1094515200000000, 1094515200000000000],
        *[38237, "38237.0", 20040907.0, "7-set-2004", "7-Sep-2004", "September 7, 2004", "Sept. 7 2004"],
        *["07/09/2004 12:00 AM", "2004-09-07+02:00"],
    ],
)
def test_days_as_programs_save_them(written):
    assert read_date(written) == (DAY, None)


@pytest.mark.parametrize(
    "written",
    [
        *[
            "20040907-17:38:00",
            "200409071738",
            "20040907173800",
            "20040907_1738",
            "2004-09-07T17:38:00.5+02:00",
        ],
        *["7/9/2004 5:38 PM", "7 settembre 2004, ore 17.38", "Tue, 07 Sep 2004 17:38:00 GMT"],
        *[1094578680, 1094578680000, "38237,734722222", datetime(2004, 9, 7, 17, 38)],
    ],
)
def test_the_time_is_kept_as_written(written):
    assert read_date(written) == (DAY, time(17, 38))


@pytest.mark.parametrize("written", [float("nan"), "NaN", "NaT", "<NA>", "NULL", "None"])
def test_missing_dates_as_programs_save_them(written):
    assert read_date(written) == (None, None)


@given(st.dates(date(1700, 1, 1), date(2099, 12, 31)).filter(lambda day: not 1968 < day.year < 1971))
def test_milliseconds_as_pandas_writes_them(day):
    assert parse_date((day - date(1970, 1, 1)).days * 86_400_000) == day


def test_march_is_not_tuesday():
    assert parse_date("5-mar-2024") == parse_date("mar 5 mar 2024") == date(2024, 3, 5)


def test_the_command_keeps_the_time_in_a_name(tmp_path, capfd):
    (path := tmp_path / "2004-09-07T14.30.txt").write_text("Ieri.")
    assert main(["tag", str(path), "--date-from-name", "--to", "jsonl"]) == 0
    assert '"2004-09-07T14:30:00"' in capfd.readouterr().out
