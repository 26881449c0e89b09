"""Which files `tag` and `eval` read, and which they may replace."""

import json
import os
import re
import sys
import types
from datetime import date
from pathlib import Path

import pytest
from lxml import etree

from timex_it import Document, InputError
from timex_it.cli import main
from timex_it.corpora import load_corpus
from timex_it.formats import FORMATS, Format

SOURCE = '<DOC ID="d" DATE="20040907"><TEXT>ieri</TEXT></DOC>'
DATED = ("--date", "20040907")


@pytest.fixture
def tag(tmp_path, monkeypatch, capfd):
    """Saves files in an empty folder, runs the command there, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def tag(files, *arguments):
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["tag", *arguments])
        output, errors = capfd.readouterr()
        return status, output, errors.splitlines()

    return tag


def ids(output):
    return [json.loads(line)["id"] for line in output.splitlines()]


@pytest.mark.parametrize("forced", [(), ("--from", "text")])
def test_a_folder_may_hold_anything(tag, forced):
    files = {"in/a.txt": "ieri", "in/b.JPG": b"\xff\xd8\xff", "in/c.svg": "<svg/>", "in/d": bytes(99)}
    files |= {"in/e.pdf": "%PDF-", "in/f.pdf": "%PDF-", "in/g.docx": "PK", "in/h.xml": "<source_file/>"}
    status, output, [note] = tag(files, "in", "--to", "jsonl", *DATED, *forced)
    assert (status, ids(output)) == (0, ["a"])
    assert re.search("2 PDF files .*pdftotext.* 1 Word file ", note)
    for name in ("b.JPG", "d", "e.pdf", "h.xml"):
        if name != "h.xml" or not forced:
            assert tag({}, f"in/{name}", *forced)[0] == 1


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_a_pipe_in_a_folder_is_passed_over(tag):
    os.mkdir("in")
    os.mkfifo("in/pipe.xml")
    assert ids(tag({"in/a.txt": "ieri"}, "in", "--to", "jsonl")[1]) == ["a"]


@pytest.mark.parametrize("arguments", [("g", "-o", "g"), ("g/d.sgm", "-o", "g"), ("g", "-o", "g/d.apf.xml")])
def test_the_gold_beside_its_source_is_replaced_only_on_request(tag, arguments):
    status, _, [line] = tag({"g/d.sgm": SOURCE, "g/d.apf.xml": "gold"}, *arguments, "--to", "apf")
    assert (status, "--overwrite" in line, Path("g/d.apf.xml").read_text()) == (1, True, "gold")
    assert tag({}, *arguments, "--to", "apf", "--overwrite") == (0, "", [])
    assert "ieri" in Path("g/d.apf.xml").read_text()


def test_a_read_only_file_is_never_replaced(tag):
    Path("out.xml").write_text("kept")
    os.chmod("out.xml", 0o444)
    status, _, [line] = tag({"d.sgm": SOURCE}, "d.sgm", "-o", "out.xml", "--overwrite")
    assert (status, "read-only" in line, Path("out.xml").read_text()) == (1, True, "kept")


def test_a_missing_path_stops_the_run_first(tag):
    result = tag({"a.txt": "ieri", "keep.jsonl": "kept"}, "a.txt", "missing.jsonl", "-o", "keep.jsonl")
    assert result == (1, "", ["timex-it: missing.jsonl: no such file or folder"])
    assert Path("keep.jsonl").read_text() == "kept"


def test_the_ids_that_files_give_are_different(tag):
    files = {"x/a.txt": "ieri", "x/a.sgm": "<DOC>a</DOC><DOC>b</DOC><DOC>c</DOC>", "y/a.txt": "oggi"}
    assert ids(tag(files, "x", "--to", "jsonl")[1]) == ["a.sgm", "a.sgm:1.2", "a.sgm:1.3", "a.txt"]
    assert ids(tag({}, "x/a.txt", "y/a.txt", "./y/a.txt", "--to", "jsonl")[1]) == ["x/a.txt", "y/a.txt"]


def test_apf_is_valid(tag):
    names = ["1", "_1", "a b", "a_x20_b", "è/2:3", "d-T1", "d", "1"]
    lines = "".join(json.dumps({"id": name, "text": "ieri"}) + "\n" for name in names)
    status, output, [line] = tag({"a.jsonl": lines}, "a.jsonl", "--to", "apf", *DATED)
    assert (status, "a.jsonl:8: an earlier document has the id '1'" in line) == (1, True)
    root = etree.fromstring(output.encode())
    assert root.getroottree().docinfo.doctype == '<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">'
    assert root.xpath("//@DOCID") == names[:-1]
    assert len({etree.QName(name).text for name in root.xpath("//@ID")}) == 14


@pytest.mark.parametrize("scheme", ["timex2", "timex3"])
def test_the_time_of_the_option_reads_back_from_xml(tag, scheme):
    assert tag({"a.txt": "x"}, "a.txt", "--date", "7/9/2004 14:30", "--scheme", scheme, "-o", "b.xml")[0] == 0
    assert json.loads(tag({}, "b.xml", "--to", "jsonl")[1])["date"] == "2004-09-07T14:30:00"


def test_today_on_request(tag):
    before = date.today().isoformat()
    record = json.loads(tag({"a.txt": "oggi"}, "a.txt", "--date", "Today", "--to", "jsonl")[1])
    assert record["date"] == record["timexes"][0]["val"] in (before, date.today().isoformat())


def test_in_place_keeps_what_a_filter_leaves_out_and_bytes_that_are_not_read(tag, capfd):
    markup = SOURCE.encode() + b"<DOC>\x81 ieri</DOC>"
    assert tag({"a.sgm": markup}, "a.sgm", "--during", "1999", "-o", "b.sgm")[0] == 1
    assert Path("b.sgm").read_bytes() == markup


def test_scoring_two_sides_needs_no_dates_and_no_side_files(tag):
    side = '<AGSet id="d"><AG/></AGSet>'
    tag({"g/d.sgm": SOURCE.replace("20040907", "un martedì"), "g/d.ag.xml": side, "g/e.xml": side}, "g")
    Path("g/report.json").write_text("{}")
    [entry] = load_corpus("g", "gold", needs_dates=False).entries.values()
    assert [(copy.document.text, copy.document.date) for copy in entry.copies] == [("ieri", None)]
    with pytest.raises(InputError, match="cannot read the date"):
        load_corpus("g", "gold")


def test_a_format_may_be_a_pair_of_files(tag, monkeypatch):
    module = types.SimpleNamespace(
        split=lambda stream, options: [(None, stream.read().decode())],
        parse=lambda record, options: [Document(record.companion, id=record.content)],
        common_files=lambda scheme: {"scheme.conf": scheme.encode()},
        files=lambda document: {".txt": document.text.encode(), ".pair": document.timexes[0].val.encode()},
    )
    monkeypatch.setitem(sys.modules, "timex_it.formats.pair", module)
    entry = Format(
        "pair", (".pair",), "pair", "pair", companion=".txt", writes_folder=True, has_unique_ids=True
    )
    monkeypatch.setitem(FORMATS, "pair", entry)
    files = {"in/a.txt": "ieri", "in/a.pair": "../up/x", "in/sub/b.txt": "oggi"}
    assert tag(files, "in", "--to", "pair", "-o", "out", *DATED) == (0, "", [])
    written = {p.as_posix(): p.read_text() for p in Path("out").rglob("*") if p.is_file()}
    assert written == {
        "out/scheme.conf": "timex2",
        "out/%2E./up/x.txt": "ieri",
        "out/%2E./up/x.pair": "2004-09-06",
        "out/sub/b.txt": "oggi",
        "out/sub/b.pair": "2004-09-07",
    }
    status, _, [line] = tag({}, "in/sub", "--to", "pair", "-o", "in/sub", *DATED)
    assert (status, "is an input" in line, Path("in/sub/b.pair").exists()) == (1, True, False)
    assert "name a folder" in tag({}, "in", "--to", "pair")[2][0]
