"""Verb forms, by paradigm."""

import tomllib
from functools import cache

import pytest

from timex_it import Tagger, tag
from timex_it.compiler.conjugation import Verbs
from timex_it.compiler.files import Definition
from timex_it.errors import GrammarError
from timex_it.locations import GRAMMARS

FORMS = {
    "present_verb": """affronta affrontano affrontiamo cerchiamo cominciamo cambiamo crede credono dorme finisce
        finiscono ottiene ottengono propone riducono estrae sceglie appare muore escono può vanno soddisfacciamo
        rimane vuole torno""",
    "imperfect_verb": "forniva fornivano parlavo credevamo faceva dicevano poneva traduceva beveva era eravamo",
    "remote_verb": """esplose esplosero generò operò tollerò ritirò sperò ammirò parlarono finì dovette nacque
        sconfisse ottenne rimase propose ridusse scelse conobbe apparve fu ebbe diede fece andò parlai arrivo'""",
    "future_verb": """tornerò consegnerò telefonerò genererò cercherà pagheranno comincerà mangeremo cambierà
        finirà sarà avrà andrò otterrà proporranno vivrà farai arrivera tornero finira sapra arrivera' tornero'""",
    "conditional_verb": "tornerebbe sarebbero vorrei potremmo finirebbe",
    "past_subjunctive": "parlasse credessero finisse fosse facessero desse stessero proponesse",
    "imperative_verb": "svegliami ricordamelo scrivimi chiamateci vediamoci dimmi",
    "participle": "parlato creduta finiti aperto scelto messo stato nata rimasti tenutosi svoltasi esploso",
    "infinitive": "parlare credere finire porre tradurre fare svegliarsi dirglielo opporsi essere",
    "gerund": "parlando credendo finendo facendo essendo svegliandosi",
    "personal_verb": "vado vediamo tornerò parlavo vorrei svegliami ho",
}
TENSES = [name for name in FORMS if name != "personal_verb"]


@cache
def symbols_of(name):
    return Tagger().grammar.symbols_of(name)


def classes_of(word, names):
    symbol = Tagger().grammar.lexicon.symbol_of[word]
    return {name for name in names if symbol in symbols_of(name)}


@pytest.mark.parametrize("name", TENSES)
def test_a_form_has_its_tense_and_no_other(name):
    words = FORMS[name].split()
    assert {word: classes_of(word, TENSES) for word in words} == {word: {name} for word in words}


def test_persons():
    assert all(classes_of(word, ["personal_verb"]) for word in FORMS["personal_verb"].split())
    assert not any(classes_of(word, ["personal_verb"]) for word in ("va", "tornerà", "parlavano", "lavoro"))


def test_participles_that_take_essere():
    words = ["arrivata", "nati", "rimaste", "sceso", "stato", "presentata", "scritto", "arrivava"]
    assert [word for word in words if classes_of(word, ["participle_with_essere"])] == words[:5]


def test_a_verb_that_is_not_listed_goes_by_its_ending():
    words = {"zumerò": "future_verb", "zumò": "remote_verb", "zumavano": "imperfect_verb"}
    assert {word: classes_of(word, TENSES) for word in words} == {w: {name} for w, name in words.items()}


def test_look_alikes_are_no_verbs():
    words = """però così lunedì estremo supremo tiranno brava ottava sollievo segnale leggera terra faro parte
        arrivo legge porta sei sette undici sedici venti ventenne"""
    assert [word for word in words.split() if classes_of(word, ["verb"])] == []


def test_each_lemma_is_in_the_conjugation_that_spells_it():
    regular = tomllib.loads((GRAMMARS / "verbs" / "regular.toml").read_text("utf-8"))["verbs"]["conjugation"]
    infinitives = {conjugation["infinitive"] for conjugation in regular}
    for conjugation in regular:
        for lemma in conjugation["lemmas"].split():
            assert max(filter(lemma.endswith, infinitives), key=len) == conjugation["infinitive"], lemma


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            {"conjugation": [{"infinitive": "are", "stems": {}, "lemmas": "dire"}]},
            "'dire' does not end in 'are'",
        ),
        (
            {"conjugation": [{"infinitive": "are", "stems": {"-": "x"}, "lemmas": "dare"}]},
            "no series of endings",
        ),
        ({"marks": [{"form": "a", "add": "b", "lemmas": "dare"}]}, "'dare' is in no conjugation"),
        ({"homographs": [{"words": "tavolo"}]}, "'tavolo' is listed as a homograph"),
    ],
)
def test_a_slip_in_the_verb_files_is_named(content, message):
    with pytest.raises(GrammarError, match=message):
        Verbs([Definition("verbs.toml", "verbs", content)])


@pytest.mark.parametrize(
    ("text", "val"),
    [
        ("Tornerò venerdì.", "2024-03-08"),
        ("Arrivera lunedi.", "2024-03-11"),
        ("La caldaia esplose giovedì.", "2024-02-29"),
    ],
)
def test_the_verb_places_a_weekday(text, val):
    assert [timex.val for timex in tag(text, "2024-03-05").timexes] == [val]
