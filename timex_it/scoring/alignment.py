"""Moves tags between two copies of a document, which may differ in markup, header and spacing."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from timex_it.document import Timex
from timex_it.formats.markup.source import Layout, Source, Span
from timex_it.formats.markup.syntax import fit_for_xml


def common_views(one: Source, other: Source) -> tuple[Layout, Layout] | None:
    """A text of each, with or without its headers, such that the two differ in spacing at most."""
    for view, other_view in product(one.views, other.views):
        if view.text == other_view.text or _squeezed(view.text) == _squeezed(other_view.text):
            return view, other_view
    return None


def move_tags(marks: Iterable[Timex], source: Source, target: Source) -> list[Timex]:
    """Tags placed in the markup of `source`, as tags of the whole text of `target`, a copy of it.

    Those in a header that `target` lacks are left out.
    """
    views = common_views(source, target)
    assert views, "the caller checks that the texts agree"
    view, target_view = views
    respace = _Respacing(view.text, target_view.text) if view.text != target_view.text else None
    moved = []
    for mark in marks:
        span = view.to_text(mark.start, mark.end)
        if respace:
            span = respace(*span)
        start, end = target.whole.to_text(*target_view.to_markup(*span))
        if start < end or mark.start == mark.end:
            moved.append(replace(mark, start=start, end=end, text=target.whole.text[start:end]))
    return moved


def _squeezed(text: str) -> str:
    return "".join(fit_for_xml(text).split())


class _Respacing:
    """Converts spans between two texts that have the same characters, spaces aside."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = ([m.start() for m in re.finditer(r"\S", fit_for_xml(t))] for t in (old, new))
        self._length = len(new)

    def __call__(self, start: int, end: int) -> Span:
        old, new = self._old, self._new
        first, last = bisect_left(old, start), bisect_left(old, end) - 1
        new_end = min(new[last] + end - old[last], self._length) if last >= 0 else 0
        if first > last:
            return new_end, new_end
        return max(new[first] - (old[first] - start), 0), new_end
