import re
import subprocess
import sys
from datetime import date, datetime
from pathlib import Path

import pytest

spacy = pytest.importorskip("spacy")


def pipeline(**config):
    nlp = spacy.blank("it")
    nlp.add_pipe("timex_it", config=config)
    return nlp


def found(doc, key="timex"):
    return [(span.text, span.label_, span._.timex.val) for span in doc.spans[key]]


def test_the_entry_point_needs_no_import():
    program = (
        "import spacy; n = spacy.blank('it'); n.add_pipe('timex_it'); d = n('ieri'); print(*d.spans['timex'])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "ieri"


def test_each_doc_has_its_date():
    nlp = pipeline(date="2000-01-02")
    docs = [nlp.make_doc("È arrivato ieri.") for _ in range(3)]
    docs[0]._.timex_date, docs[1]._.timex_date = date(2004, 9, 7), "1 marzo 2020"
    values = [found(doc) for doc in nlp.pipe(docs)]
    assert values == [[("ieri", "TIMEX2", val)] for val in ("2004-09-06", "2020-02-29", "2000-01-01")]


def test_nested_tags_and_ranges():
    nlp = pipeline(date="2004-09-07", spans_key="sc")
    assert [text for text, _, _ in found(nlp("Arriverà tre giorni prima di Natale."), "sc")] == [
        "tre giorni prima di Natale",
        "Natale",
    ]
    doc = nlp("Sarà aperta dal 5 all'8 ottobre.")
    assert doc.spans["sc"].attrs["ranges"] == [[0, 1]]
    assert doc.spans["sc"][1]._.timex.interval.end == datetime(2004, 10, 9)
    assert doc[:1]._.timex is None


def test_an_expression_inside_a_token_takes_the_token():
    nlp = pipeline(date="2004-09-07")
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words=["dal", "2001", "al", "2003;"]))
    assert (doc.spans["timex"][1].text, doc.spans["timex"][1]._.timex.text) == ("al 2003;", "al 2003")


def test_timex3_with_an_empty_tag():
    doc = pipeline(date="2004-09-07", scheme="timex3")("È partito tre anni fa")
    assert found(doc) == [("tre anni fa", "DURATION", "P3Y"), ("", "DATE", "2001")]


def test_pipelines_and_docs_can_be_saved(tmp_path):
    pipeline().to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    doc = nlp.make_doc("È arrivato ieri.")
    doc._.timex_date = date(2004, 9, 7)
    copy = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp(doc).to_bytes())
    assert found(copy) == [("ieri", "TIMEX2", "2004-09-06")]
    assert found(nlp("")) == []


def test_the_example_in_the_manual():
    manual = (Path(__file__).parents[1] / "docs" / "pipelines.md").read_text("utf-8")
    exec(re.search(r"## spaCy.*?```python(.*?)```", manual, re.DOTALL)[1], {})
