"""Saved web pages in."""

import json
import re
import socket
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import pytest
from reading import read_documents

from timex_it import InputError
from timex_it.cli import main
from timex_it.formats import ReadOptions, walking

ARCHIVE = Path(__file__).parents[1] / "corpus_samples" / "archive"
TITLE, URL = "La fiera cambia piazza", "https://eco.example/fiera"
FIRST = (
    "La fiera del bestiame si terrà in piazza del Mercato, perché il vecchio foro boario è diventato un cantiere. "
    "Gli allevatori della valle hanno accolto la notizia senza protestare."
)
SECOND = "Il Comune promette parcheggi gratuiti, una navetta dalla stazione e un premio di 500 € per la vacca più bella."
BODY = f"<p>{FIRST}</p><p>{SECOND}</p>"
HEAD = f'<title>{TITLE} | Eco</title><link rel="canonical" href="{URL}">'

needs_extra = pytest.mark.skipif(not find_spec("trafilatura"), reason="the extra `web` is not installed")


def page(head="", inside="", after="", body=BODY):
    return (
        f"<!DOCTYPE html><html><head>{HEAD}{head}</head><body><h1><a href='/'>Eco</a></h1>"
        f"<nav><a href='/oggi'>Oggi</a></nav><article><h1>{TITLE}</h1>{inside}{body}</article>{after}</body></html>"
    )


def meta(name, content="2012-07-14T10:30:00+02:00", attribute="name"):
    return f'<meta {attribute}="{name}" content="{content}">'


def linked(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


OWN = {"@type": "NewsArticle", "headline": TITLE, "datePublished": "2012-07-14T10:30:00Z"}
OTHER = {"@type": "NewsArticle", "headline": "Altro", "url": f"{URL}-2", "datePublished": "2001-01-01"}
MARKED = '<time itemprop="datePublished" datetime="2012-07-14T10:30">sabato</time>'
MARKED_OTHER = '<time itemprop="datePublished" datetime="2001-01-01">lunedì</time>'


@pytest.fixture
def read(tmp_path):
    if not find_spec("trafilatura"):
        pytest.skip("the extra `web` is not installed")

    def read(content, **options):
        path = tmp_path / "fiera.html"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        [document] = read_documents(path, ReadOptions(**options))
        return document

    return read


def test_the_text_is_the_headline_and_the_paragraphs(read):
    after = (
        "<div id='comments'><p>Ci sono andato ieri, e non si trovava un posto nemmeno a pagarlo.</p></div>"
        "<script>var x = 'domani';</script><!-- stasera --><footer>Dal 1921</footer>"
    )
    document = read(page(after=after))
    assert document.text == f"{TITLE}\n\n{FIRST}\n\n{SECOND}"
    assert (document.id, document.date, document.fields) == ("fiera", None, {"title": TITLE, "url": URL})


@pytest.mark.parametrize("body", ["<p>Chiude domani.</p>", "Chiude domani.", "<div>Chiude domani.</div>"])
def test_a_short_page_has_no_menus_either(read, body):
    text = read(page(body=body, after="<aside>Ieri</aside><footer>Dal 1921</footer>")).text
    assert text == f"{TITLE}\n\nChiude domani."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Apre il <b>5</b> <a href='/2001/01/01'>maggio</a>.", "Apre il 5 maggio."),
        ("Apre <time datetime='2012-05-05'>il 5 maggio</time>.", "Apre il 5 maggio."),
        ("Dice <q>domani</q> e va.", "Dice domani e va."),
        ("Apre il 1<sup>o</sup> maggio 2012<sup><a href='#n'>1</a></sup>.", "Apre il 1º maggio 2012."),
        ("Apre il <del>5</del> 6\n   maggio.", "Apre il 6 maggio."),
    ],
)
def test_inline_markup_leaves_a_sentence_whole(read, markup, text):
    assert read(page(body=f"{BODY}<p>{markup}</p>")).text.split("\n\n")[-1] == text


def test_loose_text_of_a_marked_body_is_kept(read):
    teaser = "<section><article><h4><a href='/x'>Ieri in Borsa</a></h4></article></section>"
    body = f"<span itemprop='articleBody'>Apre domani.<br>{teaser}<br>{FIRST}<br><br>{SECOND}</span>"
    assert read(page(body=body)).text == f"{TITLE}\n\nApre domani.\n\n{FIRST}\n\n{SECOND}"


@pytest.mark.parametrize(
    "parts",
    [
        {"head": meta("article:modified_time", "2020-01-01", "property") + meta("article:published_time")},
        {"head": meta("DC.date.issued")},
        {"head": meta("DC.date", "2020-01-01") + meta("DCTERMS.issued")},
        {"head": meta("datePublished", "2012-07-14T10:30:0Z", "property")},
        {"head": meta("datePublished", attribute="itemprop")},
        {"head": linked(OWN)},
        {"head": linked([OTHER, OWN])},
        {"head": linked({"@graph": [OTHER, OWN | {"@type": ["BlogPosting"], "headline": "?", "url": URL}]})},
        {"head": linked({"@type": "WebPage", "mainEntity": OWN | {"comment": [OTHER]}})},
        {"head": '<script type="application/ld+json">{oops</script>' + linked(OWN)},
        {"head": meta("article:published_time", "2012-07-14") + linked(OWN)},
        {"head": meta("article:published_time", "0001-01-01T00:00:00") + linked(OWN)},
        {"head": meta("article:published_time", "{{date}}") + linked(OWN)},
        {"inside": MARKED, "after": f"<aside>{MARKED_OTHER}</aside>"},
        {"inside": f"<div itemscope itemprop='video'>{MARKED_OTHER}</div>{MARKED}"},
        {"inside": "<p><time class='entry-date published' datetime='2012-07-14T10:30'>sabato</time></p>"},
        {"inside": "<time pubdate datetime='2012-07-14 10:30'>sabato</time>"},
    ],
)
def test_the_publication_date(read, parts):
    document = read(page(**parts))
    assert document.iso_date == "2012-07-14T10:30:00"
    assert "sabato" not in document.text


@pytest.mark.parametrize(
    "parts",
    [
        {"inside": "<p class='date'>14 luglio 2012</p><time datetime='2012-07-14'>sabato</time>"},
        {"head": meta("article:modified_time") + meta("og:updated_time") + meta("DC.date.modified")},
        {"head": meta("DC.date", "2012")},
        {"head": linked({"@type": "NewsArticle", "headline": TITLE, "dateModified": "2012-07-14"})},
        {"head": linked(OTHER)},
        {"head": linked({"@type": "ItemList", "itemListElement": [OWN]})},
        {"head": linked(OWN | {"@type": "Comment"}) + linked(OWN | {"@type": "VideoObject"})},
        {"head": linked([OWN, OWN | {"datePublished": "2001-01-01"}])},
        {"inside": f"<div itemscope itemtype='https://schema.org/Comment'>{MARKED_OTHER}</div>"},
        {"inside": f"<div class='related-posts'>{MARKED_OTHER}</div>"},
        {"after": f"<article><h2>Altro</h2>{MARKED_OTHER}</article>"},
        {"after": f"<ul><li><a href='/x'>Altro</a>{MARKED_OTHER}</li></ul>"},
        {"after": f"<div><h3><a href='/x'>Altro</a></h3><p>{MARKED_OTHER}</p></div>"},
    ],
)
def test_no_other_date_is_taken(read, parts):
    assert read(page(**parts)).date is None


@pytest.mark.parametrize(
    ("head", "top"),
    [
        (f"<title>Eco - {TITLE}</title>", f"<h1>Eco</h1><h2>{TITLE}</h2>"),
        ("<title>Bestiame, ecco dove - Eco</title>", f"<h1>Eco</h1><main><h1>{TITLE}</h1></main>"),
        (meta("og:title", TITLE, "property"), ""),
        (f"<title>{TITLE}</title>", ""),
        ("", "<h1>La fiera<br>cambia piazza</h1>"),
    ],
)
def test_the_title(read, head, top):
    assert read(f"<html><head>{head}</head><body>{top}{BODY}</body></html>").fields == {"title": TITLE}


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        ("iso-8859-15", "iso-8859-15"),
        ("cp858", "cp858"),
        ("iso-8859-1", "cp1252"),
        ("iso-8859-1", "utf-8"),
        ("utf-8", "utf-16"),
        ("nonsense", "cp1252"),
    ],
)
@pytest.mark.parametrize(
    "tag", ['<meta charset="{}">', '<meta http-equiv="Content-Type" content="text/html; charset={}">']
)
def test_the_declared_charset(read, tag, declared, encoding):
    assert read(page(tag.format(declared)).encode(encoding)).text.endswith(SECOND)


def test_nothing_is_lost_after_a_huge_picture_or_an_early_end(read):
    picture = f"<img src='data:image/png;base64,{'A' * 11_000_000}'>"
    assert read(page(body=f"<p>{FIRST}</p>{picture}<p>{SECOND}</p>")).text.endswith(SECOND)
    assert read(f"<html><body><p>{FIRST}</p></body></html><p>{SECOND}</p>").text.endswith(SECOND)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no text in this page"),
        ("<html><body><div id='app'></div><script>go()</script></body></html>", "no text in this page"),
        ("<div>" * 5000 + BODY, "nested more than"),
        ("<br>" * 300_000, "tags, the limit"),
    ],
    ids=range(4),
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_nothing_is_fetched(read, monkeypatch):
    calls = []
    for name in ("socket", "getaddrinfo", "create_connection"):
        read(page())  # so that the imports are done
        monkeypatch.setattr(socket, name, lambda *arguments, **_: calls.append(arguments))
    address = "https://eco.example/x"
    head = f'<meta http-equiv="refresh" content="0;url={address}"><link rel="amphtml" href="{address}">'
    head += linked(OWN | {"@context": address})
    assert read(page(head, f"<img src='{address}'><iframe src='{address}'></iframe>")).date
    with pytest.raises(InputError, match="no text"):
        read(f"<html><head>{head}</head></html>")
    assert read(address + " e basta").text == "e basta"
    assert calls == []


@needs_extra
def test_a_folder_keeps_out_our_own_page_and_the_parts_of_saved_ones(tmp_path, capfd):
    (tmp_path / "fiera_files").mkdir()
    for name in ("fiera.html", "fiera_files/frame.html", "robots.txt"):
        (tmp_path / name).write_text(page(), "utf-8")
    ours = tmp_path / "ours.html"
    assert main(["tag", str(tmp_path), "--date", "2012-07-14", "-o", str(ours)]) == 0
    assert [document.id for document in read_documents(tmp_path, ReadOptions())] == ["fiera"]
    assert main(["tag", str(ours)]) == 1
    assert "timex-it wrote this page" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("paths", "status", "documents"), [([ARCHIVE], 0, 3), (sorted(ARCHIVE.glob("*.html")), 1, 0)]
)
def test_without_the_extra_one_line_says_how_to_install_it(monkeypatch, capfd, paths, status, documents):
    monkeypatch.setattr(walking, "_has_web_extra", lambda: False)
    assert main(["tag", *map(str, paths), "--to", "jsonl"]) == status
    printed = capfd.readouterr()
    [line] = printed.err.splitlines()
    assert "pip install 'timex-it[web]'" in line
    assert len(printed.out.splitlines()) == documents


@needs_extra
def test_real_pages(corpora):
    with open(corpora / "genres-dev.jsonl", encoding="utf-8") as lines:
        records = {record["id"]: record for record in map(json.loads, lines)}
    pages = list((corpora.parent / "formats").glob("*.html"))
    assert pages
    for path in pages:
        [document] = read_documents(path, ReadOptions())
        record = records[document.id]
        assert str(document.date) == record["date"]
        assert document.time and document.fields["url"]
        assert not Counter(re.findall(r"\w+", record["text"])) - Counter(re.findall(r"\w+", document.text))


def test_a_menu_that_is_never_closed_does_not_take_the_article(read):
    assert read(page().replace("</nav>", "")).text.endswith(f"{FIRST}\n\n{SECOND}")


def test_control_characters_cost_no_text(read):
    text = read(page(body=f"<p>{FIRST}&#1;\x02&#xFFFF;<b>x</b><br><br>&#11;</p><p>{SECOND}</p>")).text
    assert FIRST in text and text.endswith(SECOND)


def test_a_page_may_leave_out_its_body_tag(read):
    markup = f"<!doctype html><title>{TITLE}</title><main><h1>{TITLE}</h1>{BODY}</main>"
    assert read(markup).text == f"{TITLE}\n\n{FIRST}\n\n{SECOND}"
