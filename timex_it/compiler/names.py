"""Keeps the names that users define apart from the shipped ones, those of later releases included.

Inside the compiler a user's class or pattern `x` is `own.x`, and a shipped one is plain `x`.
"""

from collections.abc import Iterable

from timex_it.compiler import released

OWN, SHIPPED = "own.", "shipped."


def own_names_among(classes: Iterable[str], patterns: Iterable[str]) -> frozenset[str]:
    """Of the names that users' files define, those that do not extend a shipped class."""
    return frozenset(
        name for name in (*(set(classes) - released.OPEN_CLASSES), *patterns) if not name.startswith(SHIPPED)
    )


def qualified(name: str, own_names: frozenset[str]) -> str:
    """The compiler's name for one written in a file. The shipped files have no `own_names`."""
    return OWN + name if name in own_names else name.removeprefix(SHIPPED)


def as_written(name: str) -> str:
    return name.removeprefix(OWN)
