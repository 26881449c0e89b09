"""The tagger through marked-up files and `eval`. Nothing here depends on how accurate it is."""

import json
import re
from pathlib import Path

import pytest
from lxml import etree

import timex_it
from timex_it import evaluate
from timex_it.cli import main

SAMPLES = Path(__file__).parents[1] / "corpus_samples"
ICAB = SAMPLES / "icab_layout"


def tag(*arguments):
    return main(["tag", *map(str, arguments)])


def figures(gold, system=None, **options):
    report = evaluate(gold, system, "normalisation", samples=0, **options)
    assert report["overlap"]["f"] > 0
    return [report[name] for name in ("ace", "overlap", "exact", "value")]


@pytest.mark.parametrize("target", ["xml", "apf", "jsonl"])
@pytest.mark.parametrize("gold", [ICAB, SAMPLES / "gold.jsonl"], ids=["sgml", "jsonl"])
def test_each_output_scores_as_eval_does_alone(tmp_path, gold, target):
    assert tag(gold, "--to", target, "-o", tmp_path) == 0
    assert figures(gold, tmp_path) == figures(gold)


def test_a_folder_is_annotated_in_place_and_again_only_with_retag(tmp_path, capsys):
    once, twice = tmp_path / "once", tmp_path / "twice"
    assert tag(ICAB / "sources", "-o", once, "--jobs", "2") == 0
    assert tag(once, "-o", twice) == 1
    assert "--retag" in capsys.readouterr().err
    assert tag(once, "-o", twice, "--retag") == 0
    for source in (ICAB / "sources").iterdir():
        tagged = (once / source.name).read_bytes()
        assert re.sub(rb"</?TIMEX2[^>]*>", b"", tagged) == source.read_bytes() != tagged
        assert (twice / source.name).read_bytes() == tagged


def test_several_marked_up_files_in_one_output_have_one_root(tmp_path):
    assert tag(ICAB, "-o", tmp_path / "all.xml") == 0
    assert len(etree.parse(tmp_path / "all.xml").findall("DOC")) == 4
    assert figures(ICAB, tmp_path / "all.xml") == figures(ICAB)


@pytest.mark.parametrize("scheme", ["timex2", "timex3"])
def test_to_xml_is_the_commands_output(tmp_path, capsysbinary, scheme):
    text = "Ha chiuso ieri,\r\ntre anni fa & oggi."
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert tag(tmp_path / "a.txt", "--date", "2004-09-07", "--scheme", scheme) == 0
    document = timex_it.Tagger(scheme=scheme).tag(text, "2004-09-07")
    document.id = "a"
    assert document.timexes
    assert capsysbinary.readouterr().out.decode() == document.to_xml()


@pytest.mark.parametrize("name", ["gold.xml", "gold.jsonl"])
def test_eval_tags_in_the_golds_scheme(tmp_path, name):
    assert tag(SAMPLES / "gold.jsonl", "--scheme", "timex3", "-o", tmp_path / name) == 0
    assert {scores["f"] for scores in figures(tmp_path / name, empty_tags=True)} == {100}


def test_apf_is_refused_for_timex3(tmp_path, capsys):
    assert tag(ICAB, "--scheme", "timex3", "-o", tmp_path / "a.apf.xml") == 1
    assert "TIMEX2 only" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_eval_signs_its_settings_and_blames_rules(tmp_path, capsys):
    record = {"id": "a", "text": "Ha chiuso ieri.", "timexes": [{"start": 0, "end": 2}]}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    assert main(["eval", str(tmp_path), "--genre", "narrative", "--errors", "--json"]) == 0
    out, err = capsys.readouterr()
    report = json.loads(out)["recognition"]
    assert f"grammar:{timex_it.Tagger().grammar_digest}|genre:narrative" in report["signature"]
    assert [(found["kind"], bool(found["rule"])) for found in report["mistakes"]] == [
        ("miss", False),
        ("false alarm", True),
    ]
    assert "without a document date: a" in err
