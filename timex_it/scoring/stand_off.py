"""Fits the offsets of stand-off files to their sources."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from timex_it.document import Timex
from timex_it.errors import InputError
from timex_it.formats.markup.counting import COUNTINGS, Counting, Ruler
from timex_it.scoring.comparison import Comparison
from timex_it.scoring.corpus import Copy, StandOff


class Fitting(NamedTuple):
    """A stand-off file's tags for one document, and the copy that they should fit."""

    id: str
    stand_off: StandOff
    copy: Copy


def place_tags(fittings: list[Fitting]) -> tuple[Counting, dict[str, list[Timex]]]:
    """The first counting under which every tag fits, and each document's tags placed in its markup."""
    failures = []
    for counting in COUNTINGS:
        placed: dict[str, list[Timex]] = {fitting.id: [] for fitting in fittings}
        for fitted, (fitting, ruler, timex) in enumerate(_tags(fittings, counting)):
            if (span := ruler.locate(timex)) is None:
                failures.append((fitted, _misfit(fitting, ruler, timex, counting)))
                break
            placed[fitting.id].append(replace(timex, start=span[0], end=span[1]))
        else:
            return counting, placed
    raise max(failures, key=lambda failure: failure[0])[1]  # the counting that got furthest


def _tags(fittings: list[Fitting], counting: Counting) -> Iterator[tuple[Fitting, Ruler, Timex]]:
    for fitting in fittings:
        ruler = Ruler(fitting.copy.source, counting)
        yield from ((fitting, ruler, timex) for timex in fitting.stand_off.timexes)


def _misfit(fitting: Fitting, ruler: Ruler, timex: Timex, counting: Counting) -> InputError:
    found = ruler.text_at(timex)
    fault = "lie outside" if found is None else f"hold {found[:60]!r} in"
    return InputError(
        f"{fitting.stand_off.path}: document {fitting.id}: the offsets {timex.start} to {timex.end - 1} of "
        f"{timex.text[:60]!r} {fault} {fitting.copy.path} (counted as {counting.name}), "
        "and no other way of counting fits every tag"
    )


def check_without_source(comparison: Comparison, gold: StandOff, system: StandOff) -> None:
    """With no text at hand, see at least that tags which overlap quote the same characters there."""
    for g, s in comparison.overlaps:
        one, other = comparison.gold[g], comparison.system[s]
        start, end = max(one.start, other.start), min(one.end, other.end)
        quotes = {
            tuple(tag.text[start - tag.start : end - tag.start].split())
            for tag in (one, other)
            if len(tag.text) == tag.end - tag.start  # else it spells out entities, or has no text
        }
        if len(quotes) > 1:
            raise InputError(
                f"{system.path}: document {comparison.id}: {other.text[:60]!r} at {other.start} contradicts "
                f"{one.text[:60]!r} at {one.start} in {gold.path}: add the source files to align them"
            )
