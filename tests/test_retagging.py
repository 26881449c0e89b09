"""The shipped retags and vetoes: sentence ends, verbs against nouns, and names."""

import re
from functools import cache

import pytest

from timex_it import Tagger, tag
from timex_it.parsing.scan import Scan

tagger = cache(Tagger)


def words_of_class(text, name):
    scan = Scan(text, tagger().grammar)
    wanted = scan.grammar.symbols_of(name)
    return [
        token.strip() for token, symbol in zip(scan.tokens, scan.symbols, strict=True) if symbol in wanted
    ]


@pytest.mark.parametrize(
    "marked",
    [
        "Lo dice il dott. Neri.|",
        "Parlano la dott.ssa Neri e la sig.ra Bianchi.| Poi si vota.|",
        "Vale l'art. 5, co. 2, del d.lgs. n. 81.|",
        "La Neri S.p.A. ha chiuso.|",
        "Lavora alla Neri S.p.A.| Il figlio no.|",
        "Lavora alla Neri S.r.l.| Bianchi no.|",
        "Nel 44 a.C. il dittatore cadde.|",
        "Cadde nel 44 a.C.| La città insorse.|",
        "Lo scrisse J. R. Neri.|",
        "Il ferito, M.R., è grave.|",
        "Gioca in serie B.| Neri è contento.|",
        "Scade il 3 ott. 2005.| Si paga il 5 nov.| La mora è alta.|",
        "Apre lun. 5 maggio.|",
        "Ha chiamato il prof.| La classe tace.|",
    ],
)
def test_which_dots_end_a_sentence(marked):
    scan = Scan(marked.replace("|", ""), tagger().grammar)
    ends = scan.grammar.sentence_ends
    pairs = zip(scan.tokens[2:-2], scan.symbols[2:-2], strict=True)
    assert "".join(token + "|" * (symbol in ends) for token, symbol in pairs) == marked


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("Il treno <parte> domani", "verb"),
        ("Lunedì <parte> il cantiere", "verb"),
        ("Neri <guida> la squadra", "verb"),
        ("<Arrivo> alle 9", "verb"),
        ("La strada che <porta> al mare", "verb"),
        ("Si <legge> poco", "verb"),
        ("Neri <corse> a casa", "remote_verb"),
        ("Neri <prese> il treno", "remote_verb"),
        ("Neri la <prese> per mano", "remote_verb"),
        ("Le ha <prese> ieri", "participle"),
        ("Le misure <decise> ieri", "participle"),
        ("Ha <corso> ieri", "participle"),
        ("È <stato> male", "participle"),
        ("<Era> tardi", "imperfect_verb"),
        ("Si <terra> domani", "future_verb"),
        ("In gran <parte> il merito è suo", "noun"),
        ("La <guida> del museo", "noun"),
        ("Il suo <arrivo> domani", "noun"),
        ("I beni dello <stato>", "noun"),
        ("Le <corse> dei treni", "noun"),
        ("Le <prese> di posizione", "noun"),
        ("Secondo la <legge> il reato resta", "noun"),
        ("Chiude la <porta> alle 9", "noun"),
        ("Nell'<era> digitale", "noun"),
        ("Ha vinto Anna <Canta>", "name"),
        ("Lo dice <Niccolò>", "name"),
    ],
)
def test_a_homograph_is_a_verb_or_a_noun_but_not_both(marked, name):
    word, text = re.search("<(.*)>", marked)[1], re.sub("[<>]", "", marked)
    assert word in words_of_class(text, name)
    is_verb = word in words_of_class(text, "verb") + words_of_class(text, "participle")
    assert is_verb == (name not in ("noun", "name"))
    if name != "participle" or word != "decise":  # that one serves as an adjective
        assert (word in words_of_class(text, "noun")) != is_verb


@pytest.mark.parametrize(
    ("text", "extents"),
    [
        ("Da tre giorni lavorano senza sosta.", ["tre giorni"]),
        ("Per due anni affrontiamo la crisi.", ["due anni"]),
        ("Vado dalla nonna domenica.", ["domenica"]),
        ("Pranzo con lo zio sabato.", ["sabato"]),
        ("Ha chiamato la nonna. Domenica arriva.", ["Domenica"]),
        ("Ha perso la via. 25 aprile: si riparte.", ["25 aprile"]),
        ("Vota per #Expo2015 e per l'Agenda 2030.", []),
        ("Vinse i Mondiali 2006.", ["2006"]),
        ("La Milano del Novecento", ["del Novecento"]),
    ],
)
def test_extents(text, extents):
    assert [timex.text for timex in tag(text, "2024-03-05").timexes] == extents


def test_a_vetoed_verb_still_gives_its_tense(tmp_path):
    veto = 'name = "slogan"\npattern = "\'partirà\' \'oggi\'"\nexamples = ["Partirà oggi"]'
    (tmp_path / "own.toml").write_text(f"[[veto]]\n{veto}", "utf-8")
    document = Tagger(grammars=tmp_path).tag("Partirà oggi o lunedì.", "2024-03-05")
    assert [timex.val for timex in document.timexes] == ["2024-03-11"]
