"""brat's files, as the editor and other programs write them."""

import json
from pathlib import Path

import pytest

from timex_it.cli import main
from timex_it.formats.brat.notes import read_note

TEXT = "Rossi arrivò ieri sera, non il giorno del santo."
CORRECTED = (
    "T1\tPerson 0 5\tRossi\nT2\tTIMEX2 13 17\tieri\nT3\tTIMEX2 0 5\tRossi\n"
    "#1\tAnnotatorNotes T2\tval=2004-09-06 da rivedere\n#2\tAnnotatorNotes T1\tchi è?\n"
    "R1\tWhen Arg1:T1 Arg2:T2\t\nR2\tWhen Arg1:T1 Arg2:T3\t\n#3\tAnnotatorNotes R2\tforse\nA1\tmod T2 END\n"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def pair(text, annotations):
    Path("in/a.txt").write_bytes(text.encode())
    Path("in/a.ann").write_bytes(annotations.encode())


def tags(capsys):
    assert main(["convert", "in", "--to", "jsonl"]) == 0
    return json.loads(capsys.readouterr().out)["timexes"]


@pytest.mark.parametrize(
    ("text", "offsets"),
    [
        ("😀\r\nil 5\r\nmaggio", "3 7;9 15"),
        ("😀\r\nil 5\r\nmaggio", "4 8;10 16"),  # UTF-16
        ("😀\r\nil 5\r\nmaggio", "2 6;7 13"),  # CRLF as one
        ("\ufeff😀\r\nil 5\r\nmaggio", "4 8;10 16"),
    ],
)
def test_ways_of_counting(text, offsets, capsys):
    pair(text, f"T1\tTIMEX2 {offsets}\til 5 maggio\r\n")
    assert [(tag["start"], tag["text"]) for tag in tags(capsys)] == [(3, "il 5\r\nmaggio")]


@pytest.mark.parametrize(
    ("annotations", "message"),
    [
        ("T1\tTIMEX2 3 7\tieri\n", "was the .txt changed"),
        ("T1\tTIMEX2 300 304\tieri\n", "was the .txt changed"),
        ("T1 TIMEX2 13 17 ieri\n", "not a brat annotation"),
        ("T1\tTIMEX2 13 17\tieri\nT1\tTIMEX2 13 17\tieri\n", "defined twice"),
        ("T1\tTIMEX2 13 17\tieri\n#1\tAnnotatorNotes T1\tvall=2004\n", "vall=, which is no attribute"),
    ],
)
def test_faults(annotations, message, capsys):
    pair(TEXT, annotations)
    assert main(["convert", "in"]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("note", "values"),
    [
        ("2004-09-06TEV", {"val": "2004-09-06TEV"}),
        ("VALUE = P3D; mod=APPROX", {"val": "P3D", "mod": "APPROX"}),
        ("val= mod=END", {"val": "", "mod": "END"}),
        ('comment="a \\"b\\"" val=2004 incerto', {"val": "2004", "comment": 'a "b" incerto'}),
        ("Perché?", {"comment": "Perché?"}),
    ],
)
def test_notes_as_people_type_them(note, values):
    assert read_note(note, ("val", "mod", "comment")) == values


def test_corrections_are_read(capsys):
    pair(TEXT, CORRECTED)
    rossi, ieri = tags(capsys)
    assert (rossi["text"], ieri["val"], ieri["mod"], ieri["comment"]) == (
        "Rossi",
        "2004-09-06",
        "END",
        "da rivedere",
    )


def test_tagging_keeps_an_annotators_work_or_says_what_goes(capsys):
    pair(TEXT, CORRECTED)
    assert main(["tag", "in", "--to", "brat", "-o", "out"]) == 1
    assert "give --retag" in capsys.readouterr().err
    assert main(["tag", "in", "--retag", "--date", "2004-09-07", "--to", "brat", "-o", "out"]) == 0
    assert "were removed with it (1 document)" in capsys.readouterr().err
    written = Path("out/a.ann").read_text("utf-8")
    for kept in "T1\tPerson 0 5\tRossi", "T2\tTIMEX2 13 22\tieri sera", "Arg1:T1 Arg2:T2", "chi è?":
        assert kept in written
    assert "T3" not in written and "forse" not in written
    assert main(["tag", "in", "--retag"]) == 0
    assert "cannot hold brat's other entities" in capsys.readouterr().err


def test_a_note_on_a_missing_entity_never_lands_on_a_new_one():
    pair(TEXT, "T1\tTIMEX2 13 17\tieri\n#1\tAnnotatorNotes T2\tval=1999\n")
    assert main(["convert", "in", "--to", "brat", "-o", "out"]) == 0
    assert "\nT2\t" not in "\n" + Path("out/a.ann").read_text("utf-8")


def test_a_second_run_does_not_undo_corrections(capsys):
    Path("in/a.txt").write_text(TEXT, "utf-8")
    command = ["tag", "in", "--date", "2004-09-07", "--to", "brat", "-o", "out"]
    assert main(command) == main(command) == 0
    assert {path.name for path in Path("out").iterdir()} == {
        "a.ann",
        "a.txt",
        "annotation.conf",
        "visual.conf",
    }
    Path("out/a.ann").write_text(CORRECTED, "utf-8")
    assert main(command) == 1
    assert "may have been corrected" in capsys.readouterr().err
    assert Path("out/a.ann").read_text("utf-8") == CORRECTED
    assert main([*command, "--overwrite"]) == 0
