"""Adds a column of expressions to a Spark DataFrame."""

from __future__ import annotations

from typing import Any

from pyspark.sql import Column, DataFrame, functions, types

from timex_it.document import Scheme
from timex_it.formats.rows import EXPRESSION_COLUMNS, INTEGER_COLUMNS, TIMESTAMP_COLUMNS, expression_rows
from timex_it.tagger import Tagger

_TYPES: dict[str, types.DataType] = {
    **dict.fromkeys(INTEGER_COLUMNS, types.IntegerType()),
    **dict.fromkeys(TIMESTAMP_COLUMNS, types.TimestampNTZType()),
}
# `toPandas` counts in nanoseconds, and one timestamp outside these years makes it fail.
_NANOSECOND_YEARS = range(1678, 2262)


def with_timexes(
    frame: DataFrame,
    text: str | Column = "text",
    date: str | Column | None = None,
    *,
    output: str = "timexes",
    tagger: Tagger | None = None,
    any_year: bool = False,
) -> DataFrame:
    """`frame` with the column `output`: an array of structs, or null where the text is null.

    `date` is a column of dates, timestamps or strings; `lit("2004-09-07")` gives every row the same.
    Timestamps are null outside the years that `toPandas` can convert, unless `any_year` is set.
    """
    chosen = tagger or Tagger()

    def rows(text: str | None, date: str | None) -> list[dict[str, Any]] | None:
        if text is None:
            return None
        return [_struct(row, chosen.scheme, any_year) for row in expression_rows(chosen.tag(text, date))]

    # Spark spells a timestamp in the session's zone; Python would get it in each worker's.
    dates = functions.lit(None) if date is None else functions.col(date) if isinstance(date, str) else date
    tag = functions.udf(rows, _array_type(chosen.scheme), useArrow=False)
    return frame.withColumn(output, tag(text, dates.cast("string")))


def _struct(row: tuple[Any, ...], scheme: Scheme, any_year: bool) -> dict[str, Any]:
    struct = dict(zip(EXPRESSION_COLUMNS[scheme], row, strict=True))
    for name in "interval", "range":
        start, end = struct[f"{name}_start"], struct[f"{name}_end"]
        struct[f"{name}_iso"] = start and f"{start.isoformat()}/{end.isoformat()}"
        if start and not (any_year or (start.year in _NANOSECOND_YEARS and end.year in _NANOSECOND_YEARS)):
            struct[f"{name}_start"] = struct[f"{name}_end"] = None
    return struct


def _array_type(scheme: Scheme) -> types.ArrayType:
    names = (*EXPRESSION_COLUMNS[scheme], "interval_iso", "range_iso")
    return types.ArrayType(
        types.StructType([types.StructField(name, _TYPES.get(name, types.StringType())) for name in names])
    )
