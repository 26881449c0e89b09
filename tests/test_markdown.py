"""Markdown in."""

import pytest
from reading import read_documents

from timex_it import InputError, tag
from timex_it.formats import ReadOptions

URL = "https://eco.example/fiera"


@pytest.fixture
def read(tmp_path):
    def read(content, name="fiera.md", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(content.encode(encoding))
        [document] = read_documents(tmp_path / name, ReadOptions(**options))
        return document

    return read


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "cp1252")])
@pytest.mark.parametrize(
    "front",
    [
        f"---\ntitle: Fiera\ndate: 2012-04-14 10:30:00 +0200\nurl: {URL}\npublished: true\n---",
        f"---\n# nota\nimage:\n  title: Foto\n  date: 2001-01-01\nTitle: >\n  Fiera\nx: &a 14/04/2012 10:30\n"
        f"Date: *a\ntags: [a, b]\ncanonical_url: '{URL}'\n...",
        f"\n---\ntitolo: Fiera\ndata: 14 aprile 2012 10:30\npermalink: {URL}\n---\n# Fiera",
        f"+++\ntitle = 'Fiera'\ndate = 2001-01-01\npublishDate = 2012-04-14T10:30:00+02:00\nurl = '{URL}'\n+++",
        f'{{\n"title": "Fiera", "date": "2012-04-14T10:30:00Z", "lastmod": "2020-01-01", "url": "{URL}"\n}}',
    ],
)
def test_front_matter(read, front, newline, encoding):
    document = read(f"{front}\n\nAprirà il **5** maggio.\n".replace("\n", newline), encoding=encoding)
    assert (document.text, document.iso_date) == ("Fiera\n\nAprirà il 5 maggio.", "2012-04-14T10:30:00")
    assert document.fields == {"title": "Fiera", "url": URL}
    assert [timex.val for timex in tag(document.text, document.date).timexes] == ["2012-05-05"]


@pytest.mark.parametrize(
    ("name", "content", "date"),
    [
        ("2012-04-14-fiera.md", "Testo.", "2012-04-14"),
        ("2012-04-14-fiera.markdown", "---\n---\nTesto.", "2012-04-14"),
        ("2012-04-14-fiera.md", "---\ndate: 2012-04-15\n---\nTesto.", "2012-04-15"),
        ("ricordo-del-2012-04-14.md", "---\nlastmod: 2020-01-01\ndata: prezzi\n---\nTesto.", None),
    ],
)
def test_the_date_of_a_jekyll_name(read, name, content, date):
    document = read(content, name)
    assert (document.iso_date, document.text) == (date, "Testo.")


def test_a_named_date_field(read):
    assert read("---\nscritto: 2012-04-14\n---\n", date_field="scritto").iso_date == "2012-04-14"


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("Apre [il _5_\nmaggio](/2001/01/01 'ieri') ![oggi](a.png).", "Apre il 5 maggio ."),
        ("Vedi [qui][a].\n\n[a]: /2001-01-01", "Vedi qui."),
        ("Vedi <https://x.example/2001/01/01> o www.x.example/2001-01-01.", "Vedi o ."),
        ("Uno `ieri` due\n\n```\noggi\n```\n\n    domani\n\nTre<!-- stasera -->", "Uno due\n\nTre"),
        ("- il 5\n- maggio\n\n> ieri\n\n## Oggi {#x}", "il 5\n\nmaggio\n\nieri\n\nOggi"),
        ("| il 5 | maggio |\n|-|-|\n| a | b |", "il 5\n\nmaggio\n\na\n\nb"),
        ("Nel 2012[^1].\n\n[^1]: Maggio.", "Nel 2012.\n\nMaggio."),
        ("Il ~~5~~ 6 <b>maggio</b> &egrave; festa", "Il 6 maggio è festa"),
        ('A {{< figure src="2001-01-01.jpg" >}}[b]({{ site.url }}/2001/01/01){: .x}', "A b"),
        ("A\n\n{% highlight sh %}\nieri {}\n{% endhighlight %}\n\nB", "A\n\nB"),
        ("A {{< highlight go >}}ieri{{< /highlight >}} {{% nota %}}B{{% /nota %}}", "A B"),
        ("---\nUn testo.\n\n---\nUn altro.", "Un testo.\n\nUn altro."),
        ("", ""),
    ],
)
def test_the_text_is_what_the_page_shows(read, markdown, text):
    assert read(markdown).text == text


def test_a_first_heading_is_the_title(read):
    document = read("# La *fiera*\n\nTesto.")
    assert (document.text, document.fields) == ("La fiera\n\nTesto.", {"title": "La fiera"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("---\na: 1\ntitle: Roma: la festa\n---\n", r"not valid YAML.*line 3"),
        ("+++\ntitle = Roma\n+++\n", "cannot be read.*line 2"),
        ("---\ntitle: Roma\n\nTesto.", "no closing ---"),
        ("---\ndate: 2012-02-30\n---\n", "does not exist"),
        (f"---\na: {'[' * 50_000}\n---\n", "nest"),
        (f"+++\na = {'[' * 50_000}\n+++\n", "nested more than"),
        (f"+++\n{'a.' * 40_000}a = 1\n+++\n", "nested more than"),
        (">" * 5000 + " a", "nested more than"),
    ],
    ids=range(8),
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
