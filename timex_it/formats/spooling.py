"""Holds a stream's records back while the rest of it is looked at, with flat memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

from timex_it.errors import InputError

T = TypeVar("T")

_IN_MEMORY = 1 << 22  # bytes; more go to a temporary file


def held_back(items: Iterator[T], is_enough: Callable[[T], bool], finish: Callable[[], None]) -> Iterator[T]:
    """All the items, but none until one `is_enough`. If none is, `finish` may raise to refuse them all."""
    import pickle
    import tempfile

    count, is_settled, fault = 0, False, None
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as spool:
        try:
            for item in items:
                pickle.dump(item, spool)
                count += 1
                if is_settled := is_enough(item):
                    break
        except (InputError, EOFError) as error:  # what came before a fault is still good
            fault = error
        if count and not is_settled:
            finish()
        spool.seek(0)
        for _ in range(count):
            yield pickle.load(spool)
    if fault:
        raise fault
    yield from items
