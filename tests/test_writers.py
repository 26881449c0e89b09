"""JSON Lines, tables and IOB2 out, on documents built by the tests."""

import csv
import io
import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timex_it import Document, Range, Timex
from timex_it.batch.output import assemble
from timex_it.formats import FORMATS, ReadOptions, Record, jsonl_reader, load_writer

quick = settings(derandomize=True, max_examples=60, deadline=None)


def write(name, document, *others):
    writer, stream = load_writer(FORMATS[name].writer), io.BytesIO()
    assemble(writer, document.scheme, map(writer.render, [document, *others]), stream)
    return stream.getvalue()


def table(document, name="csv"):
    text = io.StringIO(write(name, document).decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, delimiter="," if name == "csv" else "\t"))


def fair():
    text = "Fiera dal 5 all'8 maggio, tre giorni dopo Pasqua."
    timexes = [
        Timex(6, 11, "dal 5", "absolute", "2004-05-05"),
        Timex(12, 24, "all'8 maggio", "absolute", "2004-05-08"),
        Timex(26, 48, "tre giorni dopo Pasqua", "relative", "XXXX-XX-XX"),
        Timex(42, 48, "Pasqua", "absolute"),
    ]
    return Document(text, date(2004, 4, 1), "fiera", timexes, [Range(*timexes[:2])], fields={"fonte": "x"})


def timeml():
    timexes = [
        Timex(
            0, 11, "tre anni fa", "relative", "P3Y", anchor_val="2004", anchor_dir="ENDING", type="DURATION"
        ),
        Timex(11, 11, "", "relative", "2001", type="DATE", anchor_time=0),
    ]
    return Document("tre anni fa.", timexes=timexes, scheme="timex3")


@st.composite
def documents(draw):
    pieces = st.sampled_from([*"<>&\"'=;,\t\r\n\0\x1b\x85\u2028\ud800😀è ", "ieri", "</mark>", "<script>"])
    texts = st.lists(pieces, max_size=15).map("".join)
    text = draw(texts)
    cuts = sorted(draw(st.sets(st.integers(0, len(text)), max_size=6)))
    spans = list(zip(cuts[::2], cuts[1::2], strict=False))
    spans += [(start + 1, end) for start, end in spans if end - start > 1]
    values = st.sampled_from([None, "2004-09-07", "P3D", "2004-09-07T10:00Z"])
    timexes = [Timex(start, end, text[start:end], "absolute", draw(values)) for start, end in sorted(spans)]
    ranges = [Range(timexes[0], timexes[-1])] if len(timexes) > 1 else []
    return Document(text, draw(st.none() | st.dates()), "a" + draw(texts), timexes, ranges)


def test_json_lines():
    record = json.loads(write("jsonl", fair()))
    assert list(record) == ["id", "date", "text", "fonte", "timexes", "ranges"]
    assert record["timexes"][0] == {
        "start": 6,
        "end": 11,
        "text": "dal 5",
        "kind": "absolute",
        "val": "2004-05-05",
        "interval": {"start": "2004-05-05T00:00:00", "end": "2004-05-06T00:00:00"},
    }
    assert record["timexes"][3] == {"start": 42, "end": 48, "text": "Pasqua", "kind": "absolute"}
    assert record["ranges"] == [
        {"first": 0, "last": 1, "interval": {"start": "2004-05-05T00:00:00", "end": "2004-05-09T00:00:00"}}
    ]


def test_timex3_json_lines():
    line = write("jsonl", timeml()).decode()
    duration, empty = json.loads(line)["timexes"]
    assert (duration["type"], duration["value"], empty["anchor_time"]) == ("DURATION", "P3Y", 0)
    assert not {"val", "anchor_val", "anchor_dir"} & set(duration)
    [back] = jsonl_reader.parse(Record("f", 1, line), ReadOptions(keep_tags=True))
    assert (back.scheme, back.timexes[1]) == ("timex3", timeml().timexes[1])


def test_one_instant_keeps_each_zone_as_written():
    timexes = [Timex(0, 0, "", val=val) for val in ("2004-09-07T10:00Z", "2004-09-07T12:00+02")]
    document = Document("", timexes=timexes)
    written = [("2004-09-07T10:00:00", "UTC"), ("2004-09-07T12:00:00", "UTC+02:00")]
    assert [(row["interval_start"], row["zone"]) for row in table(document)] == written
    intervals = [timex["interval"] for timex in document.to_dict()["timexes"]]
    assert [(interval["start"], interval["zone"]) for interval in intervals] == written


@quick
@given(documents())
def test_json_lines_round_trip(document):
    [line] = write("jsonl", document).decode().splitlines()
    assert list(jsonl_reader.parse(Record("f", 1, line), ReadOptions(keep_tags=True))) == [document]


@pytest.mark.parametrize("name", ["csv", "tsv"])
def test_table_links_ranges(name):
    rows = table(fair(), name)
    assert [(row["text"], row["interval_start"], row["range"], row["range_end"]) for row in rows] == [
        ("dal 5", "2004-05-05T00:00:00", "1", "2004-05-09T00:00:00"),
        ("all'8 maggio", "2004-05-08T00:00:00", "1", "2004-05-09T00:00:00"),
        ("tre giorni dopo Pasqua", "", "", ""),
        ("Pasqua", "", "", ""),
    ]
    assert [(row["type"], row["value"]) for row in table(timeml(), name)] == [
        ("DURATION", "P3Y"),
        ("DATE", "2001"),
    ]


@pytest.mark.parametrize(
    ("written", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-1", "'-1"),
        ("@a", "'@a"),
        ("\ta", "'\ta"),
        ("a;=1", "a;'=1"),
        ("a-1", "a-1"),
    ],
)
def test_cells_are_never_formulas(written, cell):
    [row] = table(Document(written, id=written, timexes=[Timex(0, len(written), written)]))
    assert (row["id"], row["text"]) == (cell, cell)


@quick
@given(documents(), st.sampled_from(["csv", "tsv"]))
def test_table_has_a_row_for_each_expression(document, name):
    rows = [(int(row["start"]), int(row["end"]), row["val"] or None) for row in table(document, name)]
    assert rows == [(timex.start, timex.end, timex.val) for timex in document.timexes]


def test_iob_marks_outermost_tags():
    assert write("iob2", fair()).decode().replace("\t", " ").split("\n") == [
        *["Fiera O", "dal B-TIMEX2", "5 I-TIMEX2", "all' B-TIMEX2", "8 I-TIMEX2", "maggio I-TIMEX2", ", O"],
        *["tre B-TIMEX2", "giorni I-TIMEX2", "dopo I-TIMEX2", "Pasqua I-TIMEX2", ". O", "", ""],
    ]
    assert write("iob2", timeml()) == b"tre\tB-DURATION\nanni\tI-DURATION\nfa\tI-DURATION\n.\tO\n\n"
    assert write("iob2", Document("lunedi\u0300")).decode() == "lunedi\u0300\tO\n\n"


@quick
@given(documents())
def test_iob_is_well_formed_and_keeps_every_visible_character(document):
    rows = [line.split("\t") for line in write("iob2", document).decode().splitlines() if line]
    visible = "".join(c for c in document.text if not c.isspace() and c not in "\0\x1b")
    assert "".join(token for token, _ in rows) == visible.encode("utf-8", "backslashreplace").decode()
    assert "OI" not in "O" + "".join(label[0] for _, label in rows)
