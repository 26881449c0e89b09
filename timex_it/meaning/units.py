"""The units of time."""

from __future__ import annotations

from dataclasses import dataclass

_DAY = 86_400
_MONTH = 2_629_746


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    name: str
    seconds: int  # exact up to weeks, a mean above
    months: int = 0
    splits_into: tuple[int, Unit] | None = None  # for halves and quarters: 1.5 years are 1 year 6 months
    counted_in: tuple[int, Unit] | None = (
        None  # for units that durations are not written in: a quarter is P3M
    )

    def __repr__(self) -> str:
        return self.name


def _of_months(name: str, months: int) -> Unit:
    return Unit(name, months * _MONTH, months, counted_in=(months, MONTH))


def _of_years(name: str, years: int) -> Unit:
    return Unit(name, years * YEAR.seconds, years * 12, splits_into=(years, YEAR))


SECOND = Unit("SECOND", 1)
MINUTE = Unit("MINUTE", 60, splits_into=(60, SECOND))
HOUR = Unit("HOUR", 3600, splits_into=(60, MINUTE))
DAY = Unit("DAY", _DAY, splits_into=(24, HOUR))
WEEKEND = Unit("WEEKEND", 2 * _DAY)
WEEK = Unit("WEEK", 7 * _DAY)
MONTH = Unit("MONTH", _MONTH, 1, splits_into=(30, DAY))
BIMESTER = _of_months("BIMESTER", 2)
QUARTER = _of_months("QUARTER", 3)
SEASON = _of_months("SEASON", 3)
FOUR_MONTHS = _of_months("FOUR_MONTHS", 4)
HALF_YEAR = _of_months("HALF_YEAR", 6)
YEAR = Unit("YEAR", 12 * _MONTH, 12, splits_into=(12, MONTH))
FISCAL_YEAR = Unit("FISCAL_YEAR", YEAR.seconds, 12, counted_in=(1, YEAR))
DECADE = _of_years("DECADE", 10)
CENTURY = _of_years("CENTURY", 100)
MILLENNIUM = _of_years("MILLENNIUM", 1000)

# Parts of the day count as units too: two nights are P2NI.
MORNING, AFTERNOON, EVENING, NIGHT, DAYTIME = DAY_PARTS = tuple(
    Unit(name, _DAY) for name in ("MORNING", "AFTERNOON", "EVENING", "NIGHT", "DAYTIME")
)
# So do the seasons, each of which comes once a year: three summers are P3SU.
WINTER, SPRING, SUMMER, AUTUMN = SEASONS = tuple(
    Unit(name, YEAR.seconds, 12) for name in ("WINTER", "SPRING", "SUMMER", "AUTUMN")
)

UNITS = {unit.name: unit for unit in list(globals().values()) if isinstance(unit, Unit)}
