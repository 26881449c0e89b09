"""The HTML page: what the writer puts in it and, in Chromium, what a reader can do with it."""

import json
import random
import shutil
from datetime import date, timedelta
from urllib.parse import urlencode

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st

from timex_it import Document, Range, Tagger, Timex
from timex_it.formats import html
from timex_it.selection import Selection

HOSTILE = "</script><!--<script><img src=x onerror=\"document.title='run'\"> &amp; $documents"


def page_of(documents):
    return html.header("timex2") + b"".join(map(html.render, documents)) + html.footer("timex2")


def document(id, text, *tags, ranges=(), day=date(2013, 3, 5), **fields):
    """Each tag is (words, kind, value) and perhaps a certainty; each range is two positions."""
    timexes = []
    for words, kind, value, *certainty in tags:
        start = text.index(words)
        timexes.append(Timex(start, start + len(words), words, kind, value, certainty=(*certainty, None)[0]))
    ends = [Range(timexes[first], timexes[last]) for first, last in ranges]
    return Document(text, day, id, timexes, ends, fields=fields)


def archive():
    age = document("nonna", "La nonna ha 90 anni.", ("90 anni", "age", "P90Y"), day=None)
    age.timexes[0].anchor_val, age.timexes[0].anchor_dir = "2013-03-05", "ENDING"
    return [
        document(
            "sagra",
            "La sagra dell’anguria si tenne il 14 luglio 2012 in città, e domenica tornò la quiete.",
            ("il 14 luglio 2012", "absolute", "2012-07-14", "sure"),
            ("domenica", "underspecified", "2012-07-15", "guess"),
            title="Festa in piazza",
            url="https://example.org/sagra",
        ),
        document("anno", "Il 2012 fu secco.", ("Il 2012", "absolute", "2012", "sure"), day=date(2014, 1, 1)),
        document(
            "lavori",
            "I lavori durarono dal 2010 al 2013, in piazza.",
            ("dal 2010", "absolute", "2010", "sure"),
            ("al 2013", "absolute", "2013", "likely"),
            ranges=[(0, 1)],
            day=date(2013, 12, 1),
        ),
        age,
        document(
            "storia",
            "Fondata nel 44 a.C., bruciò nel 1492.",
            ("nel 44 a.C.", "absolute", "BC0044", "sure"),
            ("nel 1492", "absolute", "1492", "sure"),
        ),
    ]


texts = st.lists(st.sampled_from([*"<>&\"'\\\r\n\0\x1b\x85\u2028\ud800😀è ", HOSTILE]), max_size=12).map(
    "".join
)


@given(texts, texts, texts)
def test_the_page_holds_each_text_unchanged(id, text, title):
    written = page_of([Document(text, id=id, fields={"title": title})] * 2)
    page = lxml.html.fromstring(written.decode())
    records = [json.loads(script.text) for script in page.findall(".//script[@type='application/json']")]
    assert [(record["id"], record["text"], record["title"]) for record in records] == [(id, text, title)] * 2
    assert len(page.findall(".//script")) == 3


def test_fields_that_are_not_shown_stay_out_of_the_page():
    assert b"anna@" not in page_of([document("a", "Ciao.", email="anna@example.org")])


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the page of some documents. The test fails if the page loads anything or reports an error."""
    path, faults, pages = tmp_path / "page.html", [], []

    def visit(documents, address="", **options):
        path.write_bytes(page_of(documents))
        pages.append(page := browser.new_page(timezone_id="America/Los_Angeles", **options))
        page.set_default_timeout(10_000)
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.goto(path.as_uri() + address)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


def listed(page):
    return page.locator("#results h3").all_inner_texts()


def pick(page, period):
    page.fill("#period", period)
    page.press("#period", "Enter")


def search(page, words):
    page.fill("#search", words)
    page.wait_for_url(lambda address: "search=" in address)


def bar(page, name):
    return page.locator(f'.bar[title^="{name}:"]')


def bars(page):
    """The description of each bar that is not empty."""
    return page.locator(".bar:has(.stack)").evaluate_all("bars => bars.map(bar => bar.title)")


def follow(page, name):
    """Clicks a link within the page, and waits until the page has answered."""
    page.evaluate("() => { window.drawn = new Promise(done => addEventListener('hashchange', done)) }")
    page.get_by_role("link", name=name).click()
    page.evaluate("async () => { await drawn }")


@pytest.mark.parametrize(
    ("period", "titles"),
    [
        ("2012-SU", ["Festa in piazza", "lavori"]),
        ("2012", ["Festa in piazza", "anno", "lavori"]),
        (" 2012-su / 2012-fa", ["Festa in piazza", "lavori"]),
        ("2012-07-16/2013", ["lavori"]),
        ("2014", []),
        ("1900/1999", []),
        ("BC0100/1500", ["storia"]),
        ("BC004", ["storia"]),
    ],
)
def test_a_period_keeps_what_lies_inside_it_and_the_ranges_that_overlap_it(visit, period, titles):
    page = visit(archive())
    pick(page, period)
    assert listed(page) == titles


def test_periods_mean_what_they_mean_in_python(visit):
    days = [date(2019, 11, 25) + timedelta(days) for days in range(440)]
    timexes = [Timex(0, 1, "x", "absolute", day.isoformat()) for day in days]
    page = visit([Document("x", id="a", timexes=timexes), Document("", id="b")])
    parts = "WI SP SU FA 02 B3 Q4 Qu2 H1 W01 W53 W53-7 W10-WE 02-29 12-31".split()
    for value in ["2", "20", "201", "FY2020", "2021-WI", *(f"2020-{part}" for part in parts)]:
        start, end = Timex(0, 0, "", val=value).interval
        inside = [day for day in days if start.date() <= day < end.date()]
        # Cutting the period at its middle day shows where it lies, besides its length.
        middle = inside[len(inside) // 2]
        cuts = [(f"{value}/{middle}", len(inside) // 2 + 1)] if len(value) > 2 else []
        for period, count in (value, len(inside)), *cuts:
            pick(page, period)
            assert f", {count} expression" in page.inner_text("#summary"), period


def test_the_filters_keep_what_those_of_the_command_keep(visit):
    draw = random.Random(1)
    kinds, certainties = ["absolute", "relative"], ["sure", "likely", "guess"]
    values = (
        "2011 2012-WI 2012-05-31TNI 2012-06-01T00:30+02:00 2012-W26 2012-08-31T23:59 2012-09 2013".split()
    )
    documents = []
    for number in range(40):
        pair = zip("ab", sorted(draw.sample(values, 2), key=values.index), strict=True)
        tags = [(words, draw.choice(kinds), value, draw.choice(certainties)) for words, value in pair]
        documents.append(document(f"n{number}", "a b", *tags, ranges=[(0, 1)] * draw.randint(0, 1)))
    page = visit(documents)
    for during in "2012", "2012-SU", "2012-06-01", "2012-07/2013":
        for filters in {}, {"kind": "relative"}, {"certainty": "sure,likely"}:
            page.goto(f"{page.url.partition('#')[0]}#{urlencode({'during': during, **filters})}")
            page.reload()
            kept = list(filter(None, map(Selection(during, **filters).apply, documents)))
            assert listed(page) == [one.id for one in kept]
            assert f", {sum(len(one.timexes) for one in kept)} expression" in page.inner_text("#summary")


def test_what_is_no_period_is_refused_with_a_message(visit):
    page = visit(archive())
    for period in (
        "estate",
        "2021-02-29",
        "2012-13",
        "2021-W53",
        "2012-Q5",
        "2013/2012",
        "1/2/3",
        "06/2012",
        "2012/",
    ):
        pick(page, period)
        assert f"“{period}” is not a period" in page.inner_text("#notice")


def test_the_overview_runs_from_antiquity_and_is_finest_where_dates_crowd(visit):
    draw = random.Random(0)
    values = [f"{draw.randint(2015, 2021)}-{draw.randint(1, 12):02}-10" for _ in range(300)]
    values += [*(str(draw.randint(1900, 1999)) for _ in range(30)), "BC0480", "0079", "1492", "2100", "9998"]
    page = visit([document(value, "allora", ("allora", "absolute", value)) for value in values])
    counts = dict(description.split(": ") for description in bars(page))
    assert sum(int(count.split()[0]) for count in counts.values()) == len(values)
    assert {"999–1 BC", "1–999", "1400–1499", "1950–1959", "2015", "2021", "9000–9999"} <= set(counts)


def test_bars_zoom_in_down_to_a_day_and_links_zoom_out(visit):
    page = visit(archive(), "#during=201")
    bar(page, "2012").click()
    bar(page, "July 2012").click()
    assert bars(page) == ["14 July 2012: 1 expression", "15 July 2012: 1 expression, 1 guessed"]
    bar(page, "15 July 2012").click()
    assert page.input_value("#period") == "2012-07-15"
    assert page.locator("#results li").first.locator("mark:not(.muted)").all_inner_texts() == ["domenica"]
    follow(page, "later")
    assert listed(page) == ["lavori"]
    follow(page, "All dates")
    assert len(listed(page)) == 5


@pytest.mark.parametrize("overshoot", [0, 300])
def test_dragging_across_bars_picks_them_all(visit, overshoot):
    page = visit(archive(), "#during=201")
    bar(page, "2014").hover()
    page.mouse.down()
    bar(page, "2012").hover()
    box = bar(page, "2012").bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5 + overshoot)
    page.mouse.up()
    assert page.input_value("#period") == "2012/2014"


def test_all_of_it_works_from_the_keyboard(visit):
    page = visit(archive(), "#during=201")

    def tab_to(selector):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("[value=absolute]")
    page.keyboard.press("Space")
    tab_to(".bar")
    for key in "Home", "ArrowRight", "Shift+ArrowRight", "Enter":
        page.keyboard.press(key)
    assert page.input_value("#period") == "2011/2012"
    tab_to("h3 a")
    page.keyboard.press("Enter")
    page.wait_for_selector("#title:focus")
    tab_to("mark")
    page.keyboard.press("ArrowRight")
    assert "certainty: guess" in page.inner_text("#tip")
    page.keyboard.press("Escape")
    assert page.is_hidden("#tip")
    tab_to(".row")
    page.keyboard.press("Enter")
    assert page.inner_text("mark:focus") == "il 14 luglio 2012"
    page.go_back()
    assert page.inner_text("h3 a:focus") == "Festa in piazza"


@pytest.mark.parametrize(
    ("words", "titles"),
    [
        ("CITTA", ["Festa in piazza"]),
        ("dell'anguria", ["Festa in piazza"]),
        ("piazza", ["Festa in piazza", "lavori"]),
        ("piazza lavori", ["lavori"]),
        ('"la nonna" "90 anni"', ["nonna"]),
        ('"piazza lavori"', []),
        ("a.C.", ["storia"]),
        (".* ( [ \\", []),
    ],
)
def test_search(visit, words, titles):
    page = visit(archive())
    search(page, words)
    assert listed(page) == titles


def test_a_search_leaves_the_open_document_and_keeps_the_focus(visit):
    page = visit(archive(), "#doc=lavori")
    search(page, "piazza")
    assert listed(page) == ["Festa in piazza", "lavori"]
    assert page.locator("#search:focus").count() == 1


def test_filters_combine_and_survive_a_reload(visit):
    page = visit(archive())
    page.check("[value=age]")
    page.check("[value=underspecified]")
    assert listed(page) == ["Festa in piazza", "nonna"]
    page.check("[value=guess]")
    page.reload()
    assert page.is_checked("[value=age]")
    assert page.inner_text("#summary") == "1 of 5 documents, 1 expression"
    page.click("#clear")
    assert page.inner_text("#summary") == "5 documents, 8 expressions"


def test_undated_documents_come_last_in_either_order(visit):
    page = visit(archive())
    page.select_option("#order", "newest")
    assert listed(page) == ["anno", "lavori", "Festa in piazza", "storia", "nonna"]
    page.select_option("#order", "oldest")
    assert listed(page) == ["Festa in piazza", "storia", "lavori", "anno", "nonna"]


def test_a_long_list_is_shown_in_parts(visit):
    page = visit([Document("Ciao.", id=f"n{number}") for number in range(120)])
    assert len(listed(page)) == 50
    page.click(".more button")
    page.click(".more button")
    assert listed(page) == [f"n{number}" for number in range(120)]


def test_each_document_has_a_link_that_survives_a_reload(visit):
    ids = ["a", "a", "a~2", None, "", "è & #1/%20+", "\ud800", "__proto__"]
    page = visit([Document(f"Testo {number}", id=id) for number, id in enumerate(ids)])
    for number, address in enumerate(page.locator("h3 a").evaluate_all("links => links.map(a => a.href)")):
        page.goto(address)
        page.reload()
        assert page.inner_text("#text") == f"Testo {number}"
    follow(page, "Previous")
    assert page.inner_text("#text") == "Testo 6"
    assert "no document “b”" in visit(archive(), "#doc=b").inner_text("#notice")


def test_only_web_addresses_are_links(visit):
    addresses = [
        "https://example.org/a",
        "HTTP://example.org/b",
        "javascript:void 0",
        "data:,x",
        "//example.org",
        "file:///a",
        "http://",
        7,
    ]
    page = visit([document("a", "Ciao.", url=address, title=7) for address in addresses])
    assert page.locator("a.address").all_inner_texts() == addresses[:2]
    assert page.locator("span.address").all_inner_texts() == addresses[2:-1]


def test_text_stays_text_and_marks_stay_in_place(visit):
    text = f"😀 {HOSTILE}\r\n𝒶 tre giorni dopo Pasqua\0"
    tags = (
        (HOSTILE, "absolute", "2012"),
        ("tre giorni dopo Pasqua", "relative", HOSTILE),
        ("Pasqua", None, None),
    )
    page = visit([document(HOSTILE, text, *tags, title=HOSTILE, url=HOSTILE)] * 2)
    assert listed(page) == [HOSTILE] * 2
    page.locator("h3 a").first.click()
    page.locator("#text mark").nth(1).focus()
    assert page.text_content("#text") == text
    assert page.locator("#text mark").all_text_contents() == [words for words, *_ in tags]
    assert f"val: {HOSTILE}" in page.text_content("#tip")
    assert page.locator("img").count() == 0


def test_the_policy_stops_any_other_script_or_file(browser, tmp_path):
    (tmp_path / "other.js").write_text("window.ran = true")
    intruders = b'<script>window.ran = true</script><script src="other.js"></script>'
    (path := tmp_path / "page.html").write_bytes(page_of(archive()) + intruders)
    with browser.new_page() as page:
        page.goto(path.as_uri())
        assert len(listed(page)) == 5
        assert page.evaluate("window.ran") is None


def test_one_document_shows_its_text_beside_its_timeline(visit):
    page = visit(archive()[2:3])
    assert page.is_hidden("#overview")
    assert page.locator(".row small").all_inner_texts() == ["range · likely", "2010", "2013 · likely"]
    whole, first, last = (fill.bounding_box() for fill in page.locator(".row .fill").all())
    assert whole["x"] == first["x"] < last["x"] < whole["x"] + whole["width"]
    text = page.locator("#text").bounding_box()
    assert text["x"] + text["width"] < page.locator("#timeline").bounding_box()["x"]
    page.locator("mark").first.hover()
    assert "range: 1 January 2010 to 31 December 2013" in page.inner_text("#tip")


def test_a_guess_differs_in_shape(visit):
    page = visit(archive()[:1])
    sure, guess = page.locator("mark").evaluate_all(
        "all => all.map(one => getComputedStyle(one).borderBottomStyle)"
    )
    assert (sure, guess) == ("solid", "dashed")
    sure, guess = page.locator(".row .fill").evaluate_all(
        "all => all.map(one => getComputedStyle(one).backgroundImage)"
    )
    assert sure == "none"
    assert "repeating-linear-gradient" in guess


def test_ages_stay_off_the_timelines(visit):
    page = visit(archive(), "#kind=age")
    assert (listed(page), bars(page)) == (["nonna"], [])
    follow(page, "nonna")
    assert page.inner_text("#text mark") == "90 anni"
    assert page.locator(".row").count() == 0


@pytest.mark.parametrize(("scheme", "line"), [("timex2", "val: 2004-09-06"), ("timex3", "value: 2004-09-06")])
def test_both_schemes(visit, scheme, line):
    tagged = Tagger(scheme=scheme).tag("Ieri ha ricordato la gara di tre anni fa.", "2004-09-07")
    page = visit([tagged])
    page.locator("mark").first.hover()
    assert line in page.inner_text("#tip")
    assert [note.split(" ")[0] for note in page.locator(".row small").all_inner_texts()][-1] == "2004-09-06"
    assert page.locator("#text mark").count() == len(tagged.timexes)


@pytest.mark.parametrize("address", ["", "#during=2012-SU", "#doc=sagra"])
def test_a_narrow_screen_does_not_scroll_sideways(visit, address):
    documents = archive()
    documents[0].fields = {"title": "Lungo" * 40, "url": "https://example.org/" + "lungo" * 40}
    page = visit(documents, address, viewport={"width": 320, "height": 600})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_finger_picks_a_bar_and_reads_a_mark(visit):
    page = visit(
        archive(), "#during=2012", has_touch=True, is_mobile=True, viewport={"width": 360, "height": 700}
    )
    bar(page, "July 2012").tap()
    assert page.input_value("#period") == "2012-07"
    page.locator("#results mark").first.tap()
    assert "interval: 14 July 2012" in page.inner_text("#tip")


def test_the_page_follows_a_dark_setting(visit):
    paper = "getComputedStyle(document.documentElement).backgroundColor"
    assert visit(archive(), color_scheme="dark").evaluate(paper) != visit(archive()).evaluate(paper)


def test_a_page_without_documents_says_so(visit):
    assert visit([]).inner_text("#summary") == "0 documents, 0 expressions"
