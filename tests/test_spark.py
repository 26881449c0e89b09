import os
import re
import sys
from datetime import date, datetime
from pathlib import Path

import pytest

from timex_it import Tagger

sql = pytest.importorskip("pyspark.sql")

from timex_it.integrations.spark import with_timexes  # noqa: E402


@pytest.fixture(scope="module")
def spark():
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    builder = sql.SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    session = builder.config("spark.sql.session.timeZone", "Europe/Rome").getOrCreate()
    yield session
    session.stop()


def test_adds_a_column(spark):
    rows = [
        ("Sarà aperta dal 5 all'8 ottobre.", date(2004, 9, 7)),
        ("ieri", None),
        ("niente", None),
        (None, None),
    ]
    frame = with_timexes(spark.createDataFrame(rows, "body string, day date"), "body", "day")
    dated, undated, plain, null = (row.timexes for row in frame.collect())
    assert frame.columns == ["body", "day", "timexes"]
    assert [(timex.start, timex.text, timex.val, timex.range) for timex in dated] == [
        (12, "dal 5", "2004-10-05", 1),
        (18, "all'8 ottobre", "2004-10-08", 1),
    ]
    assert (dated[0].interval_start, dated[0].range_end) == (datetime(2004, 10, 5), datetime(2004, 10, 9))
    assert (undated[0].val, plain, null) == ("XXXX-XX-XX", [], None)


def test_a_timestamp_gives_its_day_in_the_session_zone(spark):
    frame = spark.sql("select 'oggi' as text, timestamp '2004-09-07 00:30:00' as sent")
    [timex] = with_timexes(frame, date="sent", output="t", tagger=Tagger(scheme="timex3")).first().t
    assert (timex.type, timex.value) == ("DATE", "2004-09-07")


def test_a_timestamp_keeps_its_time_of_day(spark):
    frame = spark.sql("select 'Partito tre ore fa.' as text, timestamp '2004-09-07 01:30:00' as sent")
    [timex] = with_timexes(frame, date="sent").first().timexes
    assert (timex.val, timex.certainty) == ("2004-09-06T22:30", "sure")


def test_bounds_and_recurrences(spark):
    frame = spark.sql("select 'Pagare entro il 2010. Apre ogni lunedì.' as text")
    deadline, habit = with_timexes(frame).first().timexes
    assert (deadline.bound, habit.recurrence) == ("until", "FREQ=WEEKLY;BYDAY=MO")


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_any_year_reaches_pandas(spark):
    pytest.importorskip("pandas")
    frame = spark.sql("select 'Partì nel 1492. Tornò nel 1992.' as text")
    table = with_timexes(frame).selectExpr("inline(timexes)").toPandas()
    assert table.interval_start.dropna().tolist() == [datetime(1992, 1, 1)]
    assert table.interval_iso[0] == "1492-01-01T00:00:00/1493-01-01T00:00:00"
    assert table.sentence.tolist() == ["Partì nel 1492.", "Tornò nel 1992."]
    assert with_timexes(frame, any_year=True).first().timexes[0].interval_start == datetime(1492, 1, 1)


def test_dates_are_optional_but_never_guessed(spark):
    frame = spark.sql("select 'oggi' as text")
    assert with_timexes(frame).first().timexes[0].val == "XXXX-XX-XX"
    with pytest.raises(Exception, match="'2004-02-30' does not exist"):
        with_timexes(frame, date=sql.functions.lit("2004-02-30")).collect()


def test_the_example_in_the_manual(spark):
    manual = (Path(__file__).parents[1] / "docs" / "pipelines.md").read_text("utf-8")
    exec(re.search(r"## Spark.*?```python(.*?)```", manual, re.DOTALL)[1], {})
