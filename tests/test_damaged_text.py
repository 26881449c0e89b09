"""Text from PDFs, scans and tokenisers gives the values of clean text, with offsets into the text as given."""

import random
import re
from pathlib import Path

import pytest

from timex_it import tag
from timex_it.compiler.spelling import TOKEN

ARTICLES = sorted((Path(__file__).parents[1] / "corpus_samples" / "articles").glob("*.txt"))


def broken_words(gap):
    """Breaks each word of four letters or more, at a place picked by a seeded generator."""

    def damage(text):
        pick = random.Random(0).randint

        def broken(word):
            cut = pick(2, len(word[0]) - 2)
            return word[0][:cut] + gap + word[0][cut:]

        return re.sub(r"[^\W\d_]{4,}", broken, text)

    return damage


DAMAGES = {
    "hyphens at line ends": broken_words("-\n"),
    "hyphens at Windows line ends": broken_words("- \r\n  "),
    "soft hyphens": broken_words("\xad"),
    "soft hyphens at line ends": broken_words("\xad\n"),
    "zero-width spaces in words": broken_words("\u200b"),
    "joiners in numbers": lambda text: re.sub(r"(?<=\d)(?=[\d.,:])|(?<=\d[.,:])", "\u200d", text),
    "direction marks around words": lambda text: re.sub(r"\w+", "\u200e\\g<0>\u202c", text),
    "ligatures": lambda text: (
        text.replace("ffi", "ﬃ").replace("fi", "ﬁ").replace("ff", "ﬀ").replace("st", "ﬆ")
    ),
    "line ends converted twice": lambda text: re.sub(r"[ \n]", "\r\r\n", text),
    "apostrophes as tokens": lambda text: re.sub(r"(?<=[^\W\d])(['’])(?=\w)", r" \1 ", text),
}


def readings(text, date):
    """Each tag with the letters and digits of its extent, so that a wrong offset shows."""
    return [
        (re.sub(r"\W", "", text[timex.start : timex.end].casefold()), timex.val, timex.mod, timex.anchor_val)
        for timex in tag(text, date).timexes
    ]


@pytest.mark.parametrize("damage", DAMAGES)
def test_the_sample_articles(damage):
    assert ARTICLES
    for path in ARTICLES:
        text, date = path.read_text("utf-8"), path.name[:10]
        assert readings(DAMAGES[damage](text), date) == readings(text, date), path.name


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("Chiude il 15 no-\nvembre 2021.", {"il 15 no-\nvembre 2021": "2021-11-15"}),
        ("Chiude il 15 no- vembre 2021.", {"il 15 no- vembre 2021": "2021-11-15"}),
        ("CHIUDE IL 15 NO-\nVEMBRE 2021.", {"IL 15 NO-\nVEMBRE 2021": "2021-11-15"}),
        ("Il 3 set\xadtem\xadbre 2021", {"Il 3 set\xadtem\xadbre 2021": "2021-09-03"}),
        ("Dura venti-\nquattro ore.", {"venti-\nquattro ore": "PT24H"}),
        ("Dura venti-\ntrenta ore.", {"venti": "PT20H", "trenta ore": "PT30H"}),
        ("Vendite gennaio-\nfebbraio 2020", {"gennaio": "2020-01", "febbraio 2020": "2020-02"}),
        ("Tra il 2001-\n2003", {"il 2001": "2001", "2003": "2003"}),
        ("Lo ha detto ieri- il sindaco.", {"ieri": "2024-03-04"}),
        ("Parla il giorna-\nlista del set-\ntore.", {}),
        ("Piove ieri\u200bsera", {"ieri\u200bsera": "2024-03-04TEV"}),
        ("Apre quest ' anno.", {"quest ' anno": "2024"}),
        ("Apre l ' 8 maggio.", {"l ' 8 maggio": "2024-05-08"}),
        ("Nacque nel ' 98.", {"nel ' 98": "1998"}),
    ],
)
def test_a_gap_closes_only_inside_a_word(text, tags):
    assert {timex.text: timex.val for timex in tag(text, "2024-03-05").timexes} == tags


@pytest.mark.parametrize(
    "tokens", ["18|APR|24", "#|8|marzo|2021", "Expo2015", "89a| 17mo| 23esimo", "10|h", "1|a|1", "a|\r\r\nb"]
)
def test_tokens(tokens):
    assert TOKEN.findall(tokens.replace("|", "")) == tokens.split("|")


def test_an_apostrophe_after_a_space_leaves_no_space_in_the_tag():
    assert [timex.text for timex in tag("dell'Ottocento ' e poi").timexes] == ["dell'Ottocento"]
