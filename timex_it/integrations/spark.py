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
        return list(expression_rows(chosen.tag(text, date)))

    # Spark spells a timestamp in the session's zone; Python would get it in each worker's.
    dates = functions.lit(None) if date is None else functions.col(date) if isinstance(date, str) else date
    tag = functions.udf(rows, _array_type(chosen.scheme), useArrow=False)
    return frame.withColumn(output, tag(text, dates.cast("string")))


def _array_type(scheme: Scheme) -> types.ArrayType:
    names = EXPRESSION_COLUMNS[scheme]
    return types.ArrayType(
        types.StructType([types.StructField(name, _TYPES.get(name, types.StringType())) for name in names])
    )
