"""The columns of CSV out, and what pandas, polars and DuckDB make of them."""

import csv
import datetime
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from timex_it import Document, Timex
from timex_it.batch.output import assemble
from timex_it.formats import jsonl_writer
from timex_it.formats.table_writer import CSV, TSV


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def written(documents, stream=None, writer=CSV, scheme="timex2"):
    stream = stream or io.BytesIO()
    assemble(writer, scheme, map(writer.render, documents), stream)
    return stream.getvalue()


def rows_of(documents, stream=None, writer=CSV):
    text = written(documents, stream, writer).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=writer.separator))


def article(fields=(), val="2004", **attributes):
    return Document("x", timexes=[Timex(0, 1, "x", "absolute", val, **attributes)], fields=dict(fields))


def test_columns_keep_their_places():
    last = 'interval_start,interval_end,range,range_start,range_end,certainty,bound,recurrence,zone,"sentence",time\r\n'
    assert (
        written([]).decode("utf-8-sig")
        == f"id,date,start,end,text,kind,val,mod,set,anchor_val,anchor_dir,{last}"
    )
    assert written([], scheme="timex3").decode("utf-8-sig") == (
        f"id,date,start,end,text,kind,type,value,mod,quant,freq,anchor_time,begin_point,end_point,{last}"
    )


def test_certainty_bound_recurrence_and_the_time_of_day():
    ours = {"certainty": "likely", "bound": "until", "recurrence": "FREQ=MONTHLY;BYDAY=1MO,-1FR"}
    document = article(**ours)
    document.date, document.time = datetime.date(2004, 9, 7), datetime.time(14, 30)
    [row], record = rows_of([document]), document.to_dict()
    assert ours.items() <= row.items() and ours.items() <= record["timexes"][0].items()
    assert (row["date"], row["time"], record["date"]) == ("2004-09-07", "14:30:00", "2004-09-07T14:30:00")


@pytest.mark.parametrize(
    ("text", "sentence", "cell"),
    [
        ("Piove. Il dott. Neri\nparte oggi.  Poi torna.", (7, 34), "Il dott. Neri parte oggi."),
        ("Piove. «Parto oggi, alle 9.30!» Poi torna.", None, "«Parto oggi, alle 9.30!»"),
        ("Titolo\n\noggi no", None, "oggi no"),
        ("a " * 900 + "oggi" + " b" * 900, (0, 3604), "…" + "a " * 30 + "oggi" + " b" * 30 + "…"),
    ],
)
def test_the_sentence(text, sentence, cell):
    start = text.index("oggi")
    [row] = rows_of([Document(text, timexes=[Timex(start, start + 4, "oggi", sentence=sentence)])])
    assert row["sentence"] == cell


def test_each_field_of_any_record_gets_a_column():
    first = article({"id": 7, "Kind": "cronaca", "lon": "-3,5", "meta": {"tags": ["è"]}, "=a": "=1+1"})
    rows = rows_of([first, *[article()] * 1500, article({"kind": None, "page": -3, "free": True})])
    assert list(rows[0].items())[22:] == [
        *[("original_Kind", "cronaca"), ("lon", "-3,5"), ("meta", '{"tags": ["è"]}'), ("'=a", "'=1+1")],
        *[("original_original_kind", ""), ("page", ""), ("free", "")],
    ]
    assert (rows[-1]["page"], rows[-1]["free"], rows[-1]["lon"]) == ("-3", "true", "")


def test_a_pipe_gets_rows_before_the_input_ends_and_loses_no_field():
    pipe = Pipe()

    def documents():
        yield from [article({"page": 1})] * 1500
        assert pipe.tell() > 0
        yield article({"page": 2, "late": "sì"})

    rows = rows_of(documents(), pipe)
    assert (len(rows), rows[0]["other_fields"]) == (1501, "")
    assert (rows[-1]["page"], json.loads(rows[-1]["other_fields"])) == ("2", {"late": "sì"})
    assert "other_fields" not in rows_of([article()], Pipe())[0]


def test_endless_field_names_share_one_column():
    rows = rows_of([article({f"f{number}": number}) for number in range(300)])
    assert (len(rows[0]), rows[199]["f199"], rows[200]["other_fields"]) == (
        22 + 200 + 1,
        "199",
        '{"f200": 200}',
    )


def test_a_long_document_keeps_every_row():
    document = Document("x" * 2000, timexes=[Timex(at, at + 1, "x") for at in range(2000)], fields={"a": "b"})
    assert [(row["start"], row["a"]) for row in rows_of([document])] == [(str(at), "b") for at in range(2000)]
    record = json.loads(written([document], writer=jsonl_writer))
    assert record == document.to_dict() and len(record["timexes"]) == 2000


texts = st.text("ab\"',;\t\r\n =+-@è", max_size=8)


@given(st.lists(st.dictionaries(st.sampled_from("abc"), texts), max_size=4), st.sampled_from([CSV, TSV]))
def test_fields_come_back_and_are_never_formulas(records, writer):
    for record, row in zip(records, rows_of(map(article, records), writer=writer), strict=True):
        for name, text in record.items():
            assert row[name].replace("'", "") == text.replace("'", "")
            assert not row[name].lstrip(' "').startswith(tuple("=+-@"))


VALUES = ["2004-09-07", "1492", "0476", "2", "2004-09-07T10:00+05:30", "2004-09-07T10:00:30.25"]
STARTS = [(2004, 9, 7), (1492, 1, 1), (476, 1, 1), (2000, 1, 1), (2004, 9, 7, 10), (2004, 9, 7, 10, 0, 30)]


@pytest.fixture(scope="module", params=["P1D", "2004-09-07"], ids=["after empty cells", "after plain days"])
def table(request, tmp_path_factory):
    """More rows than any of the three looks at to choose its types, and then the odd ones."""
    path = tmp_path_factory.mktemp("tables") / "expressions.csv"
    plain = article(val="P1D")
    plain.timexes += article(val=request.param).timexes * 25_000
    path.write_bytes(written([plain, *(article({"title": 'a, "b"\nc'}, val) for val in VALUES)]))
    return path


def test_pandas_reads_the_dates(table):
    pandas = pytest.importorskip("pandas", "3")  # before it, a timestamp holds no year before 1677
    frame = pandas.read_csv(table, parse_dates=["date", "interval_start", "interval_end", "range_start"])
    assert frame.interval_start.tail(6).tolist() == [datetime.datetime(*start) for start in STARTS]
    assert frame.interval_end.iloc[-1] == datetime.datetime(2004, 9, 7, 10, 0, 31)
    assert pandas.to_datetime(pandas.read_csv(table).interval_start).equals(frame.interval_start)


@pytest.mark.parametrize("try_parse_dates", [False, True])
def test_polars_reads_the_dates(table, try_parse_dates):
    polars = pytest.importorskip("polars")
    starts = polars.read_csv(table, try_parse_dates=try_parse_dates)["interval_start"]
    starts = starts.str.to_datetime() if starts.dtype == polars.String else starts
    assert starts.tail(6).to_list() == [datetime.datetime(*start) for start in STARTS]


def test_duckdb_reads_the_dates(table):
    duckdb = pytest.importorskip("duckdb")
    found = duckdb.sql(
        f"select interval_start::timestamp, title from '{table}' where title is not null"
    ).fetchall()
    assert found == [(datetime.datetime(*start), 'a, "b"\nc') for start in STARTS]
    assert duckdb.sql(f"select val from '{table}' where interval_start < '1500-01-01'").fetchall() == [
        ("1492",),
        ("0476",),
    ]
