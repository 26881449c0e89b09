"""Refuses at once a document that would not fit in 4 GB of memory."""

from __future__ import annotations

from collections.abc import Callable

from timex_it.document import Document
from timex_it.errors import InputError

# Bytes that reading, writing and scoring add to the tagger's own, measured at their costliest and rounded up.
_PER_CHARACTER, _PER_TAG, _PER_PIECE_OF_MARKUP = 15, 800, 300
_BUDGET = 3_400_000_000  # the rest is for Python, the rules, the allocator's waste and the error of a sample
_SURELY_FITS = 3_000_000  # characters
_PIECES, _PIECE_SIZE = 200, 250  # of the sample


def check_fits(document: Document, tag: Callable[[str], Document]) -> None:
    """Tags a sample of a long text, and scales up the memory that this takes."""
    text = document.text
    if len(text) <= _SURELY_FITS:
        return
    sample = _sample_of(text)
    tags = len(tag(sample).timexes)  # this also fills the caches, which do not grow with the text
    per_character = (_peak_memory(lambda: tag(sample)) + tags * _PER_TAG) / len(sample) + _PER_CHARACTER
    pieces = len(getattr(document.source, "pieces", ()))
    if len(text) * per_character + pieces * _PER_PIECE_OF_MARKUP > _BUDGET:
        raise InputError(
            f"a text of {len(text) // 1_000_000} MB, so dense with dates, numbers or marks, would not "
            "fit in 4 GB of memory: cut it into several documents"
        )


def _sample_of(text: str) -> str:
    """Short pieces taken all along the text, at places that no regular layout can follow."""
    from random import Random

    random, stride = Random(0), len(text) // _PIECES
    starts = (number * stride + random.randrange(stride - _PIECE_SIZE) for number in range(_PIECES))
    return "\n\n".join(text[start : start + _PIECE_SIZE] for start in starts)


def _peak_memory(work: Callable[[], object]) -> int:
    import tracemalloc

    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        before, _ = tracemalloc.get_traced_memory()
        tracemalloc.reset_peak()
        work()
        return tracemalloc.get_traced_memory()[1] - before
    finally:
        if not was_tracing:
            tracemalloc.stop()
