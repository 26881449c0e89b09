"""Document dates, as people and programs write them in options, records and file names."""

from __future__ import annotations

import datetime
import re
import tomllib
from functools import cache, lru_cache
from pathlib import PurePath
from typing import Literal, NamedTuple

from timex_it.errors import InputError
from timex_it.locations import GRAMMARS

Order = Literal["day first", "month first"]

EITHER_ORDER = r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})"
_CLOCK = (
    r"(?:z|\+\d\d:\d\d|(?:t|[_-](?=\d\d[:.]?\d\d)|[ ,]+(?:[a-z-]+ )*|(?=\d{4}))"
    r"(?P<hour>\d\d?)(?:[:.]?(?P<minute>\d\d)(?:[:.]?(?P<second>\d\d|(?<=:)\d)(?:[.,]\d+)?)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?:[a-z]{1,4})? ?(?:[+-]\d\d?:?(?:\d\d)?)?(?: \(?[a-z]{3,4}\)?)?)?"
)
_SPELLINGS = [
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
    r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?:[.,]0+$|(?!\d))",
    r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>0[1-9]|[12]\d|3[01])"
    r"(?=(?:[01]\d|2[0-3])(?:[0-5]\d){1,2}(?!\d))",
    rf"{EITHER_ORDER}(?!\d)",
    r"(?:[^\d ]+ )?(?P<day>\d\d?)[°º]?[-/ _](?P<month>[a-z]+)\.?[-/ _](?P<year>\d{4})(?!\d)",
    r"(?:[^\d ]+ )?(?P<month>[a-z]+)\.? (?P<day>\d\d?),? (?P<year>\d{4})(?!\d)",
]
# As in news feeds ("Tue, 07 Sep 2004 10:00:00 GMT") and spreadsheets set to English.
_ENGLISH_MONTHS = "january february march april may june july august september october november december"
_IN_NAME = [
    r"(?P<year>[12]\d{3})(?P<gap>[-_./ ])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)(?!\d)",
    r"(?P<year>(?:1[89]|20)\d\d)(?P<month>0\d|1[0-2])(?P<day>[0-3]\d)(?=(?:\d{4}|\d{6})?(?!\d))",
    r"(?P<day>\d\d?)(?P<gap>[-_. ])(?P<month>\d\d?)(?P=gap)(?P<year>[12]\d{3})(?!\d)",
    r"(?P<day>\d\d?)[-_. ]?(?P<month>[a-z]+)[-_. ]?(?P<year>[12]\d{3})(?!\d)",
]
_HOUR, _MINUTE, _SECOND = r"(?P<hour>[01]\d|2[0-3])", r"(?P<minute>[0-5]\d)", r"(?P<second>[0-5]\d)"
# What follows the date. In "_1030", "_000123" and "-10-30-anni" the digits may count something else.
_CLOCKS_IN_NAME = [
    rf"[ _-](?:[a-z]+ ){{1,2}}{_HOUR}[.:]{_MINUTE}[.:]{_SECOND}(?!\d)",  # as in the names of screenshots
    rf"(?:t|[ _-]h){_HOUR}[-_.:h]?{_MINUTE}(?:[-_.:m]?{_SECOND})?(?!\d)",
    rf"[ _-]{_HOUR}[.:h]{_MINUTE}(?:[.:m]{_SECOND})?(?![.]?\d)",
    rf"[ _-]{_HOUR}-{_MINUTE}-{_SECOND}(?!\d)",
    rf"[ _-](?!00){_HOUR}{_MINUTE}{_SECOND}(?!\d)",
    rf"(?!00){_HOUR}{_MINUTE}{_SECOND}?(?!\d)",
]
_HALF_IN_NAME = r"(?:[\s_-]?(?P<half>[ap])m(?![a-z]))?"
_NO_DATE = ("", "nan", "nat", "na", "<na>", "n/a", "#n/a", "none", "null", "\\n")

_UNIX_EPOCH, _EXCEL_EPOCH = datetime.datetime(1970, 1, 1), datetime.datetime(1899, 12, 30)
# The size of a number tells what it counts: (least, most, start, seconds in its unit).
_COUNTS = [
    (1e4, 73_051, _EXCEL_EPOCH, 86_400),  # 1927 to 2099: a smaller number may be a year
    (1e8, 4.2e9, _UNIX_EPOCH, 1),
    (1e10, 4.2e12, _UNIX_EPOCH, 1e-3),
    (1e14, 4.2e15, _UNIX_EPOCH, 1e-6),
    (1e17, 4.2e18, _UNIX_EPOCH, 1e-9),
]


class DocumentDate(NamedTuple):
    """A day and its time, both as written: a zone is ignored. Midnight sharp means no time."""

    date: datetime.date | None = None
    time: datetime.time | None = None


def read_date(value: object, month_first: bool = False) -> DocumentDate:
    if isinstance(value, datetime.datetime):
        # pandas' missing timestamp is a datetime that differs from itself.
        return _of_moment(value) if value == value else DocumentDate()
    if isinstance(value, datetime.date):
        return DocumentDate(value)
    return DocumentDate() if value is None else _read_spelling(str(value), month_first)


def is_date(value: object) -> bool:
    """Whether `value` is a date, or stands for a missing one."""
    try:
        read_date(value, order_shown(value) == "month first")
    except InputError:
        return False
    return True


def order_shown(value: object) -> Order | Literal["either"] | None:
    """Of a date such as 3/20/2024, the order in which it can be read. None for any other spelling."""
    match = re.match(EITHER_ORDER, str(value).strip())
    if not match:
        return None
    first, second = int(match["day"]), int(match["month"])
    if max(first, second) > 31 or (first > 12) == (second > 12):
        return "either"
    return "day first" if first > 12 else "month first"


def read_path_date(path: str) -> DocumentDate:
    """The date in a file's name or, failing that, in the nearest of its folders (2004/09/07 included)."""
    written = PurePath(path).as_posix().lower()
    matches = [
        match
        for pattern in _IN_NAME
        for match in re.finditer(rf"(?<!\d){pattern}", written)
        if _month_number(match["month"]) is not None
    ]
    if not matches:
        return DocumentDate()
    nearest = min(matches, key=lambda match: (written.count("/", match.end()), match.start()))
    clocks = (re.match(one + _HALF_IN_NAME, written[nearest.end() :]) for one in _CLOCKS_IN_NAME)
    clock = next(filter(None, clocks), None)
    return DocumentDate(_day_of(nearest), _time_of(clock) if clock else None)


@lru_cache(maxsize=4096)
def _read_spelling(value: str, month_first: bool) -> DocumentDate:
    written = " ".join(value.lower().split())
    if written in _NO_DATE:
        return DocumentDate()
    for spelling in _SPELLINGS if len(written) < 100 else ():
        match = re.fullmatch(spelling + _CLOCK, written)
        if match and _month_number(match["month"]) is not None:
            is_swapped = month_first and spelling.startswith(EITHER_ORDER)
            return DocumentDate(_day_of(match, is_swapped), _time_of(match))
    if re.fullmatch(r"-?\d{5,19}(?:[.,]\d+)?", written):
        number = float(written.replace(",", "."))
        for least, most, start, unit in _COUNTS:
            # A date before 1970 is negative, and may lie further from it than any that is to come.
            if least <= number < most or (start is _UNIX_EPOCH and least <= -number < 2.3 * most):
                return _of_moment(start + datetime.timedelta(seconds=number * unit + 0.001))  # of rounding
    raise InputError(
        f"cannot read the date {value[:60]!r}: write a day with a four-digit year, "
        "as in 2004-09-07, 20040907, 07/09/2004 or '7 settembre 2004'"
    )


def _of_moment(moment: datetime.datetime) -> DocumentDate:
    day = datetime.date(moment.year, moment.month, moment.day)
    return DocumentDate(day, _time(moment.hour, moment.minute, moment.second))


def _day_of(match: re.Match[str], is_swapped: bool = False) -> datetime.date:
    month, day = _month_number(match["month"]) or 0, int(match["day"])
    try:
        return datetime.date(int(match["year"]), *((day, month) if is_swapped else (month, day)))
    except ValueError:
        is_day_first = match.start("day") < min(match.start("year"), match.start("month")) and not is_swapped
        hint = " (the day comes before the month)" if is_day_first else ""
        raise InputError(f"the date {match[0]!r} does not exist{hint}") from None


def _time_of(match: re.Match[str]) -> datetime.time | None:
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    if match["half"] and hour <= 12:
        hour = hour % 12 + 12 * (match["half"] == "p")
    if (hour, minute, second) == (24, 0, 0):
        hour, minute, second = 23, 59, 59  # the day stays as written
    if hour > 23 or minute > 59 or second > 60:
        raise InputError(f"the time in {match[0]!r} does not exist")
    return _time(hour, minute, min(second, 59))


def _time(hour: int, minute: int, second: int) -> datetime.time | None:
    return datetime.time(hour, minute, second) if hour or minute or second else None


def _month_number(month: str) -> int | None:
    return int(month) if month.isdecimal() else _month_words().get(month)


@cache
def _month_words() -> dict[str, int]:
    words = tomllib.loads((GRAMMARS / "words" / "months.toml").read_text("utf-8"))["words"]
    italian = {
        spelling.strip(): number
        for table in ("month_name", "month_abbreviation")
        for spellings, number in words[table].items()
        for spelling in spellings.split("|")
    }
    english = enumerate(_ENGLISH_MONTHS.split(), 1)
    return {name[:length]: number for number, name in english for length in (3, 4, 9)} | italian
