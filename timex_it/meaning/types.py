"""The kinds of meaning. They are shared between parses and threads: never change one in place."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum

from timex_it.document import Kind
from timex_it.meaning.units import Unit

Amount = int | Decimal | None  # None is "some"


class Origin(Enum):
    """What a relative expression counts from, when its anchor is not written."""

    NOW = "the document date"
    THEN = "the time being spoken of"


@dataclass(slots=True, eq=False)
class Meaning:
    """On its own, a time with no value: an era, a half of a match, "a long time"."""

    kind: Kind = field(default="underspecified", kw_only=True, repr=False)
    mod: str | None = field(default=None, kw_only=True, repr=False)
    # The unit in which it comes round, while the text leaves that one open: YEAR for "7 September".
    cycle: Unit | None = field(default=None, kw_only=True, repr=False)


def cycle_of(position: Meaning) -> Unit:
    """The cycle of a meaning that is known to have one."""
    assert position.cycle is not None
    return position.cycle


@dataclass(slots=True, eq=False)
class Numbered(Meaning):
    """A year, decade, century or millennium, by the digits of its value: 2004, 198, 19, 2."""

    unit: Unit
    number: int
    before_christ: bool = False
    lacks_century: bool = False
    centuries_from_now: int | None = None  # where it lacks one: -1 in "the Thirties of last century"


@dataclass(slots=True, eq=False)
class Date(Meaning):
    """The parts of a date below the year."""

    month: int | None
    day: int | None
    weekday: int | None


@dataclass(slots=True, eq=False)
class Nth(Meaning):
    """The nth unit, or the nth such weekday, of a longer period. Negative numbers count from its end."""

    number: int
    unit: Unit
    weekday: int | None = None


@dataclass(slots=True, eq=False)
class Easter(Meaning):
    days_after: int


@dataclass(slots=True, eq=False)
class DayPart(Meaning):
    part: Unit


@dataclass(slots=True, eq=False)
class Clock(Meaning):
    hour: int
    minute: int  # negative in "a quarter to eight"
    second: int | None
    half_is_open: bool  # "at five" may be 17:00; "05:00" and "noon" say which half of the day they are in
    zone: str = ""  # as a value ends: "Z", "+01", "+05:30"
    fraction: str = ""  # the digits after the seconds


@dataclass(slots=True, eq=False)
class Of(Meaning):
    """A position inside a frame: a day of a year, a clock time of a day."""

    inner: Meaning
    frame: Meaning


@dataclass(slots=True, eq=False)
class Occurrence(Meaning):
    """The last (-1), current (0) or next (1) time that a position comes round."""

    position: Meaning
    direction: int
    origin: Origin | Meaning
    count: int = 1  # 2 in "the second Sunday after Easter"


@dataclass(slots=True, eq=False)
class Generic(Meaning):
    """A position in no cycle in particular: "by night"."""

    position: Meaning


@dataclass(slots=True, eq=False)
class Holding(Meaning):
    """The unit that holds a position, or with no position an unknown one."""

    position: Meaning | None
    unit: Unit


@dataclass(slots=True, eq=False)
class Length(Meaning):
    parts: tuple[tuple[Amount, Unit], ...]
    unit: Unit  # the noun that was written first

    @property
    def is_vague(self) -> bool:
        return self.parts[0][0] is None


@dataclass(slots=True, eq=False)
class Shift(Meaning):
    """The period that lies a length before (-1), at (0) or after (1) an origin."""

    length: Length
    direction: int
    origin: Origin | Meaning
    is_counted: bool  # the length is written out, as in "three years ago" but not in "last year"


@dataclass(slots=True, eq=False)
class Anchored(Meaning):
    """A length tied to a time: "the last three years", and ages."""

    length: Length
    anchor_dir: str
    origin: Origin | Meaning


@dataclass(slots=True, eq=False)
class Reference(Meaning):
    """The past (-1), present (0) or future (1) at large."""

    direction: int


@dataclass(slots=True, eq=False)
class PointBack(Meaning):
    """Whatever time is being spoken of, cut to `unit` if there is one, or else `fallback`."""

    unit: Unit | None
    fallback: Meaning
    only_nearby: bool


@dataclass(slots=True, eq=False)
class Today(Meaning):
    """The document date, or the present at large: the context decides."""


@dataclass(slots=True, eq=False)
class SameIn(Meaning):
    """The period just spoken of, in another year."""

    unit: Unit | None
    frame: Meaning


@dataclass(slots=True, eq=False)
class Every(Meaning):
    """A recurrence, by its period (a Length) or by the position that recurs."""

    what: Meaning
    is_rate: bool = False
    quant: str | None = None
    times: int | None = None
    is_vague: bool = False  # "some Thursdays"
    times_unit: Unit | None = None  # DAY in "three days a week"; None counts occasions
    frame: Meaning | None = None  # the period that it is confined to: "every Tuesday of 1999"
