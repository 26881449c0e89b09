"""Lines that end a sentence without a full stop: a headline, and each line of a list or a chat."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from itertools import compress, count, repeat
from operator import contains

from timex_it.compiler.spelling import SPACES
from timex_it.parsing.scan import Scan

HEADLINE_LIMIT = 32  # the position by which a headline has ended
_SECOND_WORD = 3  # a scan opens with two paragraph breaks, and closes with two
_ENDS_WITH_NO_STOP = re.compile(r"\n(?<![.!?\n]\n)(?<![.!?\n]\r\n)(?!\s*+\Z|\r*+\n)")
# A text in which a line opens in lower case has been wrapped at a margin, and its line ends mean nothing.
_WRAPPED = re.compile(r"\n\W*+[a-zà-ù]")


def headline_end(scan: Scan, runs_on: Container[str]) -> int:
    """Where the headline ends: a short first line with no full stop, before one that opens anew. Else 0."""
    opening = scan.tokens[: min(HEADLINE_LIMIT, len(scan.tokens) - 3)]
    position = next(_line_starts(opening)) if "\n" in "".join(opening) else 0
    if position < _SECOND_WORD or scan.symbols[position - 1] in runs_on:
        return 0
    return 0 if scan.tokens[position].lstrip(SPACES)[:1].islower() else position


def unmarked_ends(scan: Scan, runs_on: Container[str], headline: int) -> list[int]:
    """In order, the positions at which a line starts a sentence though the one before it has no stop."""
    if not _ENDS_WITH_NO_STOP.search(scan.text) or _WRAPPED.search(scan.text):
        return [headline] if headline else []
    return [position for position in _line_starts(scan.tokens) if scan.symbols[position - 1] not in runs_on]


def _line_starts(tokens: Sequence[str]) -> Iterator[int]:
    return compress(count(), map(contains, tokens, repeat("\n")))
