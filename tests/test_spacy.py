import re
import subprocess
import sys
from datetime import date, datetime
from pathlib import Path

import pytest

from timex_it import InputError, Tagger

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
    assert found(doc) == [("tre anni fa", "DURATION", "P3Y"), ("fa", "DATE", "2001")]
    assert (doc.spans["timex"][1]._.timex.start, doc.spans["timex"][1]._.timex.text) == (21, "")


def test_pipelines_and_docs_can_be_saved(tmp_path):
    pipeline().to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    doc = nlp.make_doc("È arrivato ieri.")
    doc._.timex_date = date(2004, 9, 7)
    copy = spacy.tokens.Doc(nlp.vocab).from_bytes(nlp(doc).to_bytes())
    assert found(copy) == [("ieri", "TIMEX2", "2004-09-06")]
    assert found(nlp("")) == []


def dated(nlp, text, when):
    doc = nlp.make_doc(text)
    doc._.timex_date = when
    return doc


def test_dates_reach_other_processes():
    nlp = pipeline()
    docs = [
        dated(nlp, "È arrivato ieri.", when) for when in (date(2004, 9, 7), datetime(2020, 3, 1, 9), None)
    ]
    values = [found(doc)[0][2] for doc in nlp.pipe(docs, n_process=2, batch_size=1)]
    assert values == ["2004-09-06", "2020-02-29", "XXXX-XX-XX"]


def test_the_time_of_day_and_the_preference_reach_the_tagger():
    text, when = "È partito tre ore fa. Cena giovedì?", datetime(2004, 9, 7, 1, 30)
    expected = Tagger(prefer="past").tag(text, when).timexes
    assert [timex.val for timex in expected] == ["2004-09-06T22:30", "2004-09-02"]
    nlp = pipeline(prefer="past")
    doc = nlp(dated(nlp, text, when))
    assert (doc._.timex_date, nlp.get_pipe("timex_it").tagger.prefer) == ("2004-09-07T01:30:00", "past")
    assert [span._.timex for span in doc.spans["timex"]] == expected
    doc = pipeline(prefer="past", date=str(when))(text)
    assert [span._.timex for span in doc.spans["timex"]] == expected
    with pytest.raises(InputError, match="does not exist"):
        doc._.timex_date = "2004-02-30"


def test_a_span_keeps_its_timex_in_other_groups():
    doc = pipeline(date="2004-09-07")("Arriverà tre giorni prima di Natale, e partirà nel 2005.")
    outer, _, year = (span._.timex for span in doc.spans["timex"])
    doc.ents = doc.spans["timex"] = spacy.util.filter_spans(doc.spans["timex"])
    [saved] = spacy.tokens.DocBin(docs=[doc]).get_docs(spacy.blank("it").vocab)
    for spans in doc.spans["timex"], doc.ents, saved.spans["timex"]:
        assert [span._.timex for span in spans] == [outer, year]


@pytest.mark.parametrize("scheme", ["timex2", "timex3"])
def test_joined_docs_keep_their_timexes(scheme):
    nlp = pipeline(date="2004-09-07", scheme=scheme)
    docs = list(
        nlp.pipe(["Ieri ha piovuto.", "Nato due anni fa, qui.", "2001-2003", "È partito tre anni fa"] * 2)
    )
    joined = spacy.tokens.Doc.from_docs(docs)
    assert found(joined) == [each for doc in docs for each in found(doc)]
    for span in joined.spans["timex"]:
        assert joined.text[span._.timex.start : span._.timex.end] == span._.timex.text


def test_docs_saved_by_the_first_release_open():
    doc = spacy.blank("it")("ieri")
    pipeline()
    span = spacy.tokens.Span(doc, 0, 1, "TIMEX2", span_id="timex:0")
    attrs = {"timexes": [{"start": 0, "end": 4, "text": "ieri", "val": "2004-09-06"}]}
    doc.spans["timex"] = spacy.tokens.SpanGroup(doc, spans=[span], attrs=attrs)
    assert found(doc) == [("ieri", "TIMEX2", "2004-09-06")]


def test_the_example_in_the_manual():
    manual = (Path(__file__).parents[1] / "docs" / "pipelines.md").read_text("utf-8")
    exec(re.search(r"## spaCy.*?```python(.*?)```", manual, re.DOTALL)[1], {})
