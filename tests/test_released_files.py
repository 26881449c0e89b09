"""Files that release 0.1.0 wrote open whole. All but `source.sgm` are its output, untouched."""

import json
import shutil
from datetime import date, time
from pathlib import Path

import pytest
from reading import read_documents

from timex_it import evaluate
from timex_it.formats import ReadOptions

FILES = Path(__file__).parent / "release_0_1_0"


@pytest.mark.parametrize("name", ["timex2.jsonl", "timex2.xml", "timex3.jsonl", "timex3.tml"])
def test_every_tag_and_attribute_is_read(name):
    documents = list(read_documents(FILES / name, ReadOptions(keep_tags=True)))
    records = [json.loads(line) for line in (FILES / f"{name[:6]}.jsonl").read_bytes().splitlines()]
    assert [(d.id, d.date, d.scheme) for d in documents] == [
        ("1", date(2004, 9, 7), name[:6]),
        ("b 2", None, name[:6]),
    ]
    is_json = name.endswith(".jsonl")
    for document, record in zip(documents, records, strict=True):
        assert document.text == record["text"]
        for timex, tag in zip(document.timexes, record["timexes"], strict=True):
            names = tag.keys() - {"interval"} - (set() if is_json else {"kind"})
            assert {name: getattr(timex, name) for name in names} == {name: tag[name] for name in names}
    assert documents[0].range_positions() == (
        [] if name == "timex2.xml" else [(1, 2)] if name[5] == "2" else [(2, 3)]
    )
    if is_json:
        assert (documents[0].time, documents[0].fields["titolo"]) == (time(23, 30), "Sagra")


@pytest.mark.parametrize(
    ("gold", "system", "count"),
    [
        (["timex2.apf.xml"], "timex2.jsonl", 6),
        (["source.sgm", "source.apf.xml"], "source.tagged.sgm", 1),
        (["source.jsonl"], "source.tagged.sgm", 1),
    ],
)
def test_they_score_against_each_other(tmp_path, gold, system, count):
    for name in gold:
        shutil.copy(FILES / name, tmp_path)
    report = evaluate(tmp_path, FILES / system, "normalisation", samples=0)
    assert (report["ace"]["reference"], report["ace"]["value"], report["exact"]["f"]) == (count, 100, 100)
