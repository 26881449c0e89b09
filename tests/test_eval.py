"""`timex-it eval` on corpora in each layout, and APF both ways."""

import html
import json
import re
from dataclasses import replace

import pytest
from lxml import etree
from reading import read_documents

from timex_it import Document, InputError, Timex, evaluate
from timex_it.cli import main
from timex_it.formats import ReadOptions
from timex_it.formats.markup import apf

TEXT = "Già lunedì R&S\nha chiuso, dopo tre\nanni, e ieri."
TAGS = {"lunedì": "2004-09-06", "tre\nanni": "P3Y", "ieri": "2004-09-06"}
SOURCE = (
    '<DOC ID="d1" DATE="20040907">\r\n<HEADLINE>Oggi</HEADLINE>\r\n<TEXT>\r\n'
    "Già luned&igrave; R&S\r\nha <B>chiuso</B>, dopo tre\r\nanni, e ieri.\r\n</TEXT>\r\n</DOC>\r\n"
)
UNTAGGED = '<DOC ID="d0" DATE="20040907">\r\n<TEXT>Nulla &egrave; successo.</TEXT>\r\n</DOC>\r\n'


def pattern(expression):
    return expression.replace("ì", "(?:ì|&igrave;)").replace("\n", "\r?\n")


def inline(markup=SOURCE, tags=TAGS):
    for expression, value in tags.items():
        markup = re.sub(pattern(expression), rf'<TIMEX2 val="{value}" mod="">\g<0></TIMEX2>', markup)
    return markup


def strip_tags(markup):
    return re.sub("<[^>]*>", "", markup)


def stand_off(counted=None, tags=TAGS, shift=0):
    """APF for d1, with offsets into `counted`."""
    mentions = []
    for expression, value in tags.items():
        found = re.search(pattern(expression), counted or strip_tags(SOURCE))
        mentions.append(
            f'<timex2 ID="x" VAL="{value}" MOD=""><timex2_mention><extent>'
            f'<charseq START="{found.start() + shift}" end="{found.end() - 1 + shift}">{expression}</charseq>'
            "</extent></timex2_mention></timex2>\n"
        )
    return f'<source_file URI="d1.sgm"><document DOCID="d1">\n{"".join(mentions)}</document></source_file>'


def jsonl(text=TEXT, tags=TAGS, id="d1"):
    timexes = [{"start": text.index(e), "end": text.index(e) + len(e), "val": v} for e, v in tags.items()]
    return json.dumps({"id": id, "date": "2004-09-07", "text": text, "timexes": timexes}) + "\n"


@pytest.fixture
def corpus(tmp_path_factory):
    def write(files):
        root = tmp_path_factory.mktemp("corpus")
        for name, content in files.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_bytes(content.encode("latin-1"))
        return root

    return write


def scores(gold, system):
    report = evaluate(gold, system, "normalisation", samples=0)
    return report["ace"]["reference"], report["ace"]["value"], report["exact"]["f"]


LAYOUTS = {
    "beside": {"a.sgm": SOURCE, "a.apf.xml": stand_off(), "README.txt": "", "._a.sgm": "\0"},
    "sibling": {"source/a.SGML": SOURCE, "keys/b.xml": stand_off()},
    "inline": {"a.sgml": inline()},
    "source and inline": {"a.sgm": SOURCE, "b.sgml": inline()},
    "apf wins": {"a.sgm": SOURCE, "a.tmx.sgml": inline(tags={"ieri": "X"}), "a.apf.xml": stand_off()},
    "jsonl": {"a.jsonl": jsonl()},
    "apf alone": {"a.apf": stand_off()},
}


@pytest.mark.parametrize("gold", LAYOUTS)
@pytest.mark.parametrize("system", LAYOUTS)
def test_any_mix_of_layouts(corpus, gold, system):
    if {gold, system} == {"jsonl", "apf alone"}:  # these offsets count a header that neither side has
        with pytest.raises(InputError, match="no other way of counting"):
            scores(corpus(LAYOUTS[gold]), corpus(LAYOUTS[system]))
    else:
        assert scores(corpus(LAYOUTS[gold]), corpus(LAYOUTS[system])) == (3, 100, 100)


@pytest.mark.parametrize(
    ("counted", "name"),
    [
        (strip_tags(UNTAGGED + SOURCE), "ace"),
        (html.unescape(strip_tags(UNTAGGED + SOURCE)), "ace+entity=1"),
        (strip_tags(UNTAGGED + SOURCE).replace("\r", ""), "ace+crlf=1"),
        (html.unescape(strip_tags(SOURCE)).replace("\r", ""), "ace+from-doc+entity=1+crlf=1"),
        (strip_tags(SOURCE.partition("<TEXT>")[2]), "ace+from-text"),
        (UNTAGGED + SOURCE, "ace+tags"),
        (SOURCE, "ace+tags+from-doc"),
    ],
    ids=lambda value: value if value.startswith("ace") else "",
)
def test_the_counting_that_fits_is_used_and_named(corpus, counted, name):
    gold = corpus({"all.sgm": UNTAGGED + SOURCE, "a.apf.xml": stand_off(counted)})
    report = evaluate(gold, corpus({"a.apf.xml": stand_off(strip_tags(SOURCE))}), "recognition")
    assert report["exact"]["f"] == 100
    assert f"|gold-offsets:{name}|system-offsets:ace+from-doc|" in report["signature"]


def test_linked_folders_are_read_once(corpus):
    gold = corpus({"a.sgm": SOURCE})
    (gold / "keys").symlink_to(corpus(LAYOUTS["apf alone"]))
    (gold / "loop").symlink_to(gold)
    assert scores(gold, corpus(LAYOUTS["jsonl"])) == (3, 100, 100)


def test_a_charseq_may_spell_its_text_in_other_ways(corpus):
    respelled = stand_off().replace("lunedì", "lunedi&#x300;").replace(">ieri<", ">\n  ieri\n<")
    assert scores(corpus({"a.sgm": SOURCE, "a.apf": respelled}), corpus(LAYOUTS["jsonl"])) == (3, 100, 100)


def test_charspan_ends_are_exclusive(corpus):
    spans = re.sub(r'end="(\d+)">[^<]*</charseq>', lambda m: f'END="{int(m[1]) + 1}"/>', stand_off())
    gold = corpus({"a.sgm": SOURCE, "a.apf.xml": spans.replace("charseq", "charspan")})
    assert scores(gold, corpus(LAYOUTS["jsonl"])) == (3, 100, 100)


def test_gold_tags_outside_the_text_element_count(corpus):
    gold = corpus({"a.sgm": SOURCE, "a.apf.xml": stand_off(tags=TAGS | {"Oggi": "2004-09-07"})})
    assert scores(gold, corpus(LAYOUTS["jsonl"]))[:2] == (4, 75)
    assert scores(gold, corpus({"a.sgm": inline(tags=TAGS | {"Oggi": "2004-09-07"})})) == (4, 100, 100)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.sgm": SOURCE, "a.apf.xml": stand_off(shift=1)}, r"a.apf.xml: document d1: the offsets \d+ to"),
        ({"a.sgm": SOURCE, "a.apf.xml": stand_off(shift=900)}, "a.apf.xml: .* lie outside .*a.sgm"),
        ({"a.sgm": SOURCE, "a.apf.xml": stand_off()[:-30]}, "a.apf.xml: .*not well-formed XML"),
        ({"a.sgm": SOURCE, "a.apf.xml": stand_off().replace('START="', 'START="x')}, "not an extent"),
        ({"a.sgm": SOURCE, "a.apf.xml": ""}, "a.apf.xml: not APF"),
        ({"a.apf": "<source_file>" + "<a>" * 10_000}, "not well-formed XML"),
        ({"a.apf": stand_off(), "b.apf": stand_off(shift=1)}, "b.apf: .*a.apf, with other tags"),
        ({"a.sgm": inline(), "b.sgm": inline(tags={"ieri": "X"})}, "b.sgm: .*a.sgm, with other tags"),
        ({"a.sgm": inline(), "b.sgm": SOURCE.replace("ha", "fu")}, "b.sgm: .*a.sgm, with another text"),
        ({"a.jsonl": jsonl(TEXT + " Poi.")}, "a.sgml: document d1 has another text in the gold, .*a.jsonl"),
        ({"a.jsonl": jsonl().replace('"end": 10', '"end": 900')}, "a.jsonl:1: the offsets"),
        ({"a.jsonl": jsonl() + jsonl(id="d2").replace('"val"', '"value"')}, "d1 has TIMEX2 .* d2 has TIMEX3"),
        ({"a.sgm": SOURCE}, r"corpus\d+: the gold has no tag"),
        ({"a.txt": TEXT}, "found none"),
    ],
)
def test_a_gold_that_cannot_be_trusted_is_an_error(corpus, files, message):
    with pytest.raises(InputError, match=message):
        evaluate(corpus(files), corpus(LAYOUTS["inline"]))


def test_dates_matter_only_when_the_text_is_to_be_tagged(corpus):
    two_dates = corpus({"a.sgm": inline(), "b.sgm": SOURCE.replace("0907", "0908")})
    unreadable = corpus({"a.jsonl": jsonl().replace("2004-09-07", "boh")})
    for gold, message in (two_dates, "with another date"), (unreadable, "boh"):
        assert evaluate(gold, gold, "recognition", baseline=gold)["exact"]["f"] == 100
        with pytest.raises(InputError, match=message):
            evaluate(gold)


def test_all_sides_borrow_the_text_that_one_system_has(corpus):
    alone = corpus(LAYOUTS["apf alone"])
    report = evaluate(alone, alone, "recognition", baseline=corpus({"a.sgm": SOURCE}), errors=True)
    assert [change["gold"]["text"] for change in report["mended"]] == ["lunedì", "tre\r\nanni", "ieri"]
    assert "Già [lunedì] R&S" in report["mended"][0]["context"]


def test_groups_by_nested_fields_dates_and_attributes_of_markup(corpus):
    nested = corpus({"a.jsonl": jsonl().replace("{", '{"meta": {"Genre": "law"}, ', 1)})
    by = evaluate(nested, nested, "recognition", by=["meta.genre", "date"])["by"]
    assert (list(by["meta.genre"]), list(by["date"])) == (["law"], ["2004-09-07"])
    marked = corpus({"a.sgm": inline().replace("<DOC ", '<DOC GENRE="press" ')})
    assert list(evaluate(marked, marked, "recognition", by="GENRE")["by"]["GENRE"]) == ["press"]
    alone = corpus(LAYOUTS["apf alone"])
    assert list(evaluate(alone, alone, "recognition", by="id")["by"]["id"]) == ["d1"]


def test_apf_alone_needs_a_system_that_agrees_with_it(corpus):
    gold = corpus(LAYOUTS["apf alone"])
    with pytest.raises(InputError, match="no source text"):
        evaluate(gold)
    with pytest.raises(InputError, match="contradicts"):
        evaluate(gold, corpus({"a.apf": stand_off(shift=1)}))


def write_apf(documents):
    return apf.header("timex2") + b"".join(map(apf.render, documents)) + apf.footer("timex2")


def test_apf_of_markup_counts_as_ace_does_and_reads_back(corpus):
    gold = corpus({"all.sgm": inline(UNTAGGED + SOURCE)})
    written = write_apf(read_documents(gold / "all.sgm", ReadOptions(keep_tags=True)))
    root = etree.fromstring(written)
    counted = strip_tags(UNTAGGED + SOURCE)
    extents = [counted[int(c.get("START")) : int(c.get("END")) + 1] for c in root.iter("charseq")]
    assert extents == [c.text for c in root.iter("charseq")] == ["luned&igrave;", "tre\r\nanni", "ieri"]
    assert dict(root.find(".//timex2").attrib) == {"ID": "d1-T1", "VAL": "2004-09-06"}
    assert scores(gold, corpus({"a.apf.xml": written.decode()})) == (3, 100, 100)


def test_apf_of_plain_text_reads_back(corpus):
    document = Document("a\r\n<b\0> &amp; c", id="<d>")
    document = replace(document, timexes=[Timex(3, 15, document.text[3:], val='"')])
    assert scores(document, corpus({"a.apf.xml": write_apf([document]).decode()})) == (1, 100, 100)


def test_the_command_prints_json_and_names_unmatched_documents(corpus, capsys):
    gold = corpus({"a.jsonl": jsonl() + jsonl(id="lost")})
    system = corpus({"a.jsonl": jsonl() + jsonl(id="extra")})
    assert main(["eval", str(gold), str(system), "--json", "--mode", "normalization"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out) == evaluate(gold, system, "normalisation")
    assert '"misses": 3,' in out
    assert re.fullmatch("timex-it: .*missed: lost\ntimex-it: .*not scored: extra\n", err)


def test_the_command_lists_mistakes_before_the_tables(corpus, capsys):
    system = corpus({"a.jsonl": jsonl(tags={"lunedì": "2004-09-13", "anni": "P3Y", "chiuso": None})})
    assert main(["eval", str(corpus(LAYOUTS["beside"])), str(system), "--errors"]) == 0
    out = capsys.readouterr().out
    kinds = ["wrong attributes (val)", "false alarm", "wrong extent", "miss"]
    assert re.findall("^d1: (.*)", out, re.MULTILINE) == kinds
    assert "Già [lunedì] R&S" in out
    assert "  gold   [lunedì] val=2004-09-06\n  system [lunedì] val=2004-09-13\n" in out
    assert out.index("d1: miss") < out.index("Recognition: 1 doc") < out.index("Normalisation: 1 doc")


def test_the_command_fails_in_one_line(capsys):
    assert main(["eval", "absent"]) == 1
    assert capsys.readouterr() == ("", "timex-it: absent: no such file or folder\n")


def test_every_document_of_a_stand_off_corpus_is_placed(corpus):
    files = {"a.sgm": SOURCE, "a.apf": stand_off()}
    files |= {f"other_{name}": content.replace("d1", "d2") for name, content in files.items()}
    assert scores(corpus(files), corpus({"a.jsonl": jsonl() + jsonl(id="d2")})) == (6, 100, 100)


def test_a_mistake_with_no_text_at_hand_quotes_the_tag_alone(corpus):
    system = corpus({"a.apf": stand_off(tags={"lunedì": "X", "tre\nanni": "X"})})
    (miss,) = evaluate(corpus(LAYOUTS["apf alone"]), system, "recognition", errors=True)["mistakes"]
    assert miss["context"] == "[ieri]"


@pytest.mark.parametrize(
    ("written", "moved"),
    [
        ("[1]  mag  gio", "[1] maggio"),
        ("1  [mag  g]io", "1 [magg]io"),
        ("1  m  [a]ggio", "1 m[a]ggio"),
        ("1 [ maggio]", "1[ maggio]"),
        ("[]  1 maggio", "[]1 maggio"),
    ],
)
def test_tags_follow_their_characters_into_a_text_with_other_spacing(written, moved):
    def document(marked):
        start, end = marked.index("["), marked.index("]") - 1
        text = re.sub(r"[][]", "", marked)
        return Document(text, timexes=[Timex(start, end, text[start:end])])

    assert evaluate(document(moved), document(written), "recognition", empty_tags=True)["exact"]["f"] == 100


def test_system_tags_in_a_header_that_the_gold_lacks_do_not_count(corpus):
    system = corpus({"a.sgm": inline(tags=TAGS | {"Oggi": "2004-09-07"})})
    assert evaluate(corpus(LAYOUTS["jsonl"]), system, "recognition", empty_tags=True)["exact"]["f"] == 100
