import datetime
import io
import re
from pathlib import Path

import pytest

from timex_it import InputError, Selection, Tagger
from timex_it.batch.output import assemble
from timex_it.formats.table_writer import CSV

pandas = pytest.importorskip("pandas")

from timex_it.integrations.pandas import expressions_of, to_excel  # noqa: E402


@pytest.fixture
def articles():
    return pandas.DataFrame(
        {
            "Testo": [
                "Salpò nel 1492. Ieri la festa.",
                None,
                "Niente.",
                "=Aperto\x0b dal 5 al 7 maggio 2004.",
            ],
            "data": pandas.to_datetime(["2004-09-07 14:30", None, None, None]),
            "kind": ["storia", "", "", "=1+1"],
            "page": [3, 4, 5, 6],
        },
        index=["a", "b", "b", "d"],
    )


def test_a_row_for_each_expression(articles):
    before = articles.copy()
    found = expressions_of(articles)
    assert found[["id", "val", "original_kind", "page"]].values.tolist() == [
        ["a", "1492", "storia", 3],
        ["a", "2004-09-06", "storia", 3],
        ["d", "2004-05-05", "=1+1", 6],
        ["d", "2004-05-07", "=1+1", 6],
    ]
    assert (found.date[0], found.time[0]) == (datetime.datetime(2004, 9, 7), "14:30:00")
    assert (found.interval_start[0], found.sentence[1]) == (datetime.datetime(1492, 1, 1), "Ieri la festa.")
    assert found.range.dropna().tolist() == [1, 1]
    assert articles.equals(before)


@pytest.mark.parametrize("scheme", ["timex2", "timex3"])
def test_the_columns_are_the_table_s_and_their_types_never_vary(articles, scheme):
    full, empty = (expressions_of(some, tagger=Tagger(scheme=scheme)) for some in (articles, articles[:0]))
    assemble(CSV, scheme, [], header := io.BytesIO())
    assert list(full) == [*pandas.read_csv(io.BytesIO(header.getvalue())), "original_kind", "page"]
    assert (len(empty), empty.dtypes.to_dict()) == (0, full.dtypes.to_dict())


def test_named_columns_and_a_selection(articles):
    named = articles.set_axis([0, "when", "kind", "n"], axis="columns")
    found = expressions_of(named, 0, "when", "n", selection=Selection("2004-09"))
    assert found[["id", "text"]].values.tolist() == [[3, "Ieri"]]


@pytest.mark.parametrize(
    "dates",
    [
        ["5/3/2024", "20/3/2024", None],
        ["3/5/2024", "3/20/2024", ""],
        [20240305, 20240320, float("nan")],
        [datetime.date(2024, 3, 5), "20 marzo 2024", pandas.NA],
        pandas.to_datetime(["2024-03-05 00:30+01:00", "2024-03-20 23:30+01:00", None]),
    ],
)
def test_dates_as_people_keep_them(dates):
    found = expressions_of(pandas.DataFrame({"text": "Parte oggi.", "date": dates}))
    assert found.val.tolist() == ["2024-03-05", "2024-03-20", "XXXX-XX-XX"]


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"x": ["ieri"]}, {}, r"no column 'text' \(found 'x'\)"),
        ({"text": ["ieri"]}, {"date": "day"}, "no column 'day'"),
        ({"text": ["ieri", 3]}, {}, "row 1: the text is not a string"),
        ({"text": ["ieri"], "date": ["2004-02-30"]}, {}, "row 0: .* does not exist"),
        ({"text": ["a", "b"], "date": ["20/3/2024", "3/20/2024"]}, {}, "one order"),
    ],
)
def test_bad_input(columns, options, message):
    with pytest.raises(InputError, match=message):
        expressions_of(pandas.DataFrame(columns), **options)


def test_other_data_is_no_date():
    found = expressions_of(pandas.DataFrame({"text": ["nel 1492"], "data": ["a, b"]}))
    assert found[["val", "data"]].values.tolist() == [["1492", "a, b"]]


def test_parquet_in_and_out(articles, tmp_path):
    pytest.importorskip("pyarrow")
    articles.to_parquet(tmp_path / "in.parquet")
    expressions_of(pandas.read_parquet(tmp_path / "in.parquet")).to_parquet(tmp_path / "out.parquet")
    pandas.testing.assert_frame_equal(pandas.read_parquet(tmp_path / "out.parquet"), expressions_of(articles))


def test_excel_in_and_out(articles, tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    articles["sent"] = pandas.Timestamp("2004-09-07 10:00+02:00")
    to_excel(articles, tmp_path / "in.xlsx")
    assert expressions_of(pandas.read_excel(tmp_path / "in.xlsx")).val[1] == "2004-09-06"

    to_excel(expressions_of(articles), tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert "f" not in {cell.data_type for row in sheet.iter_rows() for cell in row}
    columns = {name: cells for name, *cells in sheet.iter_cols(values_only=True)}
    assert columns["interval_start"][:2] == ["1492-01-01T00:00:00", datetime.datetime(2004, 9, 6)]
    assert (columns["original_kind"][2], columns["sent"][0]) == ("=1+1", "2004-09-07T10:00:00+02:00")


def test_the_examples_in_the_manual(tmp_path, monkeypatch):
    pytest.importorskip("openpyxl")
    pytest.importorskip("pyarrow")
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[1] / "docs" / "pipelines.md").read_text("utf-8")
    exec("".join(re.findall(r"```python(.*?)```", manual.partition("## spaCy")[0], re.DOTALL)), {})
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".parquet", ".xlsx"]
