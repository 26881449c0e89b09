"""Document dates, as people write them in options, records and file names."""

from __future__ import annotations

import datetime
import re
import tomllib
from functools import cache, lru_cache
from pathlib import PurePath

from timex_it.errors import InputError
from timex_it.locations import GRAMMARS

_ZONE = r" ?(?:[ap]m)? ?(?:[a-z]{1,4})?(?:[+-]\d\d:?(?:\d\d)?)?"
_CLOCK = rf"(?:(?:t|[ ,]+(?:[a-z-]+ )*)\d\d?(?:[:.]?\d\d){{0,2}}(?:[.,]\d+)?{_ZONE})?"
_SPELLINGS = [
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)",
    r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})",
    r"(?:[^\d ]+ )?(?P<day>\d\d?)[°º]?[-/ _](?P<month>[a-z]+)\.?[-/ _](?P<year>\d{4})",
]
# As in news feeds ("Tue, 07 Sep 2004 10:00:00 GMT") and spreadsheets set to English.
_ENGLISH_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_IN_NAME = [
    r"(?P<year>[12]\d{3})(?P<gap>[-_./ ])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)(?!\d)",
    r"(?P<year>(?:1[89]|20)\d\d)(?P<month>0\d|1[0-2])(?P<day>[0-3]\d)(?=(?:\d{4}|\d{6})?(?!\d))",
    r"(?P<day>\d\d?)(?P<gap>[-_. ])(?P<month>\d\d?)(?P=gap)(?P<year>[12]\d{3})(?!\d)",
    r"(?P<day>\d\d?)[-_. ]?(?P<month>[a-z]+)[-_. ]?(?P<year>[12]\d{3})(?!\d)",
]


def parse_date(value: object) -> datetime.date | None:
    """The day that `value` names, or None if it is empty. A timestamp's day is taken as written."""
    if value is None:
        return None
    if isinstance(value, datetime.date):
        # pandas' missing timestamp is a datetime that differs from itself.
        return datetime.date(value.year, value.month, value.day) if value == value else None
    return _parse_spelling(str(value))


def parse_time(value: object) -> datetime.time | None:
    """The time of day that a document date was given with, as written. Midnight sharp means none."""
    if isinstance(value, str) and (clock := re.search(r"(?<=[Tt ,])(\d\d?):(\d\d)(?::(\d\d))?", value)):
        hour, minute, second = (int(part or 0) for part in clock.groups())
        found = datetime.time(hour, minute, second) if hour < 24 and max(minute, second) < 60 else None
    else:
        found = value.time() if isinstance(value, datetime.datetime) and value == value else None
    return None if found == datetime.time() else found


def date_in_path(path: str) -> datetime.date | None:
    """The date in a file's name or, failing that, in the nearest of its folders (2004/09/07 included)."""
    written = PurePath(path).as_posix().lower()
    matches = [
        match
        for pattern in _IN_NAME
        for match in re.finditer(rf"(?<!\d){pattern}", written)
        if _month_number(match["month"]) is not None
    ]
    if not matches:
        return None
    return _date_of(min(matches, key=lambda match: (written.count("/", match.end()), match.start())))


@lru_cache(maxsize=4096)
def _parse_spelling(value: str) -> datetime.date | None:
    written = " ".join(value.lower().split())
    if not written:
        return None
    for spelling in _SPELLINGS:
        match = re.fullmatch(spelling + _CLOCK, written)
        if match and _month_number(match["month"]) is not None:
            return _date_of(match)
    raise InputError(
        f"cannot read the date {value[:60]!r}: write a day with a four-digit year, "
        "as in 2004-09-07, 20040907, 07/09/2004 or '7 settembre 2004'"
    )


def _date_of(match: re.Match[str]) -> datetime.date:
    try:
        return datetime.date(int(match["year"]), _month_number(match["month"]) or 0, int(match["day"]))
    except ValueError:
        hint = " (the day comes before the month)" if match.start("day") < match.start("year") else ""
        raise InputError(f"the date {match[0]!r} does not exist{hint}") from None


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
    return {name: number for number, name in enumerate(_ENGLISH_MONTHS, 1)} | italian
