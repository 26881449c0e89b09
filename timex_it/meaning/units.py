"""The units of time, and how each is written in a value."""

from __future__ import annotations

from dataclasses import dataclass

_DAY = 86_400
_MONTH = 2_629_746


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    name: str
    seconds: int  # exact up to weeks, a mean above
    code: str  # the letters after the number in a duration
    unknown: str  # the value of a period of this size about which nothing is known
    months: int = 0
    splits_into: tuple[int, Unit] | None = None  # for halves and quarters: 1.5 years are 1 year 6 months
    counted_in: tuple[int, Unit] | None = None  # for units with no letters of their own: a quarter is P3M

    def __repr__(self) -> str:
        return self.name


def _of_months(name: str, months: int, unknown: str) -> Unit:
    return Unit(name, months * _MONTH, "", unknown, months, counted_in=(months, MONTH))


def _of_years(name: str, years: int, code: str, unknown: str) -> Unit:
    return Unit(name, years * YEAR.seconds, code, unknown, years * 12, splits_into=(years, YEAR))


SECOND = Unit("SECOND", 1, "S", "XXXX-XX-XXTXX:XX:XX")
MINUTE = Unit("MINUTE", 60, "M", "XXXX-XX-XXTXX:XX", splits_into=(60, SECOND))
HOUR = Unit("HOUR", 3600, "H", "XXXX-XX-XXTXX", splits_into=(60, MINUTE))
DAY = Unit("DAY", _DAY, "D", "XXXX-XX-XX", splits_into=(24, HOUR))
WEEKEND = Unit("WEEKEND", 2 * _DAY, "WE", "XXXX-WXX-WE")
WEEK = Unit("WEEK", 7 * _DAY, "W", "XXXX-WXX")
MONTH = Unit("MONTH", _MONTH, "M", "XXXX-XX", 1, splits_into=(30, DAY))
BIMESTER = _of_months("BIMESTER", 2, "XXXX-XX")
QUARTER = _of_months("QUARTER", 3, "XXXX-QX")
SEASON = _of_months("SEASON", 3, "XXXX-XX")
FOUR_MONTHS = _of_months("FOUR_MONTHS", 4, "XXXX-XX")
HALF_YEAR = _of_months("HALF_YEAR", 6, "XXXX-HX")
YEAR = Unit("YEAR", 12 * _MONTH, "Y", "XXXX", 12, splits_into=(12, MONTH))
FISCAL_YEAR = Unit("FISCAL_YEAR", YEAR.seconds, "", "FYXXXX", 12, counted_in=(1, YEAR))
DECADE = _of_years("DECADE", 10, "DE", "XXX")
CENTURY = _of_years("CENTURY", 100, "CE", "XX")
MILLENNIUM = _of_years("MILLENNIUM", 1000, "ML", "X")

# Parts of the day count as units too: two nights are P2NI.
MORNING = Unit("MORNING", _DAY, "MO", "XXXX-XX-XXTMO")
AFTERNOON = Unit("AFTERNOON", _DAY, "AF", "XXXX-XX-XXTAF")
EVENING = Unit("EVENING", _DAY, "EV", "XXXX-XX-XXTEV")
NIGHT = Unit("NIGHT", _DAY, "NI", "XXXX-XX-XXTNI")
DAYTIME = Unit("DAYTIME", _DAY, "DT", "XXXX-XX-XXTDT")
DAY_PARTS = (MORNING, AFTERNOON, EVENING, NIGHT, DAYTIME)

# So do the seasons, each of which comes once a year: three summers are P3SU.
WINTER, SPRING, SUMMER, AUTUMN = SEASONS = tuple(
    Unit(name, YEAR.seconds, code, f"XXXX-{code}", 12)
    for name, code in [("WINTER", "WI"), ("SPRING", "SP"), ("SUMMER", "SU"), ("AUTUMN", "FA")]
)

UNITS = {unit.name: unit for unit in list(globals().values()) if isinstance(unit, Unit)}
