from datetime import datetime

import pytest
from dateutil.relativedelta import relativedelta
from hypothesis import given, settings
from hypothesis import strategies as st

from timex_it import Interval, Range, Timex, day_parts


def timex(val, **attributes):
    return Timex(0, 0, "", val=val, **attributes)


def interval(ends):
    return ends and Interval(*map(datetime.fromisoformat, ends.split()))


@pytest.mark.parametrize(
    ("val", "ends"),
    [
        ("2004-02-29", "2004-02-29 2004-03-01"),
        ("2004-12", "2004-12-01 2005-01-01"),
        ("2004", "2004-01-01 2005-01-01"),
        ("0476", "0476-01-01 0477-01-01"),
        ("FY2003", "2003-01-01 2004-01-01"),
        ("2004-W01", "2003-12-29 2004-01-05"),
        ("2004-W53", "2004-12-27 2005-01-03"),
        ("2004-W36-WE", "2004-09-04 2004-09-06"),
        ("2004-W37-2", "2004-09-07 2004-09-08"),
        ("2004-WI", "2003-12-01 2004-03-01"),
        ("2004-SU", "2004-06-01 2004-09-01"),
        ("2004-H2", "2004-07-01 2005-01-01"),
        ("2004-Q2", "2004-04-01 2004-07-01"),
        ("2004-Qu2", "2004-05-01 2004-09-01"),
        ("2004-B6", "2004-11-01 2005-01-01"),
        ("198", "1980-01-01 1990-01-01"),
        ("19", "1900-01-01 2000-01-01"),
        ("00", "0001-01-01 0100-01-01"),
        ("2", "2000-01-01 3000-01-01"),
        ("2004-09-07T21:00", "2004-09-07T21:00 2004-09-07T21:01"),
        ("2004-09-07T21", "2004-09-07T21:00 2004-09-07T22:00"),
        ("2004-09-07T21:00:30", "2004-09-07T21:00:30 2004-09-07T21:00:31"),
        ("2004-12-31T24:00", "2005-01-01T00:00 2005-01-01T00:01"),
        ("2004-09-07T21:00Z", "2004-09-07T21:00Z 2004-09-07T21:01Z"),
        ("2004-09-07T21:00+02", "2004-09-07T19:00Z 2004-09-07T19:01Z"),
        ("2004-09-07T21:00+05:30", "2004-09-07T15:30Z 2004-09-07T15:31Z"),
        ("2004-09-07T21:00:30.25", "2004-09-07T21:00:30.25 2004-09-07T21:00:30.26"),
        ("2004-09-07T21:00:59.9-03", "2004-09-08T00:00:59.9Z 2004-09-08T00:01Z"),
        ("2004-09-07TMO", "2004-09-07T06:00 2004-09-07T12:00"),
        ("2004-09-07TEV", "2004-09-07T18:00 2004-09-08"),
        ("2004-12-31TNI", "2004-12-31T22:00 2005-01-01T06:00"),
    ],
)
def test_calendar_values(val, ends):
    found = timex(val)
    assert found.interval == interval(ends)
    assert found.interval.start + found.length == found.interval.end


@pytest.mark.parametrize(
    "val",
    [
        *[
            None,
            "",
            "PRESENT_REF",
            "PAST_REF",
            "XXXX-XX-XX",
            "XXXX-09-07",
            "XXXX-SU",
            "2004-09-06TXX:XX",
            "T09:00",
        ],
        *["BC0044", "0000", "9999", "2003-02-29", "2003-W53", "2004-13", "2004-Q5", "2004-09-07T25:00"],
        *[
            "KA40",
            "MA210",
            "P3SU",
            "P2WE",
            "P1Y2SP",
            "P",
            "PXD",
            "PTXH",
            "P2NI",
            "P1H",
            "P0.5M",
            "P" + "9" * 400 + "Y",
        ],
    ],
)
def test_values_that_determine_nothing(val):
    assert (timex(val).interval, timex(val).length) == (None, None)


@pytest.mark.parametrize(
    ("val", "length"),
    [
        ("P3Y", relativedelta(years=3)),
        ("P1Y6M", relativedelta(years=1, months=6)),
        ("P1.5Y", relativedelta(years=1, months=6)),
        ("P2W", relativedelta(days=14)),
        ("P30M", relativedelta(months=30)),
        ("PT30M", relativedelta(minutes=30)),
        ("PT1H30M", relativedelta(minutes=90)),
        ("P1DT12H", relativedelta(hours=36)),
        ("PT10S", relativedelta(seconds=10)),
        ("P1DE", relativedelta(years=10)),
        ("P2CE", relativedelta(years=200)),
        ("P1ML", relativedelta(years=1000)),
    ],
)
def test_durations(val, length):
    assert (timex(val).length, timex(val).interval) == (length, None)


@pytest.mark.parametrize(
    ("val", "direction", "anchor", "ends"),
    [
        ("P3Y", "ENDING", "2004", "2002-01-01 2005-01-01"),
        ("P6M", "STARTING", "2004-01", "2004-01-01 2004-07-01"),
        ("P2W", "ENDING", "2004-W37", "2004-08-30 2004-09-13"),
        ("PT48H", "ENDING", "2004-09-07", "2004-09-06 2004-09-08"),
        ("PT2H", "ENDING", "2004-09-07T01:00", "2004-09-06T23:00 2004-09-07T01:00"),
        ("PT2H", "ENDING", "2004-09-07", None),
        ("P3D", "WITHIN", "2004-09", None),
        ("PXD", "BEFORE", "2004-09-07", None),
        ("P3Y", "ENDING", "XXXX", None),
        ("P99999999999Y", "STARTING", "2004", None),
    ],
)
def test_anchored_durations(val, direction, anchor, ends):
    assert timex(val, anchor_dir=direction, anchor_val=anchor).interval == interval(ends)


def test_an_age_has_a_length_and_no_interval():
    age = timex("P47Y", kind="age", anchor_dir="ENDING", anchor_val="2012")
    assert (age.length, age.interval) == (relativedelta(years=47), None)


def test_an_interval_gives_up_its_zone():
    found = Range(timex("2004-09-07T09:00+05:30"), timex("2004-09-07T12:00Z")).interval
    assert (found.naive(), found.zone) == (interval("2004-09-07T09:00 2004-09-07T17:30"), "UTC+05:30")
    assert timex("2004").interval.zone is None


@pytest.mark.parametrize(
    ("hour", "code"), [(0, "NI"), (5, "NI"), (6, "MO"), (12, "AF"), (18, "EV"), (23, "EV")]
)
def test_each_time_lies_in_its_part_of_the_day(hour, code):
    assert day_parts.part_at(hour * 60 + 30) == code


def test_a_set_has_a_period_and_no_interval():
    assert timex("P3D", set="YES").length == relativedelta(days=3)
    assert timex("2004-09", set="YES").interval is None
    assert timex("2004-09", type="SET").interval is None


@pytest.mark.parametrize(
    ("first", "last", "ends"),
    [
        ("2004-05-05", "2004-05-08", "2004-05-05 2004-05-09"),
        ("2004-12-28", "2005-01-03", "2004-12-28 2005-01-04"),
        ("2001", "2003", "2001-01-01 2004-01-01"),
        ("2004-12-31T22:00", "2005-01-01T02:00", "2004-12-31T22:00 2005-01-01T02:00"),
        ("2004-09-07T21:00", "2004-09-07T24:00", "2004-09-07T21:00 2004-09-08"),
        ("2004-09-07TMO", "2004-09-07TAF", "2004-09-07T06:00 2004-09-07T18:00"),
        ("2004-09-07T09:00", "2004-09-07T12:00Z", "2004-09-07T09:00Z 2004-09-07T12:00Z"),
        ("2004-05-08", "2004-05-05", None),
        ("XXXX-05-05", "XXXX-05-08", None),
        ("P2D", "P3D", None),
    ],
)
def test_ranges(first, last, ends):
    assert Range(timex(first), timex(last)).interval == interval(ends)


def test_a_range_may_end_at_present():
    now = timex("PRESENT_REF", anchor_dir="AS_OF", anchor_val="2004-09-07")
    assert Range(timex("2001"), now).interval == interval("2001-01-01 2004-09-08")


PIECES = [
    "2004",
    "9999",
    "0001",
    "-",
    "09",
    "31",
    "W53",
    "-WE",
    "WI",
    "T",
    "24",
    ":00",
    "+99",
    "Z",
    "P",
    "Y",
    "NI",
]
values = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(values, values, st.sampled_from([None, "STARTING", "ENDING"]))
def test_any_value_gives_an_ordered_interval_or_none(val, other, direction):
    found = timex(val, anchor_dir=direction, anchor_val=other)
    for result in (found.interval, Range(found, timex(other)).interval):
        assert result is None or result.start < result.end
    assert isinstance(found.length, relativedelta | None)


def test_fractions_of_a_second_are_kept():
    assert Timex(0, 1, "x", val="PT9.58S").length == relativedelta(seconds=9, microseconds=580_000)


def test_a_length_of_zero_has_no_interval():
    assert Timex(0, 1, "x", val="P0D", anchor_val="2004-09-07T22:00", anchor_dir="STARTING").interval is None
