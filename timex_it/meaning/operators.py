"""Everything that the `means` of a rule may name."""

from collections.abc import Callable
from typing import Any

from timex_it.meaning import lengths, numbers, points
from timex_it.meaning.types import Origin
from timex_it.meaning.units import UNITS

_OPERATORS: tuple[Callable[..., Any], ...] = (
    *(numbers.integer, numbers.decimal),
    *(points.year, points.short_year, points.fiscal, points.decade, points.era),
    *(
        points.date,
        points.nth,
        points.nth_weekday,
        points.holding,
        points.unknown,
        points.the_day,
        points.today_or_nowadays,
        points.same_in,
        points.usually_pm,
        points.season,
        points.easter,
    ),
    *(points.day_part, points.clock, points.minutes_past, points.in_half, points.zoned),
    *(points.of, points.occurrence, points.generic, points.reference, points.point_back, points.no_value),
    *(lengths.length, lengths.maybe_length, lengths.plus, lengths.and_fraction, lengths.at_least),
    *(
        lengths.shift,
        lengths.current,
        lengths.offset,
        lengths.counted_from,
        lengths.anchored,
        lengths.stretch,
        lengths.age,
    ),
    *(
        lengths.every,
        lengths.rate,
        lengths.modified,
        lengths.bounded,
        lengths.lasting,
        lengths.approximately,
        lengths.with_number,
    ),
)
_LABELS = (
    *("START", "MID", "END", "APPROX", "MORE_THAN", "LESS_THAN", "EQUAL_OR_MORE", "EQUAL_OR_LESS"),
    *("ENDING", "STARTING", "WITHIN", "BEFORE", "AFTER", "EVERY"),
)

OPERATORS = {operator.__name__: operator for operator in _OPERATORS}
CONSTANTS: dict[str, object] = {
    **UNITS,
    **{label: label for label in _LABELS},
    **{"NOW": Origin.NOW, "THEN": Origin.THEN, "SOME": None, "YES": True},
}
