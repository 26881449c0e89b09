"""`timex-it tag`, end to end."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from lxml import etree

from timex_it import decoding
from timex_it.cli import main
from timex_it.formats import FORMATS

COMMAND = [sys.executable, "-m", "timex_it", "tag"]
WRITTEN = [name for name, entry in FORMATS.items() if entry.writer and not entry.writes_folder]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, links and terminals")


@pytest.fixture
def tag(tmp_path, monkeypatch, capfd):
    """Runs the command in an empty folder, and gives its status, output and lines of standard error."""
    monkeypatch.chdir(tmp_path)

    def tag(*arguments):
        status = main(["tag", *arguments])
        output, errors = capfd.readouterr()
        return status, output, errors.splitlines()

    return tag


def save(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)


def records(count, text="È arrivato ieri."):
    return "".join(json.dumps({"id": n, "date": "2004-09-07", "text": text}) + "\n" for n in range(count))


def parsed(output):
    return [json.loads(line) for line in output.splitlines()]


def values(output):
    return [timex["val"] for record in parsed(output) for timex in record["timexes"]]


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


def test_standard_input_gives_xml():
    text = "A & B\r\nsi sono visti ieri."
    done = subprocess.run([*COMMAND, "--date", "7 settembre 2004"], input=text.encode(), capture_output=True)
    root = etree.fromstring(done.stdout)
    assert (done.returncode, done.stderr, root.tag) == (0, b"", "DOCS")
    assert dict(root.find("DOC").attrib) == {"ID": "stdin", "DATE": "2004-09-07"}
    assert "".join(root.find("DOC/TEXT").itertext()) == text
    assert root.find(".//TIMEX2").get("VAL") == "2004-09-06"


def test_own_date_then_name_then_option(tag):
    save("2010-01-02.jsonl", '{"text": "ieri", "date": "2004-09-07"}\n{"text": "ieri", "date": null}')
    save("b.txt", "ieri")
    arguments = ["2010-01-02.jsonl", "--date", "20200302", "b.txt", "--to", "jsonl"]
    assert values(tag(*arguments)[1]) == ["2004-09-06", "2020-03-01", "2020-03-01"]
    assert values(tag(*arguments, "--date-from-name")[1]) == ["2004-09-06", "2010-01-01", "2020-03-01"]


def test_missing_dates_are_noted_once(tag):
    save("a.jsonl", '{"text": "ieri"}\n' * 3)
    status, output, [note] = tag("a.jsonl", "--to", "jsonl")
    assert (status, values(output)) == (0, ["XXXX-XX-XX"] * 3)
    assert "no document date for 3 of 3" in note


def test_the_extension_decides_and_not_the_content(tag):
    save("a.txt", records(2))
    assert len(parsed(tag("a.txt", "--to", "jsonl")[1])) == 1
    assert len(parsed(tag("a.txt", "--to", "jsonl", "--from", "jsonl")[1])) == 2


def test_records_keep_their_fields_and_can_be_tagged_again(tag):
    record = {"id": 7, "date": "2004-09-07T23:30:00-05:00", "text": "ieri", "fonte": {"pagina": 3}}
    save("a.jsonl", json.dumps(record))
    assert tag("a.jsonl", "-o", "b.jsonl") == (0, "", [])
    assert tag("b.jsonl", "--to", "jsonl")[1] == Path("b.jsonl").read_text()
    assert record.items() <= json.loads(Path("b.jsonl").read_text()).items()


def test_spreadsheet_in_and_out(tag):
    table = "N;Data;Testo\r\nA;07/04/2004;La fiera sarà aperta dal 5 all’8 maggio.\r\n"
    save("a.csv", table.encode("cp1252"))
    tag("a.csv", "--text-field", "testo", "--date-field", "data", "--id-field", "n", "-o", "b.csv")
    rows = csv.DictReader(io.StringIO(Path("b.csv").read_text("utf-8-sig")))
    assert [(row["id"], row["val"], row["range_start"], row["range_end"]) for row in rows] == [
        ("A", "2004-05-05", "2004-05-05T00:00:00", "2004-05-09T00:00:00"),
        ("A", "2004-05-08", "2004-05-05T00:00:00", "2004-05-09T00:00:00"),
    ]


@pytest.mark.parametrize("scheme", ["timex2", "timex3"])
@pytest.mark.parametrize(
    ("text", "date", "start", "end"),
    [
        ("Si ballerà stasera dalle 22 alle 2.", "2004-12-31", "2004-12-31T22:00:00", "2005-01-01T02:00:00"),
        (
            "Chiuderà dal 28 dicembre al 3 gennaio.",
            "2004-12-20",
            "2004-12-28T00:00:00",
            "2005-01-04T00:00:00",
        ),
    ],
)
def test_ranges_cross_midnight_and_new_year(tag, scheme, text, date, start, end):
    save("a.txt", text)
    [record] = parsed(tag("a.txt", "--date", date, "--to", "jsonl", "--scheme", scheme)[1])
    assert [ends["interval"] for ends in record["ranges"]] == [{"start": start, "end": end}]


def test_timex3_has_empty_tags(tag):
    save("a.txt", "È partito tre anni fa.")
    [record] = parsed(tag("a.txt", "--date", "2004-09-07", "--to", "jsonl", "--scheme", "timex3")[1])
    found = [(timex["text"], timex["type"], timex["value"]) for timex in record["timexes"]]
    assert found == [("tre anni fa", "DURATION", "P3Y"), ("", "DATE", "2001")]


@pytest.mark.parametrize("name", WRITTEN)
def test_every_writer_takes_odd_characters_and_is_picked_by_extension(tag, name):
    odd = "\ud800 \0\x1b\x85\uffff😀"
    save("a.jsonl", json.dumps({"id": odd, "date": "2004-09-07", "text": f"{odd} ieri {odd}"}))
    output = f"b{FORMATS[name].extensions[0]}"
    assert tag("a.jsonl", "-o", output) == (0, "", [])
    assert Path(output).read_bytes().decode() == tag("a.jsonl", "--to", name)[1]
    assert "ieri" in Path(output).read_text("utf-8")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_bad_record_or_file_costs_only_itself(tag, jobs):
    save("in/a.jsonl", records(1) + '{"text": "x", "date": "31/04/2004"}\n{broken\n' + records(2))
    save("in/b.log", "ieri")
    save("in/c.jsonl", records(1))
    status, output, errors = tag("in", "--jobs", jobs)
    assert (status, len(etree.fromstring(output.encode()))) == (1, 4)
    places = [Path(line.split(": ")[1]).as_posix() for line in errors]
    assert places == ["in/a.jsonl:2", "in/a.jsonl:3", "in/b.log"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.txt", "--date", "2004-02-30"], "does not exist"),
        (["a.txt", "-o", "b.xlsx"], "not a format that timex-it writes"),
        (["a.txt", "-o", "a.txt/b.xml", "--date", "20040907"], "cannot write a.txt/b.xml"),
        (["empty"], "no files to tag"),
        (["large.txt"], "the limit for one document"),
    ],
)
def test_one_clear_line(tag, monkeypatch, arguments, message):
    monkeypatch.setattr(decoding, "MAX_DOCUMENT_SIZE", 100_000)
    save("a.txt", "ieri")
    save("large.txt", "ieri " * 100_000)
    os.mkdir("empty")
    status, output, [line] = tag(*arguments)
    assert (status, output) == (1, "")
    assert message in line


def test_a_file_tagged_in_place_keeps_its_bad_documents(tag):
    markup = (
        '<R><DOC DATE="2004-02-31"><TEXT>ieri</TEXT></DOC><DOC DATE="2004-02-03"><TEXT>{}</TEXT></DOC></R>'
    )
    save("a.xml", markup.format("ieri"))
    status, output, [line] = tag("a.xml")
    assert (status, output) == (1, markup.format('<TIMEX2 VAL="2004-02-02">ieri</TIMEX2>'))
    assert "does not exist" in line


def test_a_record_past_the_limit_costs_only_itself(tag, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_DOCUMENT_SIZE", 100_000)
    for padding in ("", " "):  # one of the two cuts a character in half
        save("a.jsonl", padding + '{"text": "' + "lunedì è " * 3 + "è" * 300_000 + '"}\n' + records(1))
        status, output, [line] = tag("a.jsonl", "--to", "jsonl")
        assert (status, values(output)) == (1, ["2004-09-06"])
        assert "a.jsonl:1: larger than" in line


def test_jobs_keep_the_order(tag):
    save("a.jsonl", records(2500))
    one, several = (tag("a.jsonl", "--to", "jsonl", "--jobs", jobs) for jobs in "13")
    assert one == several
    assert [record["id"] for record in parsed(one[1])] == list(range(2500))


def test_a_folder_is_mirrored(tag):
    for name in ["a.txt", "sub/b.txt", "sub/b.csv", ".DS_Store"]:
        save(f"in/{name}", "text\nieri")
    save("in/empty.jsonl", "")
    save("in/c.sgm", "<DOC><DOCNO>c</DOCNO><TEXT>ieri</TEXT></DOC>")
    for _ in range(2):  # the second run does not read the first one's output
        assert tag("in", "-o", "in/out", "--overwrite", "--date", "20040907") == (0, "", [])
        assert files_in("in/out") == ["a.xml", "c.sgm", "empty.xml", "sub/b.csv.xml", "sub/b.txt.xml"]
    assert Path("in/out/c.sgm").read_text().startswith("<DOC><DOCNO>c</DOCNO><TEXT><TIMEX2")


def test_folders_go_to_one_file_or_keep_their_names(tag):
    save("x/a.txt", "ieri")
    save("y/a.txt", "oggi")
    tag("x", "y", "-o", "all.jsonl")
    assert [record["id"] for record in parsed(Path("all.jsonl").read_text())] == ["x/a", "y/a"]
    tag("x", "y", "-o", "out", "--to", "csv")
    assert files_in("out") == ["x/a.csv", "y/a.csv"]
    status, _, [line] = tag("x/a.txt", "y/a.txt", "-o", "out")
    assert (status, "would both be written" in line) == (1, True)


@posix_only
def test_never_over_an_input(tag):
    save("in/a.jsonl", records(1))
    os.symlink("in/a.jsonl", "link.jsonl")
    for output in ["in/a.jsonl", "link.jsonl", "in"]:
        status, _, [line] = tag("in", "--to", "jsonl", "-o", output)
        assert (status, "is an input" in line) == (1, True)
    with open("in/a.jsonl") as reading, open("in/a.jsonl", "a") as appending:
        assert subprocess.run([*COMMAND, "-o", "in/a.jsonl"], stdin=reading).returncode == 1
        assert subprocess.run([*COMMAND, "in/a.jsonl"], stdout=appending).returncode == 1
    assert Path("in/a.jsonl").read_text() == records(1)


@posix_only
def test_an_earlier_output_outlives_a_failure_and_keeps_its_mode(tag):
    save("out.xml", "earlier")
    os.chmod("out.xml", 0o600)
    assert tag("gone.txt", "-o", "out.xml")[0] == 1
    assert Path("out.xml").read_text() == "earlier"
    save("a.txt", "ieri")
    assert tag("a.txt", "-o", "out.xml")[0] == 0
    assert os.stat("out.xml").st_mode & 0o777 == 0o600


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_quietly(tmp_path, jobs):
    save(tmp_path / "a.jsonl", records(20_000))
    arguments = [*COMMAND, tmp_path / "a.jsonl", "--jobs", jobs]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_ends_quietly_and_leaves_the_earlier_output(tmp_path, jobs, number):
    save(output := tmp_path / "out.xml", "earlier")
    with subprocess.Popen(
        [*COMMAND, "--from", "jsonl", "-o", output, "--jobs", jobs],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # background shells ignore it
    ) as process:
        while len(os.listdir(tmp_path)) == 1:  # output starts while the input is still open
            process.stdin.write(records(1000).encode())
            process.stdin.flush()
            time.sleep(0.02)
        os.killpg(process.pid, number)
        assert (process.wait(30), process.stderr.read()) == (128 + number, b"")
    assert (os.listdir(tmp_path), output.read_text()) == (["out.xml"], "earlier")


@posix_only
def test_a_terminal_shows_progress(tmp_path):
    import termios

    save(tmp_path / "a.jsonl", records(10))
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([*COMMAND, "a.jsonl", "-o", "b.xml"], cwd=tmp_path, stderr=terminal, check=True)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert b"%|" in shown.read(4096)


def test_heavy_packages_are_imported_only_when_used():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:]], input="ieri", capture_output=True, text=True
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "timex_it.tagger" in imported
    assert not imported & {"tqdm", "multiprocessing", "lxml", "spacy", "pyspark"}
