"""Reading SGML, XML and TimeML; writing XML and TimeML; annotating a file in place."""

import codecs
import datetime
import io
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from timex_it import Document, InputError, Range, Timex
from timex_it.formats import ReadOptions, Record
from timex_it.formats.markup import in_place, reading, splitting

DAY = datetime.date(2004, 9, 7)
quick = settings(derandomize=True, max_examples=150, deadline=None)


def read(markup, **options):
    data = markup.encode() if isinstance(markup, str) else markup
    options = ReadOptions(**options)
    shares = reading.split(io.BufferedReader(io.BytesIO(data)), options)
    return [d for line, share in shares for d in reading.parse(Record("file", line, share), options)]


def marked(document, *expressions):
    """`document` with a bare tag on each occurrence of each expression."""
    found = [m for expression in expressions for m in re.finditer(expression, document.text)]
    return replace(document, timexes=[Timex(*m.span(), m[0]) for m in found])


def annotate(markup, *expressions, **options):
    return b"".join(in_place.render(marked(d, *expressions)) for d in read(markup, **options))


def without_tags(data):
    return re.sub(rb"</?TIMEX2[^>]*>", b"", data)


@pytest.mark.parametrize(
    "markup",
    [
        '<DOC ID="a" DATE="20040907"><TEXT>ieri</TEXT></DOC>',
        "<doc id=a date='2004-09-07'><text>ieri</text></doc>",
        "<DOC>\n<DOCNO> a </DOCNO>\n<DATE_TIME>07/09/2004 10:00</DATE_TIME>\n<TEXT>ieri</TEXT></DOC>",
        "<DOC><DOCID>a</DOCID><DATETIME>2004-09-07T23:00:00</DATETIME><TEXT>ieri</DOC>",
        "<DOC><DOCNO>a</DOCNO><DATE>7 settembre 2004</DATE>ieri</DOC>",
        '<?xml version="1.0"?><!-- <DOC> --><DOCS ID="all"><DOC ID="a" DATE="20040907">ieri</DOC></DOCS>',
        '<articolo id="a" date="2004-09-07"><corpo>ieri</corpo></articolo>',
        '<TimeML><DOCID>a</DOCID><DCT><TIMEX3 value="2004-09-07">oggi</TIMEX3></DCT>ieri</TimeML>',
    ],
)
def test_id_date_and_text(markup):
    (document,) = read(markup)
    assert (document.id, document.date, document.text) == ("a", DAY, "ieri")


def test_several_documents_and_none_named():
    documents = read('<DOC DATE="20040907">uno</DOC>\n<DOC DATE="">due</DOC>\n')
    assert [(d.id, d.date, d.text) for d in documents] == [("file", DAY, "uno"), ("file:2", None, "due")]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("luned&igrave; &#236; &#xEC; &agrave x", "lunedì ì ì à x"),
        ("R&S & B&B; a < b <3 &regione", "R&S & B&B; a < b <3 &regione"),
        ("a<![CDATA[<b>&amp;]]>c<!-- d --><?e f?>", "a<b>&amp;c"),
        ("<P>il 5<P>maggio", "il 5\n\nmaggio"),
        ("<titolo>il 5</titolo><corpo>maggio</corpo>", "il 5\n\nmaggio"),
        ("il <luogo a='>'>5</luogo><br>maggio", "il 5\nmaggio"),
        ("<s><w>5</w> <w>maggio</w></s>", "5 maggio"),
    ],
)
def test_text_of_content(content, text):
    assert read(f"<DOC><SLUG>no</SLUG><TEXT>{content}</TEXT></DOC>")[0].text == text


def test_inline_tags_nested_in_either_case():
    markup = '<TEXT><timex2 val="">tre giorni dopo <TIMEX2 VAL=" 2004 " Mod=END>l&#39;anno</TIMEX2></timex2>'
    assert read(markup, keep_tags=True)[0].timexes == [
        Timex(0, 22, "tre giorni dopo l'anno"),
        Timex(16, 22, "l'anno", val="2004", mod="END"),
    ]


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ("<DOC>\n\n<TIMEX2>ieri</DOC>", r"<TIMEX2> is never closed \(line 3\)"),
        ("<DOC>ieri</TIMEX2></DOC>", "closes nothing"),
        ("<DOC>a</DOC>\n<DOC><TEXT>cut sho", r"<DOC> is never closed \(line 2\)"),
        ("<DOC><DOCNO>a<TEXT>ieri</TEXT></DOC>", "<DOCNO> is never closed"),
        ("<DOC><!-- ieri</DOC>", "never closed"),
        ('<DOC DATE="20040231">ieri</DOC>', "does not exist"),
        ("<a>" * 100_000, "nested more than 500 deep"),
        ("<TIMEX2>" * 100_000, "nested more than 500 deep"),
        ("<a/>" * 4_000_001, "more than 4,000,000 tags"),
        ("<DOC><DCT>20040907</DCT>x<DCT>20040908</DCT>y</DOC>", "a second <DCT>"),
        ("<TIMEX2>a</TIMEX2><TIMEX3>b</TIMEX3>", "both TIMEX2 and TIMEX3"),
        ("<source_file></source_file>", "stand-off"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named(markup, message):
    with pytest.raises(InputError, match=message):
        read(markup, keep_tags=True)


def test_unclosed_paragraphs_are_not_depth():
    assert read("<TEXT>" + "<P>a<BR>" * 1000)[0].text.count("a") == 1000


def test_the_limit_on_size_is_for_a_document_and_not_for_a_file(monkeypatch):
    monkeypatch.setattr(splitting, "_CHUNK_SIZE", 64)
    monkeypatch.setattr(splitting, "MAX_DOCUMENT_SIZE", 1000)
    data = b"<DOC>ieri</DOC>\n" * 200 + "<DOC>ieri, lunedì, è già finita</DOC>".encode("cp1252")
    assert read(data)[-1].text == "ieri, lunedì, è già finita"
    assert without_tags(annotate(data, "ieri")) == data
    with pytest.raises(InputError, match="limit for one document"):
        read("<DOC>" + "a" * 5000 + "</DOC>")


def test_entities_that_a_dtd_declares_are_neither_loaded_nor_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    markup = (
        f'<!DOCTYPE DOC [<!ENTITY a SYSTEM "{tmp_path}/other.txt"><!ENTITY b "&a;&a;">]><DOC>&a; &b;</DOC>'
    )
    assert read(markup)[0].text == "&a; &b;"
    assert annotate(markup) == markup.encode()


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_in_place_keeps_every_other_byte(mark, encoding):
    markup = "<doc id=a>\r\n<H>lunedì</H><text>R&S, [luned&igrave;] e [lunedì]\r\n</text></doc>\r\n" * 2 + "è"
    source = markup.replace("[", "").replace("]", "")
    expected = markup.replace("[", "<TIMEX2>").replace("]", "</TIMEX2>")
    assert annotate(mark + source.encode(encoding), "lunedì") == mark + expected.encode(encoding)


@pytest.mark.parametrize(
    "expected",
    [
        "<b>[il 5 maggio]</b>",
        "[il <b>5</b> maggio]",
        "[<i><b>il 5</b></i> maggio] x",
        "[il 5 <b>maggio</b>] x",
        "il <b>[5 maggio] x</b>",
        "<b>x il</b> [5 maggio]",
        "<p>il 5</p><p>[maggio]</p>",
        "[il 5 <!-- c --><br/>maggio]",
    ],
)
def test_in_place_nests_with_the_elements_there(expected):
    source = expected.replace("[", "").replace("]", "")
    result = annotate(f"<TEXT>{source}</TEXT>", r"il\s5\s+maggio").decode()
    assert result == f"<TEXT>{expected}</TEXT>".replace("[", "<TIMEX2>").replace("]", "</TIMEX2>")


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        (b"\xff\xfe<a>x</a>", "latin-1"),
        (b"<a>x</a>", "utf-8-sig"),
        ("<a>x</a>".encode("utf-16-le"), "utf-16"),
    ],
)
def test_a_named_encoding_adds_no_byte_order_mark(data, encoding):
    assert annotate(data, encoding=encoding) == data


def test_in_place_steps_out_of_cdata():
    root = etree.fromstring(annotate("<TEXT><![CDATA[a < ieri & b]]></TEXT>", "ieri"))
    assert (root.text, root[0].text, root[0].tail) == ("a < ", "ieri", " & b")


def test_with_no_text_element_all_but_the_id_and_the_date_is_tagged():
    markup = b"<DOC><DOCNO>2004</DOCNO><DATE_TIME>2004-09-07</DATE_TIME><HL>2004</HL> 2004</DOC>"
    assert annotate(markup, "2004").endswith(
        b"07</DATE_TIME><HL><TIMEX2>2004</TIMEX2></HL> <TIMEX2>2004</TIMEX2></DOC>"
    )
    assert annotate(markup, "2004").count(b"<TIMEX2>") == 2


def test_tagged_input_needs_retag():
    markup = '<DOC><timex2 val="x">ieri</timex2> e oggi</DOC>'
    with pytest.raises(InputError, match="--retag"):
        read(markup)
    assert annotate(markup, "oggi", retag=True) == b"<DOC>ieri e <TIMEX2>oggi</TIMEX2></DOC>"


def test_new_timeml_tags_do_not_take_ids_that_links_name():
    head = '<TimeML><DCT><TIMEX3 tid="t1" value="2004-09-07"/></DCT><TEXT>'
    tail = '</TEXT><TLINK relatedToTime="t2"/></TimeML>'
    (document,) = read(f'{head}<TIMEX3 tid="t2">anni</TIMEX3> fa{tail}', retag=True)
    timexes = [Timex(0, 7, "anni fa", type="DURATION"), Timex(7, 7, "", type="DATE")]
    assert in_place.render(replace(document, timexes=timexes, scheme="timex3")).decode() == (
        f'{head}<TIMEX3 tid="t3" type="DURATION" temporalFunction="false">anni fa</TIMEX3>'
        f'<TIMEX3 tid="t4" type="DATE" temporalFunction="false" anchorTimeID="t1"/>{tail}'
    )


def test_default_xml():
    timexes = [Timex(0, 8, "a & ieri", val="P1D", set="YES"), Timex(4, 8, "ieri")]
    assert Document("a & ieri\r\n\0<", DAY, 'x"y', timexes).to_xml() == (
        '<?xml version="1.0" encoding="UTF-8"?>\n<DOCS>\n<DOC ID="x&quot;y" DATE="2004-09-07"><TEXT>'
        '<TIMEX2 VAL="P1D" SET="YES">a &amp; <TIMEX2>ieri</TIMEX2></TIMEX2>&#13;\n &lt;</TEXT></DOC>\n'
        "</DOCS>\n"
    )
    assert "<DOC><TEXT></TEXT></DOC>" in Document("").to_xml()


def test_timeml_round_trip():
    timexes = [
        Timex(4, 5, "5", type="DATE", val="2004-05-05"),
        Timex(9, 10, "9", type="DATE", val="2004-05-09", mod="APPROX"),
        Timex(10, 10, "", type="DURATION", val="P4D", begin_point=0, end_point=1),
        Timex(11, 19, "ogni ora", type="SET", val="PT1H", quant="EVERY", freq="1X"),
        Timex(19, 19, "", type="DATE", val="2001"),
    ]
    document = Document("dal 5 al 9 ogni ora", DAY, "a<b", timexes, [Range(*timexes[:2])], "timex3")
    root = etree.fromstring(document.to_xml().encode())
    assert root.tag == "TimeML"
    assert [tag.get("tid") for tag in root.iter("TIMEX3")] == ["t0", "t1", "t2", "t3", "t4", "t5"]
    assert root.find("TEXT")[-1].get("anchorTimeID") == "t0"
    assert read(document.to_xml(), keep_tags=True) == [document]


@st.composite
def nested_spans(draw, start, end):
    spans = []
    while start < end and draw(st.integers(0, 3)):
        first = draw(st.integers(start, end - 1))
        start = draw(st.integers(first + 1, end))
        spans += [(first, start), *draw(nested_spans(first + draw(st.booleans()), start - 1))]
    return spans


@quick
@given(
    st.text(st.characters(exclude_categories=()) | st.sampled_from("<>&\"'\r\n\t]; a"), max_size=30),
    st.data(),
)
def test_xml_is_well_formed_and_gives_the_text_and_the_tags_back(text, data):
    fit = re.sub("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", " ", text)
    spans = data.draw(nested_spans(0, len(text)))
    xml = Document(text, DAY, "a", [Timex(s, e, text[s:e], val=f"<{text}>") for s, e in spans]).to_xml()
    root = etree.fromstring(xml.encode())
    assert "".join(root.find("DOC/TEXT").itertext()) == fit
    assert [tag.get("VAL") for tag in root.iter("TIMEX2")] == [f"<{fit}>"] * len(spans)
    expected = Document(fit, DAY, "a", [Timex(s, e, fit[s:e], val=f"<{fit}>") for s, e in spans])
    assert read(xml, keep_tags=True, encoding="utf-8") == [expected]


CONTENT = st.recursive(
    st.sampled_from(
        ["ab", "c d", " ", "&amp;", "&#236;", "\n", "<br/>", "<!--c-->", "<![CDATA[e<]]>", "<x/>"]
    ),
    lambda inner: st.builds(
        lambda name, parts: f"<{name}>{''.join(parts)}</{name}>",
        st.sampled_from("bipx"),
        st.lists(inner, max_size=4),
    ),
)


@quick
@given(st.lists(CONTENT, min_size=1, max_size=6), st.data())
def test_in_place_is_well_formed_whatever_the_extents(parts, data):
    markup = f"<DOC><TEXT>{''.join(parts)}</TEXT></DOC>".encode()
    (document,) = read(markup)
    spans = data.draw(nested_spans(0, len(document.text)))
    result = in_place.render(replace(document, timexes=[Timex(s, e, "") for s, e in spans]))
    root = etree.fromstring(result)
    assert len(root.findall(".//TIMEX2")) == len(spans)
    assert not root.findall(".//TIMEX2//p")
    assert without_tags(re.sub(rb"\]\]></?TIMEX2/?><!\[CDATA\[", b"", result)) == markup


@pytest.mark.parametrize(("date", "anchors"), [(DAY, [None, "t0", "t1"]), (None, [None, None, "t1"])])
def test_timeml_says_what_each_value_was_worked_out_from(date, anchors):
    timexes = [
        Timex(0, 1, "a", type="DATE"),
        Timex(1, 2, "b", type="DATE", temporal_function=True),
        Timex(2, 3, "c", type="DATE", temporal_function=True, anchor_time=0),
    ]
    document = Document("abc", date, "a", timexes, scheme="timex3")
    tags = etree.fromstring(document.to_xml().encode()).find("TEXT")
    assert [tag.get("temporalFunction") for tag in tags] == ["false", "true", "true"]
    assert [tag.get("anchorTimeID") for tag in tags] == anchors
    assert read(document.to_xml(), keep_tags=True) == [document]
