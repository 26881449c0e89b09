"""`timex-it convert`, and the round trip through every format that holds tags."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from timex_it import Tagger, evaluate
from timex_it.cli import main

SAMPLES = Path(__file__).parents[1] / "corpus_samples"
PIECES = [
    *["ieri sera", "dal 3 al 5 maggio 2004", "tre giorni fa", "ogni lunedì", "il 5\nmaggio", "alle 10:30"],
    *["negli ultimi due anni", "l'anno scorso", "il 7\r\nsettembre", "due giorni prima di Natale"],
    *["È partito", "😀", "R&S <b>", ".", ",", "\n\n", "\r\n", '"', "\t", "\u2028", "]]>"],
]
TAGGERS = {scheme: Tagger(scheme=scheme) for scheme in ("timex2", "timex3")}
KEPT = "start end text val value mod set anchor_val anchor_dir type quant freq temporal_function".split()
POINTERS = ("anchor_time", "begin_point", "end_point")


def run(*arguments):
    return main([str(argument) for argument in arguments])


def save(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def load(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def essence(record):
    tags = record["timexes"]
    plain = [[str(tag.get(name)) for name in KEPT] for tag in tags]
    linked = [
        [plain[i], *(plain[tag[name]] if name in tag else [] for name in POINTERS)]
        for i, tag in enumerate(tags)
    ]
    return record["id"], record["date"], record["text"], sorted(linked)


@pytest.mark.parametrize("target", ["brat", "cat", "xml"])
@pytest.mark.parametrize("scheme", TAGGERS)
@settings(max_examples=12)
@given(texts=st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), max_size=3))
def test_a_gold_comes_back_whole_and_scores_100_against_itself(target, scheme, texts):
    records = [
        TAGGERS[scheme].tag(text, "2004-09-07T14:30").to_dict() | {"id": f"{number}: a/b.txt"}
        for number, text in enumerate([*texts, "Torna domani."])
    ]
    with tempfile.TemporaryDirectory() as folder:
        gold, there, back = (Path(folder, name) for name in ("gold.jsonl", "there", "back.jsonl"))
        assert run("convert", save(gold, *records), "--to", target, "-o", f"{there}/") == 0
        assert run("convert", there, "-o", back) == 0
        assert list(map(essence, load(back))) == list(map(essence, records))
        if target == "brat":
            assert [len(each["ranges"]) for each in load(back)] == [len(each["ranges"]) for each in records]
        for one, other in (gold, there), (there, gold):
            report = evaluate(one, other, "normalization", errors=True, empty_tags=True)
            assert report["mistakes"] == [] and not report["missing_documents"]


def test_words_after_a_record_are_not_lost(tmp_path, capsys):
    record = '<art date="2004-09-07">Ieri ha piovuto a lungo.</art>'
    (tmp_path / "a.xml").write_text(f"<all>{record}{record}<nota>Chiuso dal 1999.</nota></all>")
    assert run("tag", tmp_path / "a.xml") == 0
    out = capsys.readouterr().out
    assert out.count('VAL="2004-09-06"') == 2 and out.endswith("1999</TIMEX2>.</nota></all>")


def test_apf_gives_its_tags_to_its_sources(tmp_path, capsys):
    out = tmp_path / "gold.jsonl"
    assert run("convert", SAMPLES / "icab_layout", "-o", out) == 0
    assert len(load(out)) == 4 and all(record["timexes"] and record["date"] for record in load(out))
    assert evaluate(SAMPLES / "icab_layout", out, "normalization", errors=True)["mistakes"] == []
    assert run("convert", SAMPLES / "icab_layout/apf", "--to", "jsonl") == 1
    assert "name its sources too" in capsys.readouterr().err


def test_an_apf_input_is_never_replaced(tmp_path, capsys):
    shutil.copytree(SAMPLES / "icab_layout", tmp_path / "gold")
    apf = next(tmp_path.glob("gold/apf/*"))
    assert run("convert", tmp_path / "gold", "-o", apf, "--overwrite") == 1
    assert "is an input" in capsys.readouterr().err


def test_input_without_tags_writes_nothing(tmp_path, capsys):
    assert run("convert", SAMPLES / "articles", "--to", "brat", "-o", tmp_path / "out") == 1
    assert "no tags to convert" in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_each_kind_of_loss_gets_one_line(tmp_path, capsys):
    tags = [{"start": 0, "end": 7, "val": "P1D", "certainty": "sure"}, {"start": 4, "end": 11}]
    record = {"text": "uno due tre", "timexes": tags, "autore": "Rossi"}
    assert run("convert", save(tmp_path / "a.jsonl", record, record), "--to", "xml") == 0
    assert capsys.readouterr().err.splitlines() == [
        "timex-it: xml cannot hold tags that cross: the later one ends with the earlier (2 documents)",
        "timex-it: xml cannot hold the other fields of a document (2 documents)",
        "timex-it: xml cannot hold a tag's certainty (2 documents)",
    ]


def test_timex3_becomes_timex2_in_apf(tmp_path, capsys):
    record = TAGGERS["timex3"].tag("Venne tre giorni fa. Torna ogni anno.", "2004-09-07").to_dict()
    assert run("convert", save(tmp_path / "a.jsonl", record), "--to", "apf") == 0
    out, err = capsys.readouterr()
    assert out.count("<timex2 ") == sum(bool(tag["text"]) for tag in record["timexes"]) and 'SET="YES"' in out
    assert "cannot hold TIMEX3" in err and "cannot hold empty tags" in err


def test_the_scheme_is_that_of_the_first_tags_even_on_standard_input():
    tagged = TAGGERS["timex3"].tag("Ieri.", "2004-09-07").to_dict()
    other = TAGGERS["timex2"].tag("Oggi.", "2004-09-07").to_dict()
    lines = "".join(json.dumps(record) + "\n" for record in [{"text": "Niente."}, tagged, other])
    command = [sys.executable, "-m", "timex_it", "convert", "--from", "jsonl", "--jobs", "2"]
    done = subprocess.run(command, input=lines, capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("<TimeML>")) == (1, 2)
    assert "stdin:3: has TIMEX2 tags" in done.stderr


@pytest.mark.parametrize("option", [("--kind", "duration"), ("--certainty", "sure")])
def test_a_filter_on_what_the_file_lacks_is_refused(option, tmp_path, capsys):
    (tmp_path / "a.xml").write_text(TAGGERS["timex2"].tag("Ieri, per tre ore.", "2004-09-07").to_xml())
    assert run("convert", tmp_path / "a.xml", *option) == 1
    assert f"no {option[0][2:]} to filter by" in capsys.readouterr().err


def test_filters_and_unordered_tags(tmp_path, capsys):
    tags = [{"start": 9, "end": 13, "val": "2012"}, {"start": 0, "end": 4, "val": "1999"}]
    path = save(tmp_path / "a.jsonl", {"text": "1999 poi 2012", "timexes": tags})
    assert run("convert", path, "--to", "iob2") == 0
    assert capsys.readouterr().out.count("B-TIMEX2") == 2
    assert run("convert", path, "--during", "2012") == 0
    assert '1999 poi <TIMEX2 VAL="2012">' in capsys.readouterr().out


@pytest.mark.parametrize("target", ["brat", "cat"])
def test_odd_characters_stay_inside_the_folder_and_keep_the_offsets(target, tmp_path):
    odd = "../\ud800 \x1b\x85\uffff😀"
    path = save(tmp_path / "a.jsonl", {"id": odd, "date": "2004-09-07", "text": f"{odd} ieri {odd}"})
    assert run("tag", path, "--to", target, "-o", tmp_path / "out") == 0
    assert run("convert", tmp_path / "out", "-o", tmp_path / "b.jsonl") == 0
    assert [(tag["start"], tag["text"]) for tag in load(tmp_path / "b.jsonl")[0]["timexes"]] == [(10, "ieri")]
