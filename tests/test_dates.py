from datetime import date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timex_it import InputError
from timex_it.dates import date_in_path, parse_date

DAY = date(2004, 9, 7)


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
    assert date_in_path(path) == expected


def test_impossible_date_in_path():
    with pytest.raises(InputError, match="2004-02-30"):
        date_in_path("2020-01-01/2004-02-30.txt")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)), st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%d.%m.%Y"]))
def test_every_day_comes_back(day, spelling):
    assert parse_date(day.strftime(spelling)) == day == date_in_path(f"a/b_{day.strftime(spelling)}_1.txt")
