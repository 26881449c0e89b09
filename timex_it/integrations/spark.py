"""Adds a column of expressions to a Spark DataFrame."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from pyspark.sql import Column, DataFrame, functions, types

from timex_it.document import Scheme
from timex_it.formats.attributes import COMPUTED, FIELDS, field_values, ranges_of_ends
from timex_it.intervals import Interval
from timex_it.tagger import Tagger

_TYPES: dict[str, types.DataType] = {
    **dict.fromkeys(
        ("start", "end", "anchor_time", "begin_point", "end_point", "range"), types.IntegerType()
    ),
    **dict.fromkeys(("interval_start", "interval_end", "range_start", "range_end"), types.TimestampNTZType()),
}


def with_timexes(
    frame: DataFrame,
    text: str | Column = "text",
    date: str | Column | None = None,
    *,
    output: str = "timexes",
    tagger: Tagger | None = None,
) -> DataFrame:
    """`frame` with the column `output`: an array of structs, or null where the text is null.

    `date` is a column of dates, timestamps or strings; `lit("2004-09-07")` gives every row the same.
    """
    chosen = tagger or Tagger()

    def rows(text: str | None, date: str | None) -> list[tuple[Any, ...]] | None:
        if text is None:
            return None
        document = chosen.tag(text, date)
        ranges = ranges_of_ends(document)
        found = []
        for position, timex in enumerate(document.timexes):
            number, interval = ranges.get(position, (None, None))
            found.append(
                (*field_values(timex, document.scheme), *_ends(timex.interval), number, *_ends(interval))
            )
        return found

    # Spark spells a timestamp in the session's zone; Python would get it in each worker's.
    dates = functions.lit(None) if date is None else functions.col(date) if isinstance(date, str) else date
    tag = functions.udf(rows, _array_type(chosen.scheme), useArrow=False)
    return frame.withColumn(output, tag(text, dates.cast("string")))


def _array_type(scheme: Scheme) -> types.ArrayType:
    names = (*FIELDS[scheme], *COMPUTED)
    return types.ArrayType(
        types.StructType([types.StructField(name, _TYPES.get(name, types.StringType())) for name in names])
    )


def _ends(interval: Interval | None) -> tuple[datetime | None, datetime | None]:
    return (
        (interval.start.replace(tzinfo=None), interval.end.replace(tzinfo=None)) if interval else (None, None)
    )
