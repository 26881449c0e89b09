"""CAT's XML: its variants, the text that its tokens make, and tagging that keeps the rest."""

import json
import re
from pathlib import Path

import pytest
from lxml import etree

from timex_it import Document, Timex, evaluate
from timex_it.cli import main
from timex_it.formats.cat.tokens import join_tokens
from timex_it.formats.cat.writing import render

SENTENCES = ["Ponte chiuso", "7 settembre 2004", "Rossi lo chiuse ieri sera e l' anno scorso ."]
DATE = """<TIMEX3 m_id="1" functionInDocument="CREATION_TIME" type="DATE" value="2004-09-07">
<token_anchor t_id="3"/><token_anchor t_id="4"/><token_anchor t_id="5"/></TIMEX3>
<EVENT m_id="2" time="4"><token_anchor t_id="8"/></EVENT><!-- R&S -->"""
GOLD = """<TIMEX3 m_id="3" type="DATE" value="2004-09-06" anchorTimeID="1"><token_anchor t_id="9"/></TIMEX3>
<TIMEX3 m_id="4" type="DATE" value="2001"><token_anchor t_id="6"/></TIMEX3>
<TIMEX3 m_id="5" type="DURATION" value="P3Y" beginPoint="4" endPoint="3" TAG_DESCRIPTOR="x"/>"""
LINKS = """<TLINK r_id="1"><source m_id="2"/><target m_id="3"/></TLINK>
<TLINK r_id="2"><source m_id="2"/><target m_id="4"/></TLINK>"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(markables, relations="", is_old=False):
    words = [(number, word) for number, sentence in enumerate(SENTENCES) for word in sentence.split()]
    tokens = "".join(
        f'<token t_id="{i}" sentence="{s}">{word}</token>\n' for i, (s, word) in enumerate(words, 1)
    )
    xml = (
        f'<Document doc_name="ponte.txt">\n{tokens}<Markables>{markables}</Markables>'
        f"<Relations>{relations}</Relations></Document>"
    )
    Path("a.xml").write_text(re.sub(r"\b[tmr]_id=", "id=", xml) if is_old else xml, "utf-8")


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("l' anno , un po' dopo", "l'anno, un po' dopo"),
        ("quest ' anno e ' negli anni ' 80", "quest'anno e' negli anni '80"),
        ("dall ' 11 / 3 / 2004 alle 10 : 30 ( o 10 . 45 )", "dall'11/3/2004 alle 10:30 (o 10.45)"),
        ('disse " il 1 ° maggio " - nel 44 a . C .', 'disse "il 1° maggio" - nel 44 a.C.'),
    ],
)
def test_tokens_read_as_they_were_written(tokens, text):
    words = tokens.split()
    joined, places = join_tokens(words, ["0"] * len(words))
    assert joined == text
    assert [text[start:end] for start, end in zip(*places, strict=True)] == words


@pytest.mark.parametrize("is_old", [False, True])
def test_reading(is_old, capsys):
    save(DATE + GOLD, LINKS, is_old)
    assert main(["convert", "a.xml", "--to", "jsonl"]) == 0
    out, err = capsys.readouterr()
    record = json.loads(out)
    assert (record["id"], record["date"]) == ("ponte", "2004-09-07")
    assert record["text"] == "Ponte chiuso\n\n7 settembre 2004\n\nRossi lo chiuse ieri sera e l'anno scorso."
    assert [tag["text"] for tag in record["timexes"]] == ["7 settembre 2004", "Rossi", "ieri", ""]
    assert record["ranges"][0]["first"] == 1 and record["timexes"][2]["temporal_function"]
    assert "cannot hold CAT's other markables and relations" in err


@pytest.mark.parametrize("is_old", [False, True])
def test_tagging_adds_markables_and_keeps_the_rest(is_old):
    save(DATE, is_old=is_old)
    assert main(["tag", "a.xml", "-o", "out/b.xml"]) == 0
    written = Path("out/b.xml").read_text("utf-8")
    root = etree.fromstring(written.encode())
    assert [tag.get("value") for tag in root.iter("TIMEX3")] == ["2004-09-07", "2004-09-06TEV", "2003"]
    assert [anchor.get("id" if is_old else "t_id") for anchor in root.findall(".//TIMEX3")[1]] == ["9", "10"]
    assert root.find(".//EVENT") is not None and "<!-- R&S -->" in written and ("_id" in written) != is_old


def test_retagging_leaves_no_link_dangling(capsys):
    save(DATE + GOLD, LINKS)
    assert main(["tag", "a.xml"]) == 1
    assert "give --retag" in capsys.readouterr().err
    assert main(["tag", "a.xml", "--retag"]) == 0
    out, err = capsys.readouterr()
    root = etree.fromstring(out.encode())
    assert [link.get("r_id") for link in root.iter("TLINK")] == ["1"]
    assert root.find(".//TIMEX3[@m_id='3']").get("value") == "2004-09-06TEV"
    assert root.find(".//EVENT").get("time") == "" and root.find(".//TIMEX3[@m_id='4']") is None
    assert "were removed with it" in err


def test_a_system_is_scored_on_the_golds_tokens():
    save('<TIMEX3 m_id="3" type="DATE" value="2004"><token_anchor t_id="4"/></TIMEX3>')
    text = "  ".join(SENTENCES)
    start = text.index("settembre")
    system = Document(text, id="ponte", timexes=[Timex(start, start + 3, "set", val="2004", type="DATE")])
    assert evaluate("a.xml", system, "normalization", errors=True)["mistakes"] == []


def test_a_markable_over_a_missing_token_is_an_error(capsys):
    save(GOLD.replace('t_id="9"', 't_id="99"'))
    assert main(["convert", "a.xml"]) == 1
    assert "names a token that is not there" in capsys.readouterr().err


def test_the_tokens_of_a_long_text_are_numbered_in_order():
    text = "Piove & tira vento. " * 500 + "Torna ieri"
    document = Document(text, timexes=[Timex(len(text) - 4, len(text), "ieri", type="DATE")], scheme="timex3")
    root = etree.fromstring(render(document))
    tokens = [(*token.attrib.values(), token.text) for token in root.findall("token")]
    words = text.replace(".", " .").split()
    assert tokens == [(str(at + 1), str(at // 5), str(at), word) for at, word in enumerate(words)]
    assert root.find(".//token_anchor").get("t_id") == "2502"
