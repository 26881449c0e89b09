"""Records as people and programs save them: JSON, tables and XML of any element names."""

import gzip
import json
from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import read_documents

from timex_it import InputError
from timex_it.formats import ReadOptions, json_cutting, spooling

DAY = date(2004, 9, 7)


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents(tmp_path / name, ReadOptions(**options)))

    return read


def texts(documents):
    return [document.text for document in documents]


LAYOUTS = {
    "a.jsonl": ("", '{{"date": "{}", "text": "{}"}}\n', ""),
    "a.json": ("[", '{{"date": "{}", "text": "{}"}},', "]"),
    "a.csv": ("date;text\n", "{};{}\n", ""),
    "a.sgm": ("", '<DOC DATE="{}">{}</DOC>\n', ""),
    "a.xml": ("<all>", "<item><date>{}</date>{}</item>\n", "</all>"),
}


def laid_out(name, dates, text="ieri"):
    head, row, foot = LAYOUTS[name]
    return head + "".join(row.format(written, text) for written in dates) + foot


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["Affitto 500€ al mese", "È", "perché", "l’anno", "20°"])
def test_short_texts_keep_their_characters(read, text, encoding):
    assert texts(read("a.txt", text.encode(encoding))) == [text]


@pytest.mark.parametrize("name", LAYOUTS)
def test_joined_files_may_differ_in_encoding(read, name):
    head, row, foot = LAYOUTS[name]
    encodings = ["cp1252", "utf-8", "cp1252", "utf-8"]
    rows = b"".join(row.format("20040907", "lunedì, 5 €").encode(each) for each in encodings)
    assert texts(read(name, head.encode() + rows + foot.encode())) == ["lunedì, 5 €"] * 4


@pytest.mark.parametrize("encoding", ["iso-8859-15", "utf-8"])
def test_an_xml_declaration_holds_for_each_document_that_is_not_utf_8(read, encoding):
    markup = '<?xml version="1.0" encoding="ISO-8859-15"?><R><DOC>a</DOC><DOC>più 5 €</DOC></R>'
    assert texts(read("a.xml", markup.encode(encoding))) == ["a", "più 5 €"]


@pytest.mark.parametrize("declared", ["ISO-8859-1", "latin1", "UTF-16", "UTF-8", "unknown"])
def test_windows_1252_under_a_loose_declaration(read, declared):
    markup = f'<?xml version="1.0" encoding="{declared}"?><DOC>l’anno, 5 €</DOC>'
    for padding in ("", " "):  # an even length is valid UTF-16
        assert texts(read("a.xml", (markup + padding).encode("cp1252"))) == ["l’anno, 5 €"]


@pytest.mark.parametrize("name", LAYOUTS)
def test_gzip_and_the_time_of_day(read, name):
    [document] = read(f"{name}.gz", gzip.compress(laid_out(name, ["07/09/2004 14:30"]).encode()))
    assert (document.text, document.date, document.time) == ("ieri", DAY, time(14, 30))


def test_a_gzip_file_that_is_cut_short(read):
    with pytest.raises(InputError, match="cut short"):
        read("a.jsonl.gz", gzip.compress(laid_out("a.jsonl", ["20040907"] * 9).encode())[:-9])


@pytest.mark.parametrize("name", LAYOUTS)
def test_one_file_has_one_order_of_day_and_month(read, name, monkeypatch):
    monkeypatch.setattr(spooling, "_IN_MEMORY", 100)

    def days(*dates):
        return [str(document.date) for document in read(name, laid_out(name, dates))]

    assert days("2024-01-02", "3/5/2024", "3/20/2024 9:00") == ["2024-01-02", "2024-03-05", "2024-03-20"]
    assert days("3/20/2024", "3/5/2024", "4 mag 2024") == ["2024-03-20", "2024-03-05", "2024-05-04"]
    assert days("3/5/2024", "20/3/2024") == ["2024-05-03", "2024-03-20"]
    assert days("3/5/2024") == ["2024-05-03"]
    with pytest.raises(InputError, match=r"day comes first in '20/3/2024'.* month in '3/20/2024'"):
        days("3/5/2024", "20/3/2024", "3/20/2024")


def test_the_order_shows_through_escaped_slashes(read):
    lines = laid_out("a.jsonl", [r"3\/5\/2024", r"3\/20\/2024"])
    assert read("a.jsonl", lines)[0].date == date(2024, 3, 5)


@pytest.mark.parametrize(
    "rows",
    [
        [["1", '"Torno domani'], ["2", 'e resto"'], ["3", "oggi"]],
        [["1", '"Torno domani'], ["2", "ieri"], ["3", '"Sì", disse']],
        [["1", "ieri"], ["2", '"Torno domani']],
    ],
)
@pytest.mark.parametrize("order", [1, -1], ids=["text last", "text first"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\n\n"])
def test_quotes_in_unquoted_tsv_merge_no_rows(read, rows, order, end):
    table = "".join("\t".join(row[::order]) + end for row in [["id", "text"], *rows])
    assert [[document.id, document.text] for document in read("a.tsv", table)] == rows


def test_quoted_tsv_may_still_have_line_breaks(read):
    assert texts(read("a.tsv", 'id\ttext\n1\t"a\n\nb ""c"""\n2\td\n')) == ['a\n\nb "c"', "d"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Titolo;Rassegna\n\nTitolo;Data;Testo\nFiera;07/09/2004;Apre oggi.\n"),
        ("a.jsonl", '{"testo": "Apre oggi.", "titolo": "Fiera", "data_pubblicazione": 1094515200000}'),
    ],
)
def test_italian_names(read, name, content):
    [document] = read(name, content)
    assert (document.text, document.date) == ("Fiera\n\nApre oggi.", DAY)
    assert document.fields == {"title": "Fiera"}
    assert texts(read(name, content, text_fields=("testo",))) == ["Apre oggi."]


def test_titles_alone_are_the_text(read):
    assert texts(read("a.csv", "data,titolo\n20040907,Apre oggi\n")) == ["Apre oggi"]


def test_english_records_are_read_as_they_are(read):
    [document] = read("a.jsonl", '{"text": "x", "titolo": "y", "data": {"n": 1}}')
    assert (document.text, document.date, document.fields) == (
        "x",
        None,
        {"titolo": "y", "data": {"n": 1}, "title": "y"},
    )


def test_several_and_nested_fields(read):
    lines = [
        {"head": "A", "body": {"text": "B"}, "meta": {"Date": "20040907", "n": 4}},
        {"head": None, "body": {"text": "C"}, "meta": None},
    ]
    options = {"text_fields": ("head", "body.text"), "date_field": "meta.date", "id_field": "meta.n"}
    documents = read("a.jsonl", "\n".join(map(json.dumps, lines)), **options)
    assert [(d.text, d.date, d.id) for d in documents] == [("A\n\nB", DAY, "4"), ("C", None, "a:2")]
    assert documents[0].fields["meta"] == lines[0]["meta"]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv"])
@pytest.mark.parametrize(
    "options", [{"date_field": "dta"}, {"id_field": "dta"}, {"text_fields": ("text", "dta")}], ids=str
)
def test_a_mistyped_field_is_an_error(read, name, options):
    with pytest.raises(InputError, match=r"no field 'dta' \(found 'date', 'text'\)"):
        read(name, laid_out(name, ["20040907"] * 3), **options)


def test_a_named_field_may_come_late(read):
    lines = '{"text": "a"}\n{"text": "b", "day": "20040907"}\n{"text": "c"}'
    assert [document.date for document in read("a.jsonl", lines, date_field="day")] == [None, DAY, None]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_records_on_one_line_get_ids_of_their_own(read, name):
    documents = read(name, '[{"text": "a", "id": NaN, "date": NaN}, {"text": "b"},\n{"text": "c"}]')
    assert [(d.id, d.date) for d in documents] == [("a:1", None), ("a:1.2", None), ("a:2", None)]


@given(st.lists(st.text('{}[]",\\\n aè'), max_size=6), st.sampled_from([None, 1]))
def test_an_array_gives_its_texts_back(tmp_path_factory, written, indent):
    path = tmp_path_factory.getbasetemp() / "array.json"
    records = [{"meta": {"a": [{}]}, "text": text} for text in written]
    path.write_text(json.dumps(records, indent=indent, ensure_ascii=False), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_cutting, "_BLOCK_SIZE", 5)
        assert texts(read_documents(path, ReadOptions())) == written


@pytest.mark.parametrize(
    ("content", "message"),
    [('[{"text": "a"}, {"text": "b', "cut short"), ('[{"text": "a"},', "cut short"), ('["a"]', "expected a")],
)
def test_broken_json(read, content, message):
    with pytest.raises(InputError, match=message):
        read("a.json", content)


def test_offsets_may_be_saved_as_floats_or_strings(read):
    line = '{"text": "xy", "timexes": [{"start": 1.0, "end": "2"}]}'
    assert read("a.jsonl", line, keep_tags=True)[0].timexes[0].text == "y"
    with pytest.raises(InputError, match="whole numbers"):
        read("a.jsonl", line.replace("1.0", "1.5"), keep_tags=True)


def test_json_keeps_every_attribute(read):
    given = {"val": "2004", "certainty": "guess", "bound": "until", "recurrence": "FREQ=DAILY"}
    tag = {"start": 0, "end": 1, "temporal_function": True, **given}
    line = json.dumps({"text": "x", "genre": "law", "timexes": [tag]})
    [document] = read("a.jsonl", line, keep_tags=True)
    assert {name: getattr(document.timexes[0], name) for name in tag} == tag
    assert document.fields == {"genre": "law"}


@pytest.mark.parametrize(
    "record",
    [
        '<article id="{}" date="{}">{}</article>',
        '<Notizia ID="{}" data="{}"><corpo><p id="1">{}</p></corpo></Notizia>',
        "<item><id>{}</id><date>{}</date><text>{}</text></item>",
        "<item><meta><id>{}</id><data>{}</data></meta><body>{}</body></item>",
        "<a1><DOCNO>{}</DOCNO><DATE_TIME>{}</DATE_TIME>{}</a1>",
    ],
)
@pytest.mark.parametrize(
    "around", ["{}", "<all>{}</all>", '<all id="x" date="2020-01-01"><year n="1">{}</year></all>']
)
def test_records_of_any_name_have_their_own_id_and_date(read, record, around):
    records = [("a", "2004-09-07", "ieri"), ("b", "2010-01-02", "oggi"), ("c", "2011-01-02", "ora")]
    documents = read("a.xml", around.format("\n".join(record.format(*each) for each in records)))
    assert [(d.id, str(d.date), d.text) for d in documents] == records


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<all><a1 id="a" date="20040907">x</a1></all>', [("a", DAY, "x")]),
        ('<all><a1 id="a">x</a1><a1 id="b">y</a1></all>', [("a", None, "x"), ("b", None, "y")]),
        ('<a1 id="a" date="20040907">x</a1><a1 id="b">y</a1>', [("a", DAY, "x"), ("b", None, "y")]),
        ('<a1 id="a">x</a1><a2 id="b" date="20040907">y</a2>', [("a", None, "x"), ("b", DAY, "y")]),
        ('<a1 date="20040907"><part id="1">x</part><part id="2">y</part></a1>', [("a", DAY, "x\n\ny")]),
        ('<a1><p id="1">x</p><p id="2">y</p></a1>', [("a", None, "x\n\ny")]),
        (
            '<a1 date="20040907">x <e date="19990101">yy</e> <e date="19990102">zz</e></a1>',
            [("a", DAY, "x yy zz")],
        ),
        ("<a1><data>non è una data</data></a1>", [("a", None, "non è una data")]),
        (
            '<a1 date="20040907"><p>x</p><re id="b" date="20050101">yy</re><re id="c">zz</re></a1>',
            [("a", DAY, "x"), ("b", date(2005, 1, 1), "yy"), ("c", None, "zz")],
        ),
    ],
)
def test_what_is_a_record_and_what_is_a_part(read, markup, expected):
    assert [(d.id, d.date, d.text) for d in read("a.xml", markup)] == expected


@pytest.mark.parametrize("name", ["HEADLINE", "title", "Titolo"])
def test_a_headline_beside_the_text_is_a_paragraph_of_it(read, name):
    markup = (
        f"<R><{name}>no</{name}><DOC><{name}>il <b>5</b></{name}><BY>no</BY><TEXT>maggio</TEXT></DOC></R>"
    )
    assert texts(read("a.sgm", markup)) == ["il 5\n\nmaggio"]


@pytest.mark.parametrize(
    "header",
    [
        '<DATE_TIME><TIMEX2 val="2004-09-07">martedì</TIMEX2></DATE_TIME>',
        '<DATE><TIMEX2 VAL="2004-09-07">09/07/2004</TIMEX2></DATE>',
        '<DATETIME><TIMEX3 value="2004-09-07">oggi</TIMEX3> sera</DATETIME>',
        '<DATE_TIME><TIMEX2 val="2004-09">7 settembre 2004</TIMEX2></DATE_TIME>',
        '<TIMEX3 tid="t0" functionInDocument="PUBLICATION_TIME" value="2004-09-07">martedì</TIMEX3>',
        '<TIMEX3 functionInDocument="PUBLICATION_TIME" value="2005-01-01"/><DCT><TIMEX3 value="20040907"/></DCT>',
    ],
)
@pytest.mark.parametrize("keep_tags", [False, True])
def test_a_tag_in_a_date_header_gives_the_date(read, header, keep_tags):
    [document] = read("a.sgm", f"<DOC>{header}<TEXT>ieri</TEXT></DOC>", keep_tags=keep_tags)
    assert (document.date, document.text, document.timexes) == (DAY, "ieri", [])


@pytest.mark.parametrize(
    "text",
    [
        "se x<y ieri e y>x",
        "a<b da ieri b>a",
        "x<y/2 da ieri y>x",
        "x<y e z=1 da ieri, y>x",
        "x<y l'anno e y>x",
    ],
)
def test_words_between_comparison_signs_are_text(read, text):
    assert texts(read("a.sgm", f"<DOC><TEXT><TD nowrap width=3>{text}</TD></TEXT></DOC>")) == [text]


def test_the_other_attributes_of_a_document_are_fields(read):
    assert read("a.sgm", '<DOC ID="a" DATE="20040907" Genre="law">x</DOC>')[0].fields == {"genre": "law"}
