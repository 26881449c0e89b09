"""Plain text, JSON Lines and tables in."""

import json
from datetime import date

import pytest
from reading import read_documents

from timex_it import InputError, decoding
from timex_it.formats import ReadOptions

TEXT = "Lunedì è iniziata l’attività: «costerà 5 €», dice il sindaco."
DAY = date(2004, 9, 7)


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents(path, ReadOptions(**options)))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", TEXT), ("a.jsonl", f'{{"text": "{TEXT}"}}\r\n'), ("a.csv", f'id;text\r\n1;"{TEXT}"\r\n')],
)
def test_encodings_read_alike(read, name, content, encoding):
    assert [document.text for document in read(name, content.encode(encoding))] == [TEXT]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_the_first_accent_may_come_late(read, encoding):
    texts = ["senza accenti " * 9] * 2000 + [TEXT] * 2000
    content = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
    assert [document.text for document in read("a.jsonl", content.encode(encoding))] == texts


def test_encoding_option_overrides(read):
    with pytest.raises(InputError, match="not valid"):
        read("a.jsonl", '{"text": "ab"}', encoding="utf-16")
    assert read("a.txt", "lunedì".encode("cp850"), encoding="cp850")[0].text == "lunedì"
    with pytest.raises(InputError, match=r"a\.txt: some bytes .* 0xEC after 'luned'"):
        read("a.txt", "lunedì".encode("cp1252"), encoding="utf-8")
    with pytest.raises(InputError, match=r"a\.jsonl:2: some bytes"):
        read("a.jsonl", b'{"text": "a"}\n{"text": "\xec"}', encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF-1.4", "not a format that timex-it reads"),
        ("a.txt", b"%PDF-1.4 ieri", "this is a PDF"),
        ("a.csv", b"PK\x03\x04", "Word, Excel or zip"),
        ("a.txt", bytes(range(256)) * 4, "--encoding"),
        ("a.txt", "ieri sera".encode("utf-16-le"), "--encoding"),
        ("a.txt", b"perch\x81", "--encoding"),
        ("a.txt", b"\xef\xbb\xbfperch\xe8", "--encoding"),
    ],
)
def test_what_is_not_text(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_text_keeps_its_line_ends(read):
    [document] = read("nota.TXT", "a\r\nb\rc\n")
    assert (document.id, document.text, document.date) == ("nota", "a\r\nb\rc\n", None)


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.txt", ""), ("a.jsonl", '{"text": "'), ("a.csv", "text\n")],
    ids=["txt", "jsonl", "csv"],
)
def test_size_limit(read, monkeypatch, name, start):
    monkeypatch.setattr(decoding, "MAX_DOCUMENT_SIZE", 100_000)
    with pytest.raises(InputError, match="the limit for one document"):
        read(name, start + "a " * 200_000)


def test_json_fields(read):
    lines = [
        '{"id": "a", "date": "7 settembre 2004", "text": "x", "fonte": [1]}',
        "",
        '{"ID": 0, "Date": null, "Text": "y\u2028z"}',
        '{"date": "", "text": ""}',
    ]
    assert [(d.id, d.date, d.text, d.fields) for d in read("f.jsonl", "\n".join(lines))] == [
        ("a", DAY, "x", {"fonte": [1]}),
        ("0", None, "y\u2028z", {"id": 0}),
        ("f:4", None, "", {}),
    ]


def test_named_fields_lose_nothing(read):
    line = '{"n": "a", "giorno": 20040907, "corpo": "x", "text": "titolo", "ranges": 3}'
    [document] = read("f.jsonl", line, text_fields=("corpo",), date_field="giorno", id_field="n")
    assert (document.id, document.date, document.text) == ("a", DAY, "x")
    assert document.fields == {"original_text": "titolo", "original_ranges": 3}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": ', "not valid JSON"),
        ("[1]", "one JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"altro": "x"}', "no field 'text' .found 'altro'.*--text-field"),
        ('{"text": null}', "not a string"),
        ('{"text": "x", "date": "2004-02-30"}', "does not exist"),
        ('{"text": "x", "timexes": [{"start": 0, "end": 2}]}', "do not fit"),
        ('{"text": "xy", "timexes": [{"start": 0, "end": 1, "text": "y"}]}', "hold 'x', not 'y'"),
        ('{"text": "x", "timexes": [], "ranges": [{"first": 0}]}', "a position"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_json_names_its_line(read, line, message):
    with pytest.raises(InputError, match=rf"f\.jsonl:2: .*{message}"):
        read("f.jsonl", '{"text": "x"}\n' + line, keep_tags=True)


@pytest.mark.parametrize(
    "table",
    [
        'id,date,text\n1,2004-09-07,"a, b; ""c""\nd"\n',
        'ID;Date;TEXT\r\n1;07/09/2004;"a, b; ""c""\nd"',
        'id\tdate\ttext\r1\t2004-09-07 00:00:00\t"a, b; ""c""\nd"\r',
        'sep=;\nRassegna stampa;;\n;;\n id ; date ; text ;;\n\n1;20040907;"a, b; ""c""\nd";;\n;;;;\n',
        'id, date, text\n1, 2004-09-07, "a, b; ""c""\nd"\n',
        '"text","id","date"\n"a, b; ""c""\nd","1","2004-09-07"\n"text","id","date"\n',
    ],
)
def test_tables_as_people_save_them(read, table):
    assert [(d.id, d.date, d.text) for d in read("t.csv", table)] == [("1", DAY, 'a, b; "c"\nd')]


def test_one_column_needs_no_quotes(read):
    assert [document.text for document in read("t.csv", "text\nieri, oggi; domani\n")] == [
        "ieri, oggi; domani"
    ]


def test_tab_separated_text_may_start_with_a_quotation(read):
    [document] = read("t.tsv", 'id\ttext\n1\t"Torno domani", ha detto\n')
    assert document.text == '"Torno domani", ha detto'


def test_other_columns_are_kept(read):
    [document] = read("t.csv", "testo,nota,nota,\nx,a,b,c\n", text_fields=("Testo",))
    assert document.fields == {"nota": "a", "nota_3": "b", "column_4": "c"}


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("n;altro\n1;x\n", {}, "no field 'text' .found 'n', 'altro'.*--text-field"),
        ("id,text\n1,x\n", {"date_field": "data"}, "no field 'data'"),
        ("id,text\n1,x\nTotale\n", {}, "t.csv:3: the row ends before its text"),
        ("text,Text\nx,y\n", {}, "two columns are named 'text'"),
        ('id,text\n1,"a\nb"\n2,ieri, oggi\n', {}, "t.csv:4: 3 cells under 2 columns"),
        ('id,text\n1,"ieri\n2,oggi\n', {}, "t.csv:2: a cell that starts with a quote"),
    ],
)
def test_bad_tables(read, table, options, message):
    with pytest.raises(InputError, match=message):
        read("t.csv", table, **options)


@pytest.mark.parametrize(
    ("fields", "title", "url"),
    [
        ({"Titolo": "A", "testo": "x", "Link": "https://a.example"}, "A", "https://a.example"),
        ({"titolo": "A", "text": "x", "indirizzo": "http://a.example"}, "A", "http://a.example"),
        ({"sottotitolo": "B", "testo": "x", "indirizzo": "via Roma 1"}, None, None),
        ({"titolo": "A", "title": "B", "text": "x", "link": "https://a.example", "url": "b"}, "B", "b"),
    ],
)
def test_title_and_address_get_the_names_that_the_page_shows(read, fields, title, url):
    [document] = read("a.jsonl", json.dumps(fields))
    assert (document.fields.get("title"), document.fields.get("url")) == (title, url)
