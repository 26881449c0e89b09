"""A cache for the hottest look-ups, where `functools.lru_cache` costs too much."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")


class BoundedCache(dict[str, Value]):
    """A dict that computes what it lacks. It starts afresh when full, and keeps no long keys."""

    __slots__ = ("_compute", "_longest_key", "_size")

    def __init__(self, compute: Callable[[str], Value], size: int, longest_key: int) -> None:
        self._compute, self._size, self._longest_key = compute, size, longest_key

    def __missing__(self, key: str) -> Value:
        value = self._compute(key)
        if len(key) <= self._longest_key:
            if len(self) >= self._size:
                self.clear()
            self[key] = value
        return value
