"""Refuses at once a document whose tags would not fit in 4 GB of memory."""

from __future__ import annotations

from collections.abc import Callable

from timex_it.document import Document
from timex_it.errors import InputError

# Bytes, measured with the costliest writer and rounded up.
_PER_CHARACTER, _PER_TAG, _PER_PIECE_OF_MARKUP = 30, 1500, 300
_BUDGET = 3_400_000_000  # the rest is for Python, the rules and the error of a sample
_SURELY_FITS = 3_000_000  # characters: no text has more than a tag in two
_SAMPLES, _SAMPLE_SIZE = 250, 400


def check_fits(document: Document, tag: Callable[[str], Document]) -> None:
    """Estimates a long text's tags from short pieces taken all along it."""
    text = document.text
    if len(text) <= _SURELY_FITS:
        return
    from random import Random

    random, stride = Random(0), len(text) // _SAMPLES
    starts = [number * stride + random.randrange(stride - _SAMPLE_SIZE) for number in range(_SAMPLES)]
    found = sum(len(tag(text[start : start + _SAMPLE_SIZE]).timexes) for start in starts)
    tags = found * len(text) // (_SAMPLES * _SAMPLE_SIZE)
    pieces = len(getattr(document.source, "pieces", ()))
    if len(text) * _PER_CHARACTER + tags * _PER_TAG + pieces * _PER_PIECE_OF_MARKUP > _BUDGET:
        raise InputError(
            f"a text of {len(text) // 1_000_000} MB with about {round(tags, -4):,} expressions would not "
            "fit in 4 GB of memory: cut it into several documents"
        )
