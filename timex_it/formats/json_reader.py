"""JSON in: one object, an array of them, or several in a row. Each is read as a line of JSON Lines is."""

from __future__ import annotations

import io
from collections.abc import Iterator

from timex_it.decoding import TextStream
from timex_it.formats import ReadOptions
from timex_it.formats.json_cutting import cut_objects
from timex_it.formats.jsonl_reader import Numbered, parse, with_named_fields, written_date

__all__ = ["parse", "split", "written_date"]


def split(stream: io.BufferedReader, options: ReadOptions) -> Iterator[Numbered]:
    return with_named_fields(cut_objects(TextStream(stream, options.encoding)), options)
