"""Cuts JSON of any length into its outermost objects, however they lie on lines."""

from __future__ import annotations

import re
from collections.abc import Iterator

from timex_it.decoding import MAX_DOCUMENT_SIZE, TOO_LARGE, TextStream
from timex_it.errors import InputError

_BLOCK_SIZE = 1 << 20
_BETWEEN = re.compile(r"[\s\[\],\ufeff]*+")
# All up to the next brace that is not in a string.
_TO_BRACE = re.compile(r'(?:[^"{}]++|"(?:[^"\\]++|\\.)*+")*+([{}])', re.DOTALL)


def starts_array(start: bytes) -> bool:
    return re.match(rb"[\s\0\x80-\xff]*+\[", start) is not None


def cut_objects(stream: TextStream) -> Iterator[tuple[int, str]]:
    """Each object of an array or a sequence, decoded, after the number of its line."""
    text, position, line, open_arrays = "", 0, 1, 0
    while True:
        gap = _BETWEEN.match(text, position)
        assert gap
        position, line = gap.end(), line + gap[0].count("\n")
        open_arrays += gap[0].count("[") - gap[0].count("]")
        if text[position : position + 1] not in ("{", ""):
            raise InputError(f"expected a JSON object on line {line}, and found {text[position:][:20]!a}")
        if end := _end_of_object(text, position):
            yield line, stream.decode(text[position:end])[0]
            position, line = end, line + text.count("\n", position, end)
        elif len(text) - position > MAX_DOCUMENT_SIZE:
            raise InputError(f"the object on line {line} is {TOO_LARGE}")
        elif block := stream.read(max(len(text) - position, _BLOCK_SIZE)):  # growing: the search starts over
            text, position = text[position:] + block, 0
        elif position < len(text) or open_arrays > 0:
            raise InputError(f"the JSON is cut short, or a quote is missing, from line {line}")
        else:
            return


def _end_of_object(text: str, position: int) -> int | None:
    depth = 0
    while match := _TO_BRACE.match(text, position):
        position, depth = match.end(), depth + (1 if match[1] == "{" else -1)
        if not depth:
            return position
    return None
