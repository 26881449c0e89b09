"""The names under which an expression's attributes are read, written and compared."""

from __future__ import annotations

from datetime import timedelta
from functools import lru_cache
from operator import attrgetter
from typing import Any

from timex_it.document import POSITIONS as POSITIONS
from timex_it.document import Scheme, Timex
from timex_it.intervals import Interval

ATTRIBUTES: dict[Scheme, tuple[str, ...]] = {
    "timex2": ("val", "mod", "set", "anchor_val", "anchor_dir"),
    "timex3": ("type", "value", "mod", "quant", "freq", *POSITIONS),
}
POINTERS = dict(zip(POSITIONS, ("anchorTimeID", "beginPoint", "endPoint"), strict=True))
ANNOTATORS_ONLY = ("non_specific", "comment")  # TIMEX2 has them, and the tagger never gives them
BEYOND_TIMEX = ("certainty", "bound", "recurrence")  # ours: neither standard has a place for them
FIELDS = {scheme: ("start", "end", "text", "kind", *names) for scheme, names in ATTRIBUTES.items()}
_GETTERS = {scheme: attrgetter(*names) for scheme, names in FIELDS.items()}


def field_values(timex: Timex, scheme: Scheme) -> tuple[Any, ...]:
    """The values of `FIELDS[scheme]`."""
    return _GETTERS[scheme](timex)


def as_written(interval: Interval) -> Interval:
    """Naive and widened to whole seconds: a column with two spellings of time is read as text, or refused."""
    start, end = naive = interval.naive()
    if not (start.microsecond or end.microsecond):
        return naive
    return Interval(start.replace(microsecond=0), end + timedelta(microseconds=-end.microsecond % 1_000_000))


def iso_ends(interval: Interval) -> tuple[str, str]:
    return _iso_ends(as_written(interval))


@lru_cache(maxsize=4096)
def _iso_ends(interval: Interval) -> tuple[str, str]:
    return interval.start.isoformat(), interval.end.isoformat()
