"""The resolved value of an expression, before a scheme writes it."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from timex_it.meaning import units
from timex_it.meaning.types import Amount, Length
from timex_it.meaning.units import Unit
from timex_it.resolving.periods import Period


@dataclass(slots=True)
class Value:
    val: str | None = None
    period: Period | None = None
    anchor_val: str | None = None
    anchor_dir: str | None = None
    reason: str = ""  # why this date was chosen, for `explain`
    origin: Period | None = None  # what an offset was counted from
    is_generic: bool = False  # a habit or a set: no time in particular


def dated(found: Period | None, reason: str) -> Value:
    return Value(found.val, found, reason=reason) if found else Value(reason="there is no such date")


def generic(found: Period | None, reason: str) -> Value:
    return Value(found and found.val, found, reason=reason, is_generic=True)


def duration_value(length: Length) -> str:
    days = clock = ""
    for amount, unit in length.parts:
        if unit.seconds < units.DAY.seconds:
            clock += _written(amount, unit)
        else:
            days += _written(amount, unit)
    return f"P{days}T{clock}" if clock else f"P{days}"


def _written(amount: Amount, unit: Unit) -> str:
    digits = f"{amount.normalize():f}" if isinstance(amount, Decimal) else "X" if amount is None else amount
    return f"{digits}{unit.code}"


def anchor_grain(unit: Unit) -> Unit:
    """The grain at which a length in this unit is anchored."""
    if unit.months:
        return units.YEAR if unit.months >= 12 else units.MONTH
    return units.WEEK if unit is units.WEEK else units.DAY
