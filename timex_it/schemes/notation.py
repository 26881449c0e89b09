"""Periods, lengths and references as the strings of VAL and ANCHOR_VAL."""

from __future__ import annotations

from decimal import Decimal
from functools import lru_cache

from timex_it.meaning import units
from timex_it.meaning.types import Amount, Length
from timex_it.meaning.units import Unit
from timex_it.resolving.calendar.periods import Period, TimeOfDay
from timex_it.resolving.values import Value

_REFERENCES = {-1: "PAST_REF", 0: "PRESENT_REF", 1: "FUTURE_REF"}
_CODES = {
    units.SECOND: "S",
    units.MINUTE: "M",
    units.HOUR: "H",
    units.DAY: "D",
    units.WEEKEND: "WE",
    units.WEEK: "W",
    units.MONTH: "M",
    units.YEAR: "Y",
    units.DECADE: "DE",
    units.CENTURY: "CE",
    units.MILLENNIUM: "ML",
    **dict(zip(units.DAY_PARTS, ("MO", "AF", "EV", "NI", "DT"), strict=True)),
    **dict(zip(units.SEASONS, ("WI", "SP", "SU", "FA"), strict=True)),
}
_TERMS = {units.BIMESTER: "B", units.QUARTER: "Q", units.FOUR_MONTHS: "Qu", units.HALF_YEAR: "H"}
_DIGITS = {units.DECADE: 3, units.CENTURY: 2, units.MILLENNIUM: 1}
_YEARS_AGO = {"GA": 10**9, "MA": 10**6, "KA": 10**3}


def val_of(value: Value) -> str | None:
    if value.length is not None:
        return length_string(value.length)
    if value.reference is not None:
        return _REFERENCES[value.reference]
    return value.period and period_string(value.period)


@lru_cache(maxsize=4096)
def length_string(length: Length) -> str:
    days = clock = ""
    for amount, unit in length.parts:
        if unit.seconds < units.DAY.seconds:
            clock += _amount(amount) + _CODES[unit]
        else:
            days += _amount(amount) + _CODES[unit]
    return f"P{days}T{clock}" if clock else f"P{days}"


@lru_cache(maxsize=8192)
def period_string(period: Period) -> str:
    if period.era == "years ago":
        years = period.year or 0
        code = next(code for code, size in _YEARS_AGO.items() if years >= size)
        return code + _amount(Decimal(years) / _YEARS_AGO[code])
    date = "" if period.is_dayless else _date(period)
    if period.time is not None:
        return f"{date}T{_time(period.time, period.grain)}"
    return f"{date}T{_CODES[period.part]}" if period.part else date


def _date(period: Period) -> str:
    grain = period.grain
    year = "FY" * (grain is units.FISCAL_YEAR or period.era == "fiscal") + _year(period)
    if grain.months >= 12:
        return year
    if grain is units.SEASON:
        return f"{year}-{_CODES[units.SEASONS[period.term - 1]] if period.term else 'XX'}"
    if grain in _TERMS:
        is_standard = period.term or grain in (units.QUARTER, units.HALF_YEAR)
        return f"{year}-{_TERMS[grain]}{period.term or 'X'}" if is_standard else f"{year}-XX"
    if grain is units.MONTH:
        return f"{year}-{_two_digits(period.month)}"
    if grain is units.WEEK or grain is units.WEEKEND:
        return f"{year}-W{_two_digits(period.week)}{'-WE' if grain is units.WEEKEND else ''}"
    if period.weekday:
        return f"{year}-WXX-{period.weekday}"
    return f"{year}-{_two_digits(period.month)}-{_two_digits(period.day)}"


def _year(period: Period) -> str:
    digits = "XXXX" if period.year is None else f"{period.year:04}"
    if period.era == "some century":
        digits = f"XX{digits[2:]}"
    return ("BC" if period.era == "before Christ" else "") + digits[: _DIGITS.get(period.grain, 4)]


def _time(time: TimeOfDay, grain: Unit) -> str:
    fields = [time.hour] if grain is units.HOUR else [time.hour, time.minute]
    if time.second is not None or grain is units.SECOND:
        fields.append(time.second)
    return ":".join(map(_two_digits, fields)) + (time.fraction and f".{time.fraction}") + time.zone


def _two_digits(number: int | None) -> str:
    return "XX" if number is None else f"{number:02}"


def _amount(amount: Amount) -> str:
    return (
        f"{amount.normalize():f}" if isinstance(amount, Decimal) else "X" if amount is None else str(amount)
    )
