"""Operators that read the digits of a token."""

from decimal import Decimal
from itertools import pairwise

_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}


def integer(digits: str | None) -> int | None:
    """The number that some digits spell, whatever separates their groups."""
    return None if digits is None else int("".join(filter(str.isdigit, digits)))


def decimal(whole: str, fraction: str) -> Decimal:
    """A number from the digits before and after its decimal mark."""
    return Decimal(f"{whole}.{fraction}")


def roman(letters: str) -> int:
    """The value of a Roman numeral."""
    values = [_ROMAN[letter] for letter in letters]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))
