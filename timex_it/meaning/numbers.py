"""Operators that read the digits of a token."""

from decimal import Decimal


def integer(digits: str | None) -> int | None:
    """The number that some digits spell, whatever separates their groups."""
    return None if digits is None else int("".join(filter(str.isdigit, digits)))


def decimal(whole: str, fraction: str) -> Decimal:
    """A number from the digits before and after its decimal mark."""
    return Decimal(f"{whole}.{fraction}")
