"""From a pandas DataFrame of articles to one of expressions."""

from __future__ import annotations

import datetime
import os
import re
from collections.abc import Hashable
from typing import Any

import numpy
import pandas

from timex_it.dates import DocumentDate, order_shown, read_date
from timex_it.document import Document
from timex_it.errors import InputError
from timex_it.formats import ReadOptions
from timex_it.formats.fields import date_field, default_field, find_field
from timex_it.formats.rows import (
    EXPRESSION_COLUMNS,
    INTEGER_COLUMNS,
    TIMESTAMP_COLUMNS,
    expression_rows,
    free_name,
    table_columns,
)
from timex_it.selection import Selection
from timex_it.tagger import Tagger

# Microseconds, because nanoseconds reach back only to 1677.
_DTYPES: dict[str, Any] = {
    **dict.fromkeys(INTEGER_COLUMNS, "Int64"),
    **dict.fromkeys(("date", *TIMESTAMP_COLUMNS), "datetime64[us]"),
}
_NOT_IN_A_WORKBOOK = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def expressions_of(
    articles: pandas.DataFrame,
    text: Hashable | None = None,
    date: Hashable | None = None,
    id: Hashable | None = None,
    *,
    tagger: Tagger | None = None,
    selection: Selection | None = None,
) -> pandas.DataFrame:
    """A row for each expression, with the columns of `timex-it tag --to csv`.

    `text`, `date` and `id` name columns of `articles`; by default, those with the usual names.
    Without an id column, the id is the row's label.
    """
    tagger = tagger or Tagger()
    text_at, date_at, id_at = _places(articles, text, date, id)
    dates = _dates(articles, date_at)
    rows: list[tuple[Any, ...]] = []
    sources: list[int] = []  # for each row, the position of its article
    for position, body in enumerate(_values(articles, text_at)):
        if body is None:
            continue
        if not isinstance(body, str):
            raise InputError(f"row {articles.index[position]}: the text is not a string: {body!r:.60}")
        document = tagger.annotate(Document(body, dates[position].date, time=dates[position].time))
        if kept := selection.apply(document) if selection else document:
            time = kept.time and kept.time.isoformat("seconds")
            rows += [(kept.date, *row, time) for row in expression_rows(kept)]
            sources += [position] * len(kept.timexes)

    repeated = numpy.array(sources, dtype=numpy.intp)
    ids = articles.index.to_flat_index() if id_at is None else articles.iloc[:, id_at]
    columns: dict[str, Any] = {"id": ids.array.take(repeated)}
    for place, name in enumerate(("date", *EXPRESSION_COLUMNS[tagger.scheme], "time")):
        columns[name] = pandas.array([row[place] for row in rows], dtype=_DTYPES.get(name, "string"))
    taken = set(table_columns(tagger.scheme))
    for place, label in enumerate(articles.columns):
        if place not in (text_at, date_at, id_at):
            columns[name := free_name(str(label), taken)] = articles.iloc[:, place].array.take(repeated)
            taken.add(name.lower())
    return pandas.DataFrame(columns)


def to_excel(expressions: pandas.DataFrame, path: str | os.PathLike[str]) -> None:
    """Like `DataFrame.to_excel`, but text is never a formula, and dates that Excel lacks become text."""
    with pandas.ExcelWriter(path, engine="openpyxl") as workbook:
        expressions.astype(object).map(_for_excel).to_excel(workbook, index=False)
        for row in workbook.book.active.iter_rows():
            for cell in row:
                if cell.data_type in ("f", "e"):  # taken for a formula, or for an error such as #N/A
                    cell.data_type = "s"


def _for_excel(value: Any) -> Any:
    if isinstance(value, datetime.date) and (value.year < 1900 or getattr(value, "tzinfo", None)):
        return value.isoformat()
    return (
        _NOT_IN_A_WORKBOOK.sub(lambda found: ascii(found[0])[1:-1], value)
        if isinstance(value, str)
        else value
    )


def _places(
    articles: pandas.DataFrame, text: Hashable | None, date: Hashable | None, id: Hashable | None
) -> tuple[int, int | None, int | None]:
    """The positions of the text, date and id columns."""
    names = [str(label) for label in articles.columns]
    places: dict[str, int] = {}
    for role, wanted in ("text", text), ("date", date), ("id", id):
        name = default_field(names, role) if wanted is None else find_field(names, str(wanted))
        if name is None and (wanted is not None or role == "text"):
            found = ", ".join(map(repr, names[:12])) or "none"
            raise InputError(f"no column {wanted or role!r} (found {found}): name the right one with {role}=")
        if name is not None:
            if names.count(name) > 1:
                raise InputError(f"two columns are named {name!r}: rename one")
            places[role] = names.index(name)
    if date is None and "date" in places:
        first = next((value for value in _values(articles, places["date"]) if value is not None), None)
        if not date_field(dict.fromkeys(names, first), ReadOptions()):  # a column "data" may hold anything
            del places["date"]
    return places["text"], places.get("date"), places.get("id")


def _values(articles: pandas.DataFrame, place: int) -> list[Any]:
    column = articles.iloc[:, place]
    return [None if is_missing else value for value, is_missing in zip(column, column.isna(), strict=True)]


def _dates(articles: pandas.DataFrame, place: int | None) -> list[DocumentDate]:
    if place is None:
        return [DocumentDate()] * len(articles)
    written = _values(articles, place)
    orders = {order_shown(value): value for value in written if isinstance(value, str)}
    if "day first" in orders and "month first" in orders:
        raise InputError(
            f"the day comes first in {orders['day first']!r} and the month in {orders['month first']!r}: "
            "write all the dates in one order"
        )
    dates = []
    for label, value in zip(articles.index, written, strict=True):
        try:
            dates.append(read_date(value, "month first" in orders))
        except InputError as error:
            raise InputError(f"row {label}: {error}") from None
    return dates
