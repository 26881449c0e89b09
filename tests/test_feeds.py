"""RSS and Atom in."""

import json
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import read_documents

from timex_it import InputError
from timex_it.cli import main
from timex_it.formats import ReadOptions, Record
from timex_it.formats.web import feed_reader

URL, ATOM = "https://eco.example/fiera", 'xmlns="http://www.w3.org/2005/Atom"'
HTML = "<p>Apre il <b>5</b> maggio.</p><script>oggi()</script><p>Costerà 2 €.</p>"
TEXT = "Fiera\n\nApre il 5 maggio.\n\nCosterà 2 €."
RSS_ITEM = f"<title>Fiera</title><link>{URL}</link>"
PUBLISHED = "<pubDate>Sat, 14 Apr 2012 10:30:00 +0200</pubDate>"
ENTRY = (
    "<title>Fiera</title><link rel='self' href='/x'/><link href='fiera'/><summary>Breve.</summary>"
    "<source><title>Altro</title><published>2001-01-01T00:00:00Z</published></source>"
    "<updated>2020-01-01T00:00:00Z</updated><published>2012-04-14T10:30:00+02:00</published>"
)


def rss(*items):
    joined = "".join(f"\n<item>{item}</item>" for item in items)
    return (
        f'<rss version="2.0"><channel><title>Eco</title><pubDate>1 Jan 2020</pubDate>{joined}</channel></rss>'
    )


def atom(entry):
    return f'<feed {ATOM} xml:base="https://eco.example/"><title>Eco</title><entry>{entry}</entry></feed>'


FEEDS = {
    "RSS 2.0": rss(
        f"{RSS_ITEM}{PUBLISHED}<description>Breve.</description><media:content>x</media:content>"
        f"<content:encoded><![CDATA[{HTML}<!-- </item> -->]]></content:encoded>"
    ),
    "RSS 0.91": '<!DOCTYPE rss SYSTEM "rss-0.91.dtd">'
    + rss(
        f"{RSS_ITEM}<pubDate>sab, 14 apr 12 10:30 GMT</pubDate>"
        "<description>Apre il 5 maggio.\n\nCoster&agrave; 2 €.</description>"
    ),
    "RSS 1.0": '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" '
    'xmlns:d="http://purl.org/dc/elements/1.1/"><channel><items><rdf:Seq/></items></channel>'
    f'<item rdf:about="{URL}">{RSS_ITEM}<d:date>2012-04-14T10:30Z</d:date>'
    f"<description>{escape(HTML)}</description></item></rdf:RDF>",
    "unescaped": rss(
        f"{RSS_ITEM}{PUBLISHED}<content:encoded> </content:encoded><description>{HTML}</description>"
    ),
    "Atom": atom(f'{ENTRY}<content type="html">{escape(HTML)}</content>'),
    "XHTML": atom(
        f'{ENTRY}<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{HTML}</div></content>'
    ),
    "prefixed": atom(
        f'{ENTRY}<content type="xhtml" xmlns:x="http://www.w3.org/1999/xhtml">'
        f"{HTML.replace('<', '<x:').replace('<x:/', '</x:')}</content>"
    ),
}


@pytest.fixture
def read(tmp_path):
    def read(content, name="eco.xml", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents(path, ReadOptions(**options)))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-15"])
@pytest.mark.parametrize("kind", FEEDS)
def test_every_kind_of_feed_gives_the_same_article(read, kind, encoding):
    [document] = read(f'<?xml version="1.0" encoding="{encoding}"?>\n{FEEDS[kind]}'.encode(encoding))
    assert (document.text, document.iso_date) == (TEXT, "2012-04-14T10:30:00")
    assert document.fields == {"title": "Fiera", "url": URL}


@pytest.mark.parametrize("name", ["a.rss", "a.atom", "a.XML"])
def test_the_content_decides_the_kind(read, name):
    assert [read(FEEDS[kind], name)[0].text for kind in ("Atom", "RSS 1.0")] == [TEXT, TEXT]


def test_other_xml_is_no_feed(read):
    assert [document.text for document in read("<feed><TEXT>Ieri.</TEXT></feed>")] == ["Ieri."]
    with pytest.raises(InputError, match="not an RSS or Atom feed"):
        read("<html>Errore 404</html>", "a.rss")


def test_an_update_is_the_date_only_when_asked_for(read):
    feed = atom("<updated>2020-01-02T00:00:00Z</updated><summary>Se a&lt;b e c&gt;d.</summary>")
    assert [(document.date, document.text) for document in read(feed)] == [(None, "Se a<b e c>d.")]
    assert read(feed, date_field="updated")[0].iso_date == "2020-01-02"


def test_ids_and_addresses(read):
    documents = read(
        rss(f"<guid>{URL}</guid>", "<guid isPermaLink='false'>https://x/7</guid>", "<title>A</title>")
    )
    found = [(document.id, document.fields.get("url")) for document in documents]
    assert found == [(URL, URL), ("https://x/7", None), ("eco:4", None)]


def test_joined_feeds_are_all_read(read):
    assert [document.text for document in read(FEEDS["RSS 2.0"] + FEEDS["Atom"])] == [TEXT, TEXT]


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        ("<title>A</b></title>", "not well-formed"),
        ("<pubDate>presto</pubDate>", "cannot read the date"),
        ("<title>\udc81</title>", "bytes do not fit"),
        (f"<description>{'&lt;div>' * 999}&lt;/div></description>", "nested more than"),
    ],
    ids=range(4),
)
def test_a_broken_item_costs_no_other(tmp_path, capfd, broken, message):
    path = tmp_path / "eco.rss"
    path.write_bytes(rss(RSS_ITEM + PUBLISHED, broken, RSS_ITEM + PUBLISHED).encode(errors="surrogateescape"))
    assert main(["tag", str(path), "--to", "jsonl"]) == 1
    printed = capfd.readouterr()
    assert [json.loads(line)["id"] for line in printed.out.splitlines()] == ["eco:2", "eco:4"]
    assert "eco.rss:3: " in printed.err and message in printed.err


@pytest.mark.parametrize("end", ["</channel>", "</item>"])
def test_a_feed_that_is_cut_short_says_so(read, end):
    with pytest.raises(InputError, match="cut short"):
        read(rss(RSS_ITEM).partition(end)[0])


def test_no_entity_is_expanded(read, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("segreto")
    doctype = f'<!DOCTYPE rss [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    assert read(doctype + rss("<title>A &x;</title>"))[0].text == "A &x;"


@given(st.lists(st.lists(st.text("aè5<>&;/'", min_size=1), min_size=1).map(" ".join), min_size=1))
def test_paragraphs_come_back(paragraphs):
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    record = Record("a", 1, ("", f"<item><description>{escape(body)}</description></item>"))
    [document] = feed_reader.parse(record, ReadOptions())
    assert document.text == "\n\n".join(paragraphs)
